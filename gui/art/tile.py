"""A tile's picture, and the places on it that the board needs."""

import cmath
import math
from collections import OrderedDict
from collections.abc import Set

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPixmap

from carcanet.engine.grid import COMPASS, SIDES, turned
from carcanet.engine.tiles import FIELD, MONASTERY, Design
from gui.art import buildings
from gui.art.anchors import anchors_of, areas_of
from gui.art.drawings import paint_layers, paint_site
from gui.art.emblems import ARROW, DIGITS, EMBLEMS
from gui.art.figures import paint_picture
from gui.art.ink import brush, clear_pixmap, placed, stamp
from gui.art.paths import qpoint, turning
from gui.art.plan import LAKE, POND, Plan, Site, plan_of, post_of, raised_road
from gui.art.scenery import scenery_of
from gui.art.terrain import BLANK, GRASS, ROCK, SQUARE, Terrain
from gui.board.curves import TILE, encloses, inward, turn
from gui.board.dice import Dice
from gui.expansions import looks_by

# Room for every tile of the largest game at 256 pixels.
PIXMAP_CACHE_BYTES = 96 * 2**20
_PAINTERS = looks_by(lambda look: look.painted_over)


def paint_tile(painter: QPainter, design: Design, turns: int, finished: Set[int] = frozenset()) -> None:
    """`finished` are its segments that belong to completed features."""
    printed = design.printed
    with placed(painter):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setClipRect(SQUARE, Qt.ClipOperation.IntersectClip)
        _paint_printed(painter, printed, turns, finished)
        if printed.id in _PAINTERS:
            paint_layers(painter, _PAINTERS[printed.id].overlay(printed))
        if printed is not design:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            Terrain(painter, plan_of(printed), turns).timber_road(raised_road(design))


def _paint_printed(painter: QPainter, design: Design, turns: int, finished: Set[int]) -> None:
    plan, scenery, dice = plan_of(design), scenery_of(design), Dice(design.id)
    terrain = Terrain(painter, plan, turns, finished)
    with placed(painter):
        # The ground is not antialiased, so that two tiles never share a half-covered pixel.
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        grassy = any(segment.kind == FIELD for segment in design.segments)
        painter.fillRect(SQUARE, brush(GRASS if grassy else ROCK if design.segments else BLANK))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if not design.segments:
            return
        terrain.paving()
        upright = [*scenery.buildings, *(site for site in plan.sites if site.kind not in (LAKE, POND))]
        for plant in scenery.plants:
            if plant.kind == "meadow":
                terrain.meadow(plant, dice.pick(("#a4c95a", "#79ad47", "#a9c656")))
            elif plant.kind == "tree":
                upright.append(plant)
            else:
                paint_site(painter, plant, turns, _belongs_to(finished, design, plant))
        terrain.water()
        terrain.hedges(dice)
        terrain.roads(scenery.drives, dice)
        terrain.walls()
        terrain.viaducts()
        _paint_waterside(painter, design, plan, turns)
        # A monastery's mark is the building that stands in its place.
        houses = [mark for segment in design.segments if segment.kind == MONASTERY for mark in segment.marks]
        for site in sorted(upright, key=lambda site: turn(site.at, turns).imag):
            if site.kind == MONASTERY and houses:
                paint_picture(painter, houses[0], qpoint(turn(site.at, turns)), 2 * site.radius, rim=False)
            else:
                paint_site(painter, site, turns, _belongs_to(finished, design, site))
        terrain.crossings()
        terrain.tunnel_tracks()
        for mark in scenery.marks:
            _paint_mark(painter, design, mark, turns)


def _belongs_to(segments: Set[int], design: Design, site: Site) -> bool:
    if site.kind == MONASTERY:
        return any(n in segments and segment.kind == MONASTERY for n, segment in enumerate(design.segments))
    cities = [city for index, city in plan_of(design).cities.items() if index in segments]
    if site.kind in ("tower", "gate"):
        return any(abs(site.at - at) < 9 for city in cities for wall in city.walls for at in wall.line)
    return any(encloses(city.outline, site.at) for city in cities)


def _paint_waterside(painter: QPainter, design: Design, plan: Plan, turns: int) -> None:
    for site in plan.sites:
        at = turn(site.at, turns)
        if site.kind == LAKE:
            for side, letter in zip(SIDES, design.turned_sides(turns), strict=True):
                if letter == "R":
                    way = -inward(post_of(side))
                    stamp(painter, buildings.JETTY, at + way * (site.radius - 2), degrees=_degrees(way))
        elif site.kind == POND:
            for mark, sprite in (("spring", buildings.SPRING), ("river-end", buildings.BOAT)):
                if mark in design.marks:
                    stamp(painter, sprite, at, 19)


def _paint_mark(painter: QPainter, design: Design, mark: Site, turns: int) -> None:
    at = turn(mark.at, turns)
    if mark.kind == "flight":
        way = complex(*COMPASS[turned(design.marks["flight"], turns)])
        stamp(painter, ARROW, at, mark.radius, degrees=_degrees(way))
        stamp(painter, EMBLEMS["flight"], at - way / abs(way) * mark.radius * 0.4, mark.radius * 0.52)
        return
    if mark.kind not in EMBLEMS:
        paint_picture(painter, mark.kind, qpoint(at), 2 * mark.radius, rim=False)
        return
    stamp(painter, EMBLEMS[mark.kind], at, mark.radius)
    if mark.kind == "wheel":
        stamp(painter, DIGITS[design.marks["wheel"]], at, mark.radius, "#4a1d12")


def _degrees(way: complex) -> float:
    return math.degrees(cmath.phase(way))


class _PixmapCache:
    """Forgets the least recently used pictures first."""

    def __init__(self) -> None:
        self.pixmaps: OrderedDict[tuple[Design, int, int], QPixmap] = OrderedDict()
        self.bytes = 0

    def get(self, design: Design, turns: int, pixels: int) -> QPixmap:
        key = design, turns, pixels
        if key in self.pixmaps:
            self.pixmaps.move_to_end(key)
            return self.pixmaps[key]
        # An opaque pixmap is copied to the screen without blending.
        pixmap = clear_pixmap(pixels, Qt.GlobalColor.black)
        with QPainter(pixmap) as painter:
            painter.scale(pixels / TILE, pixels / TILE)
            paint_tile(painter, design, turns)
        self.pixmaps[key] = pixmap
        self.bytes += 4 * pixels**2
        while self.bytes > PIXMAP_CACHE_BYTES:
            self.bytes -= 4 * self.pixmaps.popitem(last=False)[1].width() ** 2
        return pixmap


_cache = _PixmapCache()


def tile_pixmap(design: Design, turns: int, pixels: int) -> QPixmap:
    # A shallow copy: the caller may paint on it or set its pixel ratio.
    return QPixmap(_cache.get(design, turns % 4, pixels))


def anchor(design: Design, turns: int, segment: int) -> QPointF:
    """Where a figure on the segment stands."""
    return qpoint(turn(anchors_of(design)[segment], turns))


def region(design: Design, turns: int, segment: int) -> QPainterPath:
    """The segment's area. Water, hedges and villages are in no region."""
    return turning(turns).map(areas_of(design)[segment])
