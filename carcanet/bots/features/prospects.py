"""What a road, city, monastery or field is likely to pay in the end, and how long it keeps a follower."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from carcanet.bots.features.base_weights import BuildingWeights, FieldWeights, PrizeWeights
from carcanet.bots.features.odds import Odds, any_of
from carcanet.bots.features.profiles import Profile
from carcanet.bots.features.threats import OUT_OF_REACH, Surroundings, Threats
from carcanet.bots.weights import ONE
from carcanet.engine.figures import Piece
from carcanet.engine.grid import Cell
from carcanet.engine.tiles import CITY, FIELD, MONASTERY, ROAD

_EACH_CITY = 3
# A large deck makes fields so rich that one more city would otherwise seem to lower their worth.
_MOST_LOST = 750
_ONE2 = ONE**2


class Prospect:
    __slots__ = (
        "behind",
        "cities",
        "completes",
        "earner_value",
        "free",
        "gaps",
        "hope",
        "loose",
        "lure",
        "near",
        "next_closes",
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
        cities: dict[Profile, int] | None = None,
    ) -> None:
        self.value = value
        self.completes = completes
        """The chance that it is completed."""
        self.free = free
        """The share of the rest of the game that a follower on it will spend at home."""
        self.soon = soon
        """How much such a follower counts as available in the next few turns."""
        self.gaps = gaps
        """Each empty cell that it reaches, with those ports of the cell, as bits."""
        self.cities = cities
        """For a field, the part of its value that comes from each city."""
        self.next_closes = 0
        """The chance that the next tile could complete it."""
        self.hope = 0
        """What its owner would lose if it could never be completed."""
        self.loose = 0
        """What it offers to whoever has a follower to spare, while it has none."""
        self.lure = 0
        """What it offers to such a player once it has a follower, since they might still break in."""
        self.near = 0
        """What its owners gain by being next to draw."""
        self.behind = 0
        """Its value for a player who is outnumbered on it."""
        self.earner_value = 0
        """Its value for a figure that earns extra tiles."""
        self.stake = 0
        """The variance of its value, in thousandths of a square point."""


@dataclass(slots=True)
class Claim:
    """A feature that holds followers."""

    kind: str
    prospect: Prospect
    followers: Sequence[Piece]
    owners: Sequence[int]


class Prospects:
    """Rates profiles, at one time in the game. `surroundings` is by empty cell."""

    def __init__(self, odds: Odds) -> None:
        self._odds, self.threats, weights = odds, Threats(odds), odds.weights
        self._kinds = {kind: weights.group(BuildingWeights, kind) for kind in (CITY, ROAD, MONASTERY)}
        self._field, self._prize = weights.group(FieldWeights, FIELD), weights.group(PrizeWeights, "prize")
        # All doubt about a field fades with the last tiles.
        self._time = ONE * odds.turns // (odds.turns + ONE)

    def of_free(
        self,
        profile: Profile,
        surroundings: Mapping[Cell, Surroundings],
        rated: Mapping[Profile, Prospect],
        replaced: Mapping[Profile, Profile],
    ) -> Prospect:
        """A profile without followers. Nobody will spoil it, so threats are left out."""
        kind, gaps, odds = profile.kind, profile.gaps, self._odds
        if kind == FIELD:
            cities, fits = self._cities(profile, rated, replaced)[0], 0
            found = Prospect(sum(cities.values()), 0, 0, 0, gaps, cities)
            if (beyond := found.value - self._field.trifle) > 0:
                for cell in gaps:
                    fits += odds.fitting[surroundings[cell][0]]
                found.loose = self._field.claim * any_of(fits // max(1, odds.left)) * beyond // _ONE2
            return found
        completes, next_closes, next_fits, full, w = (
            ONE,
            0,
            0,
            profile.full + profile.prize,
            self._kinds[kind],
        )
        for cell, ports in gaps.items():
            gap = odds.gaps[kind, surroundings.get(cell, OUT_OF_REACH)[0], ports]
            completes, next_closes = completes * gap.closes // ONE, gap.next_closes
            next_fits += gap.next_fits - gap.next_fits * next_fits // ONE
        found = Prospect(profile.now + (full - profile.now) * completes // ONE, completes, 0, 0, gaps)
        found.loose = w.claim * next_fits * max(0, found.value - w.trifle) // _ONE2
        if len(gaps) == 1:
            found.next_closes = next_closes
            found.loose += (w.snatch * full + self._prize.near_bounty * profile.bounty) * next_closes // _ONE2
        return found

    def of_building(self, profile: Profile, surroundings: Mapping[Cell, Surroundings]) -> Prospect:
        """With its followers, or as it would be with one."""
        kind, gaps, now, full = profile.kind, profile.gaps, profile.now, profile.full + profile.prize
        if not gaps:
            return Prospect(full, ONE, ONE, ONE, gaps)
        w, odds, threatened = self._kinds[kind], self._odds, self.threats.gaps
        completes, fills, wait, next_closes, next_fits, exposed, spoilt = ONE, 0, 0, 0, 0, 0, 0
        for cell, ports in gaps.items():
            closes, filled, waits, next_closes, fits, open_to, spoils = threatened[
                kind, surroundings.get(cell, OUT_OF_REACH), ports
            ]
            completes = completes * closes // ONE
            spoilt += spoils
            fills += filled
            wait += waits
            next_fits += fits - fits * next_fits // ONE
            exposed += open_to
        if not fills:
            return Prospect(now, 0, 0, 0, gaps)
        if len(gaps) > 1:
            next_closes = 0
        # `growth`, below, already counts the points of a monastery's missing neighbours.
        gain = full - now - (ONE * len(gaps) if kind == MONASTERY else 0)
        growth = (
            (w.growth + w.growth_if_completed * completes // ONE) * fills // (ONE + w.sprawl * fills // ONE)
        )
        value = now + gain * completes // ONE + growth + w.alive * fills // (fills + ONE)
        at_risk = value * exposed // (exposed + ONE)
        value -= (
            at_risk * (w.invaded_if_strong if profile.followers and profile.is_strong() else w.invaded) // ONE
        )
        free = completes * ONE // (ONE + w.slowness * wait // (odds.turns + ONE))
        soon = completes * ONE // (ONE + w.impatience * wait // ONE)
        found = Prospect(value, completes, free, soon, gaps)
        found.lure, found.behind = at_risk * w.lure // ONE, at_risk * w.behind // ONE
        found.next_closes, found.hope = next_closes, completes * (gain + w.keeps) // ONE
        found.near = (
            w.near * next_closes * (full - value + w.keeps * (ONE - completes // 2) // ONE)
            + w.guard * found.hope * (ONE * spoilt // (ONE + spoilt))
            + w.near_invaded * at_risk * ONE
        ) // _ONE2
        found.stake = gain * gain // ONE * completes * (ONE - completes) // _ONE2
        if profile.bounty:
            found.value += profile.bounty * completes * self._prize.bounty // _ONE2
            found.lure += profile.bounty * next_closes * self._prize.near_bounty // _ONE2
        if profile.tile_earners:
            p = self._prize
            earns = p.extra_tile * next_fits + p.extra_tiles * min(fills, 2 * ONE) - p.away * (ONE - free)
            found.earner_value = earns * self._time // _ONE2
        return found

    def of_field(
        self,
        profile: Profile,
        surroundings: Mapping[Cell, Surroundings],
        rated: Mapping[Profile, Prospect],
        replaced: Mapping[Profile, Profile],
    ) -> Prospect:
        """With its farmers, or as it would be with one."""
        w, (cities, near) = self._field, self._cities(profile, rated, replaced)
        worth = sum(cities.values())
        opens, borders, ways_in, field_gaps = 0, 0, 0, self.threats.field_gaps
        for cell, ports in profile.gaps.items():
            goes_on, next_borders, exposed = field_gaps[surroundings[cell], ports]
            opens += goes_on
            borders += next_borders
            ways_in += exposed
        openness = self._time * opens // (opens + w.half_open + 1)
        easily = self._time * ways_in // (ways_in + w.half_way_in + 1)
        at_risk = worth * (openness + (easily - openness) * w.way_in // ONE) // ONE
        invaded = w.invaded_if_strong if profile.followers and profile.is_strong() else w.invaded
        share = invaded + w.rich * worth // ONE
        lost = at_risk * (min(share, _MOST_LOST) if self._odds.expansions else share) // ONE
        growth = w.growth * openness + w.new_city * (self._time * borders // (borders + ONE))
        value = worth - lost + (growth + (w.alive * self._time if opens else 0)) // ONE
        found = Prospect(value, 0, 0, 0, profile.gaps, cities)
        found.near = (w.near_city * near + w.near_invaded * at_risk) // ONE
        found.lure = at_risk * (w.shared if len(profile.owners) > 1 else w.lure) // ONE
        found.behind, found.stake = at_risk * w.behind // ONE, at_risk * worth // (4 * ONE)
        return found

    def _cities(
        self, field: Profile, rated: Mapping[Profile, Prospect], replaced: Mapping[Profile, Profile]
    ) -> tuple[dict[Profile, int], int]:
        """What each city is likely to pay a field, and what the next tile could add by completing them."""
        w, cities, near = self._field, dict[Profile, int](), 0
        for city in field.cities:
            city = replaced.get(city, city)
            if not city.gaps:
                cities[city] = _EACH_CITY * ONE
            elif city not in cities:
                its = rated[city]
                # It can be below zero, where a city that will stay open takes up the field's room.
                counts = (w.open_city * its.completes + w.any_city * self._time) // ONE
                cities[city] = _EACH_CITY * counts
                near += _EACH_CITY * its.next_closes * (ONE - counts) // ONE
        return cities, near
