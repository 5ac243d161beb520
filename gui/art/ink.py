"""The notation that sprites are written in, and the few strokes that everything is painted with.

A sprite is text with one layer to a line, back to front, drawn within 10 units of its centre:

    #c33 #311 0.5 | M -5 0 L 0 -5 5 0 Z  O 0 4 2 2

Before the bar come the fill, the outline and its width; `-` is none and `$` is the caller's tint. After it
come SVG's absolute M, L, Q, C and Z, with `O x y rx ry` for an ellipse and `R x y w h` for a rectangle.
A line without a bar continues the one above. The lengths of a dash and a gap may follow the width, and then
`flat` for square ends.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QPainter, QPainterPath, QPen, QPixmap, qGray

_ARGUMENTS = {"M": 2, "L": 2, "Q": 4, "C": 6, "O": 4, "R": 4}


@cache
def outline(text: str) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for command, rest in re.findall(r"([A-Z])([^A-Z]*)", text):
        if command == "Z":
            path.closeSubpath()
            continue
        numbers = [float(word) for word in rest.split()]
        for start in range(0, len(numbers), _ARGUMENTS[command]):
            n = numbers[start : start + _ARGUMENTS[command]]
            match command:
                case "M":
                    path.moveTo(n[0], n[1])
                case "L":
                    path.lineTo(n[0], n[1])
                case "Q":
                    path.quadTo(n[0], n[1], n[2], n[3])
                case "C":
                    path.cubicTo(n[0], n[1], n[2], n[3], n[4], n[5])
                case "O":
                    path.addEllipse(QPointF(n[0], n[1]), n[2], n[3])
                case "R":
                    path.addRect(n[0], n[1], n[2], n[3])
    return path


@cache
def brush(colour: str) -> QBrush:
    return QBrush() if colour == "-" else QBrush(QColor(colour))


@cache
def pen(colour: str, width: float, dashes: tuple[float, ...] = (), flat: bool = False) -> QPen:
    if colour == "-":
        return QPen(Qt.PenStyle.NoPen)
    cap = Qt.PenCapStyle.FlatCap if flat else Qt.PenCapStyle.RoundCap
    result = QPen(brush(colour), width, Qt.PenStyle.SolidLine, cap, Qt.PenJoinStyle.RoundJoin)
    if dashes:
        result.setDashPattern([length / width for length in dashes])
    return result


@cache
def _layers(sprite: str, tint: str) -> list[tuple[QBrush, QPen, QPainterPath]]:
    layers = []
    for style, shape in re.findall(r"^(.*)\|([^|]*)$", sprite.replace("$", tint), re.MULTILINE):
        words = style.split()
        fill, line, width, *more = [*words, "-", "0"] if len(words) == 1 else words
        dashes = tuple(float(word) for word in more if word != "flat")
        layers.append((brush(fill), pen(line, float(width), dashes, "flat" in more), outline(shape)))
    return layers


@contextmanager
def placed(painter: QPainter, at: complex = 0j, scale: float = 1, degrees: float = 0) -> Iterator[None]:
    """Paint about `at`, and leave the painter as it was."""
    painter.save()
    try:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(at.real, at.imag)
        painter.scale(scale, scale)
        painter.rotate(degrees)
        yield
    finally:
        painter.restore()


def stamp(
    painter: QPainter, sprite: str, at: complex = 0j, radius: float = 10, tint: str = "-", degrees: float = 0
) -> None:
    with placed(painter, at, radius / 10, degrees):
        paint_sprite(painter, sprite, tint)


def paint_sprite(painter: QPainter, sprite: str, tint: str = "-") -> None:
    """In the painter's own units."""
    for fill, line, path in _layers(sprite, tint):
        painter.setBrush(fill)
        painter.setPen(line)
        painter.drawPath(path)


def extent(sprite: str) -> tuple[complex, complex]:
    """The north-west and south-east corners of its shapes."""
    box = QRectF()
    for _, _, path in _layers(sprite, "-"):
        box = box.united(path.boundingRect())
    return complex(box.left(), box.top()), complex(box.right(), box.bottom())


def outlined_text(painter: QPainter, centre: QPointF, text: str, height: float, colour: QColor) -> None:
    """Bold text that can be read on any ground."""
    font, path = QFont(painter.font()), QPainterPath()
    font.setBold(True)
    font.setPixelSize(40)
    path.addText(0, 0, font, text)
    with placed(painter, complex(centre.x(), centre.y()), height / 40):
        painter.translate(-path.boundingRect().center())
        painter.strokePath(path, pen("#1a1410" if qGray(colour.rgb()) > 140 else "#ffffff", 8))
        painter.fillPath(path, colour)


def clear_pixmap(pixels: int, ground: QColor | Qt.GlobalColor = Qt.GlobalColor.transparent) -> QPixmap:
    if pixels < 1:
        raise ValueError(f"a picture needs at least one pixel, not {pixels}")
    pixmap = QPixmap(pixels, pixels)
    pixmap.fill(ground)
    return pixmap
