"""Ticks and arrows for the style sheet, which takes a picture only by the name of a file."""

import struct
from functools import cache

from PySide6 import QtCore
from PySide6.QtCore import QBuffer, QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

_PIXELS = 48
# Lines through a square of 12.
_STROKES = {
    "tick": ((2.4, 6.4), (5, 9), (9.6, 3.2)),
    "down": ((2, 4), (6, 8), (10, 4)),
    "up": ((2, 8), (6, 4), (10, 8)),
}
# Qt reads a resource where it lies.
_kept: list[tuple[bytes, bytes, bytes]] = []


def paint_glyph(painter: QPainter, name: str, centre: QPointF, size: float, colour: str) -> None:
    pen = QPen(QColor(colour), size / 6, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
    painter.setPen(pen)
    painter.drawPolyline([centre + QPointF(x - 6, y - 6) * (size / 12) for x, y in _STROKES[name]])


@cache
def glyph_file(name: str, colour: str) -> str:
    """Draws it, and gives the name under which Qt finds it in memory."""
    image = QImage(_PIXELS, _PIXELS, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_glyph(painter, name, QPointF(_PIXELS / 2, _PIXELS / 2), _PIXELS, colour)
    png = QBuffer()
    image.save(png, "PNG")  # type: ignore[call-overload]
    return _as_resource(f"carcanet-{name}-{colour[1:]}.png", bytes(png.data().data()))


def _as_resource(name: str, content: bytes) -> str:
    """What Qt's resource compiler writes, in the first version of its format, for a root with one file."""
    hashed = 0
    for letter in name:
        hashed = (hashed << 4) + ord(letter)
        hashed = (hashed ^ (hashed & 0xF0000000) >> 23) & 0x0FFFFFFF
    tree = struct.pack(">IHII", 0, 2, 1, 1) + struct.pack(">IHHHI", 0, 0, 0, 1, 0)
    names = struct.pack(">HI", len(name), hashed) + name.encode("utf-16-be")
    _kept.append((tree, names, struct.pack(">I", len(content)) + content))
    QtCore.qRegisterResourceData(1, *_kept[-1])
    return f":/{name}"
