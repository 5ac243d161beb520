"""How Messages and Robbers treat each kind of award, and the `farmers` switch among the expansions."""

import pytest

from carcanet.engine import parse_move
from carcanet.engine.events import Scored
from carcanet.expansions.dragon import FAIRY, FAVOURITE
from carcanet.expansions.mage import WIZARDS
from carcanet.expansions.messages import message_points
from carcanet.expansions.robbers import ROBBERS, Robber
from carcanet.expansions.sheep import FLOCKS
from carcanet.expansions.wheel import CROWNED, PIG
from tests.scene import Scene, piece, ring

CLOSE = "CFFF 0,-1 r2"


# Each earns player 0 one award, with the given expansion and options.
def _monastery(expansion, **more):
    tiles = f"FFFF 5,5; {ring(5, 5, skip=[(6, 6)])}"
    return Scene(expansion, tiles, "follower 5,5:0 p0", **more).turn("FFFF 6,6")


def _flock(expansion, slots=(), **more):
    slots = {FLOCKS: ((0, 3), (0, 4)), **dict(slots)}
    return (
        Scene(f"{expansion} sheep", pieces="shepherd 0,0:3 p0", slots=slots, **more)
        .turn("FFFF 0,1")
        .do("stable")
    )


def _fortune(expansion, slots=(), **more):
    return Scene(f"{expansion} wheel", slots={PIG: "plague", **dict(slots)}, **more).draw("wheel/FRFR.1")


@pytest.mark.parametrize("rule", ["house", "published"])
@pytest.mark.parametrize(("award", "points"), [(_monastery, 9), (_flock, 7), (_fortune, 3)])
def test_which_awards_may_move_the_messenger(rule, award, points):
    scene = award("messages", messages=rule)
    scene.do(*scene.offers("advance messenger"))
    moved = rule == "published" or award is _monastery
    assert (scene.scores, scene.state.position(0, "messenger")) == ([points, 0], points * moved)


@pytest.mark.parametrize("rule", ["house", "published"])
@pytest.mark.parametrize(("award", "points", "half"), [(_monastery, 9, 5), (_flock, 7, 4), (_fortune, 3, 2)])
def test_which_awards_can_be_robbed(rule, award, points, half):
    scene = award("robbers", robbers=rule, slots={ROBBERS: (Robber(1, 0, "counter"),)})
    assert scene.scores == [points, half * (rule == "published" or award is _monastery)]


@pytest.mark.parametrize(("robbers", "scores"), [("house", [4, 3]), ("published", [4 + 2, 3])])
def test_the_fairys_three_points_are_robbed_only_under_the_published_rule(robbers, scores):
    pieces = "follower 0,-1:0 p0; follower 0,-1:0 p0; follower 0,0:0 p1"
    slots = {
        FAIRY: (0, 0),
        ROBBERS: (Robber(0, 1, "counter"),),
        WIZARDS["witch"]: piece("witch 0,0:0 p0").spot,
    }
    scene = Scene("robbers dragon mage", "FCFC.1 0,-1 r1", pieces, slots=slots, robbers=robbers)
    # The witch leaves 4 of the city's 8 points.
    assert scene.turn("CFFF 0,-2 r2").scores == scores


def test_the_published_active_player_moves_a_robber_that_is_out():
    slots = {ROBBERS: (Robber(0, 1, "counter"),)}
    scene = Scene("robbers", players=3, slots=slots, scores=[0, 1, 2], robbers="published")
    assert scene.turn("robbers/FRFR 1,0", "robber counter p2").state[ROBBERS] == ((0, 2, "counter"),)


def _score_and_return(expansions, tiles, pieces, **more):
    """Player 0 has closed a city of 4, reached 5, and chosen the first of the pieces."""
    scene = Scene(f"messages {expansions}", tiles, f"follower 0,0:0 p0; {pieces}", scores=[1, 0], **more)
    scene.turn(CLOSE).do("advance counter")
    return scene.do(*scene.offers("read"), "message score-and-return", f"recall {pieces.split(';')[0]}")


@pytest.mark.parametrize(("messages", "asks"), [("house", "draw"), ("published", "counter")])
def test_score_and_return_on_a_field_counts_the_pig_and_strands_it(messages, asks):
    scene = _score_and_return("traders", "", "follower 0,0:2 p0; pig 0,0:2 p0", messages=messages)
    assert scene.asks == asks
    assert (scene.do(*scene.offers("advance counter")).scores, scene.pieces) == ([5 + 4, 0], [])


@pytest.mark.parametrize(("wizard", "points"), [("mage", 6), ("witch", 2)])
@pytest.mark.parametrize(("revision", "fairy"), [(1, 0), (2, 3)])
def test_score_and_return_on_a_road_counts_the_wizards_and_then_the_fairy(wizard, points, revision, fairy):
    slots = {WIZARDS[wizard]: piece("any 1,0:0 p0").spot}
    scene = Scene(
        "messages mage dragon",
        "FRFR 1,0; FRFR 2,0",
        "follower 0,0:0 p0; follower 1,0:0 p0",
        slots=slots,
        scores=[1, 0],
        revision=revision,
    )
    scene.turn(CLOSE, "fairy 1,0").do("advance counter", "read", "message score-and-return")
    assert scene.do("recall follower 1,0:0 p0", "advance messenger").scores == [5 + points + fairy, 0]


def test_score_and_return_on_a_monastery():
    scene = _score_and_return("", "FFFF 0,1", "follower 0,1:0 p0")
    assert scene.do("advance messenger").scores == [5 + 2, 0]


def test_one_players_chain_of_messages_ends_before_the_next_draws():
    pieces = "follower 0,0:0 p0; follower 0,0:0 p1;" + "follower 0,0:3 p0;" * 5
    scene = Scene("messages", pieces=pieces, scores=[1, 1], messenger="off").turn(CLOSE)
    scene.do("read", "message farmers")
    assert [(scene.scores, scene.who), scene.do("pass").who] == [([15, 5], 0), 1]


def test_a_big_follower_takes_a_crown_and_comes_back_big():
    scene = Scene("wheel inns").turn("wheel/FFFF 1,-1", "crown big tax")
    assert (scene.state.supply[0, "big"], len(scene.state[CROWNED])) == (0, 1)
    scene.draw("wheel/FRFR.1")
    assert (scene.scores, scene.state.supply[0, "big"], scene.state.supply[0, "follower"]) == ([6, 0], 1, 7)


def test_a_wheel_number_acts_on_an_extra_tile():
    scene = Scene("wheel traders", "FRFR 9,9", "follower 9,9:0 p0; builder 9,9:0 p0", slots={PIG: "plague"})
    assert scene.turn("wheel/FFRR.1 10,9").draw("wheel/FRFR.1").scores == [3, 0]


def test_a_wheel_event_pays_from_the_active_player_on():
    scene = Scene("wheel", players=3).turn("wheel/FFFF 1,-1").draw("wheel/FRFR.3")
    assert [(award.player, award.points) for award in scene.awards] == [(1, 7), (2, 7), (0, 7)]


@pytest.mark.parametrize("farmers", ["on", "off"])
def test_without_farmers_no_portal_or_pig_reaches_a_field_but_a_shepherd_does(farmers):
    scene = Scene("dragon traders sheep", farmers=farmers).lay("dragon/FRRR.3 1,0")
    assert scene.offers("place shepherd")
    scene.do(*scene.offers("place follower 0,0:2") or ["pass"]).turn(CLOSE).lay("FRFR -1,0")
    assert scene.do(*scene.offers("place pig") or ["pass"]).final == [4 if farmers == "on" else 0, 0]


@pytest.mark.parametrize(
    ("others", "fairy", "rules", "points"),
    [
        ("", (0, 0), {}, 2 + 3),
        ("follower 1,0:0 p1; follower 1,0:0 p1", (0, 0), {}, 3),
        ("follower 0,0:1 p0; follower 0,0:1 p1", (0, 0), {}, 2 + 3),
        ("follower 1,0:0 p0", (1, 0), {}, 2),
        ("", (0, 0), {"revision": 1}, 2),
        ("", (0, 0), {"fairy": "published", "revision": 2}, 2),
    ],
)
def test_the_house_fairy_pays_for_the_follower_that_returns_majority_or_not(others, fairy, rules, points):
    pieces = f"follower 0,0:0 p0; follower 0,0:1 p0; {others}"
    scene = Scene("messages dragon", "FRFR 1,0", pieces, scores=[1, 0], messenger="off", **rules).turn(CLOSE)
    scene.state[FAIRY], scene.state[FAVOURITE] = fairy, piece("follower 0,0:1 p0")
    scene.do("read", "message score-and-return")
    promised = message_points(scene.state, 0, "score-and-return")
    paid = scene.state.apply(parse_move("recall follower 0,0:1 p0"))
    awards = [event.award for event in paid if isinstance(event, Scored) and event.award.spot]
    assert [award.player for award in awards] == [0] * len(awards)
    assert sum(award.points for award in awards) == points
    assert promised == (5 if fairy == (1, 0) else points)
