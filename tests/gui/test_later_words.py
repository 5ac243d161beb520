"""What the aids, the history and the rules pages say of the later expansions."""

import pytest

from carcanet.engine.aids import appraise, tiles_that_fit
from carcanet.expansions.bridges import BRIDGES
from carcanet.expansions.bridges_bazaars import LOTS, WON
from gui.board.marks import dead_holes, farm_areas
from gui.board.scene import Scene as BoardScene
from gui.expansions import look_of
from gui.words.prompts import why_not_spot
from tests.gui.hands import PLAYERS
from tests.scene import Scene, piece

pytestmark = pytest.mark.usefixtures("qapp")


def test_a_barns_field_is_its_owners():
    scene = Scene("mayor", "CFFF 0,-1 r2; FFFF 1,-1", "barn 0,-1:1 p1")
    value = appraise(scene.state, piece("x 1,-1:1 p0").spot)
    assert (value.owners, value.now, scene.final) == ([1], [4], [0, 4])
    board = BoardScene(scene.state, PLAYERS)
    assert [colours for _, colours in farm_areas(board)] == [[board.colours[1]]]
    refusal = why_not_spot(scene.lay("FFFF 2,-1").state, piece("x 2,-1:1 p0").spot)
    assert refusal == "No follower may join a feature that has a barn."


def test_a_tile_that_needs_a_bridge_fits_while_anybody_has_one():
    state = Scene("bridges", deck="FFFF").draw("FFFF").state
    assert (tiles_that_fit(state, (1, 0)), dead_holes(state)) == (1, [(0, -1)])
    state[BRIDGES] = tuple(((9, y), "EW", 0) for y in range(3))
    assert tiles_that_fit(state, (1, 0)) == 1
    state[BRIDGES] += tuple(((8, y), "EW", 1) for y in range(3))
    assert tiles_that_fit(state, (1, 0)) == 0


def test_a_bazaars_tiles_are_still_to_come():
    slots = {LOTS: ("base/CFFF",), WON: ((1, "base/CFFF"),)}
    assert tiles_that_fit(Scene("bridges", deck="FFFF", slots=slots).state, (0, -1)) == 2


def _auction():
    scene = Scene("bridges", players=3).lay("bridges/FFFF 0,1").decline_until("lot")
    return scene.do("lot base/CFFF", "lot base/FFFF", "lot base/FRFR", "auction base/CFFF", "bid 0")


def test_lots_keep_their_numbers():
    state, look = _auction().do("pass", "pass").state, look_of("bridges")
    players = [*PLAYERS, PLAYERS[0]]
    assert [exhibit.caption for exhibit in look.stage(state, players).exhibits[:2]] == ["Lot 2", "Lot 3"]
    assert [look.button(state, move, players).text for move in state.decision.moves] == ["Lot 2", "Lot 3"]
