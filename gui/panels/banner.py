"""The row of tiles above the start screen."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gui import preload

# Each tile's design, turns, and any follower's segment and colour.
_TILES = (
    ("base/FFRF", 3, 1, "yellow"),
    ("base/CRFR", 0, None, ""),
    ("base/FRRR", 0, 0, "blue"),
    ("base/CRRC.1", 2, None, ""),
    ("base/CFFF", 3, 0, "red"),
)
_PIXELS = 84


class Banner(QWidget):
    # A tile's first picture takes a while, so at launch they are laid one by one, between clicks.
    _laid = 0

    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(len(_TILES) * _PIXELS, _PIXELS)
        preload.when_loaded(preload.ART, self._lay_next, self)

    def _lay_next(self) -> None:
        if Banner._laid < len(_TILES):
            self.update(Banner._laid * _PIXELS, 0, _PIXELS, _PIXELS)
            Banner._laid += 1
            QTimer.singleShot(0, self, self._lay_next)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not Banner._laid:
            return
        from carcanet.expansions import DESIGNS
        from gui.art import TILE, anchor, paint_figure, paint_tile

        with QPainter(self) as painter:
            painter.scale(_PIXELS / TILE, _PIXELS / TILE)
            for place, (name, turns, segment, colour) in enumerate(_TILES[: Banner._laid]):
                if event.rect().left() < (place + 1) * _PIXELS:
                    paint_tile(painter, DESIGNS[name], turns)
                    if segment is not None:
                        paint_figure(painter, "follower", anchor(DESIGNS[name], turns, segment), 32, colour)
                painter.translate(TILE, 0)
