"""The tiles on the table, and the roads, cities, fields and monasteries that they form."""

from bisect import insort
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import compress, islice
from operator import attrgetter
from typing import Any

from carcanet.engine.figures import Piece
from carcanet.engine.frontier import Frontier
from carcanet.engine.grid import AROUND, BESIDE, SPOTS, Cell, Spot
from carcanet.engine.memo import Memo
from carcanet.engine.moves import Move
from carcanet.engine.shapes import (
    FACING,
    FREE_SIDE,
    PORTS_OF_SIDE,
    SHAPES,
    SIDE_OF_PORT,
    Shape,
)
from carcanet.engine.tiles import ANY_SIDE, ENCIRCLED, FIELD, ROAD, Design, Segment

_IS_HOLE: Memo[str, bool] = Memo(lambda needs: FREE_SIDE not in needs)


@dataclass(slots=True)
class Tile:
    """A tile on the board. It never changes."""

    design: Design
    turns: int
    shape: Shape
    first: int
    """The board numbers all segments in the order laid; this is the number of the tile's first."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _tile, (self.design, self.turns, self.first)


def _tile(design: Design, turns: int, first: int) -> Tile:
    return Tile(design, turns, SHAPES[design, turns], first)


class Feature:
    """A whole road, city, field or monastery.

    It never changes, so copies of a board share it: a feature that grows is replaced. Two spots of one
    board are on the same feature when they give the same object.
    """

    __slots__ = ("kind", "open_ends", "spots")

    def __init__(self, kind: str, spots: tuple[Spot, ...], open_ends: int) -> None:
        self.kind = kind
        self.spots = spots
        self.open_ends = open_ends

    def __repr__(self) -> str:
        return f"<{self.kind} at {min(self.spots)}>"

    @property
    def cells(self) -> set[Cell]:
        return {cell for cell, _ in self.spots}


class Board:
    __slots__ = (
        "_features",
        "_frontier",
        "_monasteries",
        "_parents",
        "_tile_lists",
        "frontier",
        "links",
        "tiles",
    )

    def __init__(self) -> None:
        self.tiles: dict[Cell, Tile] = {}
        self._frontier = Frontier()
        self.frontier = self._frontier.needs
        """Each empty cell beside a tile, with the sides that it needs, as "C..F"."""
        self.links: dict[Cell, tuple[int, int]] = {}
        """Two segments of one tile that something lying on it joins."""
        # These two are replaced, never changed, so copies share them.
        self._monasteries: dict[Cell, tuple[Spot, ...]] = {}
        """For each cell, the monasteries on or around it."""
        self._tile_lists: dict[str, tuple[Move, ...]] = {}
        # Union-find over the segments' numbers, with each feature kept at its root.
        self._parents: list[int] = []
        self._features: dict[int, Feature] = {}

    def copy(self) -> "Board":
        twin = Board.__new__(Board)
        twin.tiles = self.tiles.copy()
        twin._frontier = self._frontier.copy()
        twin.frontier = twin._frontier.needs
        twin.links = self.links.copy()
        twin._monasteries, twin._tile_lists = self._monasteries, self._tile_lists
        twin._parents = self._parents.copy()
        twin._features = self._features.copy()
        return twin

    def moves_on_tiles(self, verb: str) -> list[Move]:
        """A move with this verb for each tile, lowest x first, then lowest y."""
        # Only the tiles laid since the last call are sorted in.
        moves = list(self._tile_lists.get(verb, ()))
        for cell in islice(reversed(self.tiles), len(self.tiles) - len(moves)):
            insort(moves, Move(verb, "", cell), key=attrgetter("cell"))
        self._tile_lists = {**self._tile_lists, verb: tuple(moves)}
        return moves

    def holes(self) -> list[Cell]:
        """The empty cells with tiles on all four sides, in order."""
        return sorted(compress(self.frontier, map(_IS_HOLE.__getitem__, self.frontier.values())))

    def ways(self, design: Design) -> list[tuple[Cell, int]]:
        """Every cell and number of turns at which the design matches its neighbours, in order."""
        return self._frontier.ways(design)

    def tile_moves(self, design: Design) -> tuple[Move, ...]:
        """The same ways as moves, and far sooner."""
        return self._frontier.moves(design)

    def segment(self, spot: Spot) -> Segment:
        return self.tiles[spot.cell].design.segments[spot.segment]

    def spots(self, cell: Cell) -> list[Spot]:
        return SPOTS[cell][: len(self.tiles[cell].design.segments)]

    def feature(self, spot: Spot) -> Feature:
        # `_root` is written out on the busiest paths, where a call would cost as much as the work.
        number, parents = self.tiles[spot.cell].first + spot.segment, self._parents
        while parents[number] != number:
            number = parents[number]
        return self._features[number]

    def features_under(self, pieces: Iterable[Piece]) -> list[Feature]:
        """The feature of each piece."""
        tiles, parents, found = self.tiles, self._parents, []
        for piece in pieces:
            cell, number = piece.spot
            number += tiles[cell].first
            while parents[number] != number:
                number = parents[number]
            found.append(self._features[number])
        return found

    def features_on(self, cell: Cell) -> list[Feature]:
        """The feature of each of a tile's spots."""
        tile, parents, found = self.tiles[cell], self._parents, []
        for number in parents[tile.first : tile.first + len(tile.shape.ports)]:
            while parents[number] != number:
                number = parents[number]
            found.append(self._features[number])
        return found

    def features(self) -> list[Feature]:
        return list(self._features.values())

    def around(self, cell: Cell) -> list[Cell]:
        """Those of the eight cells around a cell that hold a tile."""
        return [other for other in AROUND[cell] if other in self.tiles]

    def is_complete(self, feature: Feature) -> bool:
        """Whether nothing can be added to it, which holds for a site from the start."""
        if feature.kind in ENCIRCLED:
            return len(self.around(feature.spots[0].cell)) == 8
        return feature.open_ends == 0 and feature.kind != FIELD

    def completed_by(self, cell: Cell) -> list[Feature]:
        """The complete features that a tile is part of, closes or surrounds. One may come twice."""
        tile, parents, completed = self.tiles[cell], self._parents, []
        for number in tile.shape.closable:
            number += tile.first
            while parents[number] != number:
                number = parents[number]
            if not self._features[number].open_ends:
                completed.append(self._features[number])
        if ANY_SIDE in tile.shape.sides:
            completed += filter(self.is_complete, map(self.feature, self.facing(cell)))
        for spot in self._monasteries.get(cell, ()):
            if all(map(self.tiles.__contains__, AROUND[spot.cell])):
                completed.append(self.feature(spot))
        return completed

    def count_marks(self, feature: Feature, mark: str) -> int:
        tiles, count = self.tiles, 0
        for cell, index in feature.spots:
            if marks := tiles[cell].design.segments[index].marks:
                count += marks.count(mark)
        return count

    def completed_cities(self, field: Feature) -> list[Feature]:
        """The completed cities that a field borders."""
        tiles = self.tiles
        spots = [
            SPOTS[c][city] for c, index in field.spots for city in tiles[c].design.segments[index].cities
        ]
        cities = dict.fromkeys(map(self.feature, spots))
        return [city for city in cities if city.open_ends == 0]

    def adjoining(self, spot: Spot) -> Iterator[Spot]:
        """The segments of other tiles that continue this one."""
        beside = BESIDE[spot.cell]
        for port in self.tiles[spot.cell].shape.ports[spot.segment]:
            cell = beside[SIDE_OF_PORT[port]]
            if cell in self.tiles:
                for index in self.tiles[cell].shape.segments_at[FACING[port]]:
                    yield Spot(cell, index)

    def facing(self, cell: Cell) -> list[Spot]:
        """The segments of neighbouring tiles that reach a cell's edge, once for each port."""
        return [
            Spot(other, index)
            for side, other in enumerate(BESIDE[cell])
            if (tile := self.tiles.get(other)) is not None
            for port in PORTS_OF_SIDE[side]
            for index in tile.shape.segments_at[FACING[port]]
        ]

    def lay(self, cell: Cell, design: Design, turns: int) -> None:
        """Adds a tile. The caller has checked that it fits."""
        tiles, parents, features = self.tiles, self._parents, self._features
        shape, first = SHAPES[design, turns], len(parents)
        beside, new_spots = BESIDE[cell], SPOTS[cell]
        tiles[cell] = Tile(design, turns, shape, first)
        for index, kind, ends, contacts in shape.joints[self._frontier.fill(cell, shape.sides)]:
            # The segment starts as a feature of its own, and takes in each other one that it meets.
            root = first + index
            spots: tuple[Spot, ...] = (new_spots[index],)
            parents.append(root)
            for side, facing, closes in contacts:
                neighbour = tiles[beside[side]]
                for number in neighbour.shape.segments_at[facing]:
                    number += neighbour.first
                    while parents[number] != number:
                        number = parents[number]
                    ends -= closes
                    if number != root:
                        met = features.pop(number)
                        if len(met.spots) >= len(spots):
                            root, number = number, root
                        parents[number] = root
                        spots, ends = met.spots + spots, met.open_ends + ends
            features[root] = Feature(kind, spots, ends)
        if ANY_SIDE in shape.sides:
            self._close_without_joining(cell)
        for index in shape.monasteries:
            near = self._monasteries = self._monasteries.copy()
            for other in (cell, *AROUND[cell]):
                near[other] = (*near.get(other, ()), new_spots[index])

    def _close_without_joining(self, cell: Cell) -> None:
        """A side that no segment touches still ends what meets it."""
        for spot in self.facing(cell):
            if self.tiles[cell].shape.sides[BESIDE[cell].index(spot.cell)] == ANY_SIDE:
                root = self._root(self.tiles[spot.cell].first + spot.segment)
                old = self._features[root]
                self._features[root] = Feature(old.kind, old.spots, old.open_ends - 1)

    def lay_road_over(self, cell: Cell, side: int) -> None:
        """Adds a road across a tile, from this side to the opposite one. Both must face empty cells."""
        old, parents = self.tiles[cell], self._parents
        count = len(old.design.segments)
        # A tile's numbers run on without a gap, so it gets new ones, which lead to the old.
        tile = self.tiles[cell] = _tile(old.design.with_road(side - old.turns), old.turns, len(parents))
        parents += [*range(old.first, old.first + count), tile.first + count]
        self._features[tile.first + count] = Feature(ROAD, (SPOTS[cell][count],), 2)
        self._frontier.reface(cell, tile.shape.sides)

    def convert(self, feature: Feature, kind: str) -> Feature:
        """Makes a completed feature one of another kind."""
        cell, index = feature.spots[0]
        made = self._features[self._root(self.tiles[cell].first + index)] = Feature(kind, feature.spots, 0)
        return made

    def link(self, cell: Cell, one: int, other: int) -> None:
        """Joins two segments of a tile, in place of any two that were joined there before."""
        before = self.links.get(cell)
        self.links[cell] = (one, other)
        if before is not None:
            # Union-find cannot split, so the cut feature is built again from its segments.
            cut = self._features.pop(self._root(self.tiles[cell].first + before[0]))
            self._build(list(cut.spots))
        self._join(Spot(cell, one), Spot(cell, other))

    def _build(self, spots: list[Spot]) -> None:
        """Makes each spot a feature of its own, then joins it to all that it meets."""
        tiles = self.tiles
        for spot in spots:
            cell, index = spot
            tile, beside = tiles[cell], BESIDE[cell]
            ends = sum([beside[SIDE_OF_PORT[port]] not in tiles for port in tile.shape.ports[index]])
            number = self._parents[tile.first + index] = tile.first + index
            self._features[number] = Feature(tile.design.segments[index].kind, (spot,), ends)
        for spot in spots:
            for other in self.adjoining(spot):
                self._join(spot, other)
            link = self.links.get(spot.cell)
            if link is not None and spot.segment == link[0]:
                self._join(spot, Spot(spot.cell, link[1]))

    def _root(self, number: int) -> int:
        parents = self._parents
        while parents[number] != number:
            number = parents[number]
        return number

    def _join(self, one: Spot, other: Spot) -> None:
        keep = self._root(self.tiles[one.cell].first + one.segment)
        drop = self._root(self.tiles[other.cell].first + other.segment)
        if keep == drop:
            return
        features = self._features
        if len(features[keep].spots) < len(features[drop].spots):
            keep, drop = drop, keep
        large, small = features[keep], features.pop(drop)
        self._parents[drop] = keep
        features[keep] = Feature(large.kind, large.spots + small.spots, large.open_ends + small.open_ends)
