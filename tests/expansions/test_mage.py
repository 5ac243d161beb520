import pytest

from carcanet.expansions.mage import WIZARDS
from tests.scene import Scene, piece

MAGE, WITCH = WIZARDS["mage"], WIZARDS["witch"]


def at(spot):
    return piece(f"any {spot} p0").spot


@pytest.mark.parametrize(("wizard", "unfinished", "completed"), [(MAGE, 4, 6), (WITCH, 1, 2)])
def test_the_mage_adds_one_a_tile_and_the_witch_halves_rounding_up(wizard, unfinished, completed):
    scene = Scene("mage", "FFRF 1,0 r1", "follower 0,0:1 p0", slots={wizard: at("0,0:1")})
    assert scene.final == [unfinished, 0]
    assert (scene.turn("FFRF -1,0 r3").scores, scene.state[wizard]) == ([completed, 0], None)


def test_the_mage_adds_to_an_unfinished_inns_nothing():
    scene = Scene("mage inns", "inns/FRFR.2 1,0", "follower 0,0:1 p0", slots={MAGE: at("0,0:1")})
    assert scene.final == [2, 0]


def test_house_wizards_move_after_the_action_to_a_feature_with_a_follower():
    scene = Scene("mage", wizards="house").lay("mage/CFCF 0,-1")
    assert scene.asks == "action"
    scene.do("place follower 0,-1:0")
    assert scene.moves == ["wizard mage 0,-1:0", "wizard witch 0,-1:0"]
    assert scene.do("wizard mage 0,-1:0").final == [2, 0]


def test_published_wizards_move_before_the_action_to_any_unfinished_road_or_city():
    scene = Scene("mage", wizards="published").lay("mage/CFCF 0,-1")
    assert scene.offers("wizard mage") == ["wizard mage 0,-1:0", "wizard mage 0,0:1"]
    assert scene.do("wizard mage 0,-1:0", "place follower 0,-1:0").final == [2, 0]


@pytest.mark.parametrize(("wizards", "final"), [("house", [0, 2]), ("published", [0, 1])])
def test_with_nowhere_to_put_either(wizards, final):
    # The mage tile extends the witch's city and completes its own road; the mage has the only other.
    slots = {MAGE: at("0,0:1"), WITCH: at("0,0:0")}
    tiles = "FFRF 1,-1 r1"
    scene = Scene("mage", tiles, "follower 0,0:1 p1", slots=slots, wizards=wizards)
    scene.lay("mage/CCRC.2 0,-1 r3")
    if wizards == "published":
        assert scene.moves == ["take-off mage", "take-off witch"]
        scene.do("take-off mage")
    assert (scene.do("pass").asks, scene.final) == ("draw", final)


def _joining(wizards, pieces=""):
    """The next tile, at 1,0, joins the mage's road and the witch's."""
    slots = {MAGE: at("0,0:1"), WITCH: at("2,0:0")}
    return Scene("mage", "FRFR 2,0", f"follower 0,0:1 p0; {pieces}", slots=slots, wizards=wizards)


def test_house_wizards_joined_by_a_tile_lose_one():
    scene = _joining("house", "follower 0,0:0 p1").turn("FRFR 1,0")
    assert (scene.who, scene.moves) == (0, ["take-off mage", "take-off witch"])
    assert scene.do("take-off witch").final == [6, 1]


def test_published_wizards_joined_by_a_tile_move_one():
    scene = _joining("published", "follower 0,0:0 p0; follower 0,0:0 p1").lay("FRFR 1,0")
    assert scene.moves == ["wizard mage 0,0:0", "wizard witch 0,0:0"]
    assert scene.do("wizard mage 0,0:0", "pass").final == [2 + 2, 2]


@pytest.mark.parametrize("wizards", ["house", "published"])
def test_a_mage_tile_that_joins_them_gives_one_move(wizards):
    slots = {MAGE: at("0,0:1"), WITCH: at("1,1:0")}
    scene = Scene("mage", "FRFR 1,1 r1", "follower 0,0:0 p1", slots=slots, wizards=wizards)
    scene.lay("mage/CRRC.1 1,0 r1")
    moves = ["pass", "wizard mage 0,0:0"]
    scene.do(*moves if wizards == "house" else reversed(moves))
    assert (scene.asks, scene.state[WITCH]) == ("draw", at("1,1:0"))


def _joined_by_a_ferry(wizards):
    slots = {MAGE: at("0,0:1"), WITCH: at("2,0:0")}
    scene = Scene(
        "mage ferries", "FFRF -1,0 r3; FFRF 2,0 r1", "follower 0,0:1 p0", slots=slots, wizards=wizards
    )
    return scene.turn("ferries/FRRR 1,0").do("ferry EW 1,0")


def test_house_wizards_joined_by_a_ferry_part_before_scoring():
    assert _joined_by_a_ferry("house").do("take-off witch").scores == [8, 0]


def test_published_wizards_joined_by_a_ferry_both_count_the_mage_first():
    scene = _joined_by_a_ferry("published")
    assert (scene.scores, scene.state[MAGE], scene.state[WITCH]) == ([(4 + 4) // 2, 0], None, None)


def test_published_wizards_left_together_by_a_ferry_are_parted_by_the_next_player():
    slots = {MAGE: at("0,0:1"), WITCH: at("2,0:0")}
    scene = Scene("mage ferries", "FRFR 2,0", slots=slots, wizards="published")
    scene.turn("ferries/FRRR 1,0").do("ferry EW 1,0").lay("FFFF 0,1")
    assert (scene.asks, scene.who) == ("wizard", 1)
