"""Where each segment lies on an unturned tile, and where figures stand on it."""

from functools import cache

from PySide6.QtGui import QPainterPath

from carcanet.engine.tiles import MONASTERY, Design
from gui.art.masks import circle, mask_of, points, shrunk
from gui.art.paths import disc, qpoint, ribbon, trace
from gui.art.plan import ROAD_WIDTH, plan_of, raised_road
from gui.art.regions import regions_of, snapped
from gui.art.scenery import scenery_of
from gui.board.curves import CENTRE, POSTS

# Further apart than this, or deeper in their regions, is no better.
_FAR_ENOUGH, _DEEP_ENOUGH = 32, 13
_SNUG = 10
# From the middle of a monastery, as a share of its radius, and from the middle of a garden.
_DOORSTEP, _IN_A_GARDEN = 0.42 + 0.4j, -7j

_Options = list[tuple[complex, float]]


@cache
def areas_of(design: Design) -> tuple[QPainterPath, ...]:
    if design.printed is not design:
        deck, square = ribbon(raised_road(design), ROAD_WIDTH + 4), trace(POSTS, closed=True)
        return (*areas_of(design.printed), deck.intersected(square))
    regions = list(regions_of(design))
    for index, site in scenery_of(design).plots.items():
        plot = disc(site.at, site.radius)
        regions = [snapped(land.subtracted(plot)) if land.intersects(plot) else land for land in regions]
        regions[index] = plot
    return tuple(regions)


@cache
def anchors_of(design: Design) -> tuple[complex, ...]:
    if design.printed is not design:
        # Whoever stands on the tile already stays put.
        below = list(anchors_of(design.printed))
        places = raised_road(design)[4:-4]
        return (*below, max(places, key=lambda at: _elbow_room(at, below) - abs(at - CENTRE) / 10))
    options = [_options(design, index) for index in range(len(design.segments))]
    chosen = [max(choices, key=lambda choice: choice[1])[0] for choices in options]
    # Each in turn moves to its best place, given the others.
    for _ in range(3):
        for index, choices in enumerate(options):
            others = chosen[:index] + chosen[index + 1 :]
            chosen[index] = max(choices, key=lambda choice: choice[1] + _elbow_room(choice[0], others))[0]
    return tuple(chosen)


def doorstep_of(design: Design, turns: int, index: int) -> complex:
    """Within the wall of a monastery, beside its door, or else in the middle of a garden."""
    walls = [site.radius for site in plan_of(design.printed).sites if site.kind == MONASTERY]
    way = _DOORSTEP * walls[0] if walls and design.segments[index].kind == MONASTERY else _IN_A_GARDEN
    # Buildings stay upright as the tile turns.
    return anchors_of(design)[index] + way * (-1j) ** turns


def _elbow_room(point: complex, others: list[complex]) -> float:
    return -sum(max(0, _FAR_ENOUGH - abs(point - other)) ** 2 for other in others) / 14


def _options(design: Design, index: int) -> _Options:
    """Places in a segment, each with its merit."""
    plan, region, marks = plan_of(design), areas_of(design)[index], scenery_of(design).marks
    if design.segments[index].kind == MONASTERY:
        return [(site.at, 0) for site in plan.sites if site.kind == MONASTERY]
    if plot := scenery_of(design).plots.get(index):
        return [(plot.at, 0)]
    if index in plan.roads:
        line = plan.roads[index]
        obstacles = [(site.at, site.radius) for site in (*plan.sites, *marks)]
        obstacles += [(gate, 7) for gate in plan.gates]
        # On a crossing it would be unclear which road the figure is on.
        obstacles += [(bridge.line[len(bridge.line) // 2], 14) for bridge in plan.bridges]
        return [
            (
                point,
                2
                * min(_to_edge(point), _DEEP_ENOUGH, *(abs(point - at) - size + 4 for at, size in obstacles))
                - abs(point - CENTRE) / 10,
            )
            for point in line[1:-1]
            if region.contains(qpoint(point))
        ]
    # In a tight corner, a figure overlaps a mark sooner than a neighbouring region.
    for overlap in (0, 4, 8):
        free = mask_of(region)
        for mark in marks:
            free &= ~circle(mark.at, mark.radius - overlap)
        layers = shrunk(free)
        if len(layers) > _SNUG:
            break
    merits: dict[complex, float] = {}
    for depth in range(max(len(layers) - 1 - 8, len(layers) // 2), len(layers)):
        ring = layers[depth] & ~layers[depth + 1] if depth + 1 < len(layers) else layers[depth]
        for point in points(ring, 2):
            merits[point] = 2 * min(depth, _DEEP_ENOUGH) + depth / 3 - abs(point - CENTRE) / 20
    return list(merits.items())


def _to_edge(point: complex) -> float:
    return min(point.real, point.imag, 100 - point.real, 100 - point.imag)
