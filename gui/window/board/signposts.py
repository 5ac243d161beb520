"""Signs at the edge of the view, which lead to the choices beyond it."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPolygonF

from gui.art.ink import pen
from gui.window.board.camera import Projection

# In logical pixels.
RADIUS, _INSET = 13, 30
# As the cells that they lead to.
_GILT, _INK = "#ffdf8e", "#3a2808"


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
        across, down = (_INSET if step else 3 * _INSET for step in way)
        at = QPointF(
            min(max(at.x(), across), size.width() - across), min(max(at.y(), down), size.height() - down)
        )
        found.append(Signpost(at, way, nearest, len(there)))
    return found


def paint_signpost(painter: QPainter, sign: Signpost) -> None:
    painter.save()
    painter.translate(sign.at)
    # A small cell with an arrowhead apart from it: a pin would seem to point at the tile beneath.
    painter.setPen(pen(_INK, 1.6))
    painter.setBrush(QColor(_GILT))
    box = QRectF(-RADIUS, -RADIUS, 2 * RADIUS, 2 * RADIUS)
    painter.drawRoundedRect(box, 5, 5)
    degrees, base = math.degrees(math.atan2(sign.way[1], sign.way[0])), RADIUS + 3 + 3 * all(sign.way)
    painter.rotate(degrees)
    painter.drawPolygon(QPolygonF([QPointF(base + 11, 0), QPointF(base, -11), QPointF(base, 11)]))
    painter.rotate(-degrees)
    font = QFont(painter.font())
    font.setBold(True)
    font.setPixelSize(13)
    painter.setFont(font)
    painter.setPen(QColor(_INK))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(sign.choices))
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
