"""Small pictures of finished boards, drawn a few tiles at a time so that a list never waits for them."""

import time
from collections.abc import Iterator

from PySide6.QtCore import QObject, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPixmap

from carcanet.expansions import DESIGNS
from carcanet.table import Summary
from gui.art import tile_pixmap

MAX_THUMBNAILS = 300
# More than fit on a screen. Older wishes have been scrolled past.
_MAX_WANTED = 24
_STEP_SECONDS = 0.008
# Tiles are drawn at this one size and scaled, so that every picture shares them.
_TILE_PIXELS = 20


class Thumbnails(QObject):
    drawn = Signal()

    def __init__(self, parent: QObject, size: QSize, ratio: float) -> None:
        super().__init__(parent)
        self._size, self._ratio = size, ratio
        self._pictures: dict[str, QPixmap] = {}
        self._wanted: dict[str, Iterator[None]] = {}
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._step)

    @property
    def busy(self) -> bool:
        return bool(self._wanted)

    def get(self, game: Summary) -> QPixmap | None:
        """None until it has been `drawn`."""
        if game.board not in self._pictures and game.board not in self._wanted:
            self._wanted[game.board] = self._draw(game)
            if len(self._wanted) > _MAX_WANTED:
                del self._wanted[next(iter(self._wanted))]
            self._timer.start()
        return self._pictures.get(game.board)

    def _step(self) -> None:
        deadline = time.perf_counter() + _STEP_SECONDS
        while self._wanted and time.perf_counter() < deadline:
            board, steps = next(iter(self._wanted.items()))
            if next(steps, "done"):
                del self._wanted[board]
                self.drawn.emit()
        if not self._wanted:
            self._timer.stop()

    def _draw(self, game: Summary) -> Iterator[None]:
        tiles = []
        for cell, name, turns in game.tiles():
            if name in DESIGNS:
                tiles.append((cell, tile_pixmap(DESIGNS[name], 0, _TILE_PIXELS), turns))
                yield
        picture = QPixmap(self._size * self._ratio)
        picture.fill(Qt.GlobalColor.transparent)
        if tiles:
            xs, ys = zip(*(cell for cell, _, _ in tiles), strict=True)
            across, down = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
            side = min(picture.width() / across, picture.height() / down, _TILE_PIXELS)
            # Whole pixels leave no seams.
            side = int(side) or side
            left, top = (picture.width() - across * side) // 2, (picture.height() - down * side) // 2
            with QPainter(picture) as painter:
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                for (x, y), tile, turns in tiles:
                    painter.resetTransform()
                    painter.translate(left + (x - min(xs) + 0.5) * side, top + (y - min(ys) + 0.5) * side)
                    painter.rotate(90 * turns)
                    painter.drawPixmap(QRectF(-side / 2, -side / 2, side, side), tile, QRectF(tile.rect()))
        picture.setDevicePixelRatio(self._ratio)
        if len(self._pictures) >= MAX_THUMBNAILS:
            del self._pictures[next(iter(self._pictures))]
        self._pictures[game.board] = picture
