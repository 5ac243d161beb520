"""Ferries in the window."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPainterPath

from carcanet.engine import Move, State
from carcanet.engine.events import Event
from carcanet.engine.grid import COMPASS, Cell, Spot
from carcanet.expansions.ferries import ferries
from gui.art import TILE, paint_ferry
from gui.art.ink import brush, pen
from gui.board.light import light_feature
from gui.expansions.look import Look, Telling
from gui.i18n import phrase
from gui.turn.targets import Target
from gui.window.board.camera import cell_rect
from gui.window.board.painting import Canvas
from gui.words.moment import Moment
from gui.words.names import Player

ROUTE = "route"
# Where on its lake each route is offered: a bend in the corner that it cuts off.
_ROUTE_POINTS = {
    "NE": (78, 22),
    "ES": (78, 78),
    "SW": (22, 78),
    "NW": (22, 22),
    "NS": (37, 50),
    "EW": (63, 50),
}
_MIDDLE = QPointF(TILE / 2, TILE / 2)


class _Look(Look):
    def retelling(self, news: Move | Event, moment: Moment, players: Sequence[Player]) -> Telling | None:
        if not isinstance(news, Move) or news.verb != "ferry" or news.cell is None:
            return None
        text = phrase("{who} turned a ferry") if moment.asked == "turn-ferry" else phrase("{who} set a ferry")
        road = light_feature(moment.after, Spot(news.cell, moment.after.board.links[news.cell][0]))
        return Telling(text, "ferries/FRRR", light=road)

    def target(self, state: State, move: Move) -> tuple[str, QPointF]:
        assert move.cell is not None
        return ROUTE, cell_rect(move.cell).topLeft() + QPointF(*_ROUTE_POINTS[move.what])

    def paint_target(self, canvas: Canvas, target: Target) -> bool:
        route = target.move.what
        canvas.square((ROUTE, route), target.point, 26, partial(_route, route))
        return True

    def paint_preview(self, canvas: Canvas, state: State, target: Target) -> bool:
        assert target.move.cell is not None
        _ferry(canvas, state, target.move.cell, target.move.what)
        return True

    def paint_land(self, canvas: Canvas, state: State) -> None:
        for cell, route in ferries(state.board).items():
            _ferry(canvas, state, cell, route)


def _ferry(canvas: Canvas, state: State, cell: Cell, route: str) -> None:
    tile = state.board.tiles[cell]
    paint = partial(paint_ferry, design=tile.design, turns=tile.turns, route=route)
    canvas.square((tile.design, tile.turns, route), cell_rect(cell).center(), TILE, paint)


def _route(route: str, painter: QPainter) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(pen("#1a1410", 7))
    painter.setBrush(brush("#3f97dc"))
    painter.drawEllipse(_MIDDLE, 44, 44)
    one, other = (_MIDDLE + QPointF(*COMPASS[side]) * 38 for side in route)
    plank = QPainterPath(one)
    plank.quadTo(_MIDDLE, other)
    painter.strokePath(plank, pen("#1a1410", 26))
    painter.strokePath(plank, pen("#fbe9bd", 17))


LOOK = _Look(
    title=phrase("Ferries"),
    summary=phrase("Ferries join roads across lakes, and can be turned."),
    icon="ferries/FRRR",
    rules=(
        phrase(
            "On a lake, you join two road ends with a ferry. Whoever later extends that road may turn the "
            "nearest ferry, which can cut roads and complete them."
        ),
    ),
    prompts={
        "ferry": (phrase("{who}, choose the ferry's route"), phrase("{who} is placing a ferry")),
        "turn-ferry": (phrase("{who}, you may turn a ferry"), phrase("{who} may turn a ferry")),
    },
    declining={"turn-ferry": phrase("Leave the ferries")},
    moves={"ferry": (phrase("{who} set a ferry"), "follower")},
    marks={"lake": phrase("Lake: you will join two roads with a ferry.")},
    targeted=["ferry"],
    declined={"turn-ferry": (phrase("{who} left the ferries as they were"), "ferries/FRRR")},
)
