"""Finds the point of a place in the tiles' pictures, and what is pictured at a point."""

import cmath
from functools import lru_cache

from PySide6.QtCore import QPointF

from carcanet.engine import Cell, Spot, State
from gui.art.anchors import anchors_of, doorstep_of
from gui.art.paths import plain_point, qpoint
from gui.art.plan import plan_of
from gui.art.scenery import scenery_of
from gui.art.tile import region
from gui.board.curves import TILE, turn
from gui.board.places import InFreeRoom, OnMark, OnSegment, Place, Pointer, corner_of, place_at, spot_place
from gui.board.tokens import FIGURE_SIZE

# From a figure to one that stands beside it, and to the edge of its tile.
_ELBOW, _MARGIN = 27, 13
# Level ones first.
_WAYS = sorted((cmath.rect(1, n * cmath.pi / 8) for n in range(16)), key=lambda way: abs(way.imag))
_CORNERS = [complex(x, y) for y in (19, 81, 50) for x in (19, 81, 50)]
# A pointer this near to the middle of a mark is on it.
_MARK_REACH = 16


def locate(place: Place) -> QPointF:
    return qpoint(_point(place))


def spot_point(state: State, spot: Spot) -> QPointF:
    return locate(spot_place(state, spot))


def pointer_at(state: State, point: QPointF) -> Pointer:
    at = plain_point(point)
    place = place_at(at)
    tile = state.board.tiles.get(place.cell)
    if tile is None:
        return Pointer(at)
    inside = qpoint(place.offset)
    # The last lies on top, if it was laid over the tile.
    spots = reversed(state.board.spots(place.cell))
    spot = next((s for s in spots if region(tile.design, tile.turns, s.segment).contains(inside)), None)
    marks = scenery_of(tile.design.printed).marks
    near = (mark.kind for mark in marks if abs(turn(mark.at, tile.turns) - place.offset) < _MARK_REACH)
    return Pointer(at, spot, next(near, ""))


def _point(place: Place) -> complex:
    start = corner_of(place.cell) + place.offset
    match place.landmark:
        case OnSegment(design, turns, segment, doorstep):
            at = doorstep_of(design, turns, segment) if doorstep else anchors_of(design)[segment]
            return start + turn(at, turns)
        case OnMark(design, turns, name):
            sites = (*scenery_of(design).marks, *plan_of(design).sites)
            return start + turn(next(site.at for site in sites if site.kind == name), turns)
        case InFreeRoom() as room:
            return _free_point(place.cell, room) + place.offset
    return start


@lru_cache(maxsize=64)
def _free_point(cell: Cell, room: InFreeRoom) -> complex:
    corner, others = corner_of(cell), [_point(other) for other in room.others]
    if room.companion is None:
        points = [corner + each for each in _CORNERS]
    else:
        points = [_point(room.companion) + way * _ELBOW for way in _WAYS]

    def merit(point: complex) -> tuple[bool, float]:
        inside = point - corner
        on_the_tile = all(_MARGIN <= along <= TILE - _MARGIN for along in (inside.real, inside.imag))
        return on_the_tile, min((FIGURE_SIZE, *(abs(point - other) for other in others)))

    return max(points, key=merit)
