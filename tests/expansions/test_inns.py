from tests.scene import Scene


def test_the_big_follower_counts_as_two():
    assert Scene("inns", pieces="big 0,0:1 p0; follower 0,0:1 p1").final == [1, 0]
    assert Scene("inns", pieces="big 0,0:1 p0; follower 0,0:1 p1; follower 0,0:1 p1").final == [1, 1]


def test_a_road_with_inns_pays_two_a_tile_or_nothing():
    scene = Scene("inns", "inns/FRFR.2 1,0; inns/FRFR.2 2,0; FFRF 3,0 r1", "follower 0,0:1 p0")
    assert scene.final == [0, 0]
    assert scene.turn("FFRF -1,0 r3").scores == [10, 0]


def test_a_city_with_a_cathedral_pays_three_a_tile_and_shield_or_nothing():
    tiles = "inns/CCCC.1 0,-1; CFFF 1,-1 r3; CFFF -1,-1 r1; FCFC.1 0,-2 r1"
    scene = Scene("inns", tiles, "follower 0,0:0 p1")
    assert scene.final == [0, 0]
    assert scene.turn("CFFF 0,-3 r2").scores == [0, 6 * 3 + 3]
