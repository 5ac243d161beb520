import pytest

from carcanet.expansions.dragon import DRAGON
from tests.scene import Scene


def _flying(tiles="", pieces="", **more):
    """From 3,0, westward."""
    scene = Scene("flier dragon", f"FRFR 2,0; {tiles}", pieces, **more)
    return scene.turn("flier/FRFR.2 3,0", "fly follower")


def test_the_die_has_three_equal_faces():
    scene = _flying()
    assert (scene.who, scene.moves, scene.state.decision.weights) == (
        None,
        ["roll 1", "roll 2", "roll 3"],
        (1, 1, 1),
    )


def test_a_flier_must_land_even_where_it_is_occupied_but_never_on_a_field():
    scene = _flying(pieces="follower 0,0:0 p1").do("roll 3")
    assert scene.moves == ["place follower 0,0:0", "place follower 0,0:1"]
    assert scene.do("place follower 0,0:0").final == [1, 1]


def test_a_completed_feature_takes_no_flier():
    assert _flying("CFFF 0,-1 r2").do("roll 3").moves == ["place follower 0,0:1"]


@pytest.mark.parametrize(("roll", "dragon"), [("roll 2", None), ("roll 1", (2, 0))])
def test_with_no_tile_or_the_dragon_there_it_comes_home_and_the_action_is_spent(roll, dragon):
    scene = _flying(slots={DRAGON: dragon}).do(roll)
    assert (scene.pieces, scene.state.supply[0, "follower"], scene.state.active) == ([], 7, 1)


def test_the_direction_turns_with_the_tile():
    scene = Scene("flier").turn("flier/FFFF.2 0,1 r1", "fly follower", "roll 1")
    assert scene.moves == ["place follower 0,0:0", "place follower 0,0:1"]
