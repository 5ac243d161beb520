import pytest

from carcanet.expansions.dragon import DRAGON
from carcanet.expansions.traders import GOODS
from tests.scene import Scene

BUILDING = "follower 0,0:1 p0; builder 0,0:1 p0"


def test_builder_and_pig_go_only_where_their_owner_has_a_follower():
    scene = Scene("traders", pieces="follower 0,0:1 p0; follower 0,0:2 p0; follower 0,0:3 p1").lay("FRFR 1,0")
    assert scene.moves == ["pass", "place builder 1,0:0", "place pig 1,0:1"]


def test_a_builder_cannot_go_on_a_completed_feature():
    assert not Scene("traders", pieces="follower 0,0:0 p0").lay("CFFF 0,-1 r2").offers("place builder")


def test_extending_the_builders_feature_gives_one_more_tile_once_a_turn():
    scene = Scene("traders", pieces=BUILDING).turn("FRFR 1,0")
    assert scene.state.active == 0
    assert scene.turn("FRFR 2,0").state.active == 1
    assert scene.turn("FRFR 3,0").state.active == 0
    assert scene.turn("FRFR 4,0").state.active == 0


def test_placing_the_builder_gives_no_tile_yet():
    scene = Scene("traders", pieces="follower 0,0:1 p0").turn("FRFR 1,0", "place builder 1,0:0")
    assert scene.state.active == 1


def test_completing_the_feature_gives_the_tile_and_the_builder_has_no_strength():
    scene = Scene("traders", "FFRF -1,0 r3", f"{BUILDING}; follower -1,0:0 p1").turn("FFRF 1,0 r1")
    assert (scene.scores, scene.pieces, scene.state.active) == ([3, 3], [], 0)


def test_the_extra_tile_is_kept_when_the_dragon_eats_the_builder():
    scene = Scene("traders dragon", pieces=BUILDING, slots={DRAGON: (0, 1)}, tiles="FFFF 0,1")
    scene.turn("dragon/FRFR.1 1,0").do("dragon 0,0", "dragon 1,0")
    assert (scene.pieces, scene.asks, scene.state.active) == ([], "draw", 0)


@pytest.mark.parametrize(("tile", "active"), [("dragon/FRRR.3 1,0", 0), ("dragon/FRRR.3 0,1", 1)])
def test_after_a_portal_move_only_the_tile_decides_the_extra_tile(tile, active):
    scene = Scene("traders dragon", pieces=BUILDING).turn(tile, "place follower 0,0:0")
    assert scene.state.active == active


def test_the_extra_tile_lapses_on_the_last_tile():
    scene = Scene("traders", pieces=BUILDING, deck="FRFR").turn("FRFR 1,0")
    assert (scene.asks, scene.scores) == (None, [2, 0])


@pytest.mark.parametrize(("figure", "segment"), [("builder", 1), ("pig", 3)])
def test_the_dragon_strands_a_builder_or_pig(figure, segment):
    pieces = f"follower 0,0:{segment} p1; {figure} -1,0:{0 if figure == 'builder' else 2} p1"
    scene = Scene("traders dragon", "FFFF 0,1; FRFR -1,0", pieces, slots={DRAGON: (0, 1)})
    assert scene.turn("dragon/FRFR.1 1,0").do("dragon 0,0").pieces == []
    assert scene.state.supply[1, figure] == 1


def test_the_princess_strands_a_builder():
    scene = Scene("traders dragon", pieces="follower 0,0:0 p1; builder 0,0:0 p1")
    assert scene.turn("dragon/CFFC.3 0,-1 r2", "princess follower 0,0:0 p1").pieces == []


def test_a_crop_circle_strands_a_pig_only_with_the_last_farmer():
    pieces = "follower 0,0:3 p0; pig 0,0:3 p0; follower 0,0:2 p1; follower 0,0:2 p1; pig 0,0:2 p1"
    scene = Scene("traders circles", pieces=pieces).turn("circles/CRFR 1,0")
    scene.do("circle remove", "recall follower 0,0:3 p0", "recall follower 0,0:2 p1")
    assert scene.pieces == ["follower 0,0:2 p1", "pig 0,0:2 p1"]


def test_a_pig_makes_its_owners_cities_pay_four():
    pieces = "follower 0,0:2 p0; pig 0,0:2 p0; follower 0,0:2 p1"
    assert Scene("traders", "CFFF 0,-1 r2", pieces).final == [4, 3]
    assert Scene("traders", "CFFF 0,-1 r2", pieces + "; follower 0,0:2 p1").final == [0, 3]


def test_whoever_completes_a_city_takes_its_goods():
    scene = Scene("traders", "traders/FCFC 0,-1 r1", "follower 0,0:0 p1").turn("CFFF 0,-2 r2")
    assert (scene.state[GOODS], scene.scores, scene.final) == (((0, "wine"),), [0, 6], [10, 6])


def test_the_most_of_each_kind_of_goods_pays_ten_to_all_tied():
    goods = ((0, "grain"), (0, "wine"), (1, "grain"), (1, "wine"), (1, "wine"))
    assert Scene("traders", players=3, slots={GOODS: goods}).final == [10, 20, 0]
