from carcanet.expansions.mage import WIZARDS
from tests.scene import Scene, piece


def _lake(expansions="", tiles="", pieces="", **more):
    """Player 0 has laid a lake at 1,0 with ends west, south and east, and joined west to east."""
    scene = Scene(f"ferries {expansions}", tiles, pieces, **more)
    return scene.turn("ferries/FRRR 1,0").do("ferry EW 1,0")


def test_a_ferry_must_join_two_ends_and_is_not_turned_at_once():
    scene = Scene("ferries").turn("ferries/FRRR 1,0")
    assert scene.moves == ["ferry ES 1,0", "ferry EW 1,0", "ferry SW 1,0"]
    assert scene.do("ferry EW 1,0").asks == "draw"


def test_an_end_without_the_ferry_stops_at_the_lake():
    scene = Scene("ferries", "FFRF -1,0 r3", "follower 0,0:1 p1").turn("ferries/FRRR 1,0")
    assert scene.do("ferry ES 1,0").scores == [0, 3]


def test_extending_its_road_lets_the_ferry_be_turned_once():
    scene = _lake().turn("FRFR -1,0")
    assert (scene.who, scene.moves) == (1, ["pass", "ferry ES 1,0", "ferry SW 1,0"])
    assert scene.do("ferry SW 1,0").asks == "draw"


def test_a_road_that_only_ends_at_the_lake_turns_nothing():
    assert _lake().turn("FRFR 1,1 r1").asks == "draw"


def test_a_turned_ferry_still_hides_those_beyond_it():
    scene = _lake(tiles="FRFR 1,1 r1").turn("ferries/FRRR 1,2 r1").do("ferry NS 1,2")
    scene.turn("FRFR -1,0").do("ferry SW 1,0")
    assert scene.asks == "draw"
    assert scene.state.board.feature(piece("follower 0,0:1 p0").spot).cells >= {(1, 2)}


def test_a_ferry_cuts_an_inn_off_a_road():
    scene = _lake("inns", "inns/FRFR.2 2,0", "follower 0,0:1 p0")
    assert scene.turn("FFRF -1,0 r3").do("ferry ES 1,0").scores == [3, 0]


def test_a_ferry_cuts_the_mage_off_a_road():
    mage = piece("mage 2,0:0 p0").spot
    scene = _lake("mage", "FRFR 2,0", "follower 0,0:1 p0", slots={WIZARDS["mage"]: mage})
    assert scene.turn("FFRF -1,0 r3").do("ferry ES 1,0").scores == [3, 0]
    assert scene.state[WIZARDS["mage"]] == mage


def test_a_ferry_cuts_a_builder_off_its_follower():
    scene = _lake("traders", "FRFR 2,0")
    scene.state.put(piece("follower 0,0:1 p1"))
    scene.state.put(piece("builder 2,0:0 p1"))
    scene.turn("FRFR -1,0").do("ferry SW 1,0")
    assert (scene.pieces, scene.state.active) == (["follower 0,0:1 p1"], 1)


def test_a_ferry_closes_a_loop():
    scene = _lake(tiles="FFRR 2,0; FFRR 2,1 r1; FFRR 1,1 r2", pieces="follower 2,1:0 p0")
    assert scene.scores == [0, 0]
    assert scene.turn("FRFR -1,0").do("ferry ES 1,0").scores == [4, 0]


def test_a_ferry_completes_two_roads_at_once():
    scene = _lake(tiles="FFRF 2,0 r1; FFRF 1,1 r2", pieces="follower 0,0:1 p0; follower 2,0:0 p1")
    assert scene.turn("FFRF -1,0 r3").do("ferry ES 1,0").scores == [3, 3]
