"""Games typed in from a cardboard table: short forms, and what must not be guessed."""

import json
import re

import pytest

from carcanet.cli import main
from carcanet.engine import PASS, Generator
from carcanet.expansions import make_setup, new_state
from carcanet.records import TextError, game_from_text

HEADER = "carcanet game 1\nplayer: Ann\nplayer: Bob\n"


def read(lines):
    """Lines are parted by "; ", and the first is line 4."""
    return game_from_text(HEADER + lines.replace("; ", "\n"))


def played(expansions, seed, tiles, players=2):
    """A whole game at random, as each move with the decision that it answers."""
    state, luck = new_state(make_setup(expansions, tiles=tiles), players), Generator(seed)
    while decision := state.decision:
        move = PASS if PASS in decision.moves and luck.below(2) else luck.choice(decision.moves)
        yield decision, move
        state.apply(move)


@pytest.mark.parametrize("seed", ["", "seed: 01; ", "seed: sealed; "])
def test_short_forms_are_the_same_game(seed):
    short = (
        "draw cfff; tile 0,-1 r2; place follower city; draw base/FRFR; tile 1,0 r0; "
        "draw FRRR; tile -1,0 r2; place follower road W; draw CFFC.2; tile 0,1 r2; place follower field NW; "
        "draw FFFF; tile 0,-2 r0"
    )
    full = (
        "draw base/CFFF; tile 0,-1 r2; place follower 0,-1:0; draw base/FRFR; tile 1,0 r0; pass; "
        "draw base/FRRR; tile -1,0 r2; place follower -1,0:0; draw base/CFFC.2; tile 0,1 r2; "
        "place follower 0,1:1; draw base/FFFF; tile 0,-2 r0; pass"
    )
    position = read(f"tiles: 5; {seed}{short}")
    assert (position, position.match().game.decision) == (read(f"tiles: 5; {seed}{full}"), None)


@pytest.mark.parametrize("expansions", [[], ["all"], ["mayor", "tower", "circus"]], ids=str)
@pytest.mark.parametrize("seed", ["", "seed: sealed; "])
def test_a_whole_game_needs_no_pass(expansions, seed):
    moves = [str(move) for _, move in played(expansions, 3, 25)]
    header = f"{seed}tiles: 25; expansions: {','.join(expansions)}; "
    assert "pass" in moves
    assert read(header + "; ".join(m for m in moves if m != "pass")) == read(header + "; ".join(moves))


def test_every_forgotten_draw_die_or_token_is_refused_at_the_line_after_it():
    steps = list(played(["sheep", "flier", "messages"], 0, 30))
    moves, forgotten = [str(move) for _, move in steps], set()
    for at, (decision, move) in enumerate(steps[:-1]):
        if decision.player is None and len(decision.moves) > 1 and steps[at + 1][1].verb != move.verb:
            with pytest.raises(TextError, match=f"line {at + 6}: a '{move.verb}' line is missing before"):
                read(
                    "; ".join(["tiles: 30; expansions: sheep,flier,messages", *moves[:at], *moves[at + 1 :]])
                )
            forgotten.add(move.verb)
    assert forgotten >= {"draw", "token", "roll"}


FLIGHT = "expansions: flier; draw flier/FFFF.1; tile 0,1 r0; fly follower"


@pytest.mark.parametrize(
    ("lines", "line", "words"),
    [
        ("draw CFFC", 4, "base/CFFC.1 (city N W); draw base/CFFC.2 (city N W with shield); draw base/CFFC.3"),
        ("expansions: inns; draw CFFF", 5, "field E S W); draw inns/CFFF (city N, field E, field S W)"),
        ("draw FFCF", 4, "however turned, are: draw base/CFFF (city N)"),
        (
            "draw CFCF; tile 0,-1 r2; place follower city",
            6,
            "0,-1:0 (city S); place follower 0,-1:1 (city N)",
        ),
        ("draw CFFF; tile 0,-1 r2; place follower road", 6, "pass; place follower 0,-1:0 (city S); place"),
        ("draw CFFF; tile 0,-1 r2; place follower city N", 6, "is not possible here"),
        ("draw CFFF; tile 0,-1 r2; tile 9,9 r0; draw FFFF", 6, "a 'draw' line is missing before"),
        ("draw CFFF; tile 0,-1 r2; draw XXXX", 6, "The legal moves are: draw base/CCCC;"),
        ("draw CFFF; draw FFFF; tile 0,1 r0", 5, "with base/CFFF. The legal moves are: tile"),
        ("draw CFFF; tile 0,-1 r2; pass; pass", 7, "one too many"),
        ("tiles: 1; draw CFFF; tile 0,-1 r2; draw FFFF", 7, "after the end of the game"),
        ("seed: 01; draw CFFF; tile 0,-1 r2; shuffle: 02; draw FFFF", 8, "before or after 'shuffle:'"),
        (FLIGHT, 7, "a 'roll' line is missing after 'fly follower'"),
    ],
)
def test_what_is_unclear_is_refused_with_the_choices(lines, line, words):
    with pytest.raises(TextError, match=f"line {line}: .*{re.escape(words)}"):
        read(lines)


def test_a_bid_is_not_given_to_a_player_by_guessing():
    auction = (
        "player: Cat; expansions: bridges; draw bridges/FFFF; tile 0,1 r0; "
        "lot base/CFFF; lot base/FFFF; lot base/FRFR; auction base/CFFF; bid 0; "
    )
    assert read(auction + "bid 3; pass; buy") != read(auction + "pass; bid 3; buy")
    with pytest.raises(TextError, match="line 13: 'bid 3' could be the move of more than one player"):
        read(auction + "bid 3; buy")


def test_a_seed_line_answers_what_is_not_dictated():
    assert read(f"seed:; {FLIGHT}").moves == 2


def test_a_text_may_stop_before_the_next_draw_or_in_the_middle_of_a_turn():
    assert read("draw base/CFFF; tile 0,-1 r2; pass").match().game.decision.kind == "tile"
    for lines in ("draw CFFF; tile 0,-1 r2", "tiles: 1; draw base/CFFF; tile 0,-1 r2"):
        assert read(lines).match().game.decision.kind == "action"


def test_the_last_round_may_be_called_before_a_draw_and_needs_no_last_pass():
    position = read("draw CFFF; tile 0,-1 r2; pass; finish: this round; draw FFFF; tile 0,1 r0")
    assert (position.played.last_round, position.match().game.decision) == (2, None)


@pytest.mark.parametrize(
    ("last", "words"),
    [("", "The text ends before Ann has chosen"), ("place follower road", "If it ended here: Ann 2, Bob 0")],
)
def test_importing_an_unfinished_game_says_so(tmp_path, capsys, last, words):
    (tmp_path / "text").write_text(f"{HEADER}draw FRFR\ntile 1,0 r0\n{last}")
    assert main(["import", str(tmp_path / "text"), str(tmp_path / "record"), "--json"]) == 0
    first, *_, result = capsys.readouterr().out.splitlines()
    assert (words in first, json.loads(result)["scores"]) == (True, [0, 0])
