"""The variants, and revision 3, in games as text."""

import pytest

from carcanet.engine import Generator
from carcanet.expansions import make_setup, new_game
from carcanet.records import game_from_text, game_to_text, read_record, save_game
from carcanet.records.text.lines import TextError
from scripts import soak

HEAD = "carcanet game 1\nplayer black: Ann\nplayer red: Bob\n"
TYPED = """tiles: 5
set: hand=2, head_start.red=10
draw CFFF
draw FRFR
draw FFFF
draw FRFR
pick CFFF
tile 0,-1 r2
place follower city
draw FFRF
pick FRFR     # Bob holds two alike, so he was not asked
tile 1,0 r0
pick FFFF
tile 0,1 r0
pick FRFR
tile -1,0 r0
tile 2,0 r1
"""


def test_a_game_with_hands_and_a_head_start_can_be_typed_in():
    game = game_from_text(HEAD + TYPED).match().game
    assert (game.scores, game.decision, len(game.state.board.tiles)) == ([4, 10], None, 6)


@pytest.mark.parametrize("seed", ["", "seed: sealed\n"])
def test_a_hand_of_one_that_does_not_fit_may_be_dropped_in_so_many_words(seed):
    moves = "draw CFFF\ndraw CCCC\ntile 0,-1 r2\ndraw FFFF\ndrop CCCC\ndraw FRFR\ntile 1,0 r0"
    assert len(game_from_text(f"{HEAD}{seed}set: hand=1\n{moves}").match().game.state.board.tiles) == 3


def test_a_tile_that_is_not_in_the_hand_cannot_be_picked():
    with pytest.raises(TextError, match="line 14: 'pick FFFF' is not possible"):
        game_from_text(HEAD + TYPED.replace("pick FRFR ", "pick FFFF "))


@pytest.mark.parametrize("seed", range(3))
def test_a_game_with_variants_goes_out_and_comes_back(seed, tmp_path):
    varied = soak.varied(make_setup(["bridges", "dragon"]), seed + 6)
    setup = make_setup(varied.expansions, switches=dict(varied.switches), tiles=25)
    game, luck, moves = new_game(setup, 4, b"text"), Generator(seed), []
    while game.decision:
        moves.append(luck.choice(game.decision.moves))
        game.apply(moves[-1])
    save_game(tmp_path / "game", setup, "ABCD", b"text", moves)
    for draws in (False, True):
        text = game_to_text(read_record(tmp_path / "game").position, draws=draws)
        assert game_from_text(text).match().digest() == game.digest()


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("set: teams=sum", "line 3: teams need four or six players, not 2"),
        ("set: head_start.red=51", "line 4: '51' is no value of head_start.red"),
        ("set: head_start.blue=5", "line 3: nobody plays blue"),
        ("expansions: mayor\nset: fields=first\nset: hand=1", "line 5: fields=first cannot be played"),
    ],
)
def test_a_setup_that_cannot_be_played_is_refused_with_its_line(lines, reason):
    with pytest.raises(TextError, match=reason):
        game_from_text(HEAD + lines)


def test_a_later_line_may_leave_out_the_barn():
    text = f"{HEAD}expansions: mayor\nset: fields=first\nset: mayor.barn=off"
    assert dict(game_from_text(text).setup.switches) == {"fields": "first", "mayor.barn": "off"}


@pytest.mark.parametrize(("last", "revision"), [("place follower 1,0:0", 1), ("draw base/FFFF", 3)])
def test_a_text_without_a_revision_keeps_the_old_rules_unless_only_the_new_can_play_it(last, revision):
    garden = "abbot/FRFR" if revision == 1 else "inns/FRFR.2.garden"
    text = f"{HEAD}expansions: abbot inns\ndraw {garden}\ntile 1,0 r0\n{last}"
    assert game_from_text(text).setup.revision == revision
