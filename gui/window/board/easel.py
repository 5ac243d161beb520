"""Paints the table and the squares on it, and makes their pictures sharp between frames."""

import time
from collections.abc import Iterable

from PySide6.QtCore import QSize, QSizeF, QTimer
from PySide6.QtGui import QPainter

from gui.art.scene.squares import Square
from gui.window.board.camera import Camera, Projection
from gui.window.board.sprites import Sprites
from gui.window.board.tabletop import Tabletop
from gui.window.board.viewport import Viewport

# How long the zoom must rest before pictures are redrawn sharp.
_SETTLE_MS = 90


class Easel:
    def __init__(self, board: Viewport) -> None:
        self._board = board
        self.sprites, self._tabletop = Sprites(), Tabletop()
        self._painted_pixels, self._painted_at = 0, 0.0
        self._sharpening = QTimer(board, singleShot=True)
        self._sharpening.timeout.connect(self._sharpen)

    def paint(self, painter: QPainter, layers: Iterable[Iterable[Square]]) -> None:
        board, view = self._board, self._board.projection
        size = board.size() * view.ratio + QSize(1, 1)
        painter.scale(1 / view.ratio, 1 / view.ratio)
        self._tabletop.paint_wood(painter, view, size)
        self.sprites.begin_frame(hurried=board.animated and board.isVisible())
        for layer in layers:
            self.sprites.draw(painter, view, size, layer)
        self._tabletop.paint_rim(painter, view, size)
        painter.resetTransform()
        if self.sprites.busy:
            at_rest = view.tile_pixels == self._painted_pixels and board.camera == board.destination
            self._sharpening.start(0 if at_rest else _SETTLE_MS)
        self._painted_pixels, self._painted_at = view.tile_pixels, time.monotonic()

    def expect(self, squares: Iterable[Square], camera: Camera) -> None:
        """Makes their pictures ahead of time, or their first frame would lack them."""
        board = self._board
        self.sprites.expect(squares, Projection(camera, QSizeF(board.size()), board.devicePixelRatioF()))
        self._sharpening.start(0)

    def _sharpen(self) -> None:
        """Making pictures and painting them take turns, so that no frame has to wait for both."""
        blurred = not self.sprites.sharp
        self.sprites.sharpen()
        if blurred and (self.sprites.sharp or time.monotonic() - self._painted_at > _SETTLE_MS / 1000):
            QTimer.singleShot(0, self._board, self._board.update)
        elif self.sprites.busy:
            self._sharpening.start(0)
