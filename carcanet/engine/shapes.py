"""A design as it lies after turning: which segments meet which stretch of its edge.

The edge has twelve ports. 0 to 3 are the sides, for cities and roads; 4 to 11 the half-sides, for fields.
"""

from dataclasses import dataclass
from functools import partial
from operator import getitem

from carcanet.engine.grid import HALF_SIDES, SIDES
from carcanet.engine.memo import Memo
from carcanet.engine.tiles import ANY_SIDE, CITY, ENCIRCLED, ROAD, Design

PORTS = SIDES + HALF_SIDES
SIDE_OF_PORT = (0, 1, 2, 3, 0, 0, 1, 1, 2, 2, 3, 3)
PORTS_OF_SIDE = ((0, 4, 5), (1, 6, 7), (2, 8, 9), (3, 10, 11))
# The neighbour's port that each port meets: NNW meets SSW, not SSE.
FACING = (2, 3, 0, 1, 9, 8, 11, 10, 5, 4, 7, 6)
# In what an empty cell needs of a tile, a side with no neighbour.
FREE_SIDE = "."


# A port that meets a neighbour: its side, the neighbour's port, and how many open ends of each segment there
# it closes (1, but 0 for the second city of a shared side).
Contact = tuple[int, int, int]
# A segment as it is laid: its number, its kind, its open ends and its contacts.
Joint = tuple[int, str, int, tuple[Contact, ...]]
# Each segment's kind and what it touches.
_Outline = tuple[tuple[str, tuple[str, ...]], ...]


@dataclass(frozen=True, slots=True, eq=False)
class Shape:
    sides: str
    ports: tuple[tuple[int, ...], ...]
    """For each segment, its ports."""
    segments_at: tuple[tuple[int, ...], ...]
    """For each port, its segments. Two cities can share a side."""
    joints: Memo[str, tuple[Joint, ...]]
    """How the segments meet the neighbours of a cell with such needs."""
    closable: tuple[int, ...]
    """The road and city segments."""
    monasteries: tuple[int, ...]
    """And whatever else its neighbours complete."""


def _shape(key: tuple[Design, int]) -> Shape:
    design, turns = key
    outline = tuple([(segment.kind, segment.touches) for segment in design.segments])
    return _OUTLINES[design.turned_sides(turns), outline, turns]


def _outline_shape(key: tuple[str, _Outline, int]) -> Shape:
    sides, outline, turns = key
    kinds = [kind for kind, _ in outline]
    ports = tuple([tuple([_turned_port(touch, turns) for touch in touches]) for _, touches in outline])
    at = tuple([tuple([i for i, own in enumerate(ports) if port in own]) for port in range(len(PORTS))])
    contacts = [
        [(SIDE_OF_PORT[p], FACING[p], int(at[p][0] == i)) for p in own] for i, own in enumerate(ports)
    ]

    def joints(needs: str) -> tuple[Joint, ...]:
        found = []
        for index, every in enumerate(contacts):
            met = tuple([contact for contact in every if needs[contact[0]] != FREE_SIDE])
            found.append((index, kinds[index], len(every) - len(met), met))
        return tuple(found)

    closable = tuple([index for index, kind in enumerate(kinds) if kind in (ROAD, CITY)])
    monasteries = tuple([index for index, kind in enumerate(kinds) if kind in ENCIRCLED])
    return Shape(sides, ports, at, Memo(joints), closable, monasteries)


def _turned_port(touch: str, turns: int) -> int:
    if touch in SIDES:
        return (SIDES.index(touch) + turns) % 4
    return 4 + (HALF_SIDES.index(touch) + 2 * turns) % 8


def _turns_meeting(sides: str, side: int, need: str) -> set[int]:
    return {turns for turns in range(4) if need == FREE_SIDE or sides[side - turns] in (need, ANY_SIDE)}


def _fitting_turns(sides: str) -> Memo[str, tuple[int, ...]]:
    # For each side of a cell, the turns that satisfy each need there.
    allowed = [Memo(partial(_turns_meeting, sides, side)) for side in range(4)]
    return Memo(lambda needs: tuple(sorted(set.intersection(*map(getitem, allowed, needs)))))


# Designs with the same sides share a table, so that it fills sooner.
TURNS_BY_SIDES: Memo[str, Memo[str, tuple[int, ...]]] = Memo(_fitting_turns)
# And those that differ only in their marks share a shape.
_OUTLINES: Memo[tuple[str, _Outline, int], Shape] = Memo(_outline_shape)
SHAPES: Memo[tuple[Design, int], Shape] = Memo(_shape)
# FITTING_TURNS[design][needs] are the turns at which a design suits a cell that needs such sides, as "C..F".
FITTING_TURNS: Memo[Design, Memo[str, tuple[int, ...]]] = Memo(lambda design: TURNS_BY_SIDES[design.sides])
