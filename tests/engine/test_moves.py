import pytest
from hypothesis import given
from hypothesis import strategies as st

from carcanet.engine import Move, UnreadableMove, parse_move


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("pass", Move("pass")),
        ("tile -1,0 r2", Move("tile", cell=(-1, 0), turns=2)),
        ("place follower 1,-12:0", Move("place", "follower", (1, -12), 0)),
        ("princess big 1,0:3 p1", Move("princess", "big", (1, 0), 3, player=1)),
        ("draw base/CCFC.1", Move("draw", "base/CCFC.1")),
        ("roll 2", Move("roll", "2")),
        ("robber counter p0", Move("robber", "counter", player=0)),
        ("crown follower plague", Move("crown", "follower", where="plague")),
    ],
)
def test_text_form(text, move):
    assert str(move) == text
    assert parse_move(text) == parse_move(f"  {text.replace(' ', '  ')}\n") == move


@pytest.mark.parametrize("text", ["", "tile 1,", "tile 1,0 r4", "tile １,0 r0", "1,0", "a b c d", "x" * 999])
def test_what_is_no_move_is_refused(text):
    with pytest.raises(UnreadableMove):
        parse_move(text)


def test_an_error_repeats_no_terminal_escape():
    with pytest.raises(UnreadableMove) as caught:
        parse_move("\x1b[2J")
    assert "\x1b" not in str(caught.value)


@given(st.text() | st.text("tile pr0123,:-", max_size=16))
def test_any_text_is_a_move_that_round_trips_or_is_unreadable(text):
    try:
        move = parse_move(text)
    except UnreadableMove:
        return
    assert parse_move(str(move)) == move
