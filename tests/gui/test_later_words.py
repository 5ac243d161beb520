"""What the aids, the history and the rules pages say of the later expansions."""

import pytest

from carcanet.engine import parse_move
from carcanet.engine.aids import appraise, tiles_that_fit
from carcanet.engine.events import Happened
from carcanet.expansions import tower
from carcanet.expansions.bridges import BRIDGES
from carcanet.expansions.bridges_bazaars import LOTS, WON
from carcanet.table import Turn
from gui.expansions import look_of
from gui.story.lines import happening_line, turn_lines
from gui.turn.prompts import why_not_spot
from gui.turn.scene import Scene as BoardScene
from tests.gui.hands import PLAYERS
from tests.scene import Scene, piece, ring

pytestmark = pytest.mark.usefixtures("qapp")


def test_a_barns_field_is_its_owners():
    scene = Scene("mayor", "CFFF 0,-1 r2; FFFF 1,-1", "barn 0,-1:1 p1")
    value = appraise(scene.state, piece("x 1,-1:1 p0").spot)
    assert (value.owners, value.now, scene.final) == ([1], [4], [0, 4])
    board = BoardScene(scene.state, PLAYERS, farms=True)
    assert [colours for _, colours in board.owned_fields] == [[board.colours[1]]]
    refusal = why_not_spot(scene.lay("FFFF 2,-1").state, piece("x 2,-1:1 p0").spot)
    assert refusal == "No follower may join a feature that has a barn."


def test_a_tile_that_needs_a_bridge_fits_while_anybody_has_one():
    state = Scene("bridges", deck="FFFF").draw("FFFF").state
    assert (tiles_that_fit(state, (1, 0)), BoardScene(state, PLAYERS, aids=True).dead_holes) == (1, [(0, -1)])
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


def _told(scene, kind, text):
    assert scene.asks == kind
    seat, move = scene.who, parse_move(text)
    turn = Turn(seat, move, tuple(scene.state.apply(move)))
    return [
        line.text.replace(PLAYERS[seat % 2].name, "X") for line in turn_lines(turn, [*PLAYERS, PLAYERS[0]])
    ]


def test_the_history_tells_of_an_abbey_a_drive_and_a_chosen_discard():
    assert _told(Scene("mayor", ring(5, 5)), "abbey", "abbey 5,5") == ["X played the abbey"]
    scene = Scene("mayor", "", "wagon 0,0:0 p1").turn("CFFF 0,-1 r2")
    assert _told(scene, "wagon", "place wagon 0,0:1") == ["X's wagon drove on"]
    assert _told(Scene("mayor").lay("FFFF 0,1"), "action", "place wagon 0,1:0") == ["X placed a wagon"]
    scene = Scene("bridges", "FFRF 1,0 r1; FFRF -1,0 r3").draw("RRRR")
    assert _told(scene, "needs-bridge", "discard") == ["X chose to discard the tile"]


def test_the_history_tells_only_of_the_passes_that_are_news():
    scene = Scene("bridges phantom").lay("FFFF 0,1")
    assert _told(scene, "bridge", "pass") == []
    assert _told(scene.do("place follower 0,1:1"), "phantom", "pass") == []
    scene = Scene("tower", slots={tower.PRISONERS: (tower.Prisoner(1, 0, "follower"),)}, scores=[5, 0])
    assert _told(scene.lay("FFFF 0,1"), "ransom", "pass") == []
    assert _told(_auction(), "bid", "pass") == ["X did not bid"]
    scene = Scene("bridges", "", "follower 0,0:0 p0").lay("CFFF 0,-1 r2").decline_until("castle")
    assert _told(scene, "castle", "pass") == [
        "X chose to score the city, and built no castle",
        "X +4 · City: 2 tiles × 2",
    ]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("bridges", "waiting at the end scores nothing"),
        ("bridges", "pays 1 more"),
        ("bridges", "below zero"),
        ("mayor", "last chance to play it"),
        ("mayor", "No farmer may be placed"),
        ("circus", "At the end each acrobat scores 5"),
        ("phantom", "If you pass your action"),
    ],
)
def test_the_rules_pages_tell_what_could_cost_a_game(name, words):
    assert words in " ".join(look_of(name).rules)


def test_one_tile_is_singular_and_the_count_is_not_left():
    for title, size, end in (
        ("king", "1", "city of 1 tile"),
        ("king", "2", "city of 2 tiles"),
        ("baron", "1", "road of 1 tile"),
    ):
        assert happening_line(Happened(title, 0, size), PLAYERS).text.endswith(end)
    assert look_of("count").declining["count"] == "Don't move the count"
