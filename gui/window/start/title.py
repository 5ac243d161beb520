"""The head of the start screen. The logo is the first thing to be loaded after it."""

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.i18n import tr
from gui.window.controls.lettering import CENTRED, font_of, write
from gui.window.controls.theme import LIGHT
from gui.window.loading import preload

_SIZE, _LEAST_HEIGHT, _LINE = QSize(400, 148), 56, 30


class Title(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._line = tr("Carcassonne for everyone in the room")
        self._illustrated = False
        self.setAccessibleName("Carcanet")
        self.setAccessibleDescription(self._line)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.setMinimumHeight(_LEAST_HEIGHT)
        preload.when_loaded(["gui.window.start.logo"], self._illustrate, self, first=True)

    def _illustrate(self) -> None:
        self._illustrated = True
        self.update()

    def sizeHint(self) -> QSize:
        return _SIZE

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            line = QRect(0, self.height() - _LINE, self.width(), _LINE - 6)
            font = font_of(self, 15 if self.height() > 0.85 * _SIZE.height() else 13)
            write(painter, line, self._line, font, LIGHT.card, CENTRED)
            if self._illustrated:
                from gui.window.start.logo import paint_logo

                paint_logo(painter, self.rect().adjusted(0, 0, 0, -_LINE).toRectF())
