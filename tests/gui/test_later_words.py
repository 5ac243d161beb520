"""What the aids, the history and the rules pages say of the later expansions."""

import pytest

from carcanet.engine.aids import appraise
from gui.board.marks import farm_areas
from gui.board.scene import Scene as BoardScene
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
