"""Ticks and arrows for the style sheet, which takes a picture only by the name of a file."""

import atexit
from functools import cache

from PySide6.QtCore import QPointF, Qt, QTemporaryDir
from PySide6.QtGui import QColor, QImage, QPainter, QPen

_PIXELS = 48
# Lines through a square of 12.
_STROKES = {
    "tick": ((2.4, 6.4), (5, 9), (9.6, 3.2)),
    "down": ((2, 4), (6, 8), (10, 4)),
    "up": ((2, 8), (6, 4), (10, 8)),
}


def paint_glyph(painter: QPainter, name: str, centre: QPointF, size: float, colour: str) -> None:
    pen = QPen(QColor(colour), size / 6, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
    painter.setPen(pen)
    painter.drawPolyline([centre + QPointF(x - 6, y - 6) * (size / 12) for x, y in _STROKES[name]])


@cache
def glyph_file(name: str, colour: str) -> str:
    """Draws it, and gives the path of its temporary file."""
    image = QImage(_PIXELS, _PIXELS, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_glyph(painter, name, QPointF(_PIXELS / 2, _PIXELS / 2), _PIXELS, colour)
    path = _folder().filePath(f"{name}-{colour[1:]}.png")
    image.save(path)
    return path


@cache
def _folder() -> QTemporaryDir:
    folder = QTemporaryDir()
    atexit.register(folder.remove)
    return folder
