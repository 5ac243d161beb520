"""The odds of filling a gap, from the tiles that are left.

Bots reckon in thousandths, of a point or of certainty, because floats differ between computers.
"""

from typing import NamedTuple

from carcanet.engine import State
from carcanet.engine.memo import Memo
from carcanet.engine.shapes import FITTING_TURNS, SHAPES
from carcanet.engine.tiles import CITY, MONASTERY, ROAD, Design

ONE = 1000
# The wait for a tile that does not exist.
NEVER = 1000 * ONE

# The weights here, in `prospects` and in `judge` were tuned together by self-play at the base game. They
# are what wins, not measured odds: a city's is low because closing it costs turns that could earn elsewhere.
# With two players, the chance that any one suitable tile ends up in the gap.
_CLOSES = {CITY: 55, ROAD: 790, MONASTERY: 470}
_FILLS = {CITY: 350, ROAD: 350, MONASTERY: 470}
_JOINS = 315
# What a tile that leaves another open end counts for, against one that closes the gap.
_EXTENDS = {CITY: 760, ROAD: 200, MONASTERY: 0}
# With this many tiles left it counts for half of that, since the new end needs a tile too.
_LATE = 11

_MISFIT, _EXTENDING, _CLOSING = range(3)


class Gap(NamedTuple):
    """An empty cell, as one feature sees it."""

    closes: int
    """The chance that the feature comes to an end here."""
    fills: int
    """The chance that any tile comes here."""
    wait: int
    """One over the number of tiles that would close it."""


def _reaches(design: Design, needs: str) -> list[list[int]]:
    """For each way to fit a cell, the ports of each segment, as bits."""
    shapes = [SHAPES[design, turns] for turns in FITTING_TURNS[design][needs]]
    return [[sum(1 << port for port in ports) for ports in shape.ports] for shape in shapes]


def _effects(key: tuple[str, int]) -> Memo[Design, int]:
    needs, ends = key

    def effect(design: Design) -> int:
        ways = _REACHES[design, needs]
        if any(not any(ports & ends and ports & ~ends for ports in way) for way in ways):
            return _CLOSING
        return _EXTENDING if ways else _MISFIT

    return Memo(effect)


def _joins(key: tuple[str, int, int]) -> Memo[Design, bool]:
    needs, one, other = key
    return Memo(lambda d: any(ports & one and ports & other for way in _REACHES[d, needs] for ports in way))


_REACHES: Memo[tuple[Design, str], list[list[int]]] = Memo(lambda key: _reaches(*key))
_EFFECTS: Memo[tuple[str, int], Memo[Design, int]] = Memo(_effects)
_JOINING: Memo[tuple[str, int, int], Memo[Design, bool]] = Memo(_joins)


class Odds:
    """Made once for a decision. The few tiles that a search lays are not taken off the count."""

    def __init__(self, state: State) -> None:
        self.players = state.players
        self.left = state.tiles_left
        self.turns = ONE * self.left // state.players
        """How many more each player has."""
        self._unseen = list(state.deck.unseen.items())
        # A buried tile is unseen, and will never be drawn.
        self._drawable = ONE * self.left // max(1, sum(state.deck.unseen.values()))
        self.gaps: Memo[tuple[str, str, int], Gap] = Memo(self._gap)
        """By the feature's kind, what the cell needs, and the ports of the cell that the feature reaches."""
        self.joiners: Memo[tuple[str, int, int], int] = Memo(self._joiners)
        """How many tiles would join two features, by what the cell needs and the ports that each reaches."""

    def joined(self, joiners: int) -> int:
        return self._any_of(joiners, _JOINS)

    def _gap(self, key: tuple[str, str, int]) -> Gap:
        kind, needs, ends = key
        effects, counts = _EFFECTS[needs, ends], [0, 0, 0]
        for design, count in self._unseen:
            counts[effects[design]] += count
        closing, extending = counts[_CLOSING] * self._drawable, counts[_EXTENDING] * self._drawable
        useful = closing + extending * _EXTENDS[kind] * self.left // (ONE * (self.left + _LATE))
        closes, fills = self._any_of(useful, _CLOSES[kind]), self._any_of(closing + extending, _FILLS[kind])
        return Gap(closes, fills, ONE * ONE // useful if useful else NEVER)

    def _joiners(self, key: tuple[str, int, int]) -> int:
        joins = _JOINING[key]
        return sum([count for design, count in self._unseen if joins[design]]) * self._drawable

    def _any_of(self, tiles: int, each: int) -> int:
        """The chance that at least one of so many thousandths of a tile comes. More players share them."""
        each = each * 2 // self.players
        whole, part = divmod(tiles, ONE)
        none: int = (ONE - each) ** whole * (ONE - each * part // ONE) // ONE**whole
        return ONE - none
