"""Signs at the edge of the view, which lead to the choices beyond it."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import QPointF, QSizeF
from PySide6.QtGui import QColor, QPainter, QPolygonF

from gui.art.ink import paint_sprite, pen
from gui.window.board.camera import Projection

# In logical pixels.
RADIUS, _INSET = 14, 22
# It points east, and is golden like the cells that it leads to.
_SIGN = """
#e02a1c10 #ffdf8e 1.8 | O 0 0 14 14
- #ffdf8e 2.8         | M -6.5 -6 L -.5 0 -6.5 6 M 1 -6 L 7 0 1 6
"""


class Signpost(NamedTuple):
    at: QPointF
    """On screen."""
    way: tuple[int, int]
    nearest: QPointF
    """On the board."""
    choices: int


def signposts(points: Iterable[QPointF], projection: Projection, size: QSizeF) -> list[Signpost]:
    """One for each side and corner of the view that has any of these board points beyond it."""
    view, beyond = projection.visible, dict[tuple[int, int], list[QPointF]]()
    left, top, right, bottom = view.left(), view.top(), view.right(), view.bottom()
    for point in points:
        x, y = point.x(), point.y()
        if (way := ((x > right) - (x < left), (y > bottom) - (y < top))) != (0, 0):
            beyond.setdefault(way, []).append(point)
    found = []
    for way, there in beyond.items():
        nearest = min(there, key=lambda point: (point - view.center()).manhattanLength())
        at = projection.to_screen(nearest)
        # One on a side leaves the corners to theirs.
        across, down = (_INSET if step else 4 * _INSET for step in way)
        at = QPointF(
            min(max(at.x(), across), size.width() - across), min(max(at.y(), down), size.height() - down)
        )
        found.append(Signpost(at, way, nearest, len(there)))
    return found


def paint_signpost(painter: QPainter, sign: Signpost) -> None:
    painter.save()
    painter.translate(sign.at)
    # No number, which would be read as points.
    painter.rotate(math.degrees(math.atan2(sign.way[1], sign.way[0])))
    paint_sprite(painter, _SIGN)
    painter.restore()


def paint_arrow(painter: QPainter, at: QPointF, towards: QPointF, colour: QColor) -> None:
    """At the edge of the view, in screen pixels."""
    way = towards - at
    painter.save()
    painter.translate(at)
    painter.rotate(math.degrees(math.atan2(way.y(), way.x())))
    painter.setPen(pen("#ffffff", 2.5))
    painter.setBrush(colour)
    painter.drawPolygon(QPolygonF([QPointF(18, 0), QPointF(-12, -14), QPointF(-5, 0), QPointF(-12, 14)]))
    painter.restore()
