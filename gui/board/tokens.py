"""Where everything that stands on the tiles is drawn."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF

from carcanet.engine import State
from carcanet.engine.figures import Piece
from carcanet.engine.grid import Spot
from carcanet.engine.tiles import FIELD
from carcanet.expansions import dragon, gold, mage, wheel
from gui.art import TILE, anchor, wheel_crown_point, wheel_pig_point
from gui.board.camera import cell_rect

FIGURE_SIZE = 33.0
WHEEL_CENTRE = QPointF(2 * TILE, 2 * TILE)
_SECTORS = list(wheel.SECTORS)
# Between figures that share a spot.
_GAP = QPointF(15, 3)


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


def spot_point(state: State, spot: Spot) -> QPointF:
    tile = state.board.tiles[spot.cell]
    return cell_rect(spot.cell).topLeft() + anchor(tile.design, tile.turns, spot.segment)


def crown_point(sector: str, crown: int) -> QPointF:
    return WHEEL_CENTRE + wheel_crown_point(_SECTORS.index(sector), crown)


def has_wheel(state: State) -> bool:
    return "wheel" in state.rules.setup.expansions


def tokens(state: State, colours: Sequence[str], also: Iterable[Piece] = ()) -> list[Token]:
    """In painting order. `also` are pieces to show although the state has sent them home."""
    found = [
        Token(("gold", cell), "gold", cell_rect(cell).topLeft() + QPointF(78, 84), 30, number=ingots)
        for cell, ingots in Counter(state[gold.ON_BOARD]).items()
    ]
    found += _on_spots(state, colours, sorted([*state.pieces, *also]))
    if (cell := state[dragon.FAIRY]) is not None:
        favourite = next((token for token in found if token.key == (state[dragon.FAVOURITE], 0)), None)
        point = (
            favourite.point + QPointF(-19, -6) if favourite else cell_rect(cell).topLeft() + QPointF(20, 20)
        )
        found.append(Token("fairy", "fairy", point, 36))
    if has_wheel(state):
        taken: Counter[str] = Counter()
        for follower in state[wheel.CROWNED]:
            point = crown_point(follower.sector, taken[follower.sector])
            found.append(
                Token((follower, taken[follower.sector]), follower.figure, point, 26, colours[follower.owner])
            )
            taken[follower.sector] += 1
        point = WHEEL_CENTRE + wheel_pig_point(_SECTORS.index(state[wheel.PIG]))
        found.append(Token("wheel-pig", "wheel-pig", point, 34))
    if (cell := state[dragon.DRAGON]) is not None:
        found.append(Token("dragon", "dragon", cell_rect(cell).center(), 72))
    return found


def _on_spots(state: State, colours: Sequence[str], pieces: list[Piece]) -> list[Token]:
    standing: dict[Spot, list[Token]] = {}
    for number, piece in enumerate(pieces):
        lying = piece.figure in state.rules.strengths and state.board.segment(piece.spot).kind == FIELD
        key = (piece, pieces[:number].count(piece))
        token = Token(key, piece.figure, QPointF(), colour=colours[piece.owner], lying=lying)
        standing.setdefault(piece.spot, []).append(token)
    for name, slot in mage.WIZARDS.items():
        if (spot := state[slot]) is not None:
            standing.setdefault(spot, []).append(Token(name, name, QPointF(), 40))
    return [
        token._replace(point=spot_point(state, spot) + _GAP * (place - (len(group) - 1) / 2))
        for spot, group in standing.items()
        for place, token in enumerate(group)
    ]
