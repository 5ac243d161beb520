"""Cells and spots as plain numbers, which tables look up much sooner than pairs.

Throughout the judge a cell is such a number. It is turned into one where it comes from the engine's board.
"""

from carcanet.engine import grid
from carcanet.engine.grid import MAX_SEGMENTS, Cell, Spot
from carcanet.engine.memo import Memo

# A cell's number. The numbers are in the same order as the cells.
Square = int
# It is wider than any board, and odd, so that nearby squares do not crowd one slot of a table.
_ROW = 4111

SQUARE: Memo[Cell, Square] = Memo(lambda cell: (cell[0] + _ROW // 2) * _ROW + cell[1] + _ROW // 2)
CELL: Memo[Square, Cell] = Memo(lambda square: (square // _ROW - _ROW // 2, square % _ROW - _ROW // 2))
BESIDE: Memo[Square, list[Square]] = Memo(lambda square: [SQUARE[cell] for cell in grid.BESIDE[CELL[square]]])
AROUND: Memo[Square, list[Square]] = Memo(lambda square: [SQUARE[cell] for cell in grid.AROUND[CELL[square]]])


def spot_number(square: Square, segment: int) -> int:
    return square * MAX_SEGMENTS + segment


SPOT_NUMBER: Memo[Spot, int] = Memo(lambda spot: spot_number(SQUARE[spot.cell], spot.segment))
