"""Pictures for the board, kept at the size last needed.

While the zoom changes, the old picture is stretched. Sharp ones are made a few at a time afterwards, so
that no frame waits for two hundred tiles.
"""

import time
from collections.abc import Callable, Hashable

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPixmap

from gui.art import TILE

# Past this, pictures out of view are forgotten.
MAX_SPRITE_BYTES = 96 * 2**20
_SHARPENING_SECONDS = 0.001

Paint = Callable[[QPainter], None]


class Sprites:
    def __init__(self) -> None:
        self._pictures: dict[Hashable, QPixmap] = {}
        self._blurred: dict[Hashable, tuple[int, Paint, bool]] = {}
        self._expected: dict[Hashable, tuple[int, Paint, bool]] = {}
        self._in_view: set[Hashable] = set()

    def begin_frame(self) -> None:
        self._blurred.clear()
        self._in_view.clear()

    def draw(
        self,
        painter: QPainter,
        key: Hashable,
        centre: QPointF,
        pixels: int,
        paint: Paint,
        opaque: bool = False,
    ) -> None:
        """`paint` fills the square of TILE units. The painter's units are device pixels."""
        left, top = round(centre.x() - pixels / 2), round(centre.y() - pixels / 2)
        self.draw_at(painter, key, left, top, pixels, paint, opaque)

    def draw_at(
        self, painter: QPainter, key: Hashable, left: int, top: int, pixels: int, paint: Paint, opaque: bool
    ) -> None:
        self._in_view.add(key)
        picture = self._pictures.get(key)
        if picture is None:
            picture = self._pictures[key] = _render(pixels, paint, opaque)
        if picture.width() == pixels:
            painter.drawPixmap(left, top, picture)
        else:
            self._blurred[key] = (pixels, paint, opaque)
            painter.drawPixmap(left, top, pixels, pixels, picture)

    def expect(self, key: Hashable, pixels: int, paint: Paint) -> None:
        """A picture that will soon be drawn. It is made along with the sharp ones."""
        if key not in self._pictures:
            self._expected[key] = (pixels, paint, False)

    @property
    def sharp(self) -> bool:
        return not self._blurred

    @property
    def busy(self) -> bool:
        return bool(self._blurred or self._expected)

    def sharpen(self) -> None:
        """Redraws some of the last frame's stretched pictures."""
        deadline = time.perf_counter() + _SHARPENING_SECONDS
        while self.busy and time.perf_counter() < deadline:
            key, recipe = (self._blurred or self._expected).popitem()
            self._pictures[key] = _render(*recipe)
        if sum(4 * picture.width() ** 2 for picture in self._pictures.values()) > MAX_SPRITE_BYTES:
            self._pictures = {key: self._pictures[key] for key in self._in_view}


def _render(pixels: int, paint: Paint, opaque: bool) -> QPixmap:
    picture = QPixmap(pixels, pixels)
    picture.fill(Qt.GlobalColor.black if opaque else Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.scale(pixels / TILE, pixels / TILE)
        paint(painter)
    return picture
