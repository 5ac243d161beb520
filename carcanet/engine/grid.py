"""Cells, sides and directions. x grows east and y south."""

from typing import NamedTuple

from carcanet.engine.memo import Memo

Cell = tuple[int, int]

SIDES = ("N", "E", "S", "W")
HALF_SIDES = ("NNW", "NNE", "ENE", "ESE", "SSE", "SSW", "WSW", "WNW")
COMPASS = {
    "N": (0, -1),
    "NE": (1, -1),
    "E": (1, 0),
    "SE": (1, 1),
    "S": (0, 1),
    "SW": (-1, 1),
    "W": (-1, 0),
    "NW": (-1, -1),
}
_POINTS = tuple(COMPASS)
# The most on any tile.
MAX_SEGMENTS = 10
# One object for each cell, so that a look-up by cell seldom compares coordinates.
_CELLS: Memo[Cell, Cell] = Memo(lambda cell: cell)


class Spot(NamedTuple):
    """A segment of a tile on the board: where a figure can stand."""

    cell: Cell
    segment: int

    def __str__(self) -> str:
        return f"{cell_text(self.cell)}:{self.segment}"


def cell_text(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


def towards(cell: Cell, direction: str, distance: int = 1) -> Cell:
    dx, dy = COMPASS[direction]
    return _CELLS[cell[0] + dx * distance, cell[1] + dy * distance]


def turned(direction: str, turns: int) -> str:
    """A compass point after some clockwise quarter-turns."""
    return _POINTS[(_POINTS.index(direction) + 2 * turns) % 8]


# The four cells that share a side with a cell, in the order of SIDES.
BESIDE: Memo[Cell, tuple[Cell, ...]] = Memo(lambda cell: tuple(towards(cell, side) for side in SIDES))
# The spots that a tile on a cell could have.
SPOTS: Memo[Cell, list[Spot]] = Memo(lambda cell: [Spot(cell, index) for index in range(MAX_SEGMENTS)])
# The eight cells around a cell, lowest x first, then lowest y.
AROUND: Memo[Cell, tuple[Cell, ...]] = Memo(lambda cell: tuple(sorted(towards(cell, d) for d in COMPASS)))
