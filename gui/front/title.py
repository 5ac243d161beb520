"""The game's name in gold, over the jewelled chain that it is named after."""

import math

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QLinearGradient, QPainter, QPainterPath, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.front.lettering import CENTRED, font_of, write
from gui.i18n import tr

_NAME = "Carcanet"
_INK, _GILT, _CREAM = "#2a1606", "#f2c14e", "#fff6dc"
_JEWELS = ("#e3151f", "#1560e8", "#0aa84e", "#ffdd12", "#4a4a55", "#a233d6")
# The drawing's own units, and the room for the line beneath it.
_WIDE, _HIGH, _LINE = 400, 118, 30


def gilding(top: float, bottom: float) -> QLinearGradient:
    gradient = QLinearGradient(0, top, 0, bottom)
    for place, colour in ((0, "#fff3bd"), (0.5, "#f7cf62"), (1, "#e0a22c")):
        gradient.setColorAt(place, QColor(colour))
    return gradient


class Title(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._line = tr("Carcassonne for everyone in the room")
        self.setAccessibleName(_NAME)
        self.setAccessibleDescription(self._line)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.setMinimumHeight(84)
        font = QFont("Georgia")
        font.setStyleHint(QFont.StyleHint.Serif)
        font.setBold(True)
        font.setPixelSize(80)
        self._letters = QPainterPath()
        self._letters.addText(0, 0, font, _NAME)

    def sizeHint(self) -> QSize:
        return QSize(_WIDE, _HIGH + _LINE)

    def paintEvent(self, event: QPaintEvent) -> None:
        scale = min(self.width() / _WIDE, (self.height() - _LINE) / _HIGH)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            line = QRect(0, self.height() - _LINE, self.width(), _LINE - 6)
            write(painter, line, self._line, font_of(self, 15 if scale > 0.8 else 13), _CREAM, CENTRED)
            painter.translate(self.width() / 2, 0)
            painter.scale(scale, scale)
            _paint_chain(painter)
            self._paint_letters(painter)

    def _paint_letters(self, painter: QPainter) -> None:
        box = self._letters.boundingRect()
        if box.isEmpty():
            return
        painter.translate(0, 72)
        fit = min((_WIDE - 12) / box.width(), 66 / box.height())
        painter.scale(fit, fit)
        painter.translate(-box.center().x(), 0)
        painter.fillPath(self._letters.translated(2, 5), QColor(0, 0, 0, 150))
        painter.strokePath(self._letters, QPen(QColor(_INK), 5, j=Qt.PenJoinStyle.BevelJoin))
        painter.fillPath(self._letters, gilding(box.top(), 0))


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
