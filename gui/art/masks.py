"""Sets of points on a tile, held as the bits of one integer, for finding room quickly."""

import math
from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath

# One bit for each unit square. Rows are wider than the tile so that a shift never wraps into the next one.
_ROW = 160
WHOLE_TILE = sum((2**100 - 1) << y * _ROW for y in range(100))
_DIGITS = b"0" + b"1" * 255


def mask_of(path: QPainterPath) -> int:
    image = QImage(_ROW, 100, QImage.Format.Format_Alpha8)
    image.fill(0)
    painter = QPainter(image)
    painter.setClipRect(0, 0, 100, 100)
    painter.fillPath(path, Qt.GlobalColor.black)
    painter.end()
    return int(bytes(image.constBits()).translate(_DIGITS)[::-1], 2)


def shrunk(mask: int, most: int = 50) -> list[int]:
    """Item n holds the points with room for a circle of radius n, or nearly: an octagon. None is empty."""
    layers: list[int] = []
    while mask and len(layers) <= most:
        layers.append(mask)
        across = mask & mask << 1 & mask >> 1
        down = across if len(layers) % 2 == 0 else mask
        mask = across & down << _ROW & down >> _ROW
    return layers


def room(mask: int, radius: int) -> int:
    layers = shrunk(mask, radius)
    return layers[radius] if radius < len(layers) else 0


@cache
def _circle(radius: int) -> int:
    rows = ((y, math.isqrt(radius * radius - y * y)) for y in range(-radius, radius + 1))
    return sum((2 ** (2 * half + 1) - 1) << ((y + radius) * _ROW + radius - half) for y, half in rows)


def circle(centre: complex, radius: float) -> int:
    whole = round(radius)
    shift = (int(centre.imag) - whole) * _ROW + int(centre.real) - whole
    return _circle(whole) << shift if shift >= 0 else _circle(whole) >> -shift


@cache
def _lattice(step: int) -> int:
    row = sum(1 << x for x in range(0, 100, step))
    return sum(row << y * _ROW for y in range(0, 100, step))


def last(mask: int) -> complex:
    y, x = divmod(mask.bit_length() - 1, _ROW)
    return complex(x + 0.5, y + 0.5)


def points(mask: int, step: int) -> list[complex]:
    """The mask's points, thinned to one in `step` each way if that leaves any."""
    mask = mask & _lattice(step) or mask
    found = []
    while mask:
        found.append(last(mask))
        mask ^= 1 << mask.bit_length() - 1
    return found
