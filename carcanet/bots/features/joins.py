"""What two features at one gap mean for each other: above all, that a tile could make them one."""

from collections.abc import Mapping
from dataclasses import dataclass

from carcanet.bots.features.base_weights import JoinWeights, NeighbourWeights
from carcanet.bots.features.odds import Odds
from carcanet.bots.features.profiles import Holders, Profile, is_strong, together
from carcanet.bots.features.prospects import EACH_CITY, Prospect
from carcanet.bots.features.squares import Square
from carcanet.bots.features.sums import Sums, Tally
from carcanet.bots.features.surroundings import Surroundings
from carcanet.bots.features.threats import Threats
from carcanet.bots.weights import ONE
from carcanet.engine.tiles import CITY, FIELD, MONASTERY, ROAD

_ONE2, _ONE3 = ONE**2, ONE**3
# A feature with this many gaps is hardly ever completed, so further gaps are not counted.
_MANY_GAPS = 3

_Around = Mapping[Square, Surroundings]


@dataclass(slots=True, eq=False)
class Rating:
    """A feature in one setting."""

    profile: Profile
    reach: frozenset[Square]
    """The profile's."""
    holders: Holders | None
    """The profile's, or a follower that is being tried."""
    prospect: Prospect
    sums: Sums
    """What it adds to a position by itself."""
    joins: dict[Prospect, Sums]
    """What it adds besides with each other feature, as far as that has been asked."""


class Joins:
    """Rates joins, at one time in the game."""

    def __init__(self, odds: Odds, threats: Threats, tally: Tally) -> None:
        self._join_odds, self._gaps, self._tally = threats.join_odds, threats.gaps, tally
        self._neighbours = odds.weights.group(NeighbourWeights, "neighbours")
        self._kinds = {kind: odds.weights.group(JoinWeights, f"{kind} join") for kind in (CITY, ROAD, FIELD)}
        self._players = odds.players

    def of(self, one: Rating, other: Rating, around: _Around) -> Sums:
        """They share a gap, and `one` has followers. Either both are fields, or neither is."""
        kind, mine, theirs = one.profile.kind, one.holders, other.holders
        assert mine is not None
        if one.profile.keepers or other.profile.keepers:
            return self._with_kept(*((other, one) if one.profile.keepers else (one, other)), around)
        alike = kind == other.profile.kind != MONASTERY
        if theirs is None:
            return self._with_free(one, mine, other, around) if alike else 0
        if kind == FIELD and mine.owners == theirs.owners:
            w, ones, others = self._neighbours, one.prospect, other.prospect
            gain = w.unites * (ones.value + others.value) - w.overlap * paid_twice(ones, others)
            return self._tally.shares[mine].value * (gain * self.chances(one, other, around)[0] // _ONE2)
        sums, near = 0, 0 if kind == FIELD else self._side_by_side(one, mine, other, theirs, around)
        if alike and mine.owners != theirs.owners:
            sums, more = self._between_rivals(one, mine, other, theirs, around)
            near += more
        for unit, a, b in (
            zip(self._tally.near, mine.strengths, theirs.strengths, strict=True) if near else ()
        ):
            if a or b:
                sums += unit * near
        return sums

    def chances(self, one: Rating, other: Rating, around: _Around) -> tuple[int, int, int]:
        """As in `JoinOdds`, over all the gaps that they share."""
        kind, gaps, others = one.profile.kind, one.profile.gaps, other.profile.gaps
        # The chance of no join is fails / whole. It is rounded last, so the cells' order cannot matter.
        fails, whole, next_joins, spoilt = ONE, 1, 0, ONE
        for cell in one.reach & other.reach:
            if odds := self._join_odds[kind, around[cell], gaps[cell], others[cell]]:
                fails, whole = fails * (ONE - odds.joins), whole * ONE
                next_joins, spoilt = next_joins + odds.next_joins, min(spoilt, odds.spoilt)
        return ONE - fails // whole, next_joins, spoilt

    def _with_free(self, one: Rating, mine: Holders, other: Rating, around: _Around) -> Sums:
        kind, ones = one.profile.kind, one.prospect
        if kind != FIELD and not mine.owners:
            return 0
        if not (chance := self.chances(one, other, around)[0]):
            return 0
        w, more = self._kinds[kind], min(len(other.reach) - 1, _MANY_GAPS)
        adds = other.prospect.value - paid_twice(ones, other.prospect) if kind == FIELD else other.profile.now
        at_risk = ones.value * chance if more and not is_strong(mine.strengths) else 0
        gain = ((w.adds * adds - w.delays * more * ones.hope) * chance - w.lets_in * at_risk) // _ONE2
        return self._tally.shares[mine].value * gain + self._tally.loose * (w.lure * at_risk // _ONE2)

    def _with_kept(self, farmed: Rating, kept: Rating, around: _Around) -> Sums:
        """Both fields' cities would pay the farmers a little, once, and the keepers in full."""
        if farmed.holders is None or farmed.profile.keepers:
            return 0
        chance = self._kinds[FIELD].at_best * self.chances(farmed, kept, around)[0] // ONE
        ones, others = farmed.prospect, kept.prospect
        adds = max(0, ones.value - paid_twice(ones, others))
        gain = others.value + adds * kept.profile.keepers[0].to_farmers // EACH_CITY - ones.value
        sums = self._tally.shares[farmed.holders].value * (gain * chance // ONE)
        for keeper in kept.profile.keepers:
            sums += self._tally.value[keeper.owner] * (adds * keeper.each_city // EACH_CITY * chance // ONE)
        return sums

    def _between_rivals(
        self, one: Rating, mine: Holders, other: Rating, theirs: Holders, around: _Around
    ) -> tuple[Sums, int]:
        """The sums, and what being next to draw is worth to each of the rivals."""
        chance, next_joins, spoilt = self.chances(one, other, around)
        if not (chance or next_joins):
            return 0, 0
        w, ones, others = self._kinds[one.profile.kind], one.prospect, other.prospect
        gains = [0] * self._players
        first, second = ones.value + w.hope * ones.hope // ONE, others.value + w.hope * others.hope // ONE
        for player in together(mine, theirs).owners:
            gains[player] = first + second - paid_twice(ones, others)
        for player in mine.owners:
            gains[player] -= first
        for player in theirs.owners:
            gains[player] -= second
        chance, swing = w.at_best * chance // ONE, max(gains) - min(gains)
        undone = max(0, ONE - chance)
        sums = self._tally.stake * (swing * swing * chance * undone // _ONE3)
        for unit, gain in zip(self._tally.value, gains, strict=True):
            sums += unit * (gain * chance // ONE)
        # Being next matters as much to the one who would block it.
        return sums, swing * (
            w.near * min(ONE, next_joins) * undone + w.near_spoilt * spoilt * chance
        ) // _ONE3

    def _side_by_side(
        self, one: Rating, mine: Holders, other: Rating, theirs: Holders, around: _Around
    ) -> int:
        """Corrects the two prospects' `near`, since one tile in their shared gap helps or spoils both."""
        if self._players in (len(mine.owners), len(theirs.owners)):
            return 0
        w, ones, others, spoilt = self._neighbours, one.prospect, other.prospect, 0
        for cell in one.reach & other.reach:
            spoilt += min(
                self._gaps[one.profile.kind, around[cell], ones.gaps[cell]].spoilt,
                self._gaps[other.profile.kind, around[cell], others.gaps[cell]].spoilt,
            )
        at_stake = min(ones.hope, others.hope) * spoilt // (ONE + spoilt)
        if mine.owners == theirs.owners:
            return w.doubles * at_stake // ONE
        return -(w.shields * at_stake + w.helps * min(ones.near, others.near)) // ONE


def paid_twice(one: Prospect, other: Prospect) -> int:
    """What two fields are paid by the cities that border both."""
    twice = 0
    if one.cities and other.cities:
        for city, value in other.cities.items():
            if city in one.cities:
                twice += value
    return twice
