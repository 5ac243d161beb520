import pytest

from carcanet.expansions.dragon import FAIRY
from carcanet.expansions.mage import WIZARDS
from carcanet.expansions.robbers import ROBBERS, Robber
from tests.scene import Scene, piece

# Player 0 is about to complete player 1's road of three tiles.
ROAD = {"tiles": "FFRF 1,0 r1", "pieces": "follower 0,0:1 p1"}
CLOSE = "FFRF -1,0 r3"


def out(*robbers):
    return {
        ROBBERS: tuple(
            Robber(*robber, "counter") if len(robber) == 2 else Robber(*robber) for robber in robbers
        )
    }


def _askers(scene):
    asked = []
    while scene.asks == "robber":
        asked.append(scene.who)
        scene.do("pass")
    return asked


@pytest.mark.parametrize(("robbers", "asked"), [("house", [0, 1, 2, 3]), ("published", [0, 2])])
def test_who_may_set_a_robber(robbers, asked):
    scene = Scene("robbers", players=4, slots=out((0, 2), (1, 0)), robbers=robbers).lay("robbers/FRFR 1,0")
    assert (_askers(scene), scene.asks) == (asked, "action")


def test_an_ordinary_tile_calls_no_robbers():
    assert Scene("robbers").lay("FRFR 1,0").asks == "action"


def test_each_has_one_robber_which_goes_beside_an_opponent_or_moves():
    scene = Scene("robbers", players=3, slots=out((0, 1))).lay("robbers/FRFR 1,0")
    assert scene.moves == ["pass", "robber counter p2"]
    scene.do("robber counter p2")
    assert scene.moves == ["pass", "robber counter p0", "robber counter p2"]
    assert scene.do("robber counter p0").state[ROBBERS] == out((0, 2), (1, 0))[ROBBERS]


def test_it_scores_half_rounded_up_and_goes_home_and_the_victim_loses_nothing():
    scene = Scene("robbers", **ROAD, slots=out((0, 1))).turn(CLOSE)
    assert (scene.scores, scene.state[ROBBERS]) == ([2, 3], ())


def test_a_robber_set_on_this_tile_robs_what_the_tile_completes():
    scene = Scene("robbers", pieces="follower 0,0:0 p1")
    assert scene.turn("robbers/CFFF 0,-1 r2", "robber counter p1", "pass", "pass").scores == [2, 4]


def test_of_several_awards_in_one_step_it_robs_the_largest():
    pieces = "follower 0,0:1 p1; follower 1,-1:0 p1"
    scene = Scene("robbers", "FRFR -1,0; FRFR -2,0; FFRF -3,0 r3; CFFF 1,-1 r2", pieces, slots=out((0, 1)))
    assert scene.turn("CRRR 1,0").scores == [3, 5 + 4]


def test_two_robbers_by_one_counter_each_take_half():
    assert Scene("robbers", **ROAD, players=3, slots=out((0, 1), (2, 1))).turn(CLOSE).scores == [2, 3, 2]


@pytest.mark.parametrize("robbers", ["house", "published"])
def test_stolen_points_cannot_be_robbed(robbers):
    scene = Scene("robbers", **ROAD, slots=out((0, 1), (1, 0)), robbers=robbers).turn(CLOSE)
    assert (scene.scores, scene.state[ROBBERS]) == ([2, 3], out((1, 0))[ROBBERS])


@pytest.mark.parametrize(("robbers", "scores"), [("house", [0, 2]), ("published", [3, 2])])
def test_the_final_scoring_is_not_robbed_and_a_robber_still_out_scores_by_the_switch(robbers, scores):
    scene = Scene("robbers", pieces="follower 0,0:1 p1", slots=out((0, 1)), deck="FRFR", robbers=robbers)
    assert scene.turn("FRFR 1,0").scores == scores


@pytest.mark.parametrize(("robbers", "scores"), [("house", [1, 0]), ("published", [1, 1])])
def test_only_the_published_robber_takes_from_the_fairys_point(robbers, scores):
    slots = {**out((1, 0)), FAIRY: (0, 0)}
    assert Scene("robbers dragon", pieces="follower 0,0:0 p0", slots=slots, robbers=robbers).scores == scores


def test_a_robber_takes_half_of_what_the_witch_has_left():
    slots = {**out((0, 1)), WIZARDS["witch"]: piece("witch 0,0:0 p0").spot}
    scene = Scene("robbers mage", "FCFC.2 0,-1 r1", "follower 0,0:0 p1", slots=slots)
    assert scene.turn("CFFF 0,-2 r2").scores == [2, 3]


def test_with_messages_a_robber_stands_by_one_of_two_counters():
    scene = Scene("robbers messages").lay("robbers/FRFR 1,0")
    assert scene.moves == ["pass", "robber counter p1", "robber messenger p1"]


@pytest.mark.parametrize(("counter", "scores"), [("counter", [0, 3]), ("messenger", [2, 3])])
def test_the_victim_can_dodge_by_moving_the_other_counter(counter, scores):
    scene = Scene("robbers messages", **ROAD, slots=out((0, 1, "messenger"))).turn(CLOSE)
    assert scene.do(f"advance {counter}").scores == scores


def test_stolen_points_can_earn_a_message():
    scene = Scene("robbers messages", **ROAD, slots=out((0, 1)), scores=[3, 0]).turn(CLOSE)
    assert (scene.do("advance counter").asks, scene.who, scene.scores) == ("read-message", 0, [5, 3])


@pytest.mark.parametrize(("robbers", "scores"), [("house", [0, 6]), ("published", [1, 6])])
def test_a_message_pays_for_no_completed_feature_so_only_the_published_robber_takes_it(robbers, scores):
    pieces = "follower 0,0:0 p1; follower 0,0:1 p1"
    scene = Scene(
        "robbers messages", pieces=pieces, slots=out((0, 1, "messenger")), scores=[0, 1], robbers=robbers
    )
    scene.turn("CFFF 0,-1 r2").do("advance counter", "read", "message smallest-road", "advance messenger")
    assert scene.scores == scores
