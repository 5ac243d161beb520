"""The players' figures."""

from collections.abc import Iterable
from typing import NamedTuple

from carcanet.engine.grid import Spot
from carcanet.engine.memo import Memo
from carcanet.engine.moves import Move


class Figure(NamedTuple):
    name: str
    each: int
    """How many each player has."""
    strength: int
    """Its weight in a majority. A figure with any strength is a follower, and occupies its feature."""


class Piece(NamedTuple):
    """A player's figure on the board."""

    spot: Spot
    owner: int
    figure: str

    def __str__(self) -> str:
        return f"{self.figure} {self.spot} p{self.owner}"

    def as_move(self, verb: str) -> Move:
        """The move that does something to this piece."""
        return Move(verb, self.figure, self.spot.cell, self.spot.segment, player=self.owner)

    @staticmethod
    def of_move(move: Move) -> "Piece":
        assert move.player is not None
        return Piece(move.spot, move.player, move.what)


FOLLOWER = Figure("follower", each=7, strength=1)


def _putting(figure: str) -> Memo[Spot, Move]:
    return Memo(lambda spot: tuple.__new__(Move, ("place", figure, spot[0], spot[1], None, None, "")))


_PUT_MOVES: Memo[str, Memo[Spot, Move]] = Memo(_putting)


def put_move(figure: str, spot: Spot) -> Move:
    """The move that puts one of the decider's figures on a spot."""
    return _PUT_MOVES[figure][spot]


def put_moves(figures: Iterable[str], spots: Iterable[Spot]) -> list[Move]:
    """Each figure on each spot, figure by figure."""
    spots = list(spots)
    moves: list[Move] = []
    for figure in figures:
        moves += map(_PUT_MOVES[figure].__getitem__, spots)
    return moves
