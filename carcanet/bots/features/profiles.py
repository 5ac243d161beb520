"""A profile is what the judge needs to know of one feature: its gaps, its points and its followers."""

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
    """The players whose next tile cannot earn an extra tile."""


class Profile:
    """The facts about one feature. It does not change once its layout is made."""

    __slots__ = (
        "bounty",
        "cells",
        "cities",
        "fields",
        "followers",
        "full",
        "gaps",
        "kind",
        "now",
        "ordinary_owners",
        "owners",
        "prize",
        "rates",
        "shields",
        "strengths",
        "tile_earners",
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
        """What each tile and shield adds to `full` and to `now`."""
        self.followers: Sequence[Piece] = ()
        self.tile_earners: Sequence[Piece] = ()
        """The figures on it that earn extra tiles, from `Prizes.extra_tiles`."""
        self.ordinary_owners: Sequence[int] = ()
        """The owner of each follower on it, leaving out those that only some features take."""
        self.strengths: Sequence[int] = ()
        self.owners: Sequence[int] = ()
        self.cities: Collection[Profile] = ()
        """For a field, the cities that it borders."""
        self.fields: Sequence[Profile] = ()
        """For an open city, the fields that border it."""

    def is_strong(self) -> bool:
        """Whether its owner would keep it alone even if a rival added a follower."""
        most = max(self.strengths)
        return most > 1 and most - sorted(self.strengths)[-2] > 1

    def copy(self) -> "Profile":
        twin = Profile(self.kind, self.gaps)
        twin.cells, twin.shields, twin.rates, twin.cities = self.cells, self.shields, self.rates, self.cities
        twin.full, twin.now, twin.prize, twin.bounty = self.full, self.now, self.prize, self.bounty
        twin.followers, twin.tile_earners, twin.ordinary_owners = (
            self.followers,
            self.tile_earners,
            self.ordinary_owners,
        )
        twin.strengths, twin.owners = self.strengths, self.owners
        return twin


def merge_into(profile: Profile, met: Profile) -> None:
    """Adds one profile to another that is being made."""
    gaps, more = met.gaps.copy(), profile.gaps
    for cell, ports in more.items():
        gaps[cell] = gaps.get(cell, 0) | ports
    profile.gaps = gaps
    if profile.kind == FIELD:
        profile.cities = {*profile.cities, *met.cities} if profile.cities else met.cities
    else:
        profile.cells |= met.cells
        profile.shields += met.shields
        profile.prize += met.prize
        profile.bounty += met.bounty
        if profile.rates == _PLAIN_RATES[profile.kind]:
            profile.rates = met.rates
    if not met.followers:
        return
    if profile.followers:
        profile.followers, profile.ordinary_owners = (
            (*profile.followers, *met.followers),
            (*profile.ordinary_owners, *met.ordinary_owners),
        )
        profile.tile_earners = (*profile.tile_earners, *met.tile_earners)
        profile.strengths = [one + other for one, other in zip(profile.strengths, met.strengths, strict=True)]
        profile.owners = strongest(profile.strengths)
    else:
        profile.followers, profile.ordinary_owners, profile.tile_earners = (
            met.followers,
            met.ordinary_owners,
            met.tile_earners,
        )
        profile.strengths, profile.owners = met.strengths, met.owners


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


class ProfileCache:
    """Remembers what holds of a feature in every state that has it, since a feature never changes."""

    def __init__(self) -> None:
        self._bare: dict[tuple[Feature, object], Profile] = {}
        self._borders: dict[Feature, list[Spot]] = {}
        self._marks: dict[Feature, list[str]] = {}

    def is_full(self) -> bool:
        return len(self._bare) > _REMEMBERED

    def profile(self, state: State, feature: Feature, modifiers: object) -> Profile:
        """Without followers. `modifiers` is whatever affects its points besides its tiles."""
        if feature.kind in ENCIRCLED:
            return self._describe(state, feature)
        key = feature, None if feature.kind == FIELD else modifiers
        if (profile := self._bare.get(key)) is None:
            profile = self._bare[key] = self._describe(state, feature)
        return profile.copy()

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

    def _describe(self, state: State, feature: Feature) -> Profile:
        tiles, gaps = state.board.tiles, dict[Cell, int]()
        profile = Profile(_kind(feature), gaps)
        for cell, index in feature.spots if feature.open_ends else ():
            beside = BESIDE[cell]
            for port in tiles[cell].shape.ports[index]:
                if (other := beside[SIDE_OF_PORT[port]]) not in tiles:
                    gaps[other] = gaps.get(other, 0) | 1 << FACING[port]
        if profile.kind == MONASTERY:
            around = AROUND[feature.spots[0].cell]
            gaps.update({cell: 0 for cell in around if cell not in tiles})
            profile.cells = frozenset((feature.spots[0].cell, *around))
            profile.full, profile.now = _worths(state, feature)
        elif profile.kind in _PLAIN_RATES:
            profile.cells = frozenset(feature.cells)
            profile.shields = self.marks(state.board, feature).count("shield") if profile.kind == CITY else 0
            profile.full, profile.now = _worths(state, feature)
            size = len(profile.cells) + profile.shields
            profile.rates = profile.full // size, profile.now // size
        return profile
