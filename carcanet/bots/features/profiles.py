"""A profile is what the judge needs to know of one feature: its gaps, its points and its followers."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from carcanet.bots.features.squares import AROUND, BESIDE, CELL, SPOT_NUMBER, SQUARE, Square, spot_number
from carcanet.bots.weights import ONE
from carcanet.engine import Piece, State
from carcanet.engine.awards import total
from carcanet.engine.board import Feature
from carcanet.engine.grid import Cell, Spot
from carcanet.engine.scoring import worth
from carcanet.engine.shapes import FACING, SIDE_OF_PORT
from carcanet.engine.tiles import CITY, ENCIRCLED, FIELD, MONASTERY, ROAD

# Enough for the features of a few decisions on the largest board.
_REMEMBERED = 5000

# It picks some entries from a table, as a key.
_Picker = Callable[[Mapping[Any, Any]], object]


class Keeper(NamedTuple):
    """A figure that keeps a field to the end. The field takes no farmer, and sends home any that join it."""

    owner: int
    each_city: int
    """The points that each completed city pays it."""
    to_farmers: int
    """Those that each pays the farmers who join it."""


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
    keepers: dict[Spot, Keeper] = field(default_factory=dict)

    def bounty(self, marks: Iterable[str]) -> int:
        return sum([self.on_marks.get(mark, 0) for mark in marks])


class Holders(NamedTuple):
    """Who is on a feature that has followers."""

    strengths: tuple[int, ...]
    """Each player's."""
    owners: tuple[int, ...]
    ordinary: tuple[int, ...]
    """The owner of each follower, leaving out those that only some features take."""
    earners: tuple[int, ...] = ()
    """The owner of each figure that earns extra tiles, from `Prizes.extra_tiles`."""


@cache
def alone(player: int, players: int, ordinary: bool) -> Holders:
    """One follower, which is `ordinary` if any feature takes it."""
    return Holders(tuple([int(seat == player) for seat in range(players)]), (player,), (player,) * ordinary)


@lru_cache(maxsize=1000)
def together(one: Holders, other: Holders) -> Holders:
    """Who would be on two features that became one."""
    strengths = tuple([a + b for a, b in zip(one.strengths, other.strengths, strict=True)])
    most = max(strengths)
    owners = tuple([player for player, strength in enumerate(strengths) if strength == most > 0])
    ordinary, earners = sorted(one.ordinary + other.ordinary), sorted(one.earners + other.earners)
    return Holders(strengths, owners, tuple(ordinary), tuple(earners))


@lru_cache(maxsize=1000)
def is_strong(strengths: tuple[int, ...]) -> bool:
    """Whether the owner would keep a feature alone even if a rival added a follower."""
    *_, second, most = sorted(strengths)
    return most - second > 1


def _nothing(table: object) -> None:
    return None


def _picker(keys: Collection[Any]) -> _Picker:
    return itemgetter(*keys) if keys else _nothing


@dataclass(slots=True, eq=False)
class Profile:
    """The facts about one feature. It never changes."""

    kind: str
    """Whatever is scored like a monastery counts as one."""
    gaps: dict[Square, int]
    """Each empty cell that it reaches, with those ports of the cell, as bits."""
    holders: Holders | None = None
    cities: frozenset[int] = frozenset()
    """For a city, the numbers of its spots. For a field, those of the cities that it borders."""
    cells: frozenset[Square] = frozenset()
    marks: tuple[str, ...] = ()
    full: int = 0
    now: int = 0
    """These two are what it pays, completed and not."""
    prize: int = 0
    bounty: int = 0
    keepers: tuple[Keeper, ...] = ()
    """These three are from `Prizes`."""
    reach: frozenset[Square] = field(init=False)
    """The cells of its gaps."""
    at_gaps: _Picker = field(init=False)
    at_cities: _Picker = field(init=False)

    def __post_init__(self) -> None:
        if self.kind != FIELD and len(self.gaps) > 2:
            # Its odds are rounded gap by gap, so their order must not depend on how it was found.
            self.gaps = dict(sorted(self.gaps.items()))
        self.reach, self.at_gaps = frozenset(self.gaps), _picker(self.gaps)
        self.at_cities = _picker(self.cities) if self.kind == FIELD else _nothing


def size(kind: str, cells: Collection[object], marks: Sequence[str]) -> int:
    """How many things a road or a city is paid for."""
    return len(cells) + (marks.count("shield") if kind == CITY else 0)


def kind_of(feature: Feature) -> str:
    return MONASTERY if feature.kind in ENCIRCLED else feature.kind


def worths(state: State, feature: Feature) -> tuple[int, int]:
    """What it pays, completed and not. Only a field's worth depends on who owns it."""
    return ONE * total(worth(state, feature, 0, True)), ONE * total(worth(state, feature, 0, False))


def describe(state: State, feature: Feature) -> Profile:
    """Without its followers and prizes."""
    tiles, kind, gaps = state.board.tiles, kind_of(feature), dict[Square, int]()
    if kind == MONASTERY:
        around = AROUND[own := SQUARE[feature.spots[0].cell]]
        gaps = {other: 0 for other in around if CELL[other] not in tiles}
        return Profile(kind, gaps, None, frozenset(), frozenset((own, *around)), (), *worths(state, feature))
    segments = [(SQUARE[cell], tiles[cell], index) for cell, index in feature.spots]
    for square, tile, index in segments if feature.open_ends else ():
        beside = BESIDE[square]
        for port in tile.shape.ports[index]:
            if CELL[other := beside[SIDE_OF_PORT[port]]] not in tiles:
                gaps[other] = gaps.get(other, 0) | 1 << FACING[port]
    if kind == FIELD:
        cities = [
            spot_number(at, city) for at, tile, n in segments for city in tile.design.segments[n].cities
        ]
        return Profile(kind, gaps, None, frozenset(cities))
    if kind not in (CITY, ROAD):
        return Profile(kind, gaps)
    marks = tuple([mark for _, tile, index in segments for mark in tile.design.segments[index].marks])
    spots = frozenset(map(SPOT_NUMBER.__getitem__, feature.spots if kind == CITY else ()))
    squares = frozenset([square for square, _, _ in segments])
    return Profile(kind, gaps, None, spots, squares, marks, *worths(state, feature))


def with_prizes(
    profile: Profile, prizes: Prizes, holders: Holders | None, keepers: tuple[Keeper, ...]
) -> Profile:
    prize = sum([prize for cell, prize in prizes.on_cells.items() if SQUARE[cell] in profile.cells])
    bounty = prizes.bounty(profile.marks) if profile.gaps else 0
    return (
        replace(profile, holders=holders, prize=prize, bounty=bounty, keepers=keepers)
        if holders or prize or bounty or keepers
        else profile
    )


class ProfileCache:
    """Remembers what holds of a feature in every state that has it, since a feature never changes."""

    def __init__(self) -> None:
        self._known: dict[tuple[Feature, object], Profile] = {}

    def is_full(self) -> bool:
        return len(self._known) > _REMEMBERED

    def describe(self, state: State, feature: Feature, modifiers: object) -> Profile:
        """`modifiers` is whatever affects its points besides its tiles."""
        if feature.kind in ENCIRCLED:
            # It changes with the tiles around it.
            return describe(state, feature)
        key = feature, None if feature.kind == FIELD else modifiers
        if (profile := self._known.get(key)) is None:
            profile = self._known[key] = describe(state, feature)
        return profile
