"""Puts a board's squares on screen, from pictures that are kept at the size last needed.

While the zoom changes, the old picture is stretched. Sharp ones are made a few at a time afterwards, so
that no frame waits for two hundred tiles.
"""

import math
import time
from collections.abc import Hashable, Iterable
from functools import cache
from typing import ClassVar, NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from gui.art.ink import clear_pixmap
from gui.art.scene.squares import Square, figure_scale, render
from gui.art.terrain import GRASS
from gui.board.curves import TILE
from gui.window.board.camera import Projection

# Past this, pictures that are out of view are forgotten.
MAX_SPRITE_BYTES = 96 * 2**20
_SHARPENING_SECONDS = 0.001
# How long a hurried frame may spend on pictures that it lacks.
_MAKING_SECONDS = 0.0015


class _Picture(NamedTuple):
    """A square's picture without its clear margins, which would cost as much to blend as the rest."""

    pixels: int
    """The side of the whole square."""
    image: QImage
    left: int
    top: int
    width: int
    height: int


def _picture(square: Square, pixels: int) -> _Picture:
    image = render(square, pixels).toImage()
    if square.opaque:
        return _Picture(pixels, image, 0, 0, pixels, pixels)
    (top, height), (left, width) = map(_inked_rows, (image, image.transformed(QTransform().rotate(90))))
    return _Picture(pixels, image.copy(left, top, width, height), left, top, width, height)


def _inked_rows(image: QImage) -> tuple[int, int]:
    """The first, and how many. At least one."""
    data, row = bytes(image.constBits()), image.bytesPerLine()
    end = max(1, math.ceil(len(data.rstrip(b"\0")) / row))
    first = min(end - 1, (len(data) - len(data.lstrip(b"\0"))) // row)
    return first, end - first


class Sprites:
    _latest: ClassVar[dict[Hashable, _Picture]] = {}
    """Those of the board that was painted last."""

    def __init__(self) -> None:
        self._pictures: dict[Hashable, _Picture] = {}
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
        self._patience = _MAKING_SECONDS if hurried else math.inf
        Sprites._latest = self._pictures

    def draw(self, painter: QPainter, view: Projection, size: QSize, squares: Iterable[Square]) -> None:
        """The painter and the `size` of the view are in device pixels."""
        # This loop runs for every tile in every frame, so it looks little up, and calls Qt once for each.
        scale, grown, east, south = view.scale, figure_scale(TILE / view.pixel), size.width(), size.height()
        # With the half, cutting off a fraction rounds.
        x, y = view.origin.x() + 0.5, view.origin.y() + 0.5
        kept, seen, blurred, floor = self._pictures.get, self._in_view.add, self._blurred, math.floor
        for square in squares:
            key, centre, side, _, _, opacity, growth = square
            pixels = floor(side * scale * (grown if grown < growth else growth) + 0.5) or 1
            left = floor(x + centre.real * scale - pixels / 2)
            if left >= east or left <= -pixels:
                continue
            top = floor(y + centre.imag * scale - pixels / 2)
            if top >= south or top <= -pixels:
                continue
            seen(key)
            made_for, image, across, down, width, height = kept(key) or self._first(square, pixels)
            if opacity < 1:
                painter.setOpacity(opacity)
            if made_for == pixels:
                painter.drawImage(left + across, top + down, image)
            else:
                blurred[key], by = (square, pixels), pixels / made_for
                painter.drawImage(QRectF(left + across * by, top + down * by, width * by, height * by), image)
            if opacity < 1:
                painter.setOpacity(1)

    def _first(self, square: Square, pixels: int) -> _Picture:
        """The picture of a square that has not been drawn before, or what stands in for it."""
        if self._patience > 0:
            start = time.perf_counter()
            self._make(square, pixels)
            self._patience -= time.perf_counter() - start
            return self._pictures[square.key]
        self._blurred[square.key] = square, pixels
        return self._inherited.get(square.key) or _blank(square.opaque)

    def _make(self, square: Square, pixels: int) -> None:
        if old := self._pictures.get(square.key):
            self._bytes -= old.image.sizeInBytes()
        self._inherited.pop(square.key, None)
        self._pictures[square.key] = made = _picture(square, pixels)
        self._bytes += made.image.sizeInBytes()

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
            self._bytes = sum(kept.image.sizeInBytes() for kept in self._pictures.values())
            self._expected.clear()


@cache
def _blank(is_tile: bool) -> _Picture:
    image = clear_pixmap(1, QColor(GRASS) if is_tile else Qt.GlobalColor.transparent).toImage()
    return _Picture(1, image, 0, 0, 1, 1)
