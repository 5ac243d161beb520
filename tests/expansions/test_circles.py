import pytest

from tests.scene import Scene

ROADS = "follower 0,0:1 p0; follower 0,0:1 p1; follower 0,0:0 p2"


def _circle(pieces=ROADS, expansions="", **switches):
    return Scene(f"circles {expansions}", pieces=pieces, players=3, **switches).turn("circles/FRRR 1,0")


def test_with_no_figure_on_the_board_nothing_is_asked():
    assert _circle("").asks == "draw"


@pytest.mark.parametrize(("circles", "order"), [("house", [0, 1]), ("published", [1, 0])])
def test_each_takes_a_follower_home_from_that_kind_in_order(circles, order):
    scene = _circle(circles=circles).do("circle remove")
    for player in order:
        assert (scene.who, scene.moves) == (player, [f"recall follower 0,0:1 p{player}"])
        scene.do(*scene.moves)
    assert (scene.asks, scene.final) == ("draw", [0, 0, 1])


@pytest.mark.parametrize(("circles", "final"), [("house", [2, 2, 1]), ("published", [2, 0, 1])])
def test_only_the_published_rule_lets_a_player_decline_to_add(circles, final):
    scene = _circle(circles=circles).do("circle add")
    while scene.asks == "circle-add":
        scene.do(scene.moves[0 if scene.who == 1 else -1])
    assert scene.final == final


def test_either_size_of_follower_goes_beside_ones_own():
    scene = _circle(expansions="inns").do("circle add")
    assert scene.moves == ["place follower 0,0:1", "place big 0,0:1"]


def test_a_player_with_an_empty_supply_is_passed_over():
    assert _circle(ROADS + "; follower 0,0:3 p0" * 6).do("circle add").who == 1


def test_the_circle_comes_after_scoring():
    scene = Scene("circles", pieces="follower 0,0:0 p1; follower 0,0:1 p1").turn("circles/CFCF 0,-1")
    assert (scene.scores, scene.do("circle remove").asks) == ([0, 4], "draw")
