import pytest

from carcanet.expansions import dragon
from carcanet.expansions.tower import FLOORS
from tests.scene import Scene


def test_it_follows_an_action_onto_what_the_first_figure_left_free():
    scene = Scene("phantom").turn("FFFF 0,1", "place follower 0,1:0")
    assert (scene.asks, scene.moves) == ("phantom", ["pass", "place phantom 0,1:1"])


@pytest.mark.parametrize("move", ["pass", "princess follower 0,0:0 p1"])
def test_it_follows_neither_a_pass_nor_the_princess(move):
    scene = Scene("phantom dragon", "", "follower 0,0:0 p1").turn("dragon/CFFC.3 0,-1 r2", move)
    assert scene.asks == "draw"


@pytest.mark.parametrize(("first", "far"), [("place follower 0,0:0", False), ("place follower 1,0:0", True)])
def test_a_portal_serves_only_one_of_the_two(first, far):
    scene = Scene("phantom dragon", "FFFF 0,1").turn("dragon/RRRR 1,0", first)
    assert ("place phantom 0,1:0" in scene.moves) == far


def test_a_flying_machine_serves_only_one_of_the_two():
    assert "fly phantom" in Scene("phantom flier").turn("flier/FFFF.1 0,1", "place follower 0,1:0").moves
    scene = Scene("phantom flier").turn("flier/FFFF.1 0,1", "fly follower", "roll 3")
    assert scene.moves == ["pass", "place phantom 0,1:0"]


def test_it_is_offered_when_its_only_place_is_a_tower():
    scene = Scene("phantom tower dragon", "tower/FFFF.1 5,5", slots={FLOORS: (((5, 5), 1),)})
    scene.turn("dragon/FFFF 0,1", "fairy 0,0")
    assert (scene.state[dragon.DRAGON], scene.moves) == ((0, 1), ["pass", "place phantom 5,5:1"])
