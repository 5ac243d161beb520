"""Which part of the board is in view. Board points are in tile units: a cell is TILE across."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from PySide6.QtCore import QPointF, QRectF, QSizeF

from carcanet.engine.grid import Cell
from gui.art import TILE
from gui.board.light import Light

# The size of a tile on screen, in logical pixels.
MIN_ZOOM, MAX_ZOOM, MAX_FITTED_ZOOM = 10.0, 280.0, 120.0
# Following the play, the view shows this many rows of tiles, within these sizes.
_ROWS, MIN_READABLE_ZOOM, MAX_READABLE_ZOOM = 8, 48.0, 64.0
# Even one segment is shown among its neighbours.
_LEAST_TILES_ACROSS = 5


def readable_zoom(size: QSizeF) -> float:
    return min(max(min(size.width(), size.height()) // _ROWS, MIN_READABLE_ZOOM), MAX_READABLE_ZOOM)


def cell_rect(cell: Cell) -> QRectF:
    return QRectF(cell[0] * TILE, cell[1] * TILE, TILE, TILE)


def cell_at(point: QPointF) -> Cell:
    return int(point.x() // TILE), int(point.y() // TILE)


def bounds(cells: Iterable[Cell]) -> QRectF:
    xs, ys = zip(*cells, strict=True)
    return cell_rect((min(xs), min(ys))).united(cell_rect((max(xs), max(ys))))


def area_of(light: Light) -> QRectF:
    """The part of the board to bring into view."""
    area = bounds(light.extent).adjusted(-TILE / 2, -TILE / 2, TILE / 2, TILE / 2)
    least = QRectF(0, 0, _LEAST_TILES_ACROSS * TILE, _LEAST_TILES_ACROSS * TILE)
    least.moveCenter(area.center())
    return area.united(least)


@dataclass(frozen=True)
class Camera:
    centre: QPointF = field(default_factory=QPointF)
    zoom: float = MAX_FITTED_ZOOM

    @staticmethod
    def fitting(area: QRectF, size: QSizeF) -> "Camera":
        zoom = TILE * min((size.width() - 12) / area.width(), (size.height() - 12) / area.height())
        return Camera(area.center(), min(max(zoom, MIN_ZOOM), MAX_FITTED_ZOOM))

    def zoomed(self, zoom: float, about: QPointF) -> "Camera":
        """The board point `about` stays where it is on screen."""
        zoom = min(max(zoom, MIN_ZOOM), MAX_ZOOM)
        return Camera(about + (self.centre - about) * (self.zoom / zoom), zoom)

    def including(self, rect: QRectF, size: QSizeF) -> "Camera":
        """Moved as little as brings all of `rect` into view, or else to its middle."""
        return self._near(rect.center(), size * (TILE / self.zoom) - rect.size())

    def filled_by(self, area: QRectF, size: QSizeF) -> "Camera":
        """Moved as little as wastes no room outside `area`."""
        return self._near(area.center(), area.size() - size * (TILE / self.zoom))

    def _near(self, point: QPointF, play: QSizeF) -> "Camera":
        across, down, away = max(play.width(), 0) / 2, max(play.height(), 0) / 2, self.centre - point
        away = QPointF(min(max(away.x(), -across), across), min(max(away.y(), -down), down))
        return replace(self, centre=point + away)

    def dragged(self, pixels: QPointF, within: QRectF) -> "Camera":
        """The centre stays `within`, so the board cannot be lost."""
        centre = self.centre - pixels * (TILE / self.zoom)
        x = min(max(centre.x(), within.left()), within.right())
        return replace(self, centre=QPointF(x, min(max(centre.y(), within.top()), within.bottom())))

    def towards(self, other: "Camera", share: float) -> "Camera":
        # Blending tile sizes' inverses keeps a point that both cameras agree on still.
        zoom = 1 / ((1 - share) / self.zoom + share / other.zoom)
        return Camera(self.centre + (other.centre - self.centre) * share, zoom)


class Projection:
    """A camera on a screen. Tiles start on whole device pixels, so that they meet without seams."""

    def __init__(self, camera: Camera, size: QSizeF, ratio: float) -> None:
        self.ratio = ratio
        self.tile_pixels = round(camera.zoom * ratio)
        self.scale = self.tile_pixels / TILE
        middle = QPointF(size.width(), size.height()) * (ratio / 2)
        self.origin = QPointF((middle - camera.centre * self.scale).toPoint())
        self.visible = QRectF(self.to_board(QPointF()), self.to_board(QPointF(size.width(), size.height())))
        self.pixel = ratio / self.scale
        """The length on the board of one logical pixel."""

    def to_device(self, point: QPointF) -> QPointF:
        return self.origin + point * self.scale

    def to_screen(self, point: QPointF) -> QPointF:
        return self.to_device(point) / self.ratio

    def to_board(self, position: QPointF) -> QPointF:
        return (position * self.ratio - self.origin) / self.scale
