"""Puts a board's squares on screen, from pictures that are kept at the size last needed.

While the zoom changes, the old picture is stretched. Sharp ones are made a few at a time afterwards, so
that no frame waits for two hundred tiles.
"""

import time
from collections.abc import Hashable, Iterable
from typing import ClassVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap

from gui.art.ink import clear_pixmap
from gui.art.scene.squares import Square, figure_scale, render
from gui.art.terrain import GRASS
from gui.board.curves import TILE
from gui.window.board.camera import Projection

# Past this, pictures that are out of view are forgotten.
MAX_SPRITE_BYTES = 96 * 2**20
_SHARPENING_SECONDS = 0.001
# How long a hurried frame may spend on pictures that it lacks.
_MAKING_SECONDS = 0.004

_Pictures = dict[Hashable, tuple[int, QPixmap]]


class Sprites:
    _latest: ClassVar[_Pictures] = {}
    """Those of the board that was painted last."""

    def __init__(self) -> None:
        self._pictures: _Pictures = {}
        self._inherited = dict(self._latest)
        """They stand in for its own, so that a new screen shows the same game at once."""
        self._blurred: dict[Hashable, tuple[Square, int]] = {}
        self._expected: dict[Hashable, tuple[Square, int]] = {}
        self._in_view: set[Hashable] = set()
        self._patience = 0.0
        self._bytes = 0

    def begin_frame(self, hurried: bool) -> None:
        """A hurried frame leaves out what it has no time to make, and a later one has it."""
        self._blurred.clear()
        self._in_view.clear()
        self._patience = _MAKING_SECONDS if hurried else float("inf")
        Sprites._latest = self._pictures

    def draw(self, painter: QPainter, view: Projection, size: QSize, squares: Iterable[Square]) -> None:
        """The painter and the `size` of the view are in device pixels."""
        # This loop runs for every tile in every frame, so it makes one call into Qt for each.
        scale, grown = view.scale, figure_scale(TILE / view.pixel)
        x, y, pictures, seen = view.origin.x(), view.origin.y(), self._pictures, self._in_view.add
        east, south = size.width(), size.height()
        for square in squares:
            key, centre, side, _, _, opacity, growth = square
            pixels = round(side * scale * (grown if grown < growth else growth)) or 1
            left, top = (
                round(x + centre.real * scale - pixels / 2),
                round(y + centre.imag * scale - pixels / 2),
            )
            if left >= east or top >= south or left + pixels <= 0 or top + pixels <= 0:
                continue
            seen(key)
            made_for, picture = pictures.get(key) or self._first(square, pixels)
            if opacity < 1:
                painter.setOpacity(opacity)
            if made_for == pixels:
                painter.drawPixmap(left, top, picture)
            else:
                self._blurred[key] = square, pixels
                painter.drawPixmap(left, top, pixels, pixels, picture)
            if opacity < 1:
                painter.setOpacity(1)

    def _first(self, square: Square, pixels: int) -> tuple[int, QPixmap]:
        """The picture of a square that has not been drawn before, or what stands in for it."""
        if self._patience <= 0:
            if stand_in := self._inherited.get(square.key):
                return 0, stand_in[1]
            return 0, clear_pixmap(1, QColor(GRASS) if square.opaque else Qt.GlobalColor.transparent)
        start = time.perf_counter()
        self._make(square, pixels)
        self._patience -= time.perf_counter() - start
        return self._pictures[square.key]

    def _make(self, square: Square, pixels: int) -> None:
        before, _ = self._pictures.get(square.key, (0, None))
        self._pictures[square.key] = pixels, render(square, pixels)
        self._inherited.pop(square.key, None)
        self._bytes += 4 * (pixels**2 - before**2)

    def expect(self, squares: Iterable[Square], view: Projection) -> None:
        """Squares that may soon be drawn. Their pictures are made after the sharp ones."""
        grown = figure_scale(TILE / view.pixel)
        for square in squares:
            if square.key not in self._pictures:
                pixels = round(square.side * view.scale * min(grown, square.growth)) or 1
                self._expected[square.key] = square, pixels

    @property
    def sharp(self) -> bool:
        return not self._blurred

    @property
    def busy(self) -> bool:
        return bool(self._blurred or self._expected)

    def sharpen(self) -> None:
        """Makes some of the pictures that the last frame lacked or stretched, or else some expected ones."""
        deadline = time.perf_counter() + _SHARPENING_SECONDS
        while self.busy and time.perf_counter() < deadline:
            if self._blurred:
                self._make(*self._blurred.popitem()[1])
            elif (wish := self._expected.popitem()[1])[0].key not in self._pictures:
                self._make(*wish)
        if self._bytes > MAX_SPRITE_BYTES:
            self._pictures = {key: kept for key, kept in self._pictures.items() if key in self._in_view}
            self._bytes = sum(4 * pixels**2 for pixels, _ in self._pictures.values())
            self._expected.clear()
