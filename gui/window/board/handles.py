"""The round buttons that float by a move in the making."""

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter

from gui.art import TILE
from gui.art.ink import pen
from gui.art.places import locate
from gui.turn.scene import Scene
from gui.window.board.camera import Projection, cell_rect

# In logical pixels.
HANDLE_RADIUS = 15.0
_STEP = 2 * HANDLE_RADIUS + 6
_COLOURS = {"confirm": "#1f8a52", "back": "#b5402a", "rotate": "#2a63b5"}
_SIDES = ((0, 1), (0, -1), (1, 0), (-1, 0))


def place_handles(scene: Scene, projection: Projection, size: QSizeF) -> dict[str, QPointF]:
    """On a side with no tile if they can be, and never on a choice that has no other place to be clicked."""
    if scene.handles_at is None:
        return {}
    x, y = scene.handles_at
    middle, away = projection.to_screen(cell_rect((x, y)).center()), (TILE / projection.pixel + _STEP) / 2
    room = QRectF(QPointF(), size).adjusted(HANDLE_RADIUS, HANDLE_RADIUS, -HANDLE_RADIUS, -HANDLE_RADIUS)
    spots = [
        projection.to_screen(locate(target.place)) for target in scene.targets if target.move.verb != "tile"
    ]
    for dx, dy in sorted(_SIDES, key=lambda way: (x + way[0], y + way[1]) in scene.state.board.tiles):
        step = QPointF(abs(dy), abs(dx)) * _STEP
        first = middle + QPointF(dx, dy) * away - step * ((len(scene.handles) - 1) / 2)
        places = {name: first + step * n for n, name in enumerate(scene.handles)}
        if all(
            room.contains(place) and all(QLineF(place, spot).length() >= HANDLE_RADIUS + 6 for spot in spots)
            for place in places.values()
        ):
            return places
    return {}


def paint_handle(painter: QPainter, name: str, centre: QPointF) -> None:
    """A round button, in screen pixels."""
    painter.save()
    painter.translate(centre)
    painter.setPen(pen("#ffffff", 2))
    painter.setBrush(QColor(_COLOURS[name]))
    painter.drawEllipse(QPointF(), HANDLE_RADIUS, HANDLE_RADIUS)
    painter.setPen(pen("#ffffff", 2.8))
    if name == "confirm":
        painter.drawPolyline([QPointF(-7, 0), QPointF(-2, 5), QPointF(7, -5)])
    elif name == "back":
        painter.drawLines([QLineF(-5, -5, 5, 5), QLineF(-5, 5, 5, -5)])
    else:
        painter.drawArc(QRectF(-7, -7, 14, 14), 40 * 16, 280 * 16)
        painter.drawPolyline([QPointF(7, -9), QPointF(7, -3), QPointF(1, -3)])
    painter.restore()
