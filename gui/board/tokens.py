"""A figure or token as it stands on the board."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from carcanet.engine import Cell
from gui.board.places import InFreeRoom, Place

FIGURE_SIZE = 33.0


class Token(NamedTuple):
    key: Hashable
    """The same from one state to the next, so that a move can be animated."""
    figure: str
    place: Place
    size: float = FIGURE_SIZE
    colour: str | None = None
    lying: bool = False
    number: int = 0
    """Shown beside it, if more than one."""
    layer: int = 0
    """Higher ones are painted later. The players' figures are at 0."""
    slow: bool = False
    """Whether it takes its time to move, so that the eye can follow."""


def beside(standing: Sequence[Token], cell: Cell, companion: Token | None = None) -> Place:
    """A place on a tile that hides none of those `standing`: next to `companion`, or else in a corner."""
    others = tuple(token.place for token in standing if token is not companion)
    return Place(cell, 0j, InFreeRoom(companion.place if companion else None, others))
