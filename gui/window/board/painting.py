"""Painting the tiles and what stands on them: on screen from kept pictures, or into a file as shapes."""

from collections.abc import Hashable, Iterable
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPen, qGray

from carcanet.engine import State
from carcanet.engine.grid import Cell
from carcanet.engine.tiles import Design
from gui.art import TILE, paint_picture, paint_tile
from gui.art.drawings import paint_layers
from gui.art.ink import paint_sprite
from gui.art.places import locate
from gui.board.drawings import Border, Drawing, LaidTile, Shown
from gui.board.tokens import FIGURE_SIZE, Token
from gui.window.board.camera import Projection, cell_at, cell_rect
from gui.window.board.sprites import Paint, Sprites

_MIDDLE = QPointF(TILE / 2, TILE / 2)
# A figure's picture is this much wider than its size, for the big follower and the shadow.
_MARGIN = 1.6
# Figures grow on a distant board, so that they still stand out from the marks on the tiles.
_LEAST_FIGURE_PIXELS = 19
_GRID = QColor(30, 40, 10, 60)


class Canvas:
    """A painter whose units are the board's."""

    def __init__(self, painter: QPainter, visible: QRectF, figure_scale: float = 1) -> None:
        self.painter = painter
        self.visible = visible
        self.figure_scale = figure_scale

    def square(self, key: Hashable, centre: QPointF, side: float, paint: Paint, opaque: bool = False) -> None:
        """`paint` fills a square of TILE units; equal keys give equal pictures."""
        self.painter.save()
        self.painter.translate(centre - QPointF(side, side) / 2)
        self.painter.scale(side / TILE, side / TILE)
        paint(self.painter)
        self.painter.restore()

    def tile(self, cell: Cell, design: Design, turns: int) -> None:
        rect = cell_rect(cell)
        if rect.intersects(self.visible):
            self.square((design, turns), rect.center(), TILE, partial(_tile, design, turns), opaque=True)

    def land(self, state: State, flat: Iterable[Shown]) -> None:
        """The tiles, and what lies `flat` on them."""
        self._tiles(state)
        self.show(flat)

    def show(self, things: Iterable[Shown]) -> None:
        for thing in things:
            match thing:
                case Token():
                    self.tokens([thing])
                case LaidTile():
                    self.tile(*thing)
                case Drawing(place, size, layers):
                    self.square(layers, locate(place), size, partial(paint_layers, layers=layers))
                case Border(sprite):
                    paint_sprite(self.painter, sprite)

    def shade(self, cells: Iterable[Cell], colour: QColor) -> None:
        for cell in cells:
            self.painter.fillRect(cell_rect(cell), colour)

    def _tiles(self, state: State) -> None:
        for cell, tile in state.board.tiles.items():
            self.tile(cell, tile.design, tile.turns)

    def tokens(self, tokens: Iterable[Token]) -> None:
        area = self.visible.adjusted(-TILE, -TILE, TILE, TILE)
        for token in tokens:
            if area.contains(point := locate(token.place)):
                key = (token.figure, token.colour, token.lying, token.size, token.number)
                side = max(token.size, min(token.size * self.figure_scale, TILE * 0.9)) * _MARGIN
                self.square(key, point, side, partial(_token, token))


class ScreenCanvas(Canvas):
    def __init__(self, painter: QPainter, projection: Projection, sprites: Sprites) -> None:
        scale = min(max(1, _LEAST_FIGURE_PIXELS * projection.pixel / FIGURE_SIZE), 1.8)
        super().__init__(painter, projection.visible, scale)
        self.projection = projection
        self._sprites = sprites
        painter.scale(1 / projection.ratio, 1 / projection.ratio)
        self._device = painter.transform()
        painter.translate(projection.origin)
        painter.scale(projection.scale, projection.scale)
        self._board = painter.transform()

    def square(self, key: Hashable, centre: QPointF, side: float, paint: Paint, opaque: bool = False) -> None:
        pixels = max(1, round(side * self.projection.scale))
        self.painter.setTransform(self._device)
        self._sprites.draw(self.painter, key, self.projection.to_device(centre), pixels, paint, opaque)
        self.painter.setTransform(self._board)

    # These two run for every tile in every frame, so they make one call into Qt for each.

    def shade(self, cells: Iterable[Cell], colour: QColor) -> None:
        side = self.projection.tile_pixels
        self.painter.setTransform(self._device)
        for _, left, top in self._in_view(cells):
            self.painter.fillRect(left, top, side, side, colour)
        self.painter.setTransform(self._board)

    def _tiles(self, state: State) -> None:
        side, tiles = self.projection.tile_pixels, state.board.tiles
        self.painter.setTransform(self._device)
        for cell, left, top in self._in_view(tiles):
            key = (tiles[cell].design, tiles[cell].turns)
            self._sprites.draw_at(self.painter, key, left, top, side, partial(_tile, *key), opaque=True)
        self.painter.setTransform(self._board)

    def _in_view(self, cells: Iterable[Cell]) -> list[tuple[Cell, int, int]]:
        """Each with its corner in device pixels."""
        (west, north), (east, south) = cell_at(self.visible.topLeft()), cell_at(self.visible.bottomRight())
        origin, side = self.projection.origin.toPoint(), self.projection.tile_pixels
        left, top = origin.x(), origin.y()
        return [
            ((x, y), left + x * side, top + y * side)
            for x, y in cells
            if west <= x <= east and north <= y <= south
        ]


def outlined_text(painter: QPainter, centre: QPointF, text: str, height: float, colour: QColor) -> None:
    """Bold text that can be read on any ground."""
    font = QFont(painter.font())
    font.setBold(True)
    font.setPixelSize(40)
    path = QPainterPath()
    path.addText(0, 0, font, text)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(centre)
    painter.scale(height / 40, height / 40)
    painter.translate(-path.boundingRect().center())
    rim = QColor("#1a1410" if qGray(colour.rgb()) > 140 else "white")
    painter.strokePath(
        path, QPen(rim, 8, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
    )
    painter.fillPath(path, colour)
    painter.restore()


def _tile(design: Design, turns: int, painter: QPainter) -> None:
    paint_tile(painter, design, turns)
    # Players count tiles, so each has a faint edge.
    painter.fillRect(QRectF(0, 0, TILE, 1.2), _GRID)
    painter.fillRect(QRectF(0, 0, 1.2, TILE), _GRID)


def _token(token: Token, painter: QPainter) -> None:
    paint_picture(painter, token.figure, _MIDDLE, TILE / _MARGIN, token.colour, token.lying)
    if token.number > 1:
        outlined_text(painter, _MIDDLE, str(token.number), 52, QColor("#1a1410"))
