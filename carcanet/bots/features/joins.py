"""What two features at one gap mean for each other: above all, that a tile could make them one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from carcanet.bots.features.base_weights import JoinWeights, NeighbourWeights
from carcanet.bots.features.odds import Odds
from carcanet.bots.features.profiles import Profile, strongest
from carcanet.bots.features.prospects import Prospect
from carcanet.bots.features.threats import OUT_OF_REACH, Surroundings, Threats
from carcanet.bots.weights import ONE
from carcanet.engine.grid import Cell
from carcanet.engine.tiles import CITY, FIELD, MONASTERY, ROAD

_ONE2, _ONE3 = ONE**2, ONE**3
# A feature with this many gaps is hardly ever completed, so further gaps are not counted.
_MANY_GAPS = 3


@dataclass(slots=True)
class Join:
    """Two profiles that share a gap. The first has followers."""

    one: Profile
    other: Profile
    gains: list[int]
    """What each player would gain by the join, times its chance."""
    near: list[int]
    """What each gains by being next to draw."""
    stake: int = 0
    lure: int = 0
    """These two are as in a `Prospect`."""


class Joins:
    """Rates joins, at one time in the game."""

    def __init__(self, odds: Odds, threats: Threats) -> None:
        self._join_odds, self._gaps, self._players = threats.join_odds, threats.gaps, odds.players
        self._neighbours = odds.weights.group(NeighbourWeights, "neighbours")
        self._kinds = {kind: odds.weights.group(JoinWeights, f"{kind} join") for kind in (CITY, ROAD, FIELD)}
        self._nothing = [0] * odds.players

    def of(
        self,
        one: Profile,
        ones: Prospect,
        other: Profile,
        others: Prospect,
        surroundings: Mapping[Cell, Surroundings],
    ) -> Join | None:
        """`one` has followers. `other` is of its kind, or else has followers too, and neither is a field."""
        kind, gaps = one.kind, one.gaps
        shared = gaps.keys() & other.gaps.keys()
        near = (
            self._side_by_side(one, ones, other, others, shared, surroundings)
            if other.followers and kind != FIELD
            else 0
        )
        # The chance of no join is fails / whole. It is rounded last, so the cells' order cannot matter.
        fails, whole, next_joins, spoilt = ONE, 1, 0, ONE
        if kind == other.kind != MONASTERY and (kind == FIELD or one.owners != other.owners):
            for cell in shared:
                its, ports = gaps[cell], other.gaps[cell]
                if odds := self._join_odds[kind, surroundings[cell], min(its, ports), max(its, ports)]:
                    fails, whole = fails * (ONE - odds.joins), whole * ONE
                    next_joins, spoilt = next_joins + odds.next_joins, min(spoilt, odds.spoilt)
        if whole == 1:
            return Join(one, other, self._nothing, self._for_both(one, other, near)) if near else None
        w, chance, twice = self._kinds[kind], ONE - fails // whole, 0
        if ones.cities and others.cities:
            twice = sum([value for city, value in ones.cities.items() if city in others.cities])
        if not other.followers:
            adds = others.value - twice if kind == FIELD else other.now
            more = min(len(other.gaps) - 1, _MANY_GAPS)
            at_risk = ones.value * chance if more and not one.is_strong() else 0
            gain = ((w.adds * adds - w.delays * more * ones.hope) * chance - w.lets_in * at_risk) // _ONE2
            return Join(one, other, self._for_owners(one, gain), self._nothing, 0, w.lure * at_risk // _ONE2)
        if one.owners == other.owners:
            gain = self._neighbours.unites * (ones.value + others.value) - self._neighbours.overlap * twice
            return Join(one, other, self._for_owners(one, gain * chance // _ONE2), self._nothing)
        gains = [0] * self._players
        first, second = ones.value + w.hope * ones.hope // ONE, others.value + w.hope * others.hope // ONE
        for player in strongest([a + b for a, b in zip(one.strengths, other.strengths, strict=True)]):
            gains[player] = first + second - twice
        for player in one.owners:
            gains[player] -= first
        for player in other.owners:
            gains[player] -= second
        chance, swing = w.at_best * chance // ONE, max(gains) - min(gains)
        undone = max(0, ONE - chance)
        # Being next matters as much to the one who would block it.
        near += swing * (w.near * min(ONE, next_joins) * undone + w.near_spoilt * spoilt * chance) // _ONE3
        gains = [gain * chance // ONE for gain in gains]
        return Join(
            one, other, gains, self._for_both(one, other, near), swing * swing * chance * undone // _ONE3
        )

    def _side_by_side(
        self,
        one: Profile,
        ones: Prospect,
        other: Profile,
        others: Prospect,
        shared: Iterable[Cell],
        surroundings: Mapping[Cell, Surroundings],
    ) -> int:
        """Corrects the two prospects' `near`, since one tile in their shared gap helps or spoils both."""
        if self._players in (len(one.owners), len(other.owners)):
            return 0
        w, spoilt = self._neighbours, 0
        for cell in shared:
            around = surroundings.get(cell, OUT_OF_REACH)
            spoilt += min(
                self._gaps[one.kind, around, one.gaps[cell]].spoilt,
                self._gaps[other.kind, around, other.gaps[cell]].spoilt,
            )
        at_stake = min(ones.hope, others.hope) * spoilt // (ONE + spoilt)
        if one.owners == other.owners:
            return w.doubles * at_stake // ONE
        return -(w.shields * at_stake + w.helps * min(ones.near, others.near)) // ONE

    def _for_both(self, one: Profile, other: Profile, gain: int) -> list[int]:
        return [gain if a or b else 0 for a, b in zip(one.strengths, other.strengths, strict=True)]

    def _for_owners(self, profile: Profile, gain: int) -> list[int]:
        gains = [0] * self._players
        for player in profile.owners:
            gains[player] = gain
        return gains
