"""The empty cells beside the tiles, kept so that listing a tile's moves takes no loop in Python."""

import sys
from array import array
from bisect import bisect_left
from itertools import compress, product

from carcanet.engine.grid import BESIDE, Cell
from carcanet.engine.memo import Memo
from carcanet.engine.moves import Move
from carcanet.engine.shapes import FACING, FREE_SIDE, TURNS_BY_SIDES
from carcanet.engine.tiles import ANY_SIDE, Design

_FOUR = range(4)
_ANYTHING = FREE_SIDE * 4
# What a cell needs is nearly always one of these 256, so a byte can stand for it. No cell of the frontier
# needs nothing, so 0 is left to stand for all the others, such as a river's end.
_USUAL_NEEDS = ["".join(letters) for letters in product(FREE_SIDE + "CRF", repeat=4)]
_CODES = {needs: code for code, needs in enumerate(_USUAL_NEEDS)}


def _rank(cell: Cell) -> int:
    """Orders cells as their pairs would, and is quicker to compare. No board is this many tiles tall."""
    return cell[0] * 2**15 + cell[1]


def _narrowing(side: int, letter: str) -> Memo[str, tuple[str, int]]:
    def narrow(before: str) -> tuple[str, int]:
        needs = sys.intern(before[: FACING[side]] + letter + before[FACING[side] + 1 :])
        # Turning the needs back is the same as turning the tile on.
        codes = bytes([_CODES.get(needs[turns:] + needs[:turns], 0) for turns in _FOUR])
        return needs, int.from_bytes(codes, sys.byteorder)

    return Memo(narrow)


def _suits(sides: str) -> bytes:
    table = bytearray(len(_USUAL_NEEDS))
    for needs in product(*[FREE_SIDE + ("CRF" if side == ANY_SIDE else side) for side in sides]):
        table[_CODES.get("".join(needs), 0)] = 1
    return bytes(table)


# For a tile's sides, a table that gives 1 for the code of each need that they meet.
_SUITS: Memo[str, bytes] = Memo(_suits)
# _NARROWS[sides][side][needs] is what the cell on that side of a new tile comes to need, and its four codes.
_NARROWINGS: Memo[tuple[int, str], Memo[str, tuple[str, int]]] = Memo(lambda key: _narrowing(*key))
_NARROWS: Memo[str, list[Memo[str, tuple[str, int]]]] = Memo(
    lambda sides: [_NARROWINGS[key] for key in enumerate(sides)]
)
_MOVES: Memo[Cell, list[Move]] = Memo(lambda cell: [Move("tile", cell=cell, turns=t) for t in _FOUR])
_RANKS: Memo[Cell, int] = Memo(_rank)
_NEIGHBOURS: Memo[Cell, list[tuple[Cell, int, list[Move]]]] = Memo(
    lambda cell: [(other, _RANKS[other], _MOVES[other]) for other in BESIDE[cell]]
)
_FREE_SIDES: Memo[str, list[int]] = Memo(lambda needs: [side for side in _FOUR if needs[side] == FREE_SIDE])


class Frontier:
    __slots__ = ("_codes", "_moves", "_ranks", "needs")

    def __init__(self) -> None:
        self.needs: dict[Cell, str] = {}
        self._ranks: list[int] = []
        # For each cell in order and each number of turns: the move, and what it needs of the unturned tile.
        self._moves: list[Move] = []
        # A cell's four bytes are one item, which is changed far sooner than a slice.
        self._codes = array("I")

    def copy(self) -> "Frontier":
        twin = Frontier.__new__(Frontier)
        twin.needs, twin._ranks = self.needs.copy(), self._ranks.copy()
        twin._moves, twin._codes = self._moves.copy(), self._codes[:]
        return twin

    def ways(self, design: Design) -> list[tuple[Cell, int]]:
        fitting = TURNS_BY_SIDES[design.sides]
        return [(cell, turns) for cell, needs in sorted(self.needs.items()) for turns in fitting[needs]]

    def moves(self, design: Design) -> tuple[Move, ...]:
        codes = self._codes.tobytes()
        fits = codes.translate(_SUITS[design.sides])
        if 0 not in codes:
            return tuple(compress(self._moves, fits))
        mended, fitting, at = bytearray(fits), TURNS_BY_SIDES[design.sides], 0
        while (at := codes.find(0, at)) >= 0:
            move = self._moves[at]
            assert move.cell is not None
            mended[at] = move.turns in fitting[self.needs[move.cell]]
            at += 1
        return tuple(compress(self._moves, mended))

    def fill(self, cell: Cell, sides: str) -> str:
        """Notes a new tile, and returns what its cell needed."""
        needs, ranks, codes, moves = self.needs, self._ranks, self._codes, self._moves
        met = needs.pop(cell, _ANYTHING)
        if met is not _ANYTHING:
            at = bisect_left(ranks, _RANKS[cell])
            del ranks[at], codes[at], moves[4 * at : 4 * at + 4]
        neighbours, narrows = _NEIGHBOURS[cell], _NARROWS[sides]
        for side in _FREE_SIDES[met]:
            other, rank, its_moves = neighbours[side]
            at = bisect_left(ranks, rank)
            if other in needs:
                needs[other], codes[at] = narrows[side][needs[other]]
            else:
                needs[other], code = narrows[side][_ANYTHING]
                ranks.insert(at, rank)
                codes.insert(at, code)
                moves[4 * at : 4 * at] = its_moves
        return met

    def reface(self, cell: Cell, sides: str) -> None:
        """Notes that a tile now shows other sides to the empty cells beside it."""
        for (other, rank, _), narrow in zip(_NEIGHBOURS[cell], _NARROWS[sides], strict=True):
            if before := self.needs.get(other):
                self.needs[other], self._codes[bisect_left(self._ranks, rank)] = narrow[before]
