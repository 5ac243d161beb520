"""A click chooses what is pictured there, and a decision with no look of its own can still be answered."""

from types import MappingProxyType

import pytest
from PySide6.QtGui import QColor, QImage, QPainter

from carcanet.bots import choose
from carcanet.engine import (
    PASS,
    Chooses,
    DecisionKind,
    Expansion,
    Game,
    Move,
    Ruleset,
    Setup,
    State,
    TurnStep,
    parse_move,
)
from carcanet.engine.base_game import BaseGame
from carcanet.engine.grid import COMPASS
from carcanet.expansions.catalogue import VERBS
from gui.art import TILE
from gui.art.places import locate, pointer_at
from gui.art.scene.squares import paint_squares
from gui.art.scene.things import pictured
from gui.board.places import middle_of
from gui.expansions.vocabulary import name_of
from gui.turn.captions import caption_at
from gui.turn.choices import move_id, tool_button, tool_id
from gui.turn.composer import Composer
from gui.turn.scene import Scene as BoardScene
from gui.turn.targets import is_on_board, tool_of
from gui.window.board.camera import cell_at, cell_rect
from tests.gui.hands import PLAYERS
from tests.scene import Scene, piece, ring

PLANK = QColor("#fbe9bd")


def _composer(state):
    sent = []
    return Composer(state, PLAYERS, lambda: None, sent.extend), sent


def _targets(composer, tool=None):
    if tool not in (None, composer.tool):
        assert composer.select(tool_id(tool))
    return composer.dress(BoardScene(composer.draft.state, PLAYERS)).targets


@pytest.fixture
def routes(qapp):
    state = Scene("ferries").turn("ferries/RRRR 1,0").state
    return {target.move.what: target for target in _targets(_composer(state)[0])}


def test_a_ferrys_bend_is_offered_in_the_corner_that_it_cuts_and_a_crossing_in_the_middle(routes):
    def bearing(target):
        offset = locate(target.place) - cell_rect((1, 0)).center()
        return tuple((along > 0) - (along < 0) for along in offset.toTuple())

    assert {route: bearing(target) for route, target in routes.items()} == {
        "NE": (1, -1),
        "ES": (1, 1),
        "SW": (-1, 1),
        "NW": (-1, -1),
        "NS": (-1, 0),
        "EW": (1, 0),
    }


def test_a_ferrys_target_pictures_its_route(routes):
    for route, target in routes.items():
        image = QImage(4 * int(TILE), 4 * int(TILE), QImage.Format.Format_RGB32)
        image.fill(0)
        with QPainter(image) as painter:
            painter.scale(4, 4)
            paint_squares(painter, pictured([target.drawing._replace(place=middle_of((0, 0)))]))
        ends = {side: (200 + 38 * COMPASS[side][0], 200 + 38 * COMPASS[side][1]) for side in "NESW"}
        assert "".join(side for side, end in ends.items() if image.pixelColor(*end) == PLANK) == route


def test_a_followers_target_is_on_its_segment(qapp):
    state = Scene().lay("CRRR 1,0").state
    targets = _targets(_composer(state)[0])
    assert [pointer_at(state, locate(target.place)).spot for target in targets] == [
        target.move.spot for target in targets
    ]
    assert len(targets) == 7


def test_a_crowns_target_is_in_its_sector(qapp):
    scene = Scene("wheel").draw("wheel/FRFR.3")
    state = scene.do(scene.moves[0]).state
    targets = _targets(_composer(state)[0], ("crown", "follower"))
    assert len(targets) == 6
    for target in targets:
        assert caption_at(
            BoardScene(state, PLAYERS), pointer_at(state, locate(target.place))
        ).text.startswith(name_of(target.move.where))


@pytest.mark.parametrize("expansions", ["blank", "blank dragon"])
def test_a_blank_can_go_to_another_hole_until_it_is_confirmed(qapp, expansions):
    tiles = f"{ring(5, 5)}; {ring(9, 9)}"
    composer, sent = _composer(Scene(expansions, tiles).state)
    for cell in ((5, 5), (9, 9)):
        composer.choose(next(target for target in _targets(composer) if target.move.cell == cell))
    composer.handle("confirm")
    assert [str(move) for move in sent] == ["blank 9,9", "pass"][: len(expansions.split())]


@pytest.mark.parametrize(
    ("chooses", "texts"),
    [
        (Chooses.NOTHING, ["try"]),
        (Chooses.WORD, ["try this", "try that"]),
        (Chooses.NUMBER, [f"try {number}" for number in range(100)]),
        (Chooses.PLAYER, ["try p0", "try p1"]),
        (Chooses.CELL, ["try 0,0", "try 0,1"]),
        (Chooses.SPOT, ["try 0,0:0", "try 0,0:3"]),
        (Chooses.PIECE, ["try follower 0,0:0 p1", "try follower 0,0:1 p0"]),
        (Chooses.FIGURE | Chooses.SPOT, ["try follower 0,0:3", "try stranger 0,0:3"]),
        (Chooses.FIGURE | Chooses.PLACE, ["try follower here", "try follower there"]),
        (Chooses.NUMBER | Chooses.CELL, ["try 1 0,0", "try 2 0,0", "try 2 0,1"]),
        (Chooses.CELL | Chooses.PLAYER, ["try 0,0 p0", "try 0,0 p1"]),
        (Chooses.SPOT | Chooses.PLAYER, ["try 0,0:0 p0", "try 0,0:1 p0"]),
        (Chooses.CELL | Chooses.TURNS, ["try 0,0 r0", "try 0,0 r1"]),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_each_move_of_a_decision_with_no_look_has_a_button_or_target_of_its_own(
    qapp, monkeypatch, chooses, texts
):
    moves, kind = tuple(map(parse_move, texts)), DecisionKind("trial", {"try": chooses})

    class Trial(Expansion):
        name = "trial"
        decisions = (kind,)

        def steps(self):
            yield TurnStep(5, "trial", lambda state: kind.ask(0, moves, lambda state, move: None))

    monkeypatch.setitem(VERBS, "try", chooses)
    state = State(Ruleset(Setup(), [BaseGame, Trial]), 2)
    for text in ("follower 0,0:0 p1", "follower 0,0:1 p0"):
        state.put(piece(text))
    shown = set()
    for move in moves:
        composer, sent = _composer(state)
        assert composer.words[0] == "Ann, choose: trial"
        if is_on_board(move):
            (target,) = (target for target in _targets(composer, tool_of(move)) if target.move == move)
            assert cell_at(locate(target.place)) == move.cell
            shown.add((composer.tool, locate(target.place).toTuple()))
            composer.choose(target)
            composer.handle("confirm")
        else:
            (choice,) = (choice for choice in composer.choices if choice.id == move_id(move))
            shown.add(choice.label)
            composer.select(choice.id)
        assert sent == [move]
    assert len(shown) == len(moves)


class Thrones(Expansion):
    """A second way to put a follower where `place` can, and a question whose pass comes last."""

    name = "thrones"
    verbs = MappingProxyType({"enthrone": Chooses.FIGURE | Chooses.SPOT})
    KNEEL = DecisionKind("kneel", {"kneel": Chooses.NOTHING})
    decisions = (KNEEL,)

    def actions(self, state):
        spots = state.vacant_places([state.new_cell])
        return [Move("enthrone", "follower", spot.cell, spot.segment) for spot in spots]

    def act(self, state, move):
        state.scores[state.active] += 50

    def steps(self):
        yield TurnStep(80, "kneel", lambda state: self.KNEEL.ask(0, (Move("kneel"), PASS), lambda *_: None))


@pytest.fixture
def enthroning(qapp):
    game = Game(Ruleset(Setup(), [BaseGame, Thrones]), 2, b"thrones")
    game.apply(game.decision.moves[0])
    return game.state


def test_two_verbs_for_one_figure_are_told_apart_by_buttons_and_by_bots(enthroning):
    assert [tool_button((verb, "follower"), "red")[0] for verb in ("place", "enthrone")] == [
        "Follower",
        "Enthrone: Follower",
    ]
    assert choose("medium", enthroning, b"").verb == "enthrone"


def test_a_pass_is_offered_wherever_it_stands_among_the_moves(enthroning):
    enthroning.apply(PASS)
    composer, sent = _composer(enthroning)
    composer.handle("confirm")
    assert sent == [PASS]


def test_a_place_alone_is_refused_since_its_text_would_not_be_read_back():
    class Shrines(Expansion):
        name = "shrines"
        verbs = MappingProxyType({"pray": Chooses.PLACE})

    with pytest.raises(ValueError, match="'pray' chooses a place alone"):
        Ruleset(Setup(), [BaseGame, Shrines])
