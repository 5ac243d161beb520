"""The game's name in gold, over the jewelled chain that it is named after."""

import math
from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPen, QPolygonF

from gui.window.start.menu_button import gilding

_INK, _GILT = "#2a1606", "#f2c14e"
_JEWELS = ("#e3151f", "#1560e8", "#0aa84e", "#ffdd12", "#4a4a55", "#a233d6")
# The drawing's own units.
_WIDE, _HIGH = 400, 118


def paint_logo(painter: QPainter, box: QRectF) -> None:
    scale = min(box.width() / _WIDE, box.height() / _HIGH)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(box.center().x(), box.top())
    painter.scale(scale, scale)
    _paint_chain(painter)
    letters = _letters()
    # There is none where Qt has no fonts.
    if not (size := letters.boundingRect()).isEmpty():
        fit = min((_WIDE - 12) / size.width(), 66 / size.height())
        painter.translate(0, 72)
        painter.scale(fit, fit)
        painter.translate(-size.center().x(), 0)
        painter.fillPath(letters.translated(2, 5), QColor(0, 0, 0, 150))
        painter.strokePath(letters, QPen(QColor(_INK), 5, j=Qt.PenJoinStyle.BevelJoin))
        painter.fillPath(letters, gilding(size.top(), 0))


@cache
def _letters() -> QPainterPath:
    font, letters = QFont("Georgia"), QPainterPath()
    font.setStyleHint(QFont.StyleHint.Serif)
    font.setBold(True)
    font.setPixelSize(80)
    letters.addText(0, 0, font, "Carcanet")
    return letters


def _paint_chain(painter: QPainter) -> None:
    beads = 41
    for number in range(beads + 1):
        along = 2 * number / beads - 1
        at = QPointF(180 * along, 85 + 19 * math.cos(along * math.pi / 2))
        painter.setPen(QPen(QColor(_INK), 1))
        painter.setBrush(QColor(_GILT))
        painter.drawEllipse(at, 3.6, 3.6)
    for number, colour in enumerate(_JEWELS):
        along = (number - 2.5) * 0.27
        at = QPointF(180 * along, 86 + 19 * math.cos(along * math.pi / 2))
        for size, fill in ((14, QColor(_GILT)), (9.5, QColor(colour))):
            painter.setBrush(fill)
            corners = ((0, -size), (0.85 * size, 0), (0, size), (-0.85 * size, 0))
            painter.drawPolygon(QPolygonF([at + QPointF(*corner) for corner in corners]))
        painter.fillRect(QRectF(at.x() - 3, at.y() - 4, 3, 3), QColor(255, 255, 255, 190))
