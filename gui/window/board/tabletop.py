"""The wood under the tiles, and the shade that the table's rim casts on it."""

from PySide6.QtCore import QPoint, QPointF, QRect, QSize
from PySide6.QtGui import QColor, QPainter

from gui.art.table import wood
from gui.window.board.camera import Projection
from gui.window.controls.theme import theme

# From the rim inwards, how dark each line of two logical pixels is.
_SHADES = [QColor(12, 6, 0, alpha) for alpha in (120, 64, 30, 11)]


class Tabletop:
    """Its painter's units are device pixels."""

    def __init__(self) -> None:
        self._slid = QPointF()
        self._middle: QPointF | None = None

    def paint_wood(self, painter: QPainter, view: Projection, size: QSize) -> None:
        # It slides with the tiles, but keeps its size: stretching it would slow every frame of a zoom.
        middle = view.visible.center()
        if self._middle is not None:
            self._slid += (middle - self._middle) * view.scale
        self._middle, planks = middle, wood(theme().cloth, view.ratio)
        start = QPoint(round(self._slid.x()) % planks.width(), round(self._slid.y()) % planks.height())
        painter.drawTiledPixmap(QRect(QPoint(), size), planks, start)

    def paint_rim(self, painter: QPainter, view: Projection, size: QSize) -> None:
        step = round(2 * view.ratio)
        for line, shade in enumerate(_SHADES):
            painter.fillRect(0, line * step, size.width(), step, shade)
            painter.fillRect(line * step, 0, step, size.height(), shade)
