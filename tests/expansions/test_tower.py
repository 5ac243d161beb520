import pytest

from carcanet.expansions import dragon, tower
from carcanet.expansions.tower import FLOORS, PRISONERS, Prisoner
from tests.scene import Scene, piece, ring

ROW = "tower/FFFF.1 5,5; FFFF 6,5; FFFF 7,5; FFFF 6,6"
ONE_FLOOR = {FLOORS: (((5, 5), 1),)}


@pytest.mark.parametrize(("players", "floors"), [(2, 10), (3, 9), (4, 7), (5, 6), (6, 5)])
def test_the_floors_are_shared_out(players, floors):
    assert tower.floors_left(Scene("tower", players=players).state, 0) == floors


@pytest.mark.parametrize(("slots", "cells"), [({}, ["6,5"]), (ONE_FLOOR, ["6,5", "7,5"])])
def test_a_floor_reaches_along_its_row_as_far_as_the_tower_is_high(slots, cells):
    pieces = "follower 6,5:0 p1; follower 7,5:0 p1; follower 6,6:0 p1"
    scene = Scene("tower", ROW, pieces, slots=slots).turn("FFFF 0,1", "floor 5,5")
    assert scene.moves == ["pass", *(f"capture follower {cell}:0 p1" for cell in cells)]


@pytest.mark.parametrize(("owner", "held", "supply"), [(0, (), 7), (1, (Prisoner(0, 1, "follower"),), 6)])
def test_ones_own_follower_goes_home_and_anothers_to_prison(owner, held, supply):
    scene = Scene("tower", ROW, f"follower 6,5:0 p{owner}")
    scene.turn("FFFF 0,1", "floor 5,5", f"capture follower 6,5:0 p{owner}")
    assert (scene.pieces, scene.state[PRISONERS], scene.state.supply[owner, "follower"]) == ([], held, supply)


def test_the_captor_chooses_among_several_kinds_to_exchange():
    held = (Prisoner(1, 0, "big"), Prisoner(1, 0, "follower"))
    scene = Scene("tower inns", ROW, "follower 6,5:0 p1", slots={PRISONERS: held})
    scene.turn("FFFF 0,1", "floor 5,5", "capture follower 6,5:0 p1")
    assert scene.moves == ["exchange big", "exchange follower"]
    assert scene.do("exchange big").state[PRISONERS] == held[1:]


def test_a_follower_on_top_closes_a_tower_and_scores_nothing():
    scene = Scene("tower", ROW, slots=ONE_FLOOR).turn("FFFF 0,1", "place follower 5,5:1").lay("FFFF 1,1")
    assert (scene.offers("floor"), scene.final) == ([], [0, 0])


def test_a_built_tower_on_the_dragons_tile_takes_a_floor_but_no_follower():
    scene = Scene("tower dragon", ROW, slots={**ONE_FLOOR, dragon.DRAGON: (5, 5)}).lay("FFFF 0,1")
    assert [move for move in scene.offers("floor") + scene.offers("place") if "5,5" in move] == ["floor 5,5"]


def test_a_tower_does_not_reach_into_carcassonne():
    slots = {FLOORS: (((0, -2), 1),)}
    scene = Scene("tower count", "tower/FFFF.1 0,-2", "follower 0,0:0 p1; follower 0,-1:0 p1", slots=slots)
    scene.turn("FFFF -1,-2", "floor 0,-2")
    assert scene.offers("capture") == ["capture follower 0,-1:0 p1"]


def test_a_ransom_is_paid_once_a_turn_even_with_an_extra_tile():
    held = (Prisoner(1, 0, "follower"),) * 2
    scene = Scene(
        "tower traders", "", "follower 0,0:1 p0; builder 0,0:1 p0", slots={PRISONERS: held}, scores=[7, 0]
    )
    scene.turn("FRFR 1,0", "ransom follower p1", "pass").lay("FFFF 0,1")
    assert (scene.scores, scene.asks, scene.who) == ([4, 3], "action", 0)
    assert scene.do("pass").turn("FFFF 1,1").lay("FFFF 2,1").asks == "ransom"


def test_there_is_no_ransom_without_three_points_or_after_a_blank():
    slots = {PRISONERS: (Prisoner(1, 0, "follower"),)}
    assert Scene("tower", slots=slots, scores=[2, 0]).lay("FFFF 0,1").asks == "action"
    assert Scene("tower blank", ring(5, 5), slots=slots, scores=[9, 0]).do("blank 5,5").asks == "draw"


def test_the_fairy_is_no_protection_and_is_left_behind():
    slots = {dragon.FAIRY: (6, 5), dragon.FAVOURITE: piece("follower 6,5:0 p1")}
    scene = Scene("tower dragon", ROW, "follower 6,5:0 p1", slots=slots, preset="published")
    state = scene.turn("FFFF 0,1", "floor 5,5", "capture follower 6,5:0 p1").state
    assert (state[dragon.FAIRY], state[dragon.FAVOURITE]) == ((6, 5), None)
