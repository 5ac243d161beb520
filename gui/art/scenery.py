"""Finds room on an unturned tile for its marks, then fills what is left with houses, trees and grass."""

from functools import cache
from typing import NamedTuple

from carcanet.engine.tiles import CITY, FIELD, Design

from .curves import CENTRE, STEPS, Line, nearest
from .ink import Dice
from .masks import circle, last, mask_of, points, room, shrunk
from .plan import Plan, Site, plan_of
from .regions import regions_of

# The radius that a mark would like. These grow out of the ground; the rest are badges.
LANDMARKS = {
    "volcano": 24,
    "flight": 22,
    "hill": 20,
    "vineyard": 17,
    "circle-city": 16,
    "circle-road": 16,
    "circle-field": 16,
}
_BADGE, _CITY_BADGE, _CATHEDRAL, _INN, _SMALLEST = 13, 11, 27, 13, 10
# The plan has these already.
_WATERS = ("lake", "spring", "river-end")
_WALL_MARGIN = 2


class Scenery(NamedTuple):
    marks: list[Site]
    drives: list[Line]
    """From each inn to its road."""
    buildings: list[Site]
    plants: list[Site]


@cache
def scenery_of(design: Design) -> Scenery:
    plan = plan_of(design)
    dice = Dice(design.id)
    masks = [mask_of(region) for region in regions_of(design)]
    # The regions do not overlap, so their sum is their union.
    fields, cities = (
        sum(mask for mask, segment in zip(masks, design.segments, strict=True) if segment.kind == kind)
        for kind in (FIELD, CITY)
    )
    scenery = Scenery([], [], _towers(plan), [])
    taken = 0
    for gate in plan.gates:
        taken |= circle(gate, 7)
    for city in plan.cities.values():
        for wall in city.walls:
            for point in wall.line:
                taken |= circle(point, _WALL_MARGIN + 1)
    for index, segment in enumerate(design.segments):
        for mark in segment.marks:
            if index in plan.roads:
                site = _beside_road(mark, plan, index, fields & ~taken)
                road = plan.roads[index]
                scenery.drives.append((site.at, road[nearest(road, site.at)]))
            else:
                site = _off_centre(
                    mark, masks[index] & ~taken, _CATHEDRAL if mark == "cathedral" else _CITY_BADGE
                )
            scenery.marks.append(site)
            taken |= circle(site.at, site.radius)
    for mark in design.marks:
        if mark not in _WATERS:
            site = _off_centre(mark, fields & ~taken, LANDMARKS.get(mark, _BADGE))
            if cities and site.radius < (_SMALLEST if mark in LANDMARKS else _BADGE):
                site = max(site, _off_centre(mark, cities & ~taken, _BADGE), key=lambda option: option.radius)
            scenery.marks.append(site._replace(radius=max(site.radius, _SMALLEST)))
            taken |= circle(site.at, site.radius)
    scenery.buildings.extend(_houses(cities & ~taken, dice))
    scenery.plants.extend(_plants(fields & ~taken, dice))
    return scenery


def _off_centre(mark: str, free: int, radius: int) -> Site:
    """As large as fits, and to one side of the best place, which a figure will want."""
    layers = shrunk(free)
    if not layers:
        return Site(mark, CENTRE, 0)
    radius = min(radius, len(layers) - 1)
    if mark == "cathedral":
        return Site(mark, min(points(layers[-1], 1), key=lambda point: abs(point - CENTRE)), radius)
    heart = last(layers[-1])
    # A gap to the edge where there is room for one; an overlap with the wall where there is too little.
    depth = min(radius + 2, len(layers) - 2) if len(layers) > radius + 3 else max(len(layers) - 3, 0)
    at = max(points(layers[depth], 3), key=lambda p: min(abs(p - heart), radius + 12) - abs(p - CENTRE) / 8)
    return Site(mark, at, min(radius, depth + 1))


def _beside_road(mark: str, plan: Plan, road: int, free: int) -> Site:
    layers = shrunk(free, _INN)
    middle = plan.roads[road][STEPS // 2 if len(plan.roads) == 1 else STEPS // 4]
    return Site(mark, min(points(layers[-1], 2), key=lambda point: abs(point - middle)), len(layers) - 1)


def _towers(plan: Plan) -> list[Site]:
    towers = [Site("gate", gate, 9) for gate in plan.gates]
    clear_of = [*plan.gates, *(point for bridge in plan.bridges for point in bridge.line)]
    for city in plan.cities.values():
        for wall in city.walls:
            for step in (5, 12, 19) if wall.span in (3, 4, 5) else (7, 17):
                at = wall.line[step]
                if all(abs(at - other) > 14 for other in clear_of):
                    towers.append(Site("tower", at, 7))
                    clear_of.append(at)
    return towers


def _houses(free: int, dice: Dice) -> list[Site]:
    houses = []
    free = room(free, 6)
    while free:
        at = last(free)
        # Each house steps back a little from the first free point, or they would stand in rows.
        at = dice.pick(points(free & circle(at, 5), 1))
        houses.append(Site("house", at, dice.between(6, 7.2)))
        free &= ~circle(at, dice.between(10.5, 13))
    return houses


def _plants(free: int, dice: Dice) -> list[Site]:
    plants = []
    # Trees keep to open ground: in a narrow place they would look like a hedge.
    for kind, radius, clearance, share in (
        ("meadow", 20, 13, 1500),
        ("crop", 11, 15, 5000),
        ("tree", 6, 11, 2000),
        ("flowers", 4, 5, 1800),
        ("tuft", 3, 4, 420),
    ):
        places = points(room(free, clearance), 5)
        for _ in range(int(free.bit_count() / share + dice.between(0, 1))):
            if not places:
                break
            at = dice.pick(places)
            size = radius * dice.between(0.85, 1.15)
            # Nothing reaches the tile's edge, where it would be cut off.
            plants.append(Site(kind, at, min(size, at.real, at.imag, 100 - at.real, 100 - at.imag)))
            places = [place for place in places if abs(place - at) > radius * 1.4 + 3]
            if kind in ("crop", "tree"):
                free &= ~circle(at, size * 0.8)
    return plants
