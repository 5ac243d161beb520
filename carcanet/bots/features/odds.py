"""The odds of filling a gap, from the tiles that are left."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from carcanet.bots.features.base_weights import GapWeights
from carcanet.bots.features.surroundings import AS_TEXT, FREE_SIDES, Needs, need
from carcanet.bots.weights import ONE as ONE
from carcanet.bots.weights import Weights, fitted
from carcanet.engine import State
from carcanet.engine.flow import HANDS, LAST_ROUND, PLACE
from carcanet.engine.memo import Memo
from carcanet.engine.rules import Ruleset
from carcanet.engine.shapes import FITTING_TURNS, SHAPES
from carcanet.engine.tiles import CITY, MONASTERY, ROAD, Design

# The sides that a tile is likely to show.
LAND = "CRF"
# The wait for a tile that does not exist.
NEVER = 1000 * ONE
# A tile that fills a gap but opens another helps less as the deck runs out: half, with this many tiles left.
_LATE = 8
# Expansions give extra tiles, so only with this few left is it known who will draw the last.
_COUNTABLE = 10


class Gap(NamedTuple):
    """An empty cell, as one feature sees it."""

    closes: int
    """The chance that the feature comes to an end here."""
    fills: int
    """The chance that any tile comes here."""
    wait: int
    """For how many turns it is likely to stay open."""
    next_closes: int
    """The chance that the next tile would close it."""
    next_fits: int
    exposed: int
    """How open it is to a rival who builds towards it."""
    spoilt: int = 0
    """The share of the chance of closing it that a rival's next tile may take away. `Threats` sets this
    and the rest."""
    worst: int = 0
    """The share that the most harmful tile would take."""
    ways_in: int = 0
    """The chance that a rival's next tile could start a way in."""


def any_of(expected: int) -> int:
    """The chance that something happens at all, if it is expected so often. Close to 1 - exp(-expected)."""
    return ONE - ONE * ONE // (ONE + expected + expected * expected // (2 * ONE))


def _reaches(design: Design, needs: Needs) -> list[list[int]]:
    """For each way to fit a cell, the ports of each segment, as bits."""
    shapes = [SHAPES[design, turns] for turns in FITTING_TURNS[design][AS_TEXT[needs]]]
    return [[sum(1 << port for port in ports) for ports in shape.ports] for shape in shapes]


def _closes(design: Design, needs: Needs, ends: int) -> bool:
    return any(not any(ports & ends and ports & ~ends for ports in way) for way in _REACHES[design, needs])


def _joins(design: Design, needs: Needs, one: int, other: int) -> bool:
    return any(ports & one and ports & other for way in _REACHES[design, needs] for ports in way)


def _borders(design: Design, needs: Needs, ends: int) -> bool:
    return any(
        ports & ends and segment.cities
        for way in _REACHES[design, needs]
        for ports, segment in zip(way, design.segments, strict=True)
    )


_REACHES: Memo[tuple[Design, Needs], list[list[int]]] = Memo(lambda key: _reaches(*key))
# What a cell could come to need with one more neighbour.
_NARROWINGS: Memo[Needs, list[Needs]] = Memo(
    lambda needs: [needs + need(side, letter) for side in FREE_SIDES[needs] for letter in LAND]
)


class _TileSets:
    """Sets of a deck's tiles, with a bit for each, so that counting those unseen takes no loop."""

    def __init__(self, rules: Ruleset) -> None:
        self.first_bit: dict[Design, int] = {}
        self._bits: dict[Design, int] = {}
        used = 0
        for design, count in rules.deck.unseen.items():
            self.first_bit[design], self._bits[design] = 1 << used, (1 << count) - 1 << used
            used += count
        self._fitters: Memo[Needs, list[Design]] = Memo(
            lambda needs: [design for design in self._bits if FITTING_TURNS[design][AS_TEXT[needs]]]
        )
        self.fitting: Memo[Needs, int] = Memo(
            lambda needs: sum(map(self._bits.__getitem__, self._fitters[needs]))
        )
        self.closing: Memo[tuple[Needs, int], int] = Memo(lambda key: self._those(_closes, *key))
        self.joining: Memo[tuple[Needs, int, int], int] = Memo(lambda key: self._those(_joins, *key))
        self.bordering: Memo[tuple[Needs, int], int] = Memo(lambda key: self._those(_borders, *key))

    def _those(self, test: Callable[..., bool], needs: Needs, *ports: int) -> int:
        return sum([self._bits[design] for design in self._fitters[needs] if test(design, needs, *ports)])


_tile_sets = lru_cache(maxsize=32)(_TileSets)


def tiles_to_come(state: State) -> int:
    """How many more tiles will be drawn. In a last round, extra tiles are not counted."""
    if LAST_ROUND in state.slots and state[LAST_ROUND]:
        return min(state.tiles_to_lay, state.players - 1 - state.turn_of + awaits_tile(state))
    return state.tiles_to_lay


def tiles_unlaid(state: State) -> Mapping[Design, int]:
    """The tiles that could still be laid: the unseen ones, and those in the players' hands."""
    if not any(state[HANDS]):
        return state.deck.unseen
    return Counter(state.deck.unseen) + Counter(chain.from_iterable(map(state.hand, range(state.players))))


def to_be_drawn(state: State, designs: Iterable[Design]) -> int:
    """How many tiles of these designs can be expected, in thousandths. A short game leaves most unseen."""
    unseen = tiles_unlaid(state)
    those = sum([unseen.get(design, 0) for design in designs])
    return those and ONE * those * max(0, tiles_to_come(state)) // sum(unseen.values())


def awaits_tile(state: State) -> bool:
    """Whether the active player has yet to draw."""
    return (
        state.new_cell is None and state.drawn is None and state.next_step <= state.rules.steps_before[PLACE]
    )


class Odds:
    """Made once for a decision, or for the time `one_tile_on`, when the tile `gone` may be known."""

    def __init__(
        self,
        state: State,
        weights: Weights | None = None,
        one_tile_on: bool = False,
        gone: Design | None = None,
    ) -> None:
        self.players, self.expansions = state.players, len(state.rules.setup.expansions)
        self.left = max(0, tiles_to_come(state) - one_tile_on)
        self.turns = ONE * self.left // state.players
        """How many more turns each player has, in thousandths."""
        self.weights = (fitted(state.rules, state.players) if weights is None else weights).at(self.turns)
        self._sets = _tile_sets(state.rules)
        first_bit, self._unseen = self._sets.first_bit, 0
        for design, count in tiles_unlaid(state).items():
            self._unseen |= first_bit[design] * ((1 << count - (design is gone)) - 1)
        self.unseen = max(1, self._unseen.bit_count())
        # A buried tile is unseen, and will never be drawn.
        self._drawable = ONE * self.left // self.unseen
        self._kinds = {k: self.weights.group(GapWeights, f"{k} gap") for k in (CITY, ROAD, MONASTERY)}
        self.fitting_tiles: Memo[Needs, int] = Memo(lambda needs: self._sets.fitting[needs] & self._unseen)
        """By what a cell needs, a bit for each unseen tile that fits."""
        self.fitting: Memo[Needs, int] = Memo(lambda needs: self._count(self._sets.fitting[needs]))
        """How many of them will be drawn. This and the other counts are in thousandths of a tile."""
        self.closing: Memo[tuple[Needs, int], int] = Memo(lambda key: self._count(self._sets.closing[key]))
        """How many would end a feature that reaches those ports of the cell."""
        self.bordering: Memo[tuple[Needs, int], int] = Memo(
            lambda key: self._count(self._sets.bordering[key])
        )
        """How many would bring a city to a field that reaches those ports."""
        self._frailty: Memo[Needs, int] = Memo(self._frail)
        self.gaps: Memo[tuple[str, Needs, int], Gap] = Memo(self._gap)
        """By the feature's kind, what the cell needs, and the ports of the cell that the feature reaches."""
        self.joiners: Memo[tuple[Needs, int, int], int] = Memo(
            lambda key: self._count(self._sets.joining[key])
        )
        """How many tiles would join two features, by what the cell needs and the ports that each reaches."""

    def turns_of(self, seats: int) -> int:
        """The turns left, in thousandths, for the player who sits `seats` after the next to draw."""
        if self.expansions and self.left > _COUNTABLE:
            return ONE * (2 * (self.left - seats) + self.players - 1) // (2 * self.players)
        return ONE * ((self.left - seats + self.players - 1) // self.players)

    def _count(self, tiles: int) -> int:
        return (tiles & self._unseen).bit_count() * self._drawable

    def _frail(self, needs: Needs) -> int:
        """How easily a tile laid beside the cell could leave few tiles that fit it."""
        return sum([ONE >> 3 * self.fitting[fewer] // (2 * ONE) for fewer in _NARROWINGS[needs]]) // 3

    def _gap(self, key: tuple[str, Needs, int]) -> Gap:
        kind, needs, ends = key
        if not (fitting := self.fitting[needs]):
            return Gap(0, 0, NEVER, 0, 0, 0)
        w, left, closing = self._kinds[kind], self.left, self.closing[needs, ends]
        useful = closing + (fitting - closing) * w.extends * left // (ONE * (left + _LATE))
        wait = left * ONE * ONE // (useful + ONE)
        risk = wait * (w.risk + w.frail * self._frailty[needs] // ONE) // ONE
        # The weights are for two players. More of them share the tiles.
        shared = ONE * self.players // 2
        risk += w.strung_out * (fitting - closing) // fitting
        closes = any_of(useful * w.closes // shared) * w.at_best // (ONE + risk)
        fills = any_of(fitting * w.fills // shared)
        exposed = w.open_side * fills * len(FREE_SIDES[needs]) // ONE
        return Gap(closes, fills, wait, closing // left, fitting // left, exposed)
