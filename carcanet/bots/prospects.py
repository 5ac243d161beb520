"""What a road, city, monastery or field is likely to pay in the end, and how long it keeps a follower."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from carcanet.bots.layout import ANYTHING
from carcanet.bots.odds import Odds, any_of
from carcanet.bots.plots import Plot, strongest
from carcanet.bots.terms import BuildingTerms, FieldTerms, JoinTerms, PrizeTerms
from carcanet.bots.weights import ONE
from carcanet.engine.figures import Piece
from carcanet.engine.grid import Cell
from carcanet.engine.tiles import CITY, FIELD, MONASTERY, ROAD

_EACH_CITY = 3
# A large deck makes fields so rich that one more city would otherwise seem to lower their worth.
_MOST_LOST = 750
_ONE2, _ONE3 = ONE**2, ONE**3


class Prospect:
    """For a plot without followers, as it would be with one."""

    __slots__ = (
        "behind",
        "cities",
        "completes",
        "free",
        "gaps",
        "helper",
        "loose",
        "lure",
        "near",
        "soon",
        "stake",
        "value",
    )

    def __init__(
        self,
        value: int,
        completes: int,
        free: int,
        soon: int,
        gaps: dict[Cell, int],
        cities: dict[Plot, int] | None = None,
    ) -> None:
        self.value = value
        self.completes = completes
        """The chance that it is completed."""
        self.free = free
        """The share of the rest of the game that a follower on it will spend at home."""
        self.soon = soon
        """How nearly such a follower is at hand for the next few turns."""
        self.gaps = gaps
        """Each empty cell that it reaches, with those ports of the cell, as bits."""
        self.cities = cities
        """For a field, the part of its value that comes from each city."""
        self.loose = 0
        """What it offers to whoever has a follower to spare, while it has none."""
        self.lure = 0
        """And once it has."""
        self.near = 0
        """What its owners gain by being next to draw."""
        self.behind = 0
        """Its value for a player who is outnumbered on it."""
        self.helper = 0
        """Its value for a figure that earns extra tiles."""
        self.stake = 0
        """The square of the doubt about its value, in thousandths of a square point."""


@dataclass(slots=True)
class Claim:
    """A feature that holds followers."""

    kind: str
    prospect: Prospect
    followers: Sequence[Piece]
    owners: Sequence[int]


@dataclass(slots=True)
class Join:
    """Two rivals' plots that one tile could make one."""

    one: Plot
    other: Plot
    gains: list[int]
    """For each player, times the chance of it."""
    near: list[int]
    stake: int


class Prospects:
    """Rates plots, at one time in the game. `needs` has those of each empty cell."""

    def __init__(self, odds: Odds) -> None:
        self._odds, weights = odds, odds.weights
        self._kinds = {kind: weights.group(BuildingTerms, kind) for kind in (CITY, ROAD, MONASTERY)}
        self._joins = {kind: weights.group(JoinTerms, f"{kind} join") for kind in (CITY, ROAD, FIELD)}
        self._field, self._prize = weights.group(FieldTerms, FIELD), weights.group(PrizeTerms, "prize")
        # All doubt about a field fades with the last tiles.
        self._time = ONE * odds.turns // (odds.turns + ONE)

    def of_building(self, plot: Plot, needs: Mapping[Cell, str]) -> Prospect:
        kind, gaps, now, full = plot.kind, plot.gaps, plot.now, plot.full + plot.prize
        if not gaps:
            return Prospect(full, ONE, ONE, ONE, gaps)
        w, odds = self._kinds[kind], self._odds
        completes, fills, wait, next_closes, next_fits, exposed = ONE, 0, 0, 0, 0, 0
        for cell, ports in gaps.items():
            closes, filled, waits, next_closes, fits, open_to = odds.gaps[
                kind, needs.get(cell, ANYTHING), ports
            ]
            completes = completes * closes // ONE
            fills += filled
            wait += waits
            next_fits += fits - fits * next_fits // ONE
            exposed += open_to
        if not fills:
            return Prospect(now, 0, 0, 0, gaps)
        if len(gaps) > 1:
            next_closes = 0
        # A monastery's growth already stands for the tiles that are missing.
        gain = full - now - (ONE * len(gaps) if kind == MONASTERY else 0)
        growth = (
            (w.growth + w.growth_if_completed * completes // ONE) * fills // (ONE + w.sprawl * fills // ONE)
        )
        value = now + gain * completes // ONE + growth + w.alive * fills // (fills + ONE)
        at_risk = value * exposed // (exposed + ONE)
        value -= at_risk * (w.invaded_if_strong if plot.followers and _is_strong(plot) else w.invaded) // ONE
        free = completes * ONE // (ONE + w.slowness * wait // (odds.turns + ONE))
        soon = completes * ONE // (ONE + w.impatience * wait // ONE)
        found = Prospect(value, completes, free, soon, gaps)
        found.lure, found.behind = at_risk * w.lure // ONE, at_risk * w.behind // ONE
        found.near = w.near * next_closes * (full - value + 2 * ONE) // _ONE2
        found.loose = (
            w.snatch * next_closes * full + w.claim * next_fits * max(0, value - w.trifle)
        ) // _ONE2
        found.stake = gain * gain // ONE * completes * (ONE - completes) // _ONE2
        if plot.bounty:
            found.value += plot.bounty * completes * self._prize.bounty // _ONE2
            near = plot.bounty * next_closes * self._prize.near_bounty // _ONE2
            found.loose += near
            found.lure += near
        if plot.helpers:
            p = self._prize
            earns = p.extra_tile * next_fits + p.extra_tiles * min(fills, 2 * ONE) - p.away * (ONE - free)
            found.helper = earns * self._time // _ONE2
        return found

    def of_field(self, plot: Plot, rated: Mapping[Plot, Prospect], replaced: Mapping[Plot, Plot]) -> Prospect:
        w, cities, worth = self._field, dict[Plot, int](), 0
        for city in plot.cities:
            city = replaced.get(city, city)
            if city not in cities:
                chance = ONE
                if city.gaps:
                    chance = (w.open_city * rated[city].completes + w.any_city * self._time) // ONE
                cities[city] = _EACH_CITY * chance
                worth += _EACH_CITY * chance
        if not plot.gaps:
            return Prospect(worth, 0, 0, 0, plot.gaps, cities)
        gaps = ONE * len(plot.gaps)
        openness = self._time * gaps // (gaps + w.half_open)
        at_risk = worth * openness // ONE
        invaded = w.invaded_if_strong if plot.followers and _is_strong(plot) else w.invaded
        share = invaded + w.rich * worth // ONE
        lost = at_risk * (min(share, _MOST_LOST) if self._odds.has_expansions else share) // ONE
        value = worth - lost + (w.growth * openness + w.alive * self._time) // ONE
        found = Prospect(value, 0, 0, 0, plot.gaps, cities)
        found.lure = at_risk * (w.shared if len(plot.owners) > 1 else w.lure) // ONE
        found.behind, found.stake = at_risk * w.behind // ONE, at_risk * worth // (4 * ONE)
        return found

    def join(
        self, one: Plot, mine: Prospect, other: Plot, theirs: Prospect, needs: Mapping[Cell, str]
    ) -> Join | None:
        odds, joiners = self._odds, 0
        few, many = (one.gaps, other.gaps) if len(one.gaps) < len(other.gaps) else (other.gaps, one.gaps)
        for cell, ports in few.items():
            if cell in many:
                joiners += odds.joiners[needs[cell], ports, many[cell]]
        if not joiners:
            return None
        w, joined = self._joins[one.kind], mine.value + theirs.value
        if mine.cities and theirs.cities:
            joined -= sum([value for city, value in mine.cities.items() if city in theirs.cities])
        gains = [0] * odds.players
        for player in strongest([a + b for a, b in zip(one.strengths, other.strengths, strict=True)]):
            gains[player] = joined
        for player in one.owners:
            gains[player] -= mine.value
        for player in other.owners:
            gains[player] -= theirs.value
        chance = w.at_best * any_of(joiners * w.each * 2 // (ONE * odds.players)) // ONE
        near, least = w.near * min(ONE, joiners // odds.left) // ONE, min(gains)
        swing = max(gains) - least
        return Join(
            one,
            other,
            [gain * chance // ONE for gain in gains],
            # Being next matters as much to the one who would block it.
            [
                swing * near // ONE if a or b else 0
                for a, b in zip(one.strengths, other.strengths, strict=True)
            ],
            swing * swing * chance * max(0, ONE - chance) // _ONE3,
        )


def _is_strong(plot: Plot) -> bool:
    """Whether one more follower would leave any rival short of a share."""
    most = max(plot.strengths)
    return most > 1 and most - sorted(plot.strengths)[-2] > 1
