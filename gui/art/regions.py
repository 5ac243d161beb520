"""The area of each segment of an unturned tile.

Fields are not drawn up from the data: they are the pieces of ground that the plan leaves over. So where a
field's region agrees with the data, the picture does too.
"""

from functools import cache

from PySide6.QtGui import QPainterPath, QPolygonF, QTransform

from carcanet.engine.grid import HALF_SIDES
from carcanet.engine.tiles import FIELD, MONASTERY, Design

from .curves import POSTS, TILE, disc, inward, qpoint, ribbon, trace
from .plan import HEDGE_WIDTH, RIVER_WIDTH, ROAD_WIDTH, plan_of


def half_side_point(half: int) -> complex:
    """Just inside the middle of a half-side."""
    return (POSTS[half] + POSTS[(half + 1) % 8]) / 2 + inward(half | 1)


@cache
def regions_of(design: Design) -> tuple[QPainterPath, ...]:
    plan = plan_of(design)
    square = QPainterPath()
    square.addRect(0, 0, TILE, TILE)
    cities = {index: trace(city.outline, closed=True) for index, city in plan.cities.items()}
    roads = {index: [ribbon(line, ROAD_WIDTH) for line in plan.open_stretches(index)] for index in plan.roads}
    sites = [disc(site.at, site.radius) for site in plan.sites]
    barriers = [*cities.values(), *(part for parts in roads.values() for part in parts), *sites]
    barriers += [ribbon(wall.line, 1) for city in plan.cities.values() for wall in city.walls]
    barriers += [ribbon(line, HEDGE_WIDTH) for line in plan.hedges]
    barriers += [ribbon(line, ROAD_WIDTH) for line in plan.lanes]
    barriers += [ribbon(plan.river, RIVER_WIDTH)] if plan.river else []
    ground = _without(square, barriers)

    regions = {}
    for index, city in cities.items():
        over = [roads[bridge.road][0] for bridge in plan.bridges]
        regions[index] = _without(square.intersected(city), sites + over)
    for index, parts in roads.items():
        over = [roads[bridge.road][0] for bridge in plan.bridges if bridge.road > index]
        if (
            not any(bridge.road == index for bridge in plan.bridges)
            or len(design.segments[index].touches) == 1
        ):
            over += cities.values()
        regions[index] = QPainterPath()
        for part in parts:
            regions[index].addPath(_without(square.intersected(part), sites + over))
    for index, segment in enumerate(design.segments):
        if segment.kind == MONASTERY:
            regions[index] = next(disc(site.at, site.radius) for site in plan.sites if site.kind == MONASTERY)
        elif segment.kind == FIELD:
            regions[index] = _field(ground, segment.touches)
    return tuple(_snapped(regions[index]) for index in range(len(design.segments)))


def _snapped(path: QPainterPath) -> QPainterPath:
    """Qt's `contains` miscounts at an edge that is level but for rounding error, so make those exact."""
    snapped = QPainterPath()
    for polygon in path.toSubpathPolygons(QTransform.fromScale(256, 256)):
        snapped.addPolygon(QPolygonF(polygon.toPolygon()))
    return QTransform.fromScale(1 / 256, 1 / 256).map(snapped)


def _without(path: QPainterPath, others: list[QPainterPath]) -> QPainterPath:
    for other in others:
        path = path.subtracted(other)
    return path


def _field(ground: QPainterPath, touches: tuple[str, ...]) -> QPainterPath:
    loops = []
    for polygon in ground.toSubpathPolygons():
        loops.append(QPainterPath())
        loops[-1].addPolygon(polygon)
    loops.sort(key=lambda loop: -loop.boundingRect().width() * loop.boundingRect().height())
    probes = [qpoint(half_side_point(half)) for half in range(8)]
    if touches:
        piece = next(loop for loop in loops if loop.contains(probes[HALF_SIDES.index(touches[0])]))
    else:
        piece = next(loop for loop in loops if not any(loop.contains(probe) for probe in probes))
    # A building that stands free in the field is a hole in it.
    for hole in [loop for loop in loops if loop is not piece and piece.contains(loop)]:
        piece.addPath(hole)
    return piece
