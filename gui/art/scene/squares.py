"""The one thing that a board is made of: a square picture at a place."""

from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPixmap

from carcanet.engine import Cell
from gui.art.ink import brush, clear_pixmap, placed
from gui.art.terrain import SQUARE
from gui.board.curves import CENTRE, TILE
from gui.board.places import corner_of
from gui.board.tokens import FIGURE_SIZE

Paint = Callable[[QPainter], object]
# Figures grow on a distant board, up to this factor, so as to keep this many logical pixels.
MOST_GROWTH, _LEAST_FIGURE_PIXELS = 2.1, 18


class Square(NamedTuple):
    key: Hashable
    """Equal keys give equal pictures."""
    centre: complex
    side: float
    paint: Paint
    """Fills a square of TILE units."""
    opaque: bool = False
    opacity: float = 1
    growth: float = 1
    """The most of `figure_scale` that its side is multiplied by."""


def figure_scale(tile_pixels: float) -> float:
    return max(1, _LEAST_FIGURE_PIXELS * TILE / (tile_pixels * FIGURE_SIZE))


def on_cell(cell: Cell, key: Hashable, paint: Paint, opaque: bool = False) -> Square:
    return Square(key, corner_of(cell) + CENTRE, TILE, paint, opaque)


def shaded(cells: Iterable[Cell], colour: str) -> list[Square]:
    key, paint = ("shade", colour), partial(_fill, colour)
    return [on_cell(cell, key, paint) for cell in cells]


def _fill(colour: str, painter: QPainter) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.fillRect(SQUARE, brush(colour))


def faded(squares: Iterable[Square], opacity: float) -> list[Square]:
    return [square._replace(opacity=opacity) for square in squares]


def render(square: Square, pixels: int) -> QPixmap:
    # An opaque pixmap is copied to the screen without blending.
    picture = clear_pixmap(pixels, Qt.GlobalColor.black if square.opaque else Qt.GlobalColor.transparent)
    with QPainter(picture) as painter, placed(painter, scale=pixels / TILE):
        square.paint(painter)
    return picture


def paint_squares(painter: QPainter, squares: Iterable[Square], figure_scale: float = 1) -> None:
    """As shapes, on a painter whose units are the board's."""
    for square in squares:
        side = square.side * min(figure_scale, square.growth)
        with placed(painter, square.centre - complex(side, side) / 2, side / TILE):
            painter.setOpacity(square.opacity)
            square.paint(painter)
