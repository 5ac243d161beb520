"""A golden ribbon that announces something over the board."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor, QFontMetrics, QLinearGradient, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gui.art.ink import outline, paint_sprite, pen
from gui.window.board.board_view import BoardView
from gui.window.controls.lettering import font_of

_SHOWN_MS = 4000
_HEIGHT, _TAIL, _PADDING = 46, 30, 22
_INK = "#2a1606"
# The left one. The right one is its mirror image.
_SWALLOWTAIL = f"""
#c98d1e {_INK} 1.2 | M 1 10 L 38 10 38 45 1 45 13 27.5 Z
#7a4e0a {_INK} 1.2 | M {_TAIL - 6} 36 L 38 36 38 45 Z
"""


class Ribbon(QWidget):
    def __init__(self, board: BoardView) -> None:
        super().__init__(board)
        self.text = ""
        self._timer = QTimer(self, singleShot=True, interval=_SHOWN_MS)
        self._timer.timeout.connect(self.hide)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        board.corners.add(self, centred=True)

    def announce(self, text: str) -> None:
        self.write(text)
        self.show()
        self._timer.start()

    def write(self, text: str) -> None:
        self.text = text
        self.setAccessibleName(text)
        width = QFontMetrics(font_of(self, 19, bold=True)).horizontalAdvance(text)
        self.resize(width + 2 * (_TAIL + _PADDING), _HEIGHT)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        band = outline(f"R {_TAIL - 6} 1 {self.width() - 2 * _TAIL + 12} 35")
        gilding = QLinearGradient(0, 0, 0, 36)
        for place, colour in ((0, "#fff3bd"), (0.5, "#f7cf62"), (1, "#e0a22c")):
            gilding.setColorAt(place, QColor(colour))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for _ in range(2):
                paint_sprite(painter, _SWALLOWTAIL)
                painter.translate(self.width(), 0)
                painter.scale(-1, 1)
            painter.setPen(pen(_INK, 1.2))
            painter.setBrush(gilding)
            painter.drawPath(band)
            painter.setFont(font_of(self, 19, bold=True))
            painter.drawText(band.boundingRect(), Qt.AlignmentFlag.AlignCenter, self.text)
