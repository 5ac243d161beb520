"""Qt's paths, made from the points and lines of `gui.board.curves`."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainterPath, QPainterPathStroker, QPolygonF, QTransform

from gui.board.curves import Polyline, overshoot


def plain_point(point: QPointF) -> complex:
    return complex(point.x(), point.y())


def qpoint(point: complex) -> QPointF:
    return QPointF(point.real, point.imag)


def turning(turns: int) -> QTransform:
    return QTransform().translate(50, 50).rotate(90 * (turns % 4)).translate(-50, -50)


def trace(points: Iterable[complex], closed: bool = False) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(point.real, point.imag) for point in points]))
    if closed:
        path.closeSubpath()
    return path


def ribbon(line: Polyline, width: float) -> QPainterPath:
    """The area that a line of some width covers."""
    stroker = QPainterPathStroker()
    stroker.setWidth(width)
    stroker.setCapStyle(Qt.PenCapStyle.SquareCap)
    stroker.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
    return stroker.createStroke(trace(overshoot(line)))


def disc(centre: complex, radius: float) -> QPainterPath:
    return trace((centre + radius * 1j ** (step / 6) for step in range(24)), closed=True)
