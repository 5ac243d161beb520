"""Fitting the chance of winning to who won."""

from collections.abc import Sequence
from typing import NamedTuple

from carcanet.bots.judging.chances import doubt, odds_of, shares
from carcanet.bots.weights import Table, Weights, blend

_STEPS = 3


class Rated(NamedTuple):
    """A position, and how its game ended."""

    values: list[int]
    turns: int
    stake: int
    expansions: int
    share: int
    """What the table that is being fitted counts for in its game."""
    won: list[int]
    """Each player's share of the win."""


def fit_doubts(doubts: Table, base: Table, positions: Sequence[Rated]) -> Table:
    """Moves each a step up or down, if that makes the chances better, and does so a few times."""
    for name in [*doubts] * _STEPS:
        (number,) = doubts[name]
        tried = [{**doubts, name: [step]} for step in (number, number * 6 // 7, number * 7 // 6 + 1)]
        doubts = min(tried, key=lambda table: _misses(table, base, positions))
    return doubts


def _misses(doubts: Table, base: Table, positions: Sequence[Rated]) -> int:
    """Brier's score: the squares of what the chances were wrong by."""
    misses, blends = 0, {share: Weights(blend(base, doubts, share)) for share in {p.share for p in positions}}
    for values, turns, stake, expansions, share, won in positions:
        unsure = doubt(blends[share].at(turns), stake, len(values), expansions)
        for chance, result in zip(shares(odds_of(values, unsure)), won, strict=True):
            misses += (chance - result) * (chance - result)
    return misses
