from carcanet.expansions.king import HOLDERS
from tests.scene import Scene


def _holders(scene):
    return [scene.state[slot] for slot in HOLDERS.values()]


def test_only_a_larger_city_takes_the_king():
    scene = Scene("king", "CFFF 5,5; CFFF 9,5; FCFC.2 9,4 r1").turn("CFFF 0,-1 r2").turn("CFFF 5,4 r2")
    assert (_holders(scene), scene.final) == ([0, None], [2, 0])
    assert scene.turn("FFFF 0,1").turn("CFFF 9,3 r2").final == [0, 3]


def test_carcassonne_counts_at_the_end_but_sets_no_size_to_beat():
    assert Scene("king count").turn("CFFF -2,2").final == [2, 0]


def test_a_castle_is_no_city():
    scene = Scene("king bridges", "", "follower 0,0:0 p0").turn(
        "CFFF 0,-1 r2", "pass", "pass", "castle 0,-1:0"
    )
    assert _holders(scene) == [None, None]


def test_turning_a_ferry_does_not_complete_an_old_road_again():
    # The road south of the lake was completed long ago, and the ferry never touches it.
    scene = Scene("king ferries", "ferries/RRRR 5,5; FFRF 5,6 r2")
    scene.state.board.link((5, 5), 0, 1)
    scene.turn("FRFR 4,5", "pass", "ferry EW 5,5")
    assert _holders(scene) == [None, None]
