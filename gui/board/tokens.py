"""Where everything that stands on the tiles is drawn."""

import cmath
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF

from carcanet.engine import State
from carcanet.engine.figures import Piece
from carcanet.engine.grid import Cell, Spot
from carcanet.engine.tiles import ENCIRCLED, FIELD
from gui.art import TILE, anchor, doorstep
from gui.expansions import looks
from gui.window.board.camera import cell_rect

FIGURE_SIZE = 33.0
# Between figures that share a spot.
_GAP = QPointF(15, 3)
# From a figure to one that stands beside it.
_ELBOW = 27
_AROUND = [QPointF(way.real, way.imag) for way in (cmath.rect(1, n * cmath.pi / 8) for n in range(16))]


class Token(NamedTuple):
    key: Hashable
    """The same from one state to the next, so that a move can be animated."""
    figure: str
    point: QPointF
    size: float = FIGURE_SIZE
    colour: str | None = None
    lying: bool = False
    number: int = 0
    """Shown beside it, if more than one."""
    layer: int = 0
    """Higher ones are painted later. The players' figures are at 0."""
    slow: bool = False
    """Whether it takes its time to move, so that the eye can follow."""


def spot_point(state: State, spot: Spot) -> QPointF:
    tile = state.board.tiles[spot.cell]
    return cell_rect(spot.cell).topLeft() + anchor(tile.design, tile.turns, spot.segment)


def _is_well_inside(point: QPointF) -> bool:
    return all(13 <= along <= TILE - 13 for along in (point.x(), point.y()))


def _room(point: QPointF, others: Iterable[QPointF], enough: float) -> float:
    return min((enough, *(QLineF(point, other).length() for other in others)))


def beside(standing: Sequence[Token], cell: Cell, companion: Token | None = None) -> QPointF:
    """A place on a tile that hides none of those `standing`: next to `companion`, or else in a corner."""
    corner = cell_rect(cell).topLeft()
    if companion is None:
        places = [corner + QPointF(x, y) for y in (19, 81, 50) for x in (19, 81, 50)]
    else:
        ways = sorted(_AROUND, key=lambda way: abs(way.y()))
        places = [companion.point + way * _ELBOW for way in ways]
    others = [token.point for token in standing if token is not companion]
    return max(places, key=lambda at: (_is_well_inside(at - corner), _room(at, others, FIGURE_SIZE)))


def standing_point(state: State, spot: Spot, figure: str = "", place: int = 0, crowd: int = 1) -> QPointF:
    """Where a figure stands that is at this `place` among `crowd` on one spot."""
    for look in looks(state):
        if (point := look.stand(state, spot, figure, place, crowd)) is not None:
            return point
    point, tile = spot_point(state, spot), state.board.tiles[spot.cell]
    if state.board.segment(spot).kind in ENCIRCLED:
        point = cell_rect(spot.cell).topLeft() + doorstep(tile.design, tile.turns, spot.segment)
    return point + _GAP * (place - (crowd - 1) / 2)


def tokens(state: State, colours: Sequence[str], also: Iterable[Piece] = ()) -> list[Token]:
    """In painting order. `also` are pieces to show although the state has sent them home."""
    standing = _on_spots(state, colours, sorted([*state.pieces, *also]))
    others = [token for look in looks(state) for token in look.tokens(state, colours, standing)]
    return sorted([*standing, *others], key=lambda token: token.layer)


def _on_spots(state: State, colours: Sequence[str], pieces: list[Piece]) -> list[Token]:
    standing: dict[Spot, list[Token]] = {}
    for number, piece in enumerate(pieces):
        lying = piece.figure in state.rules.strengths and state.board.segment(piece.spot).kind == FIELD
        key = (piece, pieces[:number].count(piece))
        token = Token(key, piece.figure, QPointF(), colour=colours[piece.owner], lying=lying)
        standing.setdefault(piece.spot, []).append(token)
    placed = {
        spot: [
            token._replace(point=standing_point(state, spot, token.figure, place, len(group)))
            for place, token in enumerate(group)
        ]
        for spot, group in standing.items()
    }
    found = [token for group in placed.values() for token in group]
    for look in looks(state):
        for spot, token in look.on_spots(state):
            if there := placed.get(spot):
                point = beside(found, spot.cell, there[-1])
            else:
                point = standing_point(state, spot, token.figure)
            found.append(token._replace(point=point))
            placed.setdefault(spot, []).append(found[-1])
    return found
