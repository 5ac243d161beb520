"""The ground plan of an unturned tile: where its roads, river, hedges and buildings go.

Nothing in the data says where a road ends. It follows from the fields on the road's two sides.
"""

from dataclasses import dataclass, field
from functools import cache, reduce
from itertools import combinations
from typing import NamedTuple

from carcanet.engine.grid import SIDES
from carcanet.engine.tiles import FIELD, MONASTERY, ROAD, Design
from gui.art.cities import City, half_side_owners, lay_cities
from gui.board.curves import (
    CENTRE,
    POSTS,
    STEPS,
    Polyline,
    bezier,
    crossing,
    heading,
    inward,
    nearest,
    straight,
    unit,
    wind,
)
from gui.board.dice import Dice
from gui.expansions import Gathered

ROAD_WIDTH = 9.0
RIVER_WIDTH = 17.0
HEDGE_WIDTH = 5.0
LAKE_RADIUS = 19.0
TUNNEL_MOUTH = 4  # in steps along the road
VILLAGE, COTTAGE, LAKE, POND = "village", "cottage", "lake", "pond"
_COVERS = Gathered(lambda look: look.covers)


class Site(NamedTuple):
    """Something round and upright."""

    kind: str
    at: complex
    radius: float


class Bridge(NamedTuple):
    road: int
    line: Polyline


@dataclass
class Plan:
    cities: dict[int, City]
    roads: dict[int, Polyline] = field(default_factory=dict)
    branches: dict[int, Polyline] = field(default_factory=dict)
    """The third arm of a road that forks."""
    lanes: list[Polyline] = field(default_factory=list)
    """From a village to a gate. They part fields but are no segment."""
    tunnels: set[int] = field(default_factory=set)
    bridges: list[Bridge] = field(default_factory=list)
    hedges: list[Polyline] = field(default_factory=list)
    gates: list[complex] = field(default_factory=list)
    river: Polyline = ()
    sites: list[Site] = field(default_factory=list)
    cover: Polyline = ()
    """The outline of something larger than the tile, which an expansion paints over it."""

    def open_stretches(self, road: int) -> list[Polyline]:
        """The parts of a road that lie above ground."""
        line = self.roads[road]
        if road in self.branches:
            return [line, self.branches[road]]
        return [line[: TUNNEL_MOUTH + 1], line[: -TUNNEL_MOUTH - 2 : -1]] if road in self.tunnels else [line]


@cache
def plan_of(design: Design) -> Plan:
    return _Planner(design).plan


def post_of(side: str) -> int:
    return 2 * SIDES.index(side) + 1


def raised_road(design: Design) -> Polyline:
    """The road that has been laid over a tile."""
    return straight(*(POSTS[post_of(side)] for side in design.segments[-1].touches))


def _forked(line: Polyline, arm: Polyline) -> Polyline:
    """One line for both, where the arm ends on the other: it runs out along the arm, and back if need be."""
    at = line.index(arm[-1])
    return (*line, *arm[-2::-1]) if at == len(line) - 1 else (*line[:at], *arm[:0:-1], *arm, *line[at + 1 :])


class _Planner:
    def __init__(self, design: Design) -> None:
        self.design = design
        self.plan = Plan(lay_cities(design), cover=_COVERS.get(design.id, ()))
        self.dice = Dice(design.id)
        self.owners = half_side_owners(design)
        self.fields = [index for index, segment in enumerate(design.segments) if segment.kind == FIELD]
        self.monastery = any(segment.kind == MONASTERY for segment in design.segments)
        roads = {
            index: [post_of(side) for side in segment.touches]
            for index, segment in enumerate(design.segments)
            if segment.kind == ROAD
        }
        self.through = {index: posts for index, posts in roads.items() if len(posts) == 2}
        # A spoke comes in at a post and ends on the tile: a road, or (None) a hedge between two fields.
        self.spokes: dict[int, int | None] = {
            post: index for index, posts in roads.items() if len(posts) != 2 for post in posts
        }
        for post in range(8):
            left, right = self.owners[post - 1], self.owners[post]
            bare = post % 2 == 0 or design.sides[post // 2] == "F"
            if bare and left != right and left in self.fields and right in self.fields:
                self.spokes[post] = None
        self.lay_through_ways()
        self.lay_hub(self.lay_spokes_to_cities())
        self.lay_inner_hedges()
        self.lay_hedge_from_road()
        self.lay_crossings()

    def borders(self, half: int) -> set[int]:
        owner = self.owners[half % 8]
        return set() if owner is None else set(self.design.segments[owner].cities)

    def away_from_cities(self) -> complex:
        return sum(
            (inward(post_of(side)) for i in self.plan.cities for side in self.design.segments[i].touches), 0j
        )

    def sway(self, most: float) -> float:
        return self.dice.between(0.6, 1) * most * self.dice.pick((-1, 1))

    def lay_through_ways(self) -> None:
        for index, (a, b) in self.through.items():
            self.plan.roads[index] = self.through_way(a, b)
        posts = [post_of(side) for side in self.design.river]
        if len(posts) == 2:
            self.plan.river = self.through_way(posts[0], posts[1], river=True)
        elif len(posts) > 2:
            arms = [wind(straight(POSTS[post], CENTRE), self.sway(2)) for post in posts]
            self.plan.river = reduce(_forked, arms)
        elif posts:
            start, way = POSTS[posts[0]], inward(posts[0])
            self.plan.river = wind(straight(start, start + way * 52), self.sway(5))
            self.plan.sites.append(Site(POND, start + way * 54, 15 if "spring" in self.design.marks else 25))

    def through_way(self, a: int, b: int, river: bool = False) -> Polyline:
        others = len(self.through) + bool(self.design.river) - 1 + len(self.spokes)
        if (a - b) % 4:
            crowded = others or self.design.sides.count("C") > 1
            reach = 15 if self.monastery else 24 if crowded else 34
            line = bezier(POSTS[a], POSTS[a] + inward(a) * reach, POSTS[b] + inward(b) * reach, POSTS[b])
            return wind(line, self.sway(1.5 if crowded else 3))
        push = self.away_from_cities() * 6
        for post in self.spokes:
            # A road makes room for a dead end. A river makes room on the far bank, where its road is bound.
            push += inward(post) * ((-17 if self.monastery else 0) if river else 14)
        # A way that crosses something stays straight, for its bridge.
        crosses = not river and {
            self.design.sides[(a // 2 + 1) % 4],
            self.design.sides[(b // 2 + 1) % 4],
        } <= {*"CRW"}
        calm = others or self.design.sides.count("C") > 1
        return wind(
            straight(POSTS[a], POSTS[b]),
            self.sway(0 if crosses and not self.spokes else 3 if calm else 8),
            push,
        )

    def add_spoke(self, post: int, line: Polyline) -> None:
        road = self.spokes[post]
        if road is None:
            self.plan.hedges.append(line)
        elif road not in self.plan.roads:
            self.plan.roads[road] = line
        elif self.plan.roads[road][-1] == line[-1]:
            self.plan.roads[road] = _forked(self.plan.roads[road], line)
        else:
            self.plan.branches[road] = line

    def city_reached(self, post: int) -> int | None:
        """A spoke that parts two fields of one city must run all the way to its wall."""
        if self.owners[post - 1] == self.owners[post]:
            return None
        shared = self.borders(post - 1) & self.borders(post)
        if not shared and self.design.river:
            # The two fields are on the far bank.
            borders = [self.design.segments[index].cities for index in self.fields]
            shared = {city for city in self.plan.cities if sum(city in cities for cities in borders) > 1}
        return min(shared, default=None)

    def lay_spokes_to_cities(self) -> list[int]:
        """Returns the posts of the other spokes."""
        goals = {post: self.city_reached(post) for post in sorted(self.spokes)}
        for post, city in goals.items():
            if city is None:
                continue
            wall = self.plan.cities[city].wall_facing(post)
            places = sorted((p - wall.start) % 8 for p in goals if goals[p] == city)
            places = [place for place in places if place <= wall.span]
            if len(places) > 1:
                step = STEPS * (places.index((post - wall.start) % 8) + 1) // (len(places) + 1)
            else:
                step = 8 + nearest(wall.line[8:-8], POSTS[post] + inward(post) * 40)
            start, end = POSTS[post], wall.line[step]
            reach = abs(end - start) * 0.42
            outward = heading(wall.line, step) * -1j
            line = bezier(start, start + inward(post) * reach, end + outward * reach * 0.8, end)
            self.add_spoke(post, wind(line, self.sway(5) if reach > 25 and not self.design.river else 0))
            if self.spokes[post] is not None:
                self.plan.gates.append(end)
        return [post for post, city in goals.items() if city is None]

    def lay_hub(self, posts: list[int]) -> None:
        """The remaining spokes meet at a monastery, lake or village."""
        gaps = [
            (a, b)
            for a, b in zip(posts, posts[1:] + posts[:1], strict=True)
            if self.owners[a] != self.owners[b - 1]
        ]
        gated = sorted({city for a, b in gaps for city in self.borders(a) & self.borders(b - 1)})
        hub = self.hub_site(posts, bool(gated))
        roads = [self.spokes[post] for post in posts if self.spokes[post] is not None]
        # A road that forks does not end there, and one that meets the cover ends at that.
        if self.monastery or (roads and len(set(roads)) == len(roads) and not self.plan.cover):
            self.plan.sites.append(hub)
        for post in posts:
            start = POSTS[post]
            reach = abs(hub.at - start) / 3
            line = bezier(start, start + inward(post) * reach, hub.at - inward(post) * reach, hub.at)
            self.add_spoke(
                post, wind(line, 0 if hub.kind == LAKE or self.design.river else self.sway(reach / 6))
            )
        for city in gated:
            wall = self.plan.cities[city].walls[0].line
            gate = wall[nearest(wall, hub.at)]
            self.plan.lanes.append(straight(hub.at, gate))
            self.plan.gates.append(gate)
        if gaps and not gated and self.through:
            # The fields stay apart as far as the road that passes by.
            road = self.plan.roads[min(self.through)]
            self.plan.hedges.append(wind(straight(hub.at, road[nearest(road, hub.at)]), 2))
        elif gaps and not gated and len(posts) == 1 and len(self.plan.cities) == 2:
            # Or as far as the corner where their two cities meet.
            cities = self.plan.cities.keys()
            corner = next(p for p in range(0, 8, 2) if {self.owners[p - 1], self.owners[p]} == cities)
            self.plan.hedges.append(straight(hub.at, POSTS[corner]))

    def hub_site(self, posts: list[int], gated: bool) -> Site:
        from_cities = unit(self.away_from_cities())
        from_roads = unit(sum((inward(post) for ends in self.through.values() for post in ends), 0j))
        from_spokes = sum((inward(post) for post in posts), 0j)
        if self.plan.cover:
            return Site(COTTAGE, self.plan.cover[nearest(self.plan.cover, CENTRE)], 0)
        if "lake" in self.design.marks:
            return Site(LAKE, CENTRE + from_cities * 7, LAKE_RADIUS)
        if self.monastery:
            if self.design.sides.count("C") > 2:
                return Site(MONASTERY, CENTRE - from_cities * 10, 20)
            if self.design.river:
                return Site(MONASTERY, CENTRE + (from_spokes * 21 or -27j), 18)
            if self.through and self.plan.cities:
                if self.design.sides.count("C") > 1:
                    return Site(MONASTERY, CENTRE + from_cities * 3.5, 14)
                return Site(MONASTERY, CENTRE + from_cities * 17 + from_roads * 17, 17)
            if self.plan.cities:
                return Site(MONASTERY, CENTRE + from_cities * 18, 19)
            return Site(MONASTERY, CENTRE + from_roads * 10, 19 if self.through else 23)
        if len(posts) == 1:
            return Site(COTTAGE, CENTRE - from_spokes * (19 if self.through else 12), 11)
        if self.through or (len(posts) == 2 and not gated):
            return Site(VILLAGE, CENTRE - from_spokes * 10 + from_cities * 7, 14)
        return Site(VILLAGE, CENTRE + from_cities * 8, 12 if gated else 14)

    def lay_inner_hedges(self) -> None:
        """Hedges that no change of field along the tile's edge calls for."""
        cities = self.plan.cities
        if not (self.plan.roads or self.plan.river or self.plan.hedges):
            for a, b in combinations(self.fields, 2):
                shared = sorted({*self.design.segments[a].cities} & {*self.design.segments[b].cities})
                if len(shared) == 2:
                    first, second = (cities[city].walls[0].line[STEPS // 2] for city in shared)
                    self.plan.hedges.append(wind(straight(first, second), self.sway(4)))
        for post in range(0, 8, 2):
            for half, beyond in ((post - 1, post), (post, post - 1)):
                bordered = self.borders(half)
                if bordered and self.owners[beyond] in cities and self.owners[beyond] not in bordered:
                    # The field shares a corner with a city that it does not border.
                    wall = cities[min(bordered)].wall_facing(post).line
                    self.plan.hedges.append(
                        straight(POSTS[post], wall[10 + nearest(wall[10:-10], POSTS[post])])
                    )

    def lay_hedge_from_road(self) -> None:
        """Between two fields that lie along one side of a road, with nothing else to part them."""
        caps = [city for city in self.plan.cities.values() if city.walls and city.walls[0].span == 6]
        if len(self.through) != 1 or len(caps) != 1 or self.spokes or self.design.river:
            return
        ((index, (a, b)),) = self.through.items()
        if (self.owners[a], self.owners[a - 1]) != (self.owners[b - 1], self.owners[b]):
            road, wall = self.plan.roads[index], caps[0].walls[0].line
            self.plan.hedges.append(straight(road[STEPS // 2], wall[nearest(wall, road[STEPS // 2])]))

    def lay_crossings(self) -> None:
        below = [self.plan.river]
        for index, line in self.plan.roads.items():
            for other in below:
                if (at := crossing(line, other)) is not None:
                    way = heading(line, nearest(line, at)) * (13 if other is self.plan.river else 12)
                    self.plan.bridges.append(Bridge(index, (at - way, at, at + way)))
            if index not in self.through:
                continue
            below.append(line)
            if any(crossing(line, wall.line) for city in self.plan.cities.values() for wall in city.walls):
                post, far = self.through[index]
                if self.owners[post - 1] == self.owners[post]:
                    self.plan.tunnels.add(index)
                else:
                    # It stays aloft over a field that lies on both sides of it.
                    end = -2 if self.owners[far - 1] == self.owners[far] else -5
                    self.plan.bridges.append(Bridge(index, line[5:end]))
