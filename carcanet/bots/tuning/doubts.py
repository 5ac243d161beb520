"""Fitting the chance of winning to who won."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from carcanet.bots.judging.chances import doubt, odds_of, shares
from carcanet.bots.weights import Mix, Table, Weights

_STEPS = 3


class Rated(NamedTuple):
    """A position, and how its game ended."""

    values: list[int]
    turns: int
    stake: int
    expansions: int
    mix: Mix
    won: list[int]
    """Each player's share of the win."""


def fit_doubts(doubts: Table, tables: Mapping[str, Table], name: str, positions: Sequence[Rated]) -> Table:
    """Moves each of one table's a step up or down, if that makes the chances better, a few times over."""
    for weight in [*doubts] * _STEPS:
        (number,) = doubts[weight]
        tried = [{**doubts, weight: [step]} for step in (number, number * 6 // 7, number * 7 // 6 + 1)]
        doubts = min(tried, key=lambda table: _misses({**tables, name: table}, positions))
    return doubts


def _misses(tables: Mapping[str, Table], positions: Sequence[Rated]) -> int:
    """Brier's score: the squares of what the chances were wrong by."""
    misses, blends = 0, {mix: Weights(mix.of(tables)) for mix in {one.mix for one in positions}}
    for values, turns, stake, expansions, mix, won in positions:
        unsure = doubt(blends[mix].at(turns), stake, len(values), expansions)
        for chance, result in zip(shares(odds_of(values, unsure)), won, strict=True):
            misses += (chance - result) * (chance - result)
    return misses
