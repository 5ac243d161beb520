"""The profiles that a tile would make, found without playing it."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from carcanet.bots.features.profiles import Holders, Keeper, Prizes, Profile, kind_of, size, together, worths
from carcanet.bots.features.squares import BESIDE, Square, spot_number
from carcanet.bots.features.surroundings import FREE_SIDES, Needs, need
from carcanet.bots.weights import ONE
from carcanet.engine import State
from carcanet.engine.board import Board
from carcanet.engine.memo import Memo
from carcanet.engine.rules import Ruleset
from carcanet.engine.shapes import FACING, SHAPES, SIDE_OF_PORT
from carcanet.engine.tiles import CITY, FIELD, MONASTERY, ROAD, SITES, Design

# What each tile and shield pays, completed and not, where no expansion has a say.
_PLAIN_RATES = {CITY: (2 * ONE, ONE), ROAD: (ONE, ONE)}


@dataclass(slots=True, eq=False)
class NewSegment:
    """A segment of a tile that is yet to be laid. All tiles that have such a segment share the object."""

    kind: str
    ports: int
    reaches: tuple[int, ...]
    """For each side, the ports that it faces there."""
    marks: tuple[str, ...]
    rates: tuple[int, int]
    """What each tile and shield pays, completed and not."""
    cities: tuple[int, ...]
    """For a city its own number, and for a field those of the cities that it borders."""


class NewTile(NamedTuple):
    segments: list[NewSegment]
    demands: tuple[Needs, ...]
    """For each side, what it adds to the needs of the cell there."""


_segment = lru_cache(maxsize=None)(NewSegment)


@lru_cache(maxsize=32)
def new_tiles(rules: Ruleset, players: int) -> Memo[tuple[Design, int], NewTile]:
    """By design and turns."""
    return Memo(lambda key: _new_tile(State(rules, players), *key))


def _new_tile(alone: State, design: Design, turns: int) -> NewTile:
    # The rules say what each segment pays, when asked about a board that has no other tile.
    shape, segments = SHAPES[design, turns], []
    alone.board = Board()
    alone.board.lay((0, 0), design, turns)
    for index, feature in enumerate(alone.board.features_on((0, 0))):
        if feature.kind in SITES:
            continue
        kind, marks, ports = kind_of(feature), design.segments[index].marks, shape.ports[index]
        reaches = [sum(1 << FACING[p] for p in ports if SIDE_OF_PORT[p] == side) for side in range(4)]
        full, now = (0, 0) if kind == FIELD else worths(alone, feature)
        count = size(kind, feature.cells, marks)
        cities = (index,) if kind == CITY else design.segments[index].cities
        bits = sum(1 << port for port in ports)
        segments.append(_segment(kind, bits, tuple(reaches), marks, (full // count, now // count), cities))
    return NewTile(segments, tuple(map(need, FACING[:4], shape.sides)))


def grown(
    cell: Square, needs: Needs, segments: tuple[NewSegment, ...], met: list[Profile], prizes: Prizes
) -> Profile:
    """The road, city or field that some segments of a tile would make with the features that they meet."""
    kind, gaps, beside = segments[0].kind, dict[Square, int](), BESIDE[cell]
    cities = frozenset([spot_number(cell, city) for segment in segments for city in segment.cities])
    holders: Holders | None = None
    keepers: tuple[Keeper, ...] = ()
    for old in met:
        for gap, ports in old.gaps.items():
            gaps[gap] = gaps.get(gap, 0) | ports
        cities |= old.cities
        keepers += old.keepers
        if old.holders:
            holders = together(holders, old.holders) if holders else old.holders
    gaps.pop(cell, 0)
    for segment in segments:
        for side in FREE_SIDES[needs]:
            if ports := segment.reaches[side]:
                gaps[beside[side]] = gaps.get(beside[side], 0) | ports
    if kind == FIELD:
        return Profile(kind, gaps, holders, cities, keepers=keepers)
    cells, marks, rates, prize = frozenset((cell,)), tuple[str, ...](), set(), 0
    for segment in segments:
        marks += segment.marks
        rates.add(segment.rates)
    for old in met:
        cells, marks, prize = cells | old.cells, marks + old.marks, prize + old.prize
        count = size(kind, old.cells, old.marks)
        rates.add((old.full // count, old.now // count))
    # Whatever changes the points of a part, such as an inn, changes those of the whole.
    full, now = max(rates - {_PLAIN_RATES[kind]} or rates)
    count, bounty = size(kind, cells, marks), prizes.bounty(marks) if marks else 0
    return Profile(kind, gaps, holders, cities, cells, marks, count * full, count * now, prize, bounty)


def new_monastery(segment: NewSegment, empty: list[Square]) -> Profile:
    return Profile(MONASTERY, dict.fromkeys(empty, 0), full=segment.rates[0], now=ONE * (9 - len(empty)))


def with_gap_filled(old: Profile, cell: Square) -> Profile:
    """A monastery beside a new tile, or what the tile ends without meeting it."""
    gaps = {gap: ports for gap, ports in old.gaps.items() if gap != cell}
    return replace(old, gaps=gaps, now=old.now + ONE * (old.kind == MONASTERY))
