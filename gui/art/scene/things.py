"""The squares of tiles, figures and drawings."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import product

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter

from carcanet.engine import Cell, Design
from gui.art.drawings import paint_layers
from gui.art.figures import paint_footing, paint_picture
from gui.art.ink import extent, outlined_text, paint_sprite
from gui.art.paths import plain_point
from gui.art.places import locate
from gui.art.scene.squares import MOST_GROWTH, Square, on_cell
from gui.art.terrain import SQUARE
from gui.art.tile import paint_tile
from gui.board.curves import TILE
from gui.board.drawings import Border, Drawing, LaidTile, Shown
from gui.board.places import OnSegment, corner_of, place_at
from gui.board.tokens import FIGURE_SIZE, Token

_MIDDLE = QPointF(TILE / 2, TILE / 2)
# A figure's picture is this much wider than its size, for the big follower and the shadow.
_MARGIN = 1.8
# The players' figures are shown this much larger than their size, so that they come before all else.
_EMPHASIS = 1.14
# But a monk must leave his monastery in view.
_INDOORS = 0.9
# Lit from the north-west. It also lets players count the tiles.
_BEVEL = """
#38fffbe0 | M 0 0 L 100 0 98.6 1.4 1.4 1.4 1.4 98.6 0 100 Z
#50141c08 | M 100 100 L 0 100 1.4 98.6 98.6 98.6 98.6 1.4 100 0 Z
"""


def pictured(things: Iterable[Shown]) -> Iterator[Square]:
    for thing in things:
        match thing:
            case Token():
                yield token_square(thing)
            case LaidTile():
                yield tile_square(*thing)
            case Drawing(place, size, layers):
                yield Square(layers, plain_point(locate(place)), size, partial(paint_layers, layers=layers))
            case Border(sprite):
                (west, north), (east, south) = (place_at(corner).cell for corner in extent(sprite))
                for cell in product(range(west, east + 1), range(north, south + 1)):
                    yield on_cell(cell, (sprite, cell), partial(_paint_part, sprite, cell))


def tile_square(cell: Cell, design: Design, turns: int, finished: frozenset[int] = frozenset()) -> Square:
    key = (design, turns, finished)
    return on_cell(cell, key, partial(_paint_tile, *key), opaque=True)


def token_square(token: Token) -> Square:
    key = (token.figure, token.colour, token.lying, token.number)
    indoors = isinstance(token.place.landmark, OnSegment) and token.place.landmark.doorstep
    size = token.size * (_INDOORS if indoors else _EMPHASIS if token.colour else 1)
    # What is nobody's grows less, and what is large already not at all.
    growth = MOST_GROWTH if token.colour else max(1, 1.5 * FIGURE_SIZE / token.size)
    at = plain_point(locate(token.place))
    return Square((*key, size), at, size * _MARGIN, partial(_paint_token, *key), growth=growth)


def _paint_tile(design: Design, turns: int, finished: frozenset[int], painter: QPainter) -> None:
    paint_tile(painter, design, turns, finished)
    paint_sprite(painter, _BEVEL)


def _paint_token(figure: str, colour: str | None, lying: bool, number: int, painter: QPainter) -> None:
    if colour:
        paint_footing(painter, figure, _MIDDLE, TILE / _MARGIN, lying)
    paint_picture(painter, figure, _MIDDLE, TILE / _MARGIN, colour, lying)
    if number > 1:
        outlined_text(painter, _MIDDLE, str(number), 40, QColor("#1a1410"))


def _paint_part(sprite: str, cell: Cell, painter: QPainter) -> None:
    painter.setClipRect(SQUARE)
    painter.translate(-corner_of(cell).real, -corner_of(cell).imag)
    paint_sprite(painter, sprite)
