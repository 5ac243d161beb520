"""Plots: the board's features, and the segments of a tile in hand, in the form that the judge reads."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from carcanet.bots.weights import ONE
from carcanet.engine import Piece, State
from carcanet.engine.awards import total
from carcanet.engine.board import Board, Feature
from carcanet.engine.grid import AROUND, BESIDE, SPOTS, Cell, Spot
from carcanet.engine.memo import Memo
from carcanet.engine.rules import Ruleset
from carcanet.engine.scoring import worth
from carcanet.engine.shapes import FACING, SHAPES, SIDE_OF_PORT
from carcanet.engine.tiles import CITY, ENCIRCLED, FIELD, MONASTERY, ROAD, SITES, Design

# What each tile and shield pays, completed and not, where no expansion has a say.
_PLAIN_RATES = {CITY: (2 * ONE, ONE), ROAD: (ONE, ONE)}
# Enough for the features of a few decisions on the largest board.
_REMEMBERED = 5000
_NOWHERE: frozenset[Cell] = frozenset()


@dataclass
class Prizes:
    """What the expansions have put at stake on the board, in thousandths of a point."""

    on_cells: dict[Cell, int] = field(default_factory=dict)
    """For the owners of a feature that is completed there."""
    on_marks: dict[str, int] = field(default_factory=dict)
    """For whoever completes a feature, for each such mark that it has."""
    extra_tiles: list[Piece] = field(default_factory=list)
    """The figures whose owners earn another tile by extending the feature that they are on."""
    spent: list[int] = field(default_factory=list)
    """The players whose next tile cannot earn one."""


class Plot:
    """A feature, with all that the judge asks of it. It does not change once its layout is made."""

    __slots__ = (
        "bounty",
        "cells",
        "cities",
        "crew",
        "fields",
        "followers",
        "full",
        "gaps",
        "helpers",
        "kind",
        "now",
        "owners",
        "prize",
        "rates",
        "shields",
        "strengths",
    )

    def __init__(self, kind: str, gaps: dict[Cell, int]) -> None:
        self.kind = kind
        """Whatever is scored like a monastery counts as one."""
        self.gaps = gaps
        """Each empty cell that it reaches, with those ports of the cell, as bits."""
        self.cells = _NOWHERE
        self.shields = self.full = self.now = self.prize = self.bounty = 0
        """`full` and `now` are what it pays, completed and not. `prize` and `bounty` are from `Prizes`."""
        self.rates = (0, 0)
        """Those two for each tile and shield."""
        self.followers: Sequence[Piece] = ()
        self.helpers: Sequence[Piece] = ()
        """Those of `Prizes.extra_tiles`."""
        self.crew: Sequence[int] = ()
        """The owner of each follower that could go anywhere."""
        self.strengths: Sequence[int] = ()
        self.owners: Sequence[int] = ()
        self.cities: Collection[Plot] = ()
        """Those that a field borders."""
        self.fields: Sequence[Plot] = ()
        """Those that border an open city."""

    def is_strong(self) -> bool:
        """Whether one more follower would leave any rival short of a share."""
        most = max(self.strengths)
        return most > 1 and most - sorted(self.strengths)[-2] > 1

    def twin(self) -> "Plot":
        twin = Plot(self.kind, self.gaps)
        twin.cells, twin.shields, twin.rates, twin.cities = self.cells, self.shields, self.rates, self.cities
        twin.full, twin.now, twin.prize, twin.bounty = self.full, self.now, self.prize, self.bounty
        twin.followers, twin.helpers, twin.crew = self.followers, self.helpers, self.crew
        twin.strengths, twin.owners = self.strengths, self.owners
        return twin


def take_in(plot: Plot, met: Plot) -> None:
    """Adds one plot to another that is being made."""
    gaps, more = met.gaps.copy(), plot.gaps
    for cell, ports in more.items():
        gaps[cell] = gaps.get(cell, 0) | ports
    plot.gaps = gaps
    if plot.kind == FIELD:
        plot.cities = {*plot.cities, *met.cities} if plot.cities else met.cities
    else:
        plot.cells |= met.cells
        plot.shields += met.shields
        plot.prize += met.prize
        plot.bounty += met.bounty
        if plot.rates == _PLAIN_RATES[plot.kind]:
            plot.rates = met.rates
    if not met.followers:
        return
    if plot.followers:
        plot.followers, plot.crew = (*plot.followers, *met.followers), (*plot.crew, *met.crew)
        plot.helpers = (*plot.helpers, *met.helpers)
        plot.strengths = [one + other for one, other in zip(plot.strengths, met.strengths, strict=True)]
        plot.owners = strongest(plot.strengths)
    else:
        plot.followers, plot.crew, plot.helpers = met.followers, met.crew, met.helpers
        plot.strengths, plot.owners = met.strengths, met.owners


def strongest(strengths: Sequence[int]) -> list[int]:
    most = max(strengths)
    return [player for player, strength in enumerate(strengths) if strength == most] if most else []


class NewSegment(NamedTuple):
    """A segment of a tile that is yet to be laid."""

    kind: str
    ports: int
    reaches: tuple[tuple[int, int], ...]
    """For each side that it touches, the ports that it faces there."""
    marks: tuple[str, ...]
    rates: tuple[int, int]
    cities: tuple[int, ...]


@lru_cache(maxsize=32)
def new_segments(rules: Ruleset) -> Memo[tuple[Design, int], list[NewSegment]]:
    def of_tile(key: tuple[Design, int]) -> list[NewSegment]:
        # The rules say what each pays, when asked about a board that has no other tile.
        alone = State(rules, 2)
        alone.board = Board()
        alone.board.lay((0, 0), *key)
        found = []
        for segment, feature, ports in zip(
            key[0].segments, alone.board.features_on((0, 0)), SHAPES[key].ports, strict=True
        ):
            reaches: dict[int, int] = {}
            for port in ports:
                reaches[SIDE_OF_PORT[port]] = reaches.get(SIDE_OF_PORT[port], 0) | 1 << FACING[port]
            size = 1 + (segment.marks.count("shield") if segment.kind == CITY else 0)
            full, now = (0, 0) if segment.kind == FIELD or segment.kind in SITES else _worths(alone, feature)
            kind, bits = _kind(feature), sum(1 << port for port in ports)
            rates = full // size, now // size
            found.append(NewSegment(kind, bits, tuple(reaches.items()), segment.marks, rates, segment.cities))
        return found

    return Memo(of_tile)


def _kind(feature: Feature) -> str:
    return MONASTERY if feature.kind in ENCIRCLED else feature.kind


def _worths(state: State, feature: Feature) -> tuple[int, int]:
    # Only a field's worth depends on who owns it.
    return ONE * total(worth(state, feature, 0, True)), ONE * total(worth(state, feature, 0, False))


class Surveyor:
    """Remembers what holds of a feature in every state that has it, since a feature never changes."""

    def __init__(self) -> None:
        self._bare: dict[tuple[Feature, object], Plot] = {}
        self._borders: dict[Feature, list[Spot]] = {}
        self._marks: dict[Feature, list[str]] = {}

    def is_full(self) -> bool:
        return len(self._bare) > _REMEMBERED

    def plot(self, state: State, feature: Feature, charms: object) -> Plot:
        """With nothing on it. `charms` stands for all but the tiles that bears on its worth."""
        if feature.kind in ENCIRCLED:
            return self._survey(state, feature)
        key = feature, None if feature.kind == FIELD else charms
        if (plot := self._bare.get(key)) is None:
            plot = self._bare[key] = self._survey(state, feature)
        return plot.twin()

    def borders(self, board: Board, feature: Feature) -> list[Spot]:
        """The spots of the cities beside a field."""
        if (borders := self._borders.get(feature)) is None:
            tiles = board.tiles
            spots = [SPOTS[c][city] for c, i in feature.spots for city in tiles[c].design.segments[i].cities]
            borders = self._borders[feature] = spots
        return borders

    def marks(self, board: Board, feature: Feature) -> list[str]:
        if (marks := self._marks.get(feature)) is None:
            marks = self._marks[feature] = [m for spot in feature.spots for m in board.segment(spot).marks]
        return marks

    def _survey(self, state: State, feature: Feature) -> Plot:
        tiles, gaps = state.board.tiles, dict[Cell, int]()
        plot = Plot(_kind(feature), gaps)
        for cell, index in feature.spots if feature.open_ends else ():
            beside = BESIDE[cell]
            for port in tiles[cell].shape.ports[index]:
                if (other := beside[SIDE_OF_PORT[port]]) not in tiles:
                    gaps[other] = gaps.get(other, 0) | 1 << FACING[port]
        if plot.kind == MONASTERY:
            around = AROUND[feature.spots[0].cell]
            gaps.update({cell: 0 for cell in around if cell not in tiles})
            plot.cells = frozenset((feature.spots[0].cell, *around))
            plot.full, plot.now = _worths(state, feature)
        elif plot.kind in _PLAIN_RATES:
            plot.cells = frozenset(feature.cells)
            plot.shields = self.marks(state.board, feature).count("shield") if plot.kind == CITY else 0
            plot.full, plot.now = _worths(state, feature)
            size = len(plot.cells) + plot.shields
            plot.rates = plot.full // size, plot.now // size
        return plot
