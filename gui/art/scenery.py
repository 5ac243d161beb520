"""Finds room on an unturned tile for its marks, then fills what is left with houses, trees and grass."""

from functools import cache
from typing import NamedTuple

from carcanet.engine.tiles import CITY, FIELD, KINDS, MONASTERY, Design
from gui.art.masks import WHOLE_TILE, circle, last, mask_of, points, room, shrunk
from gui.art.plan import ROAD_WIDTH, Plan, Site, plan_of
from gui.art.regions import regions_of
from gui.board.curves import CENTRE, Polyline, nearest
from gui.board.dice import Dice
from gui.expansions import Gathered, looks_by

# The radius that a mark would like, unless it is a badge.
_RADII = {
    "cathedral": 27,
    "volcano": 24,
    "flight": 21,
    "hill": 20,
    "vineyard": 17,
    "wheel": 16,
    "shield": 12,
    **dict.fromkeys(("circle-city", "circle-road", "circle-field"), 16),
}
_BROUGHT_RADII = Gathered(lambda look: look.radii, _RADII)
_UNPICTURED = looks_by(lambda look: look.unpictured)
_BADGE, _INN, _SMALLEST, _FIGURE = 13, 14, 10, 9
# These grow out of a field. Any other mark of the tile's may move into a city for more room.
_ROOTED = ("volcano", "hill", "vineyard", "circle-city", "circle-road", "circle-field")
# These shape the ground plan, and get no emblem.
_IN_THE_LAND = ("lake", "spring", "river-end", "blank")
_WALL_MARGIN, _ORBIT = 3, 44
_TOWNSCAPE = ("house",) * 24 + ("belfry", "well", "stall")


class Scenery(NamedTuple):
    marks: list[Site]
    drives: list[Polyline]
    """From each inn to its road."""
    buildings: list[Site]
    plants: list[Site]
    """And cobbles: the texture of the ground."""
    plots: dict[int, Site]
    """For each segment of an expansion's own kind, its place among the marks."""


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
    scenery = Scenery([], [], _towers(plan), [], {})
    taken = 0
    for gate in plan.gates:
        taken |= circle(gate, 7)
    for line in (
        *(wall.line for city in plan.cities.values() for wall in city.walls),
        *(bridge.line for bridge in plan.bridges),
        *(plan.roads[road] for road in plan.tunnels),
    ):
        for point in line:
            taken |= circle(point, _WALL_MARGIN)
    by_size = sorted(masks, key=int.bit_count, reverse=True)
    wanted: list[tuple[str, int | None]] = []
    for index, segment in enumerate(design.segments):
        if segment.kind not in KINDS:
            site = _fit(segment.kind, [mask & ~taken for mask in by_size if mask & (fields | cities)])
            scenery.plots[index] = site
            scenery.marks.append(site)
            taken |= circle(site.at, site.radius)
        elif segment.kind != MONASTERY:
            wanted += [(mark, index) for mark in segment.marks]
    for mark, owner in [*wanted, *((mark, None) for mark in design.marks)]:
        if mark in _IN_THE_LAND or mark in _UNPICTURED:
            continue
        if owner in plan.roads:
            site = _beside_road(mark, plan, owner, [mask & fields & ~taken for mask in by_size])
            road = plan.roads[owner]
            scenery.drives.append((site.at, road[nearest(road, site.at)]))
        elif owner is not None:
            site = _fit(mark, [masks[owner] & ~taken])
        else:
            hosts = [mask for mask in by_size if mask & fields]
            if mark not in _ROOTED or not hosts:
                hosts += [mask for mask in by_size if mask & cities]
            site = _fit(mark, [mask & ~taken for mask in hosts])
        scenery.marks.append(site)
        taken |= circle(site.at, site.radius)
    scenery.buildings.extend(_houses(cities, taken, dice))
    scenery.plants.extend(_cobbles(cities & ~taken, dice))
    scenery.plants.extend(_plants(fields & ~taken, dice))
    return scenery


def _fit(mark: str, hosts: list[int]) -> Site:
    """As large as leaves room for a figure, in the first of the hosts that can take that size."""
    depths = [layers for layers in map(shrunk, hosts) if layers] or [[circle(CENTRE, 0)]]
    if mark == "cathedral":
        return Site(mark, last(depths[0][-1]), min(_RADII[mark], len(depths[0])))
    for radius in range(_BROUGHT_RADII.get(mark, _BADGE), _SMALLEST - 1, -1):
        for layers in depths:
            # The extra depth allows for the octagon's flat sides.
            if len(layers) > radius + 2:
                standing = layers[_FIGURE]
                places = [
                    at for at in points(layers[radius + 2], 2) if standing & ~circle(at, radius + _FIGURE)
                ]
                if places:
                    # In the middle it would seem to cut a field in two; at the edge, to be the neighbour's.
                    return Site(mark, min(places, key=lambda at: abs(abs(at - CENTRE) - _ORBIT)), radius)
    # Too tight anywhere: it overlaps a wall or a verge.
    layers = max(depths, key=len)
    inside = layers[max(len(layers) - 3, 0)] & room(WHOLE_TILE, _SMALLEST + 1) or layers[-1]
    return Site(mark, max(points(inside, 1), key=lambda at: abs(at - CENTRE)), _SMALLEST)


def _beside_road(mark: str, plan: Plan, road: int, hosts: list[int]) -> Site:
    """In the first of the hosts that adjoins the road, and not in a gap between road and wall."""
    open_ground = room(WHOLE_TILE, 2)
    for wall in (wall for city in plan.cities.values() for wall in city.walls):
        for point in wall.line:
            open_ground &= ~circle(point, 16)
    stretch = plan.roads[road][5:-5:2]

    def gap(at: complex) -> float:
        return min(abs(at - point) for point in stretch)

    sites = [
        Site(mark, min(places, key=gap), radius)
        for radius in (_INN, _SMALLEST + 2, _SMALLEST)
        for host in hosts
        if (places := points(room(host & open_ground, radius), 3))
    ]
    return next(site for site in sites if gap(site.at) < site.radius + ROAD_WIDTH + 2)


def _towers(plan: Plan) -> list[Site]:
    towers = [Site("gate", gate, 9.6) for gate in plan.gates]
    clear_of = [*plan.gates, *(point for bridge in plan.bridges for point in bridge.line)]
    for city in plan.cities.values():
        for wall in city.walls:
            for at in wall.towers:
                if all(abs(at - other) > 14 for other in clear_of):
                    towers.append(Site("tower", at, 7.6))
                    clear_of.append(at)
    return towers


def _houses(cities: int, taken: int, dice: Dice) -> list[Site]:
    houses = []
    # A house may crowd a wall, but not the edge of the tile, where it would be cut off.
    free = room(cities, 8) & room(cities & ~taken, 5)
    while free:
        at = last(free)
        # Each house steps back a little from the first free point, or they would stand in rows.
        at = dice.pick(points(free & circle(at, 5), 1))
        houses.append(Site(dice.pick(_TOWNSCAPE), at, dice.between(7.4, 8.4)))
        free &= ~circle(at, dice.between(12, 14.5))
    return houses


def _cobbles(free: int, dice: Dice) -> list[Site]:
    return [Site("cobbles", at, dice.between(3, 4)) for at in points(room(free, 4), 13)]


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
