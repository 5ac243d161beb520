"""The tiles on the table, and the roads, cities, fields and monasteries that they form."""

from bisect import insort
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from itertools import compress, islice
from typing import Any

from carcanet.engine.figures import Piece
from carcanet.engine.frontier import Frontier
from carcanet.engine.grid import AROUND, BESIDE, SPOTS, Cell, Spot
from carcanet.engine.memo import Memo
from carcanet.engine.moves import CELL_MOVES, Move
from carcanet.engine.shapes import (
    FACING,
    FREE_SIDE,
    PORTS_OF_SIDE,
    SHAPES,
    SIDE_OF_PORT,
    Shape,
)
from carcanet.engine.tiles import ANY_SIDE, ENCIRCLED, FIELD, ROAD, Design, Segment

# Filled in by hand, an object costs half as much as by a call of its class.
_blank = object.__new__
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
        "_labels",
        "_monasteries",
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
        self._tile_lists: dict[str, list[Move]] = {}
        # By segment's number, the label of its feature. Of two features that meet, the smaller is relabelled.
        self._labels: list[int] = []
        self._features: dict[int, Feature] = {}

    def copy(self) -> "Board":
        twin = Board.__new__(Board)
        twin.tiles = self.tiles.copy()
        twin._frontier = self._frontier.copy()
        twin.frontier = twin._frontier.needs
        twin.links = self.links.copy()
        twin._monasteries, twin._tile_lists = self._monasteries, self._tile_lists
        twin._labels = self._labels.copy()
        twin._features = self._features.copy()
        return twin

    def moves_on_tiles(self, verb: str) -> list[Move]:
        """A move with this verb for each tile, lowest x first, then lowest y."""
        # Only the tiles laid since the last call are sorted in.
        moves = self._tile_lists.get(verb, []).copy()
        for cell in islice(reversed(self.tiles), len(self.tiles) - len(moves)):
            insort(moves, CELL_MOVES[verb, cell])
        self._tile_lists = {**self._tile_lists, verb: moves}
        return moves.copy()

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
        cell, index = spot
        return self._features[self._labels[self.tiles[cell].first + index]]

    def features_under(self, pieces: Iterable[Piece]) -> list[Feature]:
        """The feature of each piece."""
        # Loops, because before Python 3.12 a comprehension costs a call, and these run in every turn.
        tiles, labels, features, found = self.tiles, self._labels, self._features, []
        for piece in pieces:
            cell, index = piece[0]
            found.append(features[labels[tiles[cell].first + index]])
        return found

    def features_holding(
        self, pieces: Iterable[Piece], figures: Container[str], owner: int | None = None
    ) -> set[Feature]:
        """The features of those pieces that are such figures; if asked, one player's."""
        tiles, labels, features, found = self.tiles, self._labels, self._features, set()
        for piece in pieces:
            if (owner is None or piece.owner == owner) and piece.figure in figures:
                cell, index = piece[0]
                found.add(features[labels[tiles[cell].first + index]])
        return found

    def features_on(self, cell: Cell) -> list[Feature]:
        """The feature of each of a tile's spots."""
        tile, features, found = self.tiles[cell], self._features, []
        for label in self._labels[tile.first : tile.first + len(tile.shape.ports)]:
            found.append(features[label])
        return found

    def spots_outside(self, cells: Iterable[Cell], barred: Container[Feature]) -> list[Spot]:
        """The spots of these tiles that are on none of those features."""
        tiles, labels, features, found = self.tiles, self._labels, self._features, []
        for cell in cells:
            tile = tiles[cell]
            for spot in SPOTS[cell][: len(tile.shape.ports)]:
                if features[labels[tile.first + spot[1]]] not in barred:
                    found.append(spot)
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
        tile, completed = self.tiles[cell], []
        for index in tile.shape.closable:
            feature = self._features[self._labels[tile.first + index]]
            if not feature.open_ends:
                completed.append(feature)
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
        tiles, labels, features = self.tiles, self._labels, self._features
        shape, first = SHAPES[design, turns], len(labels)
        beside, new_spots = BESIDE[cell], SPOTS[cell]
        tile = tiles[cell] = _blank(Tile)
        tile.design, tile.turns, tile.shape, tile.first = design, turns, shape, first
        for index, kind, ends, contacts in shape.joints[self._frontier.fill(cell, shape.sides)]:
            # The segment extends the first feature that it meets, and takes in any others.
            label = unmet = first + index
            spots: tuple[Spot, ...] = (new_spots[index],)
            labels.append(label)
            for side, facing, closes in contacts:
                neighbour = tiles[beside[side]]
                for number in neighbour.shape.segments_at[facing]:
                    ends -= closes
                    if (other := labels[neighbour.first + number]) == label:
                        continue
                    met = features.pop(other)
                    if label == unmet:
                        label = labels[unmet] = other
                    elif len(met.spots) >= len(spots):
                        label = self._relabel(spots, other)
                    else:
                        self._relabel(met.spots, label)
                    spots, ends = met.spots + spots, met.open_ends + ends
            feature = features[label] = _blank(Feature)
            feature.kind, feature.spots, feature.open_ends = kind, spots, ends
        if ANY_SIDE in shape.sides:
            self._close_without_joining(cell)
        for index in shape.monasteries:
            near = self._monasteries = self._monasteries.copy()
            for reached in (cell, *AROUND[cell]):
                near[reached] = (*near.get(reached, ()), new_spots[index])

    def _close_without_joining(self, cell: Cell) -> None:
        """A side that no segment touches still ends what meets it."""
        for spot in self.facing(cell):
            if self.tiles[cell].shape.sides[BESIDE[cell].index(spot.cell)] == ANY_SIDE:
                old = self.feature(spot)
                self._features[self._label(spot)] = Feature(old.kind, old.spots, old.open_ends - 1)

    def lay_road_over(self, cell: Cell, side: int) -> None:
        """Adds a road across a tile, from this side to the opposite one. Both must face empty cells."""
        old, labels = self.tiles[cell], self._labels
        count = len(old.design.segments)
        # A tile's numbers run on without a gap, so it gets new ones, with the old labels.
        tile = self.tiles[cell] = _tile(old.design.with_road(side - old.turns), old.turns, len(labels))
        labels += [*labels[old.first : old.first + count], tile.first + count]
        self._features[tile.first + count] = Feature(ROAD, (SPOTS[cell][count],), 2)
        self._frontier.reface(cell, tile.shape.sides)

    def convert(self, feature: Feature, kind: str) -> Feature:
        """Makes a completed feature one of another kind."""
        made = self._features[self._label(feature.spots[0])] = Feature(kind, feature.spots, 0)
        return made

    def link(self, cell: Cell, one: int, other: int) -> None:
        """Joins two segments of a tile, in place of any two that were joined there before."""
        before = self.links.get(cell)
        self.links[cell] = (one, other)
        if before is not None:
            # The cut feature may fall apart, so it is built again from its segments.
            cut = self._features.pop(self._label(Spot(cell, before[0])))
            self._build(list(cut.spots))
        self._join(Spot(cell, one), Spot(cell, other))

    def _build(self, spots: list[Spot]) -> None:
        """Makes each spot a feature of its own, then joins it to all that it meets."""
        tiles = self.tiles
        for spot in spots:
            cell, index = spot
            tile, beside = tiles[cell], BESIDE[cell]
            ends = sum([beside[SIDE_OF_PORT[port]] not in tiles for port in tile.shape.ports[index]])
            number = self._labels[tile.first + index] = tile.first + index
            self._features[number] = Feature(tile.design.segments[index].kind, (spot,), ends)
        for spot in spots:
            for other in self.adjoining(spot):
                self._join(spot, other)
            link = self.links.get(spot.cell)
            if link is not None and spot.segment == link[0]:
                self._join(spot, Spot(spot.cell, link[1]))

    def _label(self, spot: Spot) -> int:
        return self._labels[self.tiles[spot.cell].first + spot.segment]

    def _relabel(self, spots: Iterable[Spot], label: int) -> int:
        tiles, labels = self.tiles, self._labels
        for cell, index in spots:
            labels[tiles[cell].first + index] = label
        return label

    def _join(self, one: Spot, other: Spot) -> None:
        keep, drop = self._label(one), self._label(other)
        if keep == drop:
            return
        features = self._features
        if len(features[keep].spots) < len(features[drop].spots):
            keep, drop = drop, keep
        large, small = features[keep], features.pop(drop)
        self._relabel(small.spots, keep)
        features[keep] = Feature(large.kind, large.spots + small.spots, large.open_ends + small.open_ends)
