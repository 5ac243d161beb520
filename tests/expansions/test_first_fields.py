"""The first edition's fields."""

import pytest

from carcanet.engine import SetupError, Spot
from carcanet.engine.aids import appraise
from carcanet.expansions import make_setup
from tests.scene import Scene

# The start tile's city is completed. The fields along it are 0,0:2 and 0,-1:1.
CAP = "CFFF 0,-1 r2"


def final(pieces, expansions="", tiles=CAP, **options):
    return Scene(expansions, tiles, pieces, fields="first", **options).final


@pytest.mark.parametrize(
    ("pieces", "scores"),
    [
        ("follower 0,0:2 p0", [4, 0]),
        ("follower 0,0:2 p0; follower 0,-1:1 p0", [4, 0]),
        ("follower 0,0:2 p0; follower 0,-1:1 p1", [4, 4]),
        ("follower 0,0:2 p0; follower 0,-1:1 p0; follower 0,-1:1 p1", [4, 0]),
        ("follower 0,0:2 p0; big 0,-1:1 p1", [0, 4]),
        ("follower 0,0:3 p0", [0, 0]),
    ],
)
def test_a_city_pays_four_once_to_the_strongest_in_all_the_fields_along_it(pieces, scores):
    assert final(pieces, "inns") == scores


def test_the_strongest_need_have_the_majority_of_no_single_field():
    pieces = "big 0,0:2 p1; big 0,-1:1 p2; " + "; ".join(
        f"follower {spot} p0" for spot in ("0,0:2", "0,-1:1", "0,-2:1")
    )
    tiles = "FCFC.2 0,-1 r1; CFFF 0,-2 r2"
    assert final(pieces, "inns", tiles, players=3) == [4, 0, 0]


def test_an_unfinished_city_pays_nothing():
    assert final("follower 0,0:2 p0", tiles="") == [0, 0]


@pytest.mark.parametrize(
    ("pieces", "scores"),
    [
        ("follower 0,0:2 p0; follower 0,-1:1 p0; pig 0,-1:1 p0", [5, 0]),
        ("follower 0,0:2 p0; follower 0,0:2 p0; follower 0,-1:1 p1; pig 0,-1:1 p1", [4, 0]),
        ("follower 0,0:2 p0; follower 0,0:3 p0; pig 0,0:3 p0", [4, 0]),
    ],
)
def test_it_pays_five_to_such_a_player_with_a_pig_there(pieces, scores):
    assert final(pieces, "traders") == scores


def test_the_herd_adds_one_for_those_who_farm_its_field():
    tiles = "CFFF 5,5; CFFF 5,4 r2; river2/WFFW 4,5"
    assert final("follower 5,5:1 p0; follower 5,4:1 p1", "river2", tiles) == [5, 4]


def test_carcassonne_is_one_city_to_all_its_fields():
    assert final("follower 0,-1:0 p0; follower -1,1:0 p0; follower -2,0:0 p1", "count", "") == [4, 0]


def test_the_end_of_a_game_pays_it_and_the_aids_foretell_it():
    scene = Scene(
        "", CAP, "follower 0,0:2 p0; follower 0,0:2 p0; follower 0,-1:1 p1", deck="FFFF", fields="first"
    )
    assert [appraise(scene.state, Spot(*spot)).now for spot in (((0, 0), 2), ((0, -1), 1))] == [[4], [0]]
    assert [str(award) for award in scene.turn("FFFF 0,1").awards] == ["4 for field at 0,0:2 (cities 1 x 4)"]


@pytest.mark.parametrize(("box", "part"), [("mayor", "barn"), ("bridges", "castle")])
def test_it_is_refused_with_a_barn_or_castles_unless_those_are_left_out(box, part):
    with pytest.raises(SetupError, match=f"with a {part}; set {box}.{part}=off"):
        make_setup([box], switches={"fields": "first"})
    for without in (f"{box}.{part}", f"{box}.rules"):
        assert ("fields", "first") in make_setup([box], switches={"fields": "first", without: "off"}).switches
