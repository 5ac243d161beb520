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
    scene = Scene("robbers", players=4, slots=out((0, 2), (1, 0)), scores=[0, 1, 2, 3], robbers=robbers)
    scene.lay("robbers/FRFR 1,0")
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


@pytest.mark.parametrize("robbers", ["house", "published"])
@pytest.mark.parametrize(
    ("road", "paid", "stolen"),
    [
        ("FRFR -1,0; FRFR -2,0; FFRF -3,0 r3", [5, 4], 3),
        ("FFRF -1,0 r3", [3, 4], 2),
    ],
)
def test_of_several_awards_in_one_step_it_robs_the_largest(robbers, road, paid, stolen):
    pieces = "follower 0,0:1 p1; follower 1,-1:0 p1"
    scene = Scene("robbers", f"{road}; CFFF 1,-1 r2", pieces, slots=out((0, 1)), robbers=robbers)
    assert [award.points for award in scene.turn("CRRR 1,0").awards] == [*paid, stolen]


@pytest.mark.parametrize("rules", [{}, {"robbers": "published"}, {"robbers": "published", "revision": 1}])
def test_the_largest_award_need_not_come_first(rules):
    pieces = "follower 0,0:1 p1; follower 1,-1:0 p1"
    scene = Scene("robbers", "FFRF -1,0 r3; FCFC.1 1,-1 r1; CFFF 1,-2 r2", pieces, slots=out((0, 1)), **rules)
    assert [award.points for award in scene.turn("CRRR 1,0").awards] == [3, 8, 4]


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


def _message(follower, *moves, **rules):
    """Player 1 reaches 5 with a city, and draws a message. Player 0's robber is by the messenger."""
    pieces = f"follower 0,0:0 p1; follower {follower} p1"
    slots = out((0, 1, "messenger"))
    scene = Scene("robbers messages", "FFFF 0,1", pieces, slots=slots, scores=[0, 1], **rules)
    return scene.turn("CFFF 0,-1 r2").do("advance counter", "read", *moves)


@pytest.mark.parametrize(
    ("rules", "stolen"), [({"revision": 1}, 0), ({}, 1), ({"robbers": "published", "revision": 1}, 1)]
)
@pytest.mark.parametrize(
    ("follower", "moves", "points"),
    [
        ("0,0:1", ["message smallest-road"], 1),
        ("0,1:0", ["message smallest-monastery"], 2),
        ("0,0:1", ["message score-and-return", "recall follower 0,0:1 p1"], 1),
    ],
)
def test_a_house_robber_takes_what_a_message_pays_for_a_feature(follower, moves, points, rules, stolen):
    assert _message(follower, *moves, "advance messenger", **rules).scores == [stolen, 5 + points]


@pytest.mark.parametrize(
    ("moves", "points"),
    [(["message farmers"], 2), (["message score-and-return", "recall follower 0,0:2 p0"], 3)],
)
def test_a_house_robber_takes_nothing_else_that_a_message_pays(moves, points):
    pieces = "follower 0,0:0 p0; follower 0,0:2 p0"
    scene = Scene("robbers messages", pieces=pieces, scores=[1, 0], messenger="off").turn("CFFF 0,-1 r2")
    scene.state[ROBBERS] = out((1, 0))[ROBBERS]
    assert scene.do("read", *moves).scores == [5 + points, 0]


def _on_a_space(robbers, scores, **more):
    """Under the published rule, player 1's road pays 3."""
    scene = Scene(
        "robbers",
        **ROAD,
        players=len(scores),
        slots=out(*robbers),
        scores=scores,
        robbers="published",
        **more,
    )
    return scene.turn(CLOSE)


@pytest.mark.parametrize(("revision", "beside", "stolen"), [(2, 7, 2), (2, 57, 2), (2, 8, 0), (1, 7, 0)])
def test_a_published_robber_robs_whichever_opponent_leaves_its_space(revision, beside, stolen):
    scene = _on_a_space([(0, 2)], [0, 7, beside], revision=revision)
    assert (scene.scores, bool(scene.state[ROBBERS])) == ([stolen, 10, beside], not stolen)


def test_it_robs_neither_its_owner_nor_a_counter_that_arrives():
    assert _on_a_space([(1, 2)], [0, 7, 7]).scores == [0, 10, 7]
    assert _on_a_space([(0, 2)], [0, 7, 10]).scores == [0, 10, 10]


@pytest.mark.parametrize(("scores", "stolen"), [([0, 7, 7], 4), ([0, 7, 9], 2)])
def test_of_several_counters_that_leave_its_space_it_robs_the_largest_award(scores, stolen):
    tiles, pieces = "FFRF -1,0 r3; FCFC.1 1,-1 r1; CFFF 1,-2 r2", "follower 0,0:1 p1; follower 1,-1:0 p2"
    scene = Scene("robbers", tiles, pieces, players=3, slots=out((0, 1)), scores=scores, robbers="published")
    assert scene.turn("CRRR 1,0").scores == [stolen, 7 + 3, scores[2] + 8]


def test_a_counter_that_only_passes_over_its_space_within_a_step_is_not_robbed():
    tiles, pieces = "FFRF -1,0 r3; CFFF 1,-1 r2", "follower 0,0:1 p1; follower 1,-1:0 p1"
    scene = Scene(
        "robbers", tiles, pieces, players=3, slots=out((0, 2)), scores=[0, 0, 3], robbers="published"
    )
    assert scene.turn("CRRR 1,0").scores == [0, 3 + 4, 3]


@pytest.mark.parametrize(("revision", "beside"), [(2, 0), (1, 3)])
def test_a_counter_that_leaves_by_stolen_points_takes_opposing_robbers_along(revision, beside):
    scene = _on_a_space([(0, 1), (2, 3)], [20, 7, 0, 20], revision=revision)
    assert (scene.scores, scene.state[ROBBERS]) == ([22, 10, 0, 20], out((2, beside))[ROBBERS])


def test_it_leaves_behind_a_robber_on_another_space():
    assert _on_a_space([(0, 1), (2, 3)], [20, 7, 0, 22]).state[ROBBERS] == out((2, 3))[ROBBERS]


def test_the_victim_cannot_dodge_with_a_messenger_on_the_same_space():
    scene = Scene("robbers messages", **ROAD, slots=out((0, 1)), robbers="published").turn(CLOSE)
    assert scene.do("advance messenger").scores == [2, 3]


def test_a_published_robber_can_be_moved_only_to_another_space():
    scene = Scene("robbers", players=4, slots=out((0, 1)), scores=[0, 7, 57, 8], robbers="published")
    assert scene.lay("robbers/FRFR 1,0").moves == ["pass", "robber counter p3"]
