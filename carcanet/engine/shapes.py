"""A design as it lies after turning: which segments meet which stretch of its edge.

The edge has twelve ports. 0 to 3 are the sides, for cities and roads; 4 to 11 the half-sides, for fields.
"""

from typing import NamedTuple

from carcanet.engine.grid import HALF_SIDES, SIDES
from carcanet.engine.memo import Memo
from carcanet.engine.tiles import ANY_SIDE, Design

PORTS = SIDES + HALF_SIDES
SIDE_OF_PORT = (0, 1, 2, 3, 0, 0, 1, 1, 2, 2, 3, 3)
PORTS_OF_SIDE = ((0, 4, 5), (1, 6, 7), (2, 8, 9), (3, 10, 11))
# The neighbour's port that each port meets: NNW meets SSW, not SSE.
FACING = (2, 3, 0, 1, 9, 8, 11, 10, 5, 4, 7, 6)
# In what an empty cell needs of a tile, a side with no neighbour.
FREE_SIDE = "."


class Shape(NamedTuple):
    sides: str
    ports: tuple[tuple[int, ...], ...]
    """For each segment, its ports."""
    segments_at: tuple[tuple[int, ...], ...]
    """For each port, its segments. Two cities can share a side."""


def _shape(key: tuple[Design, int]) -> Shape:
    design, turns = key
    ports = tuple(tuple(_turned_port(touch, turns) for touch in part.touches) for part in design.segments)
    at = tuple(tuple(i for i, own in enumerate(ports) if port in own) for port in range(len(PORTS)))
    return Shape(design.turned_sides(turns), ports, at)


def _turned_port(touch: str, turns: int) -> int:
    if touch in SIDES:
        return (SIDES.index(touch) + turns) % 4
    return 4 + (HALF_SIDES.index(touch) + 2 * turns) % 8


def _fits(sides: str, needs: str) -> bool:
    return all(need in (side, FREE_SIDE) or side == ANY_SIDE for side, need in zip(sides, needs, strict=True))


def _fitting_turns(design: Design) -> Memo[str, tuple[int, ...]]:
    return Memo(lambda needs: tuple(t for t in range(4) if _fits(design.turned_sides(t), needs)))


SHAPES: Memo[tuple[Design, int], Shape] = Memo(_shape)
# FITTING_TURNS[design][needs] are the turns at which a design suits a cell that needs such sides, as "C..F".
FITTING_TURNS: Memo[Design, Memo[str, tuple[int, ...]]] = Memo(_fitting_turns)
