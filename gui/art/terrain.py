"""Paints what lies flat on a tile: grass, water, roads, hedges, city ground and walls."""

from collections.abc import Set

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QRadialGradient

from gui.art.ink import brush, pen, placed
from gui.art.paths import qpoint, trace
from gui.art.plan import HEDGE_WIDTH, LAKE, POND, RIVER_WIDTH, ROAD_WIDTH, VILLAGE, Plan, Site
from gui.board.curves import TILE, Polyline, heading, overshoot, turn, unit
from gui.board.dice import Dice

GRASS, PAVING, DUST, WATER = "#8dbb4f", "#d7a564", "#f7eed3", "#4fa3dc"
FLAGSTONES, SETTS = "#d3c5a3", "#d9d3c4"
ROCK, BLANK = "#77706a", "#ffffff"
_VERGE, _BANK, _DEEP, _MORTAR = "#8a7a48", "#d9d39a", "#3f8fd0", "#54432f"
SQUARE = QRectF(0, 0, TILE, TILE)


class Terrain:
    """The plan is turned point by point, not by the painter, so that shadows always fall the same way."""

    def __init__(self, painter: QPainter, plan: Plan, turns: int, finished: Set[int] = frozenset()) -> None:
        """The `finished` segments are laid with stone."""
        self.painter, self.plan, self.turns, self.finished = painter, plan, turns, finished

    def path(self, line: Polyline, closed: bool = False) -> QPainterPath:
        return trace((turn(point, self.turns) for point in line), closed)

    def stroke(
        self, paths: list[QPainterPath], colour: str, width: float, *dashes: float, flat: bool = False
    ) -> None:
        for path in paths:
            self.painter.strokePath(path, pen(colour, width, dashes, flat))

    def blob(self, at: complex, radius: float, colour: str) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(brush(colour))
        self.painter.drawEllipse(qpoint(at), radius, radius)

    def meadow(self, site: Site, colour: str) -> None:
        at = qpoint(turn(site.at, self.turns))
        gradient, tone = QRadialGradient(at, site.radius), QColor(colour)
        gradient.setColorAt(0.2, tone)
        tone.setAlpha(0)
        gradient.setColorAt(1, tone)
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(gradient)
        self.painter.drawEllipse(at, site.radius, site.radius)

    def water(self) -> None:
        river = [self.path(overshoot(self.plan.river))] if self.plan.river else []
        shores = [
            self.path(_shore(site), closed=True) for site in self.plan.sites if site.kind in (LAKE, POND)
        ]
        for colour, inset in (("#6f9a44", -1), (_BANK, 0), ("#8fd0ee", 1.3), (WATER, 2.5)):
            self.stroke(river, colour, RIVER_WIDTH - 2 * inset)
            self.stroke(shores, colour, 6 - 2 * inset)
        for shore in shores:
            self.painter.fillPath(shore, brush(WATER))
        ripples = [self.plan.river[step : step + 3] for step in range(2, len(self.plan.river) - 4, 4)]
        for number, ripple in enumerate(ripples):
            aside = heading(ripple, 1) * (2.4j if number % 2 else -2.2j)
            self.stroke([self.path(tuple(point + aside for point in ripple))], "#b0d8f0ff", 0.7)
        for site in self.plan.sites:
            if site.kind in (LAKE, POND):
                self.meadow(site._replace(radius=site.radius - 4), _DEEP)

    def hedges(self, dice: Dice) -> None:
        for line in self.plan.hedges:
            path = self.path(overshoot(line))
            self.stroke([path.translated(0.8, 1.2)], "#40102a08", HEDGE_WIDTH + 2)
            self.stroke([path], "#24491f", HEDGE_WIDTH + 0.4)
            length = path.length()
            count = int(length / 3.6)
            spots = (path.pointAtPercent(step / count) for step in range(count + 1))
            bushes = [
                complex(p.x() + dice.between(-0.6, 0.6), p.y() + dice.between(-0.6, 0.6)) for p in spots
            ]
            for colour, radius, lift in (
                ("#24491f", 3.3, 0j),
                ("#37702c", 2.5, -0.3j),
                ("#58963c", 1.2, -0.6 - 1j),
            ):
                for bush in bushes:
                    self.blob(bush + lift, radius, colour)

    def roads(self, drives: list[Polyline], dice: Dice) -> None:
        lines = self._ashore([*self._stretches(self.plan.roads.keys()), *self.plan.lanes])
        paved = self._ashore(self._stretches(self.plan.roads.keys() & self.finished))
        roads = [self.path(overshoot(line)) for line in lines]
        paths = [self.path(line) for line in drives]
        squares = [site for site in self.plan.sites if site.kind == VILLAGE]
        for colour, inset in ((_VERGE, 0.0), (DUST, 1.0)):
            self.stroke(roads, colour, ROAD_WIDTH - 2 * inset, flat=True)
            self.stroke(paths, colour, 5.5 - 2 * inset)
            if inset:
                self._setts([self.path(overshoot(line)) for line in paved])
            for site in squares:
                self.blob(turn(site.at, self.turns), site.radius - inset, "#b99a66" if inset else colour)
        for line in (line for line in lines if line not in paved):
            for step in range(3, len(line) - 2, 2 if abs(line[0] - line[-1]) > 60 else 4):
                pebble = line[step] + heading(line, step) * 1j * dice.between(-2.2, 2.2)
                self.blob(turn(pebble, self.turns), dice.between(0.35, 0.8), "#d9c595")

    def _stretches(self, roads: Set[int]) -> list[Polyline]:
        return [line for road in sorted(roads) for line in self.plan.open_stretches(road)]

    def _ashore(self, lines: list[Polyline]) -> list[Polyline]:
        for site in self.plan.sites:
            if site.kind == LAKE:
                lines = [tuple(p for p in line if abs(p - site.at) > site.radius - 2) for line in lines]
        return lines

    def _setts(self, roads: list[QPainterPath]) -> None:
        self.stroke(roads, "#6b655a", ROAD_WIDTH, flat=True)
        self.stroke(roads, "#a39c8e", ROAD_WIDTH - 1.6, flat=True)
        self.stroke(roads, SETTS, ROAD_WIDTH - 2.4, 3.1, 0.7, flat=True)
        self.stroke(roads, "#a39c8e", 0.6, flat=True)

    def wall_paths(self) -> list[QPainterPath]:
        return [self.path(wall.line) for city in self.plan.cities.values() for wall in city.walls]

    def paving(self) -> None:
        walls = self.wall_paths()
        self.stroke([wall.translated(0.8, 1.6) for wall in walls], "#38102008", 7.5, flat=True)
        for index, city in self.plan.cities.items():
            ground = FLAGSTONES if index in self.finished else PAVING
            self.painter.fillPath(self.path(city.outline, closed=True), brush(ground))

    def walls(self) -> None:
        walls = self.wall_paths()
        self.stroke(walls, "#30603010", 8, flat=True)
        feet, faces, tops = ([wall.translated(0, drop) for wall in walls] for drop in (1.7, 0.2, -1.5))
        self.stroke(feet + tops, "#3f3226", 5.2)
        self.stroke(feet, "#85796a", 3.2)
        self.stroke(faces, "#9f937f", 3.2)
        # Battlements along both edges, with the walkway between them.
        self.stroke(tops, "#7d7160", 3.6)
        self.stroke(tops, "#ebe2cd", 3.8, 2.3, 1.5, flat=True)
        self.stroke(tops, "#c4b89f", 1.7)

    def viaducts(self) -> None:
        """Once more the cities that pass over something."""
        raised = {index: city for index, city in self.plan.cities.items() if city.raised}
        above = Terrain(self.painter, Plan(raised), self.turns, self.finished)
        above.paving()
        above.walls()

    def timber_road(self, line: Polyline) -> None:
        """Laid over the tile. It comes down to an ordinary road at each edge."""
        deck, ramps = self.path(line[1:-1]), self.path(overshoot(line))
        self.stroke([ramps], _VERGE, ROAD_WIDTH, flat=True)
        self.stroke([ramps], DUST, ROAD_WIDTH - 2, flat=True)
        self.stroke([self.path(line[2:-2]).translated(3, 4.5)], "#58101010", ROAD_WIDTH + 7)
        self.stroke([deck], "#3a2008", ROAD_WIDTH + 11, 2.6, 12.2, flat=True)
        self.stroke([deck], "#3a2008", ROAD_WIDTH + 7.4, flat=True)
        self.stroke([deck], "#a8662c", ROAD_WIDTH + 6, flat=True)
        self.stroke([deck], "#3a2008", ROAD_WIDTH + 2, flat=True)
        self.stroke([deck], "#fbe9bd", ROAD_WIDTH + 1, flat=True)
        self.stroke([deck], "#c79a5a", ROAD_WIDTH + 1, 0.6, 3, flat=True)

    def crossings(self) -> None:
        for bridge in self.plan.bridges:
            deck = self.path(bridge.line)
            self.stroke([deck.translated(1.6, 2.4)], "#58101010", ROAD_WIDTH + 5, flat=True)
            self.stroke([deck], _MORTAR, ROAD_WIDTH + 5, flat=True)
            self.stroke([deck], "#c2b9a8", ROAD_WIDTH + 3.6, flat=True)
            self.stroke([deck], "#8b8272", ROAD_WIDTH + 3.6, 0.5, 3.5, flat=True)
            self.stroke([deck], _MORTAR, ROAD_WIDTH - 0.8, flat=True)
            self.stroke([deck], DUST, ROAD_WIDTH - 2)
        for road in self.plan.tunnels:
            stretches = self.plan.open_stretches(road)
            for line in stretches:
                way = unit(turn(line[-1], self.turns) - turn(line[-2], self.turns))
                with placed(self.painter, turn(line[-1], self.turns)):
                    for colour, radius in ((_MORTAR, 7.4), ("#c2b9a8", 6.6), ("#241c18", 4.2)):
                        arch = [radius * way * 1j ** (step / 4 - 1) - way * 2.5 for step in range(9)]
                        self.painter.fillPath(trace(arch, closed=True), brush(colour))

    def tunnel_tracks(self) -> None:
        """A broken ghost of the road shows that the two mouths belong together."""
        for road in self.plan.tunnels:
            track = [self.path(self.plan.roads[road][8:-8])]
            self.stroke(track, "#50402810", ROAD_WIDTH - 1, flat=True)
            self.stroke(track, DUST, 4, 4.4, 2.8, flat=True)


def _shore(site: Site) -> Polyline:
    ripple = 0.5 if site.kind == LAKE else site.radius / 16
    angles = (1j ** (step / 9) for step in range(36))
    return tuple(
        site.at + way * (site.radius - 3 + ripple * ((way**3).imag + (way**5).real / 2)) for way in angles
    )
