import pytest

from carcanet.expansions.gold import HELD, ON_BOARD
from tests.scene import Scene, ring


def test_one_ingot_goes_on_the_tile_and_one_on_a_neighbour_diagonals_too():
    scene = Scene("gold", "FFFF 0,1").lay("gold/RRRR.3 1,0")
    assert scene.moves == ["gold 0,0", "gold 0,1"]
    assert scene.do("gold 0,1").state[ON_BOARD] == ((0, 1), (1, 0))


def test_a_single_neighbour_needs_no_choice():
    scene = Scene("gold").lay("gold/RRRR.3 1,0")
    assert (scene.asks, scene.state[ON_BOARD]) == ("action", ((0, 0), (1, 0)))


@pytest.mark.parametrize(("pieces", "held"), [("follower 0,0:0 p1", (1, 1)), ("", ())])
def test_only_an_owned_feature_claims_its_gold(pieces, held):
    scene = Scene("gold", pieces=pieces, slots={ON_BOARD: ((0, 0), (0, 0))}).turn("CFFF 0,-1 r2")
    assert (scene.state[HELD], len(scene.state[ON_BOARD])) == (held, 2 - len(held))


def test_a_monastery_claims_its_nine_tiles():
    tiles = "FFFF 5,5; " + ring(5, 5, skip=[(6, 6)])
    scene = Scene("gold", tiles, "follower 5,5:0 p1", slots={ON_BOARD: ((0, 0), (4, 4), (5, 5))})
    assert (scene.turn("FFFF 6,6").state[HELD], scene.state[ON_BOARD]) == ((1, 1), ((0, 0),))


def test_features_completed_together_share_contested_gold_first():
    # The new tile at 1,0 closes player 0's road and player 1's city, so both claim its three ingots.
    tiles = "FFRF -1,0 r3; CFFF 1,-1 r2"
    ingots = ((0, 0), (1, 0), (1, 0), (1, 0))
    scene = Scene("gold", tiles, "follower 0,0:1 p0; follower 1,-1:0 p1", slots={ON_BOARD: ingots})
    scene.turn("CRRR 1,0")
    # Had player 0 started with the ingot that is theirs alone, each would hold two.
    assert (scene.scores, scene.state[HELD]) == ([3, 4], (0, 0, 0, 1))


@pytest.mark.parametrize(
    ("ingots", "points"), [(1, 1), (3, 3), (4, 8), (6, 12), (7, 21), (9, 27), (10, 40), (16, 64)]
)
def test_ingots_are_worth_more_the_more_are_held(ingots, points):
    assert Scene("gold", slots={HELD: (1,) * ingots}).final == [0, points]
