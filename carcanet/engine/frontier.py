"""The empty cells beside the tiles, kept so that listing a tile's moves takes no loop in Python."""

from bisect import bisect_left
from itertools import compress

from carcanet.engine.grid import BESIDE, Cell
from carcanet.engine.memo import Memo
from carcanet.engine.moves import Move
from carcanet.engine.shapes import FACING, FREE_SIDE, TURNS_BY_SIDES
from carcanet.engine.tiles import Design

_TURNS = range(4)


def _flags(sides: str) -> Memo[str, bytes]:
    return Memo(lambda needs: bytes(map(TURNS_BY_SIDES[sides][needs].count, _TURNS)))


def _narrowed(needs: str, side: int, letter: str) -> str:
    return needs[: FACING[side]] + letter + needs[FACING[side] + 1 :]


# _FITS[sides][needs] has a byte for each number of turns, which is 1 if such a tile then fits.
_FITS: Memo[str, Memo[str, bytes]] = Memo(_flags)
# _NARROWED[needs, side, letter] is what a cell needs once a new neighbour turns that side towards it.
_NARROWED: Memo[tuple[str, int, str], str] = Memo(lambda key: _narrowed(*key))
_MOVES: Memo[Cell, list[Move]] = Memo(lambda cell: [Move("tile", cell=cell, turns=t) for t in _TURNS])
_ANYTHING = FREE_SIDE * 4


class Frontier:
    __slots__ = ("_cells", "_moves", "_wanted", "needs")

    def __init__(self) -> None:
        self.needs: dict[Cell, str] = {}
        # Three lists in the order of legal moves: the cells, what each needs, and four moves for each.
        self._cells: list[Cell] = []
        self._wanted: list[str] = []
        self._moves: list[Move] = []

    def copy(self) -> "Frontier":
        twin = Frontier.__new__(Frontier)
        twin.needs, twin._cells = self.needs.copy(), self._cells.copy()
        twin._wanted, twin._moves = self._wanted.copy(), self._moves.copy()
        return twin

    def moves(self, design: Design) -> tuple[Move, ...]:
        return tuple(compress(self._moves, b"".join(map(_FITS[design.sides].__getitem__, self._wanted))))

    def fill(self, cell: Cell, sides: str, neighbours: tuple[object, ...]) -> None:
        """Notes a new tile. `neighbours` has None for each side on which there is no tile."""
        needs, cells = self.needs, self._cells
        if needs.pop(cell, None):
            at = bisect_left(cells, cell)
            del cells[at], self._wanted[at], self._moves[4 * at : 4 * at + 4]
        for side, other in enumerate(BESIDE[cell]):
            if neighbours[side] is None:
                at = bisect_left(cells, other)
                if before := needs.get(other):
                    needs[other] = self._wanted[at] = _NARROWED[before, side, sides[side]]
                else:
                    needs[other] = wanted = _NARROWED[_ANYTHING, side, sides[side]]
                    cells.insert(at, other)
                    self._wanted.insert(at, wanted)
                    self._moves[4 * at : 4 * at] = _MOVES[other]
