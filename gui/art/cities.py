"""The outlines of a tile's cities. A wall runs from post to post, so it meets the next tile's wall."""

from itertools import pairwise
from typing import NamedTuple

from carcanet.engine.grid import HALF_SIDES, SIDES
from carcanet.engine.tiles import CITY, FIELD, MONASTERY, ROAD, Design, Segment
from gui.board.curves import CENTRE, POSTS, STEPS, Polyline, bezier, straight, turn, unit
from gui.board.dice import Dice

# The bow of a diagonal wall that has nothing to give way to.
_AT_EASE = 7
# One wall of a city that comes from the north and passes over another: to the south side, or into a field.
_ACROSS = (100 + 0j, 74 + 11j, 58 + 13j, 58 + 87j, 74 + 89j, 100 + 100j)
_INTO_A_FIELD = (100 + 0j, 74 + 23j, 58 + 28j, 58 + 74j, 61 + 79j, 57 + 85j)


class Wall(NamedTuple):
    """It cuts off the `span` half-sides clockwise from post `start`, and has the city on its right."""

    start: int
    span: int
    line: Polyline
    towers: Polyline


class City(NamedTuple):
    walls: tuple[Wall, ...]
    outline: Polyline
    """Reaches beyond the tile at the city's sides, so that no soft edge shows there."""
    raised: bool = False
    """Whether it passes over another city, or the river."""

    def wall_facing(self, post: int) -> Wall:
        return next(wall for wall in self.walls if (post - wall.start) % 8 <= wall.span)


def half_side_owners(design: Design) -> list[int | None]:
    """The city or field at each half-side."""
    owners: list[int | None] = [None] * 8
    for index, segment in enumerate(design.segments):
        for half, name in enumerate(HALF_SIDES):
            if segment.kind == FIELD and name in segment.touches:
                owners[half] = index
            elif segment.kind == CITY and name[0] in segment.touches:
                # Of two cities on one side, each takes the half next to its other side.
                round_the_corner = SIDES[(half // 2 + (1 if half % 2 else -1)) % 4]
                if owners[half] is None or round_the_corner in segment.touches:
                    owners[half] = index
    return owners


def lay_cities(design: Design) -> dict[int, City]:
    owners = half_side_owners(design)
    return {
        index: _lay_city(design, owners, index)
        for index, segment in enumerate(design.segments)
        if segment.kind == CITY
    }


def _lay_city(design: Design, owners: list[int | None], index: int) -> City:
    walls = []
    dice = Dice(f"{design.id} {index}")
    outline: list[complex] = []
    for half in range(8):
        if owners[half] == index:
            out = (-4j, 4, 4j, -4)[half // 2]
            ends = POSTS[half], POSTS[(half + 1) % 8]
            outline += [end + out for end in ends]
            if half % 2 and owners[(half + 1) % 8] == index:
                outline.append(CENTRE + (ends[1] - CENTRE) * 1.08)
        elif owners[half - 1] == index:
            span = next(n for n in range(1, 8) if owners[(half + n) % 8] == index)
            if index == _viaduct(design):
                walls.append(_lay_viaduct_wall(half, span))
            else:
                wall = _lay_wall(half, span, *_bow(design, owners, index, half, span), dice)
                # Beside a viaduct, towers would hide the little that shows of the fields.
                walls.append(wall if _viaduct(design) is None else wall._replace(towers=()))
            outline += walls[-1].line
    over_water = len(design.river) == 1 or (bool(design.river) and _is_band(design.segments[index]))
    return City(tuple(walls), tuple(outline), over_water or index == _viaduct(design))


def _is_band(segment: Segment) -> bool:
    return segment.kind == CITY and segment.touches in (SIDES[::2], SIDES[1::2])


def _viaduct(design: Design) -> int | None:
    """The city that has to get past one that runs from side to side."""
    bands = [index for index, segment in enumerate(design.segments) if _is_band(segment)]
    beyond = [s.cities for s in design.segments if s.kind == FIELD and s.touches and len(s.cities) > 1]
    if len(bands) == 1 and beyond:
        return next(city for city in beyond[0] if city not in bands)
    return bands[1] if len(bands) > 1 else None


def _lay_viaduct_wall(start: int, span: int) -> Wall:
    mirrored = (100 - point.conjugate() for point in reversed(_INTO_A_FIELD))
    corners = [turn(p, start // 2 - 1) for p in (_ACROSS if span == 2 else (*_INTO_A_FIELD, *mirrored))]
    line = [point for run in pairwise(corners) for point in straight(*run)[:-1:4]]
    return Wall(start, span, (*line, corners[-1]), ())


def _lay_wall(start: int, span: int, depth: float, shoulder: float, dice: Dice) -> Wall:
    """Straight runs between points on an arc: masonry, where a smooth curve would look like a road."""
    a, b = POSTS[start], POSTS[(start + span) % 8]
    across = unit(b - a) * 1j
    lift = across * depth * 4 / 3
    arc = bezier(a, a + (b - a) * shoulder + lift, b - (b - a) * shoulder + lift, b)
    first, middle, last = (arc[STEPS * n // 4] + (b - a) * dice.between(-0.02, 0.02) for n in (1, 2, 3))
    long = span in (3, 4, 5)
    if not long:
        # A flat front, or a small city would be mostly wall.
        first += across * depth * 0.13 + (b - a) * 0.03
        last += across * depth * 0.13 - (b - a) * 0.03
    if span == 4 and depth == _AT_EASE:
        middle += across * dice.pick((-7, 5))
    line = [point for run in pairwise((a, first, middle, last, b)) for point in straight(*run)[:-1:4]]
    return Wall(start, span, (*line, b), (first, middle, last) if long else (first, last))


def _bow(design: Design, owners: list[int | None], index: int, start: int, span: int) -> tuple[float, float]:
    """How far a wall bows into its city, and how far along it its shoulders are.

    A city gives way to whatever else the tile has to show.
    """
    kinds = [segment.kind for segment in design.segments]

    def other_city(half: int) -> bool:
        owner = owners[half % 8]
        return owner is not None and owner != index and kinds[owner] == CITY

    if span == 6:
        if other_city(start) or other_city(start - 3):
            return -24, 0.42
        busy = design.river or MONASTERY in kinds or kinds.count(ROAD) > 1 or kinds.count(CITY) > 1
        return (-26 if busy else -31), 0.22
    if span == 4:
        if FIELD not in kinds:
            return 9, 0.15
        if MONASTERY in kinds and ROAD in kinds:
            return 19, 0.36
        return (13 if MONASTERY in kinds or kinds.count(CITY) > 1 else _AT_EASE), 0.3
    if span == 2:
        if (viaduct := _viaduct(design)) is not None:
            across = _is_band(design.segments[viaduct])
            return (36 if across else 47 if other_city(start) else 27), 0.1
        if MONASTERY in kinds and _is_band(design.segments[index]):
            return 17, 0.22
        if kinds.count(CITY) > 1:
            return (52, 0.18) if other_city(start) else (21, 0.3)
        side = SIDES[start // 2]
        roads = [s for s in design.segments if s.kind == ROAD and side in s.touches]
        if len(design.segments[index].touches) == 2:
            # Two gates back to back would seem to cut the city in two.
            return (33 if roads and (len(roads[0].touches) == 2 or kinds.count(ROAD) == 1) else 27), 0.22
        return (39 if roads else 28 if MONASTERY in kinds else 34), 0.24
    return -7, 0.45
