"""What a road, city, monastery or field is likely to pay in the end, and how long it keeps a follower."""

from collections.abc import Sequence
from dataclasses import dataclass

from carcanet.bots.features.base_weights import BuildingWeights, FieldWeights, PrizeWeights
from carcanet.bots.features.odds import Odds, any_of
from carcanet.bots.features.profiles import Profile, is_strong
from carcanet.bots.features.squares import Square
from carcanet.bots.features.surroundings import Needs, Surroundings
from carcanet.bots.features.threats import Threats
from carcanet.bots.weights import ONE
from carcanet.engine.figures import Piece
from carcanet.engine.tiles import CITY, FIELD, MONASTERY, ROAD

EACH_CITY = 3
# A large deck makes fields so rich that one more city would otherwise seem to lower their worth.
_MOST_LOST = 750
# Any turn may join a farmer to a kept field, for all its cities. So its variance is the square of what that
# will pay in the end, at this much more for each tile, times a factor that rises with the turns left.
_KEPT_GROWTH, _KEPT_STAKE, _KEPT_TURNS = 120, 18, 30 * ONE
_ONE2 = ONE**2


@dataclass(slots=True, eq=False)
class Prospect:
    """It never changes once it has been returned."""

    value: int
    completes: int
    """The chance that it is completed."""
    free: int
    """The share of the rest of the game that a follower on it will spend at home."""
    soon: int
    """How much such a follower counts as available in the next few turns."""
    gaps: dict[Square, int]
    """Each empty cell that it reaches, with those ports of the cell, as bits."""
    cities: "dict[Prospect, int] | None" = None
    """For a field, the part of its value that comes from each city."""
    next_closes: int = 0
    """The chance that the next tile could complete it."""
    hope: int = 0
    """What its owner would lose if it could never be completed."""
    loose: int = 0
    """What it offers to whoever has a follower to spare. If it has one already, they might still break in."""
    near: int = 0
    """What its owners gain by being next to draw."""
    behind: int = 0
    """Its value for a player who is outnumbered on it."""
    earner_value: int = 0
    """Its value for a figure that earns extra tiles."""
    stake: int = 0
    """The variance of its value, in thousandths of a square point."""


@dataclass(slots=True)
class Setting:
    """All that a feature's prospect depends on besides its own profile."""

    needs: dict[Square, Needs]
    around: dict[Square, Surroundings]
    cities: dict[int, Prospect]
    """For each spot of each city."""


@dataclass(slots=True)
class Claim:
    """A feature that holds followers."""

    kind: str
    prospect: Prospect
    followers: Sequence[Piece]
    owners: Sequence[int]


class Prospects:
    """Rates profiles, at one time in the game."""

    def __init__(self, odds: Odds) -> None:
        self._odds, self.threats, weights = odds, Threats(odds), odds.weights
        self._kinds = {kind: weights.group(BuildingWeights, kind) for kind in (CITY, ROAD, MONASTERY)}
        self._field, self._prize = weights.group(FieldWeights, FIELD), weights.group(PrizeWeights, "prize")
        # All doubt about a field fades with the last tiles.
        self._time = ONE * odds.turns // (odds.turns + ONE)

    def of_free_field(self, profile: Profile, setting: Setting) -> Prospect:
        """Without a farmer. Nobody will spoil it, so threats are left out."""
        cities, fits, odds = self._cities(profile, setting)[0], 0, self._odds
        found = Prospect(sum(cities.values()), 0, 0, 0, profile.gaps, cities)
        if (beyond := found.value - self._field.trifle) > 0:
            for cell in profile.gaps:
                fits += odds.fitting[setting.needs[cell]]
            found.loose = self._field.claim * any_of(fits // max(1, odds.left)) * beyond // _ONE2
        return found

    def of_free_building(self, profile: Profile, setting: Setting) -> Prospect:
        """A road or a city without followers. Here too threats are left out."""
        kind, gaps, needs, odds = profile.kind, profile.gaps, setting.needs, self._odds.gaps
        w, full = self._kinds[kind], profile.full + profile.prize
        completes, next_closes, next_fits = ONE, 0, 0
        for cell, ports in gaps.items():
            gap = odds[kind, needs[cell], ports]
            completes, next_closes = completes * gap.closes // ONE, gap.next_closes
            next_fits += gap.next_fits - gap.next_fits * next_fits // ONE
        found = Prospect(profile.now + (full - profile.now) * completes // ONE, completes, 0, 0, gaps)
        found.loose = w.claim * next_fits * max(0, found.value - w.trifle) // _ONE2
        if len(gaps) == 1:
            found.next_closes = next_closes
            found.loose += (w.snatch * full + self._prize.near_bounty * profile.bounty) * next_closes // _ONE2
        return found

    def of_building(self, profile: Profile, setting: Setting) -> Prospect:
        """With its followers, or as it would be with one."""
        kind, gaps, now, full = profile.kind, profile.gaps, profile.now, profile.full + profile.prize
        if not gaps:
            return Prospect(full, ONE, ONE, ONE, gaps)
        w, holders, threatened, around = self._kinds[kind], profile.holders, self.threats.gaps, setting.around
        completes, fills, wait, next_closes, next_fits, exposed, spoilt = ONE, 0, 0, 0, 0, 0, 0
        for cell, ports in gaps.items():
            gap = threatened[kind, around[cell], ports]
            closes, filled, waits, next_closes, fits, open_to, spoils, _, _ = gap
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
            at_risk * (w.invaded_if_strong if holders and is_strong(holders.strengths) else w.invaded) // ONE
        )
        free = completes * ONE // (ONE + w.slowness * wait // (self._odds.turns + ONE))
        soon = completes * ONE // (ONE + w.impatience * wait // ONE)
        found = Prospect(value, completes, free, soon, gaps)
        found.loose, found.behind = at_risk * w.lure // ONE, at_risk * w.behind // ONE
        found.next_closes, found.hope = next_closes, completes * (gain + w.keeps) // ONE
        found.near = (
            w.near * next_closes * (full - value + w.keeps * (ONE - completes // 2) // ONE)
            + w.guard * found.hope * (ONE * spoilt // (ONE + spoilt))
            + w.near_invaded * at_risk * ONE
        ) // _ONE2
        found.stake = gain * gain // ONE * completes * (ONE - completes) // _ONE2
        if profile.bounty:
            found.value += profile.bounty * completes * self._prize.bounty // _ONE2
            found.loose += profile.bounty * next_closes * self._prize.near_bounty // _ONE2
        if holders and holders.earners:
            p = self._prize
            earns = p.extra_tile * next_fits + p.extra_tiles * min(fills, 2 * ONE) - p.away * (ONE - free)
            found.earner_value = earns * self._time // _ONE2
        return found

    def of_field(self, profile: Profile, setting: Setting) -> Prospect:
        """With its farmers, or as it would be with one."""
        w, holders, (cities, near) = self._field, profile.holders, self._cities(profile, setting)
        worth = sum(cities.values())
        opens, borders, ways_in, field_gaps, around = 0, 0, 0, self.threats.field_gaps, setting.around
        for cell, ports in profile.gaps.items():
            goes_on, next_borders, exposed = field_gaps[around[cell], ports]
            opens += goes_on
            borders += next_borders
            ways_in += exposed
        openness = self._time * opens // (opens + w.half_open + 1)
        easily = self._time * ways_in // (ways_in + w.half_way_in + 1)
        at_risk = worth * (openness + (easily - openness) * w.way_in // ONE) // ONE
        invaded = w.invaded_if_strong if holders and is_strong(holders.strengths) else w.invaded
        share = invaded + w.rich * worth // ONE
        lost = at_risk * (min(share, _MOST_LOST) if self._odds.expansions else share) // ONE
        growth = w.growth * openness + w.new_city * (self._time * borders // (borders + ONE))
        value = worth - lost + (growth + (w.alive * self._time if opens else 0)) // ONE
        found = Prospect(value, 0, 0, 0, profile.gaps, cities)
        found.near = (w.near_city * near + w.near_invaded * at_risk) // ONE
        found.loose = at_risk * (w.shared if holders and len(holders.owners) > 1 else w.lure) // ONE
        found.behind, found.stake = at_risk * w.behind // ONE, at_risk * worth // (4 * ONE)
        return found

    def of_kept_field(self, profile: Profile, setting: Setting) -> Prospect:
        """For a farmer, who is paid at once and goes home. Its `cities` are as in any other field."""
        cities = self._cities(profile, setting)[0]
        completed = sum([not city.gaps for city in cities])
        found = Prospect(profile.keepers[0].to_farmers * ONE * completed, ONE, ONE, ONE, profile.gaps, cities)
        if profile.gaps:
            pays, turns = found.value + _KEPT_GROWTH * self._odds.left, self._odds.turns
            found.stake = _KEPT_STAKE * pays * pays // ONE * (turns + ONE // 2) // (turns + _KEPT_TURNS)
        return found

    def _cities(self, field: Profile, setting: Setting) -> tuple[dict[Prospect, int], int]:
        """What each city is likely to pay a field, and what the next tile could add by completing them."""
        w, cities, near = self._field, dict[Prospect, int](), 0
        for spot in field.cities:
            if not (city := setting.cities[spot]).gaps:
                cities[city] = EACH_CITY * ONE
            elif city not in cities:
                # It can be below zero, where a city that will stay open takes up the field's room.
                counts = (w.open_city * city.completes + w.any_city * self._time) // ONE
                cities[city] = EACH_CITY * counts
                near += EACH_CITY * city.next_closes * (ONE - counts) // ONE
        return cities, near
