import pytest

from carcanet.engine import SetupError
from carcanet.expansions import make_setup
from tests.scene import Scene, ring

# The field south of a completed city, with a corner for a barn once 6,6 is laid.
FARM = "CFFF 5,5; CFFF 5,4 r2; FFFF 6,5; FFFF 5,6"


def test_it_is_refused_with_the_blank():
    with pytest.raises(SetupError, match="fill the same holes"):
        make_setup(["mayor", "blank"])


@pytest.mark.parametrize(("tile", "scores"), [("FCFC.2", [0, 6]), ("FCFC.1", [8, 8])])
def test_the_mayor_is_as_strong_as_his_citys_shields(tile, scores):
    scene = Scene("mayor", f"{tile} 0,-1 r1", "mayor 0,-1:0 p0; follower 0,0:0 p1")
    assert scene.turn("CFFF 0,-2 r2").scores == scores


def test_a_mayor_alone_with_no_shield_owns_nothing():
    scene = Scene("mayor", "", "mayor 0,0:0 p0").turn("CFFF 0,-1 r2")
    assert (scene.scores, scene.pieces) == ([0, 0], [])


def test_the_abbey_closes_what_meets_it_and_takes_a_follower():
    tiles = f"{ring(5, 5, skip=[(5, 4)])}; CFFF 5,4 r2"
    scene = Scene("mayor", tiles, "follower 5,4:0 p1").do("abbey 5,5", "place follower 5,5:0")
    assert scene.scores == [9, 2]


def test_the_last_abbeys_go_round_once_from_the_next_player():
    scene = Scene("mayor", f"{ring(5, 5)}; {ring(9, 9)}", deck="FFFF", players=3).do("pass").turn("FFFF 0,1")
    assert (scene.asks, scene.who) == ("last-abbey", 1)
    assert scene.do("pass", "abbey 5,5", "place follower 5,5:0").who == 0
    assert (scene.do("pass").asks, scene.scores) == (None, [0, 0, 9])


def test_a_scored_wagon_may_drive_to_a_free_unfinished_feature_nearby():
    scene = Scene("mayor", "FFFF 0,1; FFFF 1,1; FFFF 0,2", "wagon 0,0:0 p1; follower 1,1:0 p0")
    scene.turn("CFFF 0,-1 r2")
    assert (scene.who, scene.moves) == (1, ["pass", "place wagon 0,0:1", "place wagon 0,1:0"])


def test_a_wagon_that_loses_a_challenge_goes_home():
    tiles = f"cult/FFFF 5,5; FFFF 5,4; {ring(5, 5, skip=[(5, 4), (6, 6)])}"
    scene = Scene("mayor cult", tiles, "follower 5,5:0 p0; wagon 5,4:0 p1").turn("FFRR 6,6 r3")
    assert (scene.asks, scene.scores, scene.pieces) == ("draw", [9, 0], [])


def test_a_barn_scores_its_farmers_at_three_later_ones_at_one_and_itself_at_four():
    scene = Scene("mayor traders", f"{FARM}; FFFF 8,5", "follower 5,5:1 p1; pig 5,5:1 p1; follower 8,5:1 p1")
    scene.turn("FFFF 6,6", "place barn 6,6:1")
    assert (scene.scores, scene.pieces) == ([0, 4], ["barn 6,6:1 p0", "follower 8,5:1 p1"])
    assert (scene.turn("FFFF 7,5").scores, scene.final) == ([0, 5], [4, 5])


def test_a_barn_occupies_its_field():
    scene = Scene("mayor", f"{FARM}; FFFF 6,6; FFFF 7,5", "barn 6,6:1 p1").lay("FFFF 7,6")
    assert [move for move in scene.moves if move.endswith(":1")] == []
