"""The picture of one of the rule book's worked examples."""

from collections.abc import Iterator

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter

from gui.art.ink import outlined_text
from gui.art.scene import marks
from gui.art.scene.lamp import lit
from gui.art.scene.land import ground
from gui.art.scene.squares import Square, faded
from gui.art.scene.things import pictured
from gui.board.light import light_feature
from gui.rulebook.example import COLOURS, PlayedExample, sides
from gui.turn.layout import land, tokens
from gui.turn.scene import Scene


def example(worked: PlayedExample) -> Iterator[Square]:
    state = worked.state
    yield from ground(state, land(state))
    for spot, player in worked.lit.items():
        # Nothing is dimmed, since the marks beside a feature are often the point.
        light = light_feature(state, spot, player)._replace(cells=frozenset(state.board.tiles), pieces=())
        yield from lit(Scene(state, sides()), light)
    yield from marks.reached(worked.example.marked)
    yield marks.frame(worked.laid.cell, COLOURS[worked.laid.player])
    now = tokens(state, COLOURS, worked.scorers)
    keys = {token.key for token in now}
    # What the last turn has taken off the board is still shown, being what the example is about.
    gone = [token for token in tokens(worked.before, COLOURS) if token.key not in keys]
    lost = [token for token in gone if token.key in {(piece, 0) for piece in worked.lost}]
    pale = [token for token in gone if token.key in {(piece, 0) for piece in worked.moved_on}] + lost
    yield from pictured([*(token for token in gone if token not in pale), *now])
    yield from faded(pictured(pale), 0.55)
    for square in pictured(lost):
        yield Square("lost", square.centre + 14 - 14j, 36, _paint_cross)


def _paint_cross(painter: QPainter) -> None:
    outlined_text(painter, QPointF(50, 50), "×", 100, QColor("#b5402a"))
