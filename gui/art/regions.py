"""The area of each segment of an unturned tile.

Fields are not drawn up from the data: they are the pieces of ground that the plan leaves over. So where a
field's region agrees with the data, the picture does too.
"""

from functools import cache

from PySide6.QtGui import QPainterPath, QPolygonF, QTransform

from carcanet.engine.grid import HALF_SIDES
from carcanet.engine.tiles import FIELD, KINDS, MONASTERY, Design
from gui.art.paths import disc, qpoint, ribbon, trace
from gui.art.plan import HEDGE_WIDTH, RIVER_WIDTH, ROAD_WIDTH, Plan, plan_of
from gui.board.curves import POSTS, TILE, inward


def half_side_point(half: int) -> complex:
    """Just inside the middle of a half-side."""
    return (POSTS[half] + POSTS[(half + 1) % 8]) / 2 + inward(half | 1)


@cache
def regions_of(design: Design) -> tuple[QPainterPath, ...]:
    """Empty for a segment of an expansion's own kind, which gets its room later."""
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
    barriers += [trace(plan.cover, closed=True)] if plan.cover else []
    ground = _without(square, barriers)

    regions = {i: QPainterPath() for i, segment in enumerate(design.segments) if segment.kind not in KINDS}
    inner = [i for i, segment in enumerate(design.segments) if segment.kind == FIELD and not segment.touches]
    for index, city in cities.items():
        over = [roads[bridge.road][0] for bridge in plan.bridges]
        over += [cities[other] for other in cities if other != index and plan.cities[other].raised]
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
            regions[index] = regions[index].united(_without(square.intersected(part), sites + over))
    for index, segment in enumerate(design.segments):
        if segment.kind == MONASTERY:
            regions[index] = next(disc(site.at, site.radius) for site in plan.sites if site.kind == MONASTERY)
        elif index in inner:
            regions[index] = _inner_field(ground, inner.index(index), len(inner), _viaduct_runs_down(design))
        elif segment.kind == FIELD:
            regions[index] = _field(ground, segment.touches, bool(plan.bridges or _has_viaduct(plan)))
    return tuple(snapped(regions[index]) for index in range(len(design.segments)))


def snapped(path: QPainterPath) -> QPainterPath:
    """Qt's `contains` miscounts at an edge that is level but for rounding error, so make those exact."""
    snapped = QPainterPath()
    for polygon in path.toSubpathPolygons(QTransform.fromScale(256, 256)):
        snapped.addPolygon(QPolygonF(polygon.toPolygon()))
    return QTransform.fromScale(1 / 256, 1 / 256).map(snapped)


def _without(path: QPainterPath, others: list[QPainterPath]) -> QPainterPath:
    for other in others:
        path = path.subtracted(other)
    return path


def _has_viaduct(plan: Plan) -> bool:
    return any(city.raised for city in plan.cities.values())


def _viaduct_runs_down(design: Design) -> bool:
    """Then the ground to its left and right is one field."""
    cities = plan_of(design).cities
    return any(cities[index].raised and "N" in design.segments[index].touches for index in cities)


def _size(loop: QPainterPath) -> float:
    return loop.boundingRect().width() * loop.boundingRect().height()


def _loops(ground: QPainterPath) -> list[QPainterPath]:
    """The largest first."""
    loops = []
    for polygon in ground.toSubpathPolygons():
        loops.append(QPainterPath())
        loops[-1].addPolygon(polygon)
    return sorted(loops, key=_size, reverse=True)


def _with_holes(pieces: list[QPainterPath], loops: list[QPainterPath]) -> QPainterPath:
    """A building that stands free in a field is a hole in it."""
    area = QPainterPath()
    for loop in loops:
        if any(loop is piece or piece.contains(loop) for piece in pieces):
            area.addPath(loop)
    return area


def _field(ground: QPainterPath, touches: tuple[str, ...], passes_under: bool) -> QPainterPath:
    """In one piece, unless it can pass under something."""
    loops = _loops(ground)
    probes = [qpoint(half_side_point(HALF_SIDES.index(touch))) for touch in touches]
    pieces = [next(loop for loop in loops if loop.contains(probe)) for probe in probes]
    return _with_holes(pieces if passes_under else pieces[:1], loops)


def _inner_field(ground: QPainterPath, number: int, fields: int, in_rows: bool) -> QPainterPath:
    """The fields that reach no side share the ground that reaches none."""
    loops, probes = _loops(ground), [qpoint(half_side_point(half)) for half in range(8)]
    inside = [loop for loop in loops if not any(map(loop.contains, probes))]
    pieces = [loop for loop in inside if _size(loop) > _size(inside[0]) / 3]
    pieces.sort(key=lambda loop: loop.boundingRect().center().y() if in_rows else loop.boundingRect().x())
    each = len(pieces) // fields
    return _with_holes(pieces[number * each : (number + 1) * each], loops)
