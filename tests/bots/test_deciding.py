"""Choices that only looking properly gets right."""

import pytest

from carcanet.bots import choose
from carcanet.bots.judging.chances import doubt, odds_of, winning_chances
from carcanet.bots.judging.judge import Judge
from carcanet.bots.search.options import play_through
from carcanet.bots.search.ranked_turns import rank_turns
from carcanet.bots.weights import ONE, fitted
from carcanet.engine import parse_move
from carcanet.expansions import dragon
from tests.bots.test_judgement import LONG_CITY
from tests.scene import Scene

ROW = "; ".join(f"FRFR {x},0" for x in (-4, -3, -2, -1, 1, 2, 3, 4))


def _choice(level, scene):
    return str(choose(level, scene.state, b""))


def _line(scene, way):
    (option,) = play_through(Judge(scene.state), scene.state, [parse_move(way)])
    return [str(move) for move in option.moves]


@pytest.mark.parametrize("players", [2, 6])
@pytest.mark.parametrize("level", ["medium", "expert"])
@pytest.mark.parametrize(("own", "step"), [(4, "dragon -1,0"), (-4, "dragon 1,0")])
def test_the_dragon_is_not_sent_down_a_corridor_to_ones_own_follower(level, players, own, step):
    scene = Scene("dragon", ROW, f"follower {own},0:0 p0", players=players, slots={dragon.DRAGON: (0, 0)})
    assert _choice(level, scene.turn("dragon/FFRR.1 5,0")) == step


def test_the_dragon_is_sent_where_the_rival_can_only_lead_it_on_to_their_own_knight():
    scene = Scene("dragon", f"{LONG_CITY}; FRFR 1,0", "follower 0,-3:0 p1", slots={dragon.DRAGON: (0, 0)})
    assert _choice("medium", scene.turn("dragon/FRFR.1 -1,0")) == "dragon 0,-1"


def test_the_fairy_goes_to_a_city_that_is_being_scored_but_not_in_place_of_a_good_claim():
    scene = Scene("dragon", LONG_CITY, "follower 0,0:0 p0")
    assert _choice("hard", scene.lay("CFFF 0,-4 r2")) == "fairy 0,0"
    scene = Scene("dragon", LONG_CITY, "follower 0,0:1 p0")
    assert _choice("hard", scene.lay("CFFF 0,-4 r2")) == "place follower 0,-4:0"


def test_looking_ahead_puts_gold_on_ones_own_city():
    scene = Scene(
        "gold",
        f"{LONG_CITY}; FFFF -1,-1; FFFF -1,-2; FFFF -1,-3",
        "follower 0,0:0 p0",
        deck="gold/FRRF CFFF CFFF CFFF",
    )
    scene.draw("gold/FRRF")
    assert _line(scene, "tile 1,-3 r0")[1] in ("gold 0,-2", "gold 0,-3")
    assert _line(scene, "tile -1,-4 r2")[1] == "gold 0,-3"


def test_looking_ahead_sets_the_robber_on_the_rival_with_most_to_score():
    scene = Scene("robbers", LONG_CITY, "follower 0,0:0 p2", players=3).draw("robbers/FRFR")
    assert _line(scene, "tile 1,0 r0")[1] == "robber counter p2"


@pytest.mark.parametrize(("score", "counter"), [(1, "counter"), (0, "messenger")])
def test_looking_ahead_moves_the_counter_that_earns_a_message(score, counter):
    scene = Scene("messages", pieces="follower 0,0:0 p0", scores=[1, 0])
    scene.state.track[0, "messenger"] = 1 - score
    assert _line(scene.draw("CFFF"), "tile 0,-1 r2")[-1] == f"advance {counter}"


def test_the_chances_add_up_and_follow_the_lead_more_as_the_end_nears():
    def chances(scores, deck=None):
        return winning_chances(Scene(players=len(scores), scores=scores, deck=deck).state)

    assert chances([10, 0])[0] < chances([20, 0])[0] < chances([20, 0], "FRFR FRFR")[0]
    six = chances([30, 20, 10, 0, -10, -20])
    assert (sum(six), six) == (ONE, sorted(six, reverse=True))
    assert winning_chances(Scene(deck="FRFR", scores=[5, 5]).turn("FRFR 1,0").state) == [500, 500]


def test_a_stake_on_the_board_helps_whoever_is_behind():
    weights = fitted(Scene().state.rules, 2).at(3 * ONE)
    calm, wild = (odds_of([0, 5 * ONE], doubt(weights, stake, 2, 0))[0] for stake in (0, 100 * ONE))
    assert calm < wild


def test_a_turn_that_was_played_is_weighed_beside_better_ones():
    scene = Scene(tiles=LONG_CITY, pieces="follower 0,0:0 p0").draw("CFFF")
    turns, played = rank_turns(
        scene.state, 300, [parse_move(text) for text in ("tile 0,1 r2", "pass", "pass")]
    )
    assert [str(move) for move in played.moves] == ["tile 0,1 r2", "pass"]
    assert (str(turns[0].moves[0]), played in turns) == ("tile 0,-4 r2", True)
    assert turns[0].chance > played.chance
