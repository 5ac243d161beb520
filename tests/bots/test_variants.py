"""The bots with partners, a hand of tiles, and the first edition's fields."""

import pytest

from carcanet.bots import LEVELS, choose, hint, play_out
from carcanet.bots.judging.chances import winning_chances
from carcanet.bots.judging.judge import Judge
from carcanet.bots.search.ranked_turns import rank_turns
from carcanet.engine import Generator, parse_move
from carcanet.engine.flow import HANDS
from carcanet.expansions import make_setup, new_state
from carcanet.expansions.seats import seated
from tests.bots.test_judgement import LONG_CITY
from tests.scene import Scene

THINKING = ["easy", "medium", "hard", "expert"]
CLOSING_IT = "tile 0,-4 r2"


@pytest.mark.parametrize("level", THINKING)
def test_a_partners_city_is_completed_and_a_rivals_is_not(level):
    def choice(owner):
        scene = Scene(tiles=LONG_CITY, pieces=f"follower 0,0:0 p{owner}", players=4, teams="sum")
        return str(choose(level, scene.draw("CFFF").state, b""))

    assert choice(owner=2) == CLOSING_IT != choice(owner=1)


def test_where_the_lower_score_counts_the_weaker_partners_points_matter_more():
    def lead(scores):
        state = Scene(players=4, teams="lower", scores=scores).state
        return Judge(state).lead(state, 0)

    assert lead([30, 20, 15, 20]) > lead([35, 20, 10, 20]) > lead([30, 20, 10, 20])


def test_partners_have_one_chance_of_winning():
    chances = winning_chances(Scene(players=4, teams="sum", scores=[0, 25, 40, 5]).state)
    assert chances[:2] == chances[2:]
    assert (chances[0] > chances[1], chances[0] + chances[1]) == (True, 1000)


def _holding(*hands, pieces="follower 0,0:0 p0"):
    """The first player is to pick from the first of these hands."""
    state = Scene(tiles=LONG_CITY, pieces=pieces, hand="2").state
    for design in [state.rules.designs[f"base/{name}"] for hand in hands for name in hand.split()]:
        state.deck.take(design)
    state[HANDS] = tuple(tuple(f"base/{name}" for name in hand.split()) for hand in hands)
    state.tasks.clear()
    state.go_to(0)
    state.advance()
    return state


@pytest.mark.parametrize("level", THINKING)
@pytest.mark.parametrize("hand", ["FRFR CFFF", "CFFF FRFR"])
def test_the_tile_that_completes_ones_city_is_picked_from_the_hand(level, hand):
    assert str(choose(level, _holding(hand, "CCCC FFRR"), b"")) == "pick base/CFFF"


def test_a_hint_and_a_ranked_turn_go_on_from_the_pick_to_the_tile():
    state = _holding("FRFR CFFF", "CCCC FFRR")
    moves = [parse_move(text) for text in ("pick base/FRFR", "tile 1,0 r0", "pass")]
    turns, played = rank_turns(state, 100, moves)
    assert (played.moves, played in turns, played.lead < turns[0].lead) == (tuple(moves), True, True)
    for best in (turns[0].moves, hint(state).moves):
        assert list(map(str, best[:2])) == ["pick base/CFFF", CLOSING_IT]


def test_under_the_first_edition_a_city_pays_only_the_stronger_of_two_fields():
    def gain(fields):
        def lead(pieces):
            state = Scene(tiles="CFFF 0,-1 r2", pieces=pieces, fields=fields, deck="CCCC").state
            return Judge(state).lead(state, 0)

        both = "follower 0,0:2 p0; follower 0,-1:1 p1"
        return lead(f"{both}; follower 0,0:2 p0") - lead(both)

    assert gain("first") - gain("current") == pytest.approx(4000, abs=100)


def test_two_players_with_a_head_start_finish_a_game():
    setup = seated(make_setup(tiles=4, switches={"head_start.blue": "30"}), ["red", "blue"])
    red, blue = play_out(setup, ["medium", "medium"], b"")[0].scores
    assert red < 30 <= blue


def test_every_level_answers_in_a_game_with_every_variant():
    switches = {"hand": "3", "teams": "lower", "bidding": "off"}
    state = new_state(make_setup(["bridges", "wheel"], tiles=24, switches=switches), 4)
    generator, seen = Generator(4), set()
    while (decision := state.decision) is not None:
        if decision.player is None:
            state.roll(generator)
            continue
        move = generator.choice(decision.moves)
        if decision.kind not in seen or state.tiles_to_lay < 3:
            assert all(choose(level, state, b"") in decision.moves for level in LEVELS if level != "novice")
            assert rank_turns(state, 50, [move]).played.moves[0] == move
        seen.add(decision.kind)
        state.apply(move)
    assert {"hand", "free-lot"} <= seen
