import pytest

from carcanet.expansions.dragon import DRAGON, FAIRY
from tests.scene import Scene, ring

# A hole at 1,0, with the start tile's road to its west and a city to its north.
HOLE = "CFFF 1,-1 r2; FFFF 2,0; FFFF 1,1"


def test_a_blank_goes_only_in_a_hole_once_a_player_and_draws_no_tile():
    assert Scene("blank", "CFFF 1,-1 r2; FFFF 2,0").asks == "draw"
    scene = Scene("blank", f"{HOLE}; {ring(9, 9)}")
    assert scene.moves == ["pass", "blank 1,0", "blank 9,9"]
    scene.do("blank 1,0")
    assert (scene.asks, scene.who, len(scene.state.deck)) == ("blank", 1, 71)
    assert scene.do("pass").turn("FRFR -1,0").asks == "draw"


def test_it_closes_roads_and_cities_and_adds_no_tile():
    scene = Scene("blank", f"{HOLE}; FFRF -1,0 r3", "follower 0,0:1 p0; follower 1,-1:0 p1")
    assert scene.do("blank 1,0").scores == [2, 2]


def test_it_joins_no_fields():
    assert Scene("blank", HOLE, "follower 2,0:1 p0; follower 1,-1:1 p1").do("blank 1,0").final == [0, 3]


def test_it_gives_no_action_and_no_builders_turn():
    scene = Scene("blank traders", HOLE, "follower 0,0:1 p0; builder 0,0:1 p0").do("blank 1,0")
    assert (scene.asks, scene.state.active) == ("draw", 1)


def test_it_adds_nothing_to_a_monastery_that_stays_unfinished():
    scene = Scene("blank", HOLE, "follower 2,0:0 p1")
    assert scene.final == scene.do("blank 1,0").final == [0, 3]


def test_it_fills_a_monasterys_ring_for_all_nine():
    tiles = f"FFFF 5,5; {ring(5, 5, skip=[(6, 5)])}; FFFF 7,5"
    assert Scene("blank", tiles, "follower 5,5:0 p1").do("blank 6,5").scores == [0, 9]


def test_it_cannot_be_played_once_the_deck_is_empty():
    assert Scene("blank", HOLE, deck="FRFR").do("pass").turn("FRFR -1,0").asks is None


def test_the_house_fairy_is_its_only_action_and_may_go_on_the_blank_itself():
    slots = {DRAGON: (2, 0), FAIRY: (1, 1)}
    scene = Scene("blank dragon traders", HOLE, "follower 0,0:1 p0", slots=slots).do("blank 1,0")
    assert (scene.asks, scene.moves) == ("action", ["pass", "fairy 0,0", "fairy 1,-1", "fairy 1,0"])
    assert (scene.do("fairy 1,0").state[FAIRY], scene.asks, scene.state.active) == ((1, 0), "draw", 1)


def test_the_fairy_that_is_moved_after_it_pays_for_what_it_closes():
    scene = Scene("blank dragon", HOLE, "follower 1,-1:0 p0")
    assert scene.do("blank 1,0", "fairy 1,-1").scores == [2 + 3, 0]


@pytest.mark.parametrize("rules", [{"revision": 1}, {"revision": 2, "fairy": "published"}])
def test_no_other_fairy_moves_after_it(rules):
    scene = Scene("blank dragon", HOLE, "follower 0,0:1 p0", **rules).do("blank 1,0")
    assert (scene.asks, scene.state.active) == ("draw", 1)
