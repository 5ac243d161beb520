"""Tiles without their rules, single parts, and changes to the base game."""

import pickle

import pytest

from carcanet.expansions import (
    circus,
    dragon,
    make_setup,
    new_state,
    setup_fingerprint,
    setup_from_data,
)
from carcanet.expansions.catalogue import PART_SWITCHES
from carcanet.expansions.previews import holdings
from scripts import soak
from tests.scene import Scene, ring


def _without(*parts):
    return dict.fromkeys(parts, "off")


def test_the_base_set_can_be_doubled():
    assert len(Scene(base_sets="2").state.deck) == 143


def test_the_number_of_followers_can_be_chosen():
    assert holdings(Scene("inns", followers="9").state, 1) == {"follower": 9, "big": 1}


@pytest.mark.parametrize(("between", "last", "points"), [("", "0,-1", 2), ("FCFC.2 0,-1 r1", "0,-2", 6)])
def test_only_a_city_of_two_tiles_is_made_cheaper(between, last, points):
    scene = Scene("", between, "follower 0,0:0 p0", small_city="2")
    assert scene.turn(f"CFFF {last} r2").scores == [points, 0]


def test_tiles_without_their_rules_bring_no_figure_and_no_step():
    scene = Scene("dragon inns tower", **_without("dragon.rules", "inns.rules", "tower.rules"))
    assert (len(scene.state.deck), holdings(scene.state, 0)) == (71 + 30 + 18 + 18, {"follower": 7})
    assert scene.turn("dragon/FRFR.1 1,0").lay("tower/FFFF.1 0,1").moves == ["pass", "place follower 0,1:0"]
    assert pickle.loads(pickle.dumps(scene.state)).rules.designs == scene.state.rules.designs


def test_the_builder_without_goods():
    scene = Scene(
        "traders", "CFFF 1,-1 r3", "follower 0,0:0 p0; builder 0,0:0 p0", **_without("traders.goods")
    )
    scene.turn("traders/CFFC.2 0,-1 r2")
    assert (scene.state.active, scene.final) == (0, [6, 0])


def test_the_fairy_without_the_dragon():
    scene = Scene("dragon", "", "follower 0,0:1 p0", **_without("dragon.dragon"))
    scene.turn("dragon/FRFR.1 1,0", "fairy 0,0").turn("dragon/FFFF 0,1", "place follower 0,1:0")
    assert (scene.scores, scene.state[dragon.DRAGON]) == ([1, 0], None)


@pytest.mark.parametrize(
    ("part", "tiles", "pieces", "tile", "offer"),
    [
        ("inns.big", "", "", "FFFF 0,1", "place big"),
        ("traders.builder", "", "follower 0,0:1 p0", "FRFR 1,0", "place builder"),
        ("dragon.fairy", "", "", "FFFF 0,1", "fairy"),
        ("dragon.portal", "", "", "dragon/RRRR 1,0", "place follower 0,0"),
        ("dragon.princess", "", "follower 0,0:0 p1", "dragon/CFFC.3 0,-1 r2", "princess"),
        ("sheep.shepherd", "", "", "FFFF 0,1", "place shepherd"),
        ("bridges.bridge", "", "", "FFFF 0,1", "bridge"),
        ("circus.acrobats", "", "", "circus/FFFF 0,1", "place follower 0,1:1"),
    ],
)
def test_a_part_that_is_left_out_is_not_offered(part, tiles, pieces, tile, offer):
    name = part.partition(".")[0]
    assert Scene(name, tiles, pieces).lay(tile).offers(offer)
    assert not Scene(name, tiles, pieces, **_without(part)).lay(tile).offers(offer)


@pytest.mark.parametrize(
    ("part", "tiles", "pieces", "moves"),
    [
        ("inns.inn", "", "follower 0,0:1 p0", ["inns/FRFR.2 1,0"]),
        ("inns.cathedral", "", "follower 0,0:0 p0", ["inns/CCCC.1 0,-1"]),
        ("sheep.hill", "", "follower 0,0:0 p1", ["sheep/CFFC.1 0,-1 r2"]),
        (
            "sheep.vineyard",
            f"FFFF 5,5; {ring(5, 5, skip=[(6, 6)])}",
            "follower 5,5:0 p0",
            ["sheep/CFFF 6,6 r2"],
        ),
        ("king.king", "", "", ["CFFF 0,-1 r2"]),
        ("king.baron", "FFRF -1,0 r3", "", ["FFRF 1,0 r1"]),
        ("bridges.castle", "", "follower 0,0:0 p0", ["CFFF 0,-1 r2", "pass", "pass"]),
        ("bridges.bazaar", "", "", ["bridges/FFFF 0,1", "pass", "pass"]),
        ("circus.big-top", "", "", ["circus/CFFF 0,-1 r2"]),
    ],
)
def test_a_part_that_is_left_out_has_no_effect(part, tiles, pieces, moves):
    def outcome(expansions, **switches):
        scene = Scene(expansions, tiles, pieces, **switches)
        before = len(scene.state.deck)
        scene.turn(*moves)
        return scene.asks, scene.final, before - len(scene.state.deck), scene.state[circus.BIG_TOP]

    name = part.partition(".")[0]
    plain = outcome(
        name,
        **_without(
            *(p for p in PART_SWITCHES if p.startswith(name) and p[-6:] != ".rules" and p != "bridges.bridge")
        ),
    )
    assert outcome(name, **_without(part)) == plain != outcome(name)


def test_the_abbey_can_be_left_out():
    assert Scene("mayor", ring(5, 5), **_without("mayor.abbey")).asks == "draw"


@pytest.mark.parametrize("share", range(6))
def test_the_largest_set_plays_to_its_end_without_some_of_its_parts(share):
    parts = [part for part in PART_SWITCHES if share % 2 or not part.endswith(".rules")]
    setup = make_setup(
        ["grand"], switches={**_without(*parts[share // 2 :: 3]), "followers": str(1 + 2 * share)}
    )
    soak.play(setup, share)
    assert new_state(setup, 2).rules.left_out


def test_a_variant_is_kept_in_the_setup_and_changes_its_fingerprint():
    for switches in ({"followers": "8"}, _without("inns.big")):
        setup = make_setup(["inns"], switches=switches)
        assert setup_from_data(setup.to_data()) == setup != make_setup(["inns"])
        assert setup_fingerprint(setup) != setup_fingerprint(make_setup(["inns"]))


def test_a_part_of_an_expansion_that_is_not_in_play_is_dropped():
    assert make_setup(["inns"], switches={**_without("dragon.fairy"), "followers": "7"}) == make_setup(
        ["inns"]
    )
