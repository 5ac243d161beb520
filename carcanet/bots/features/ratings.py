"""Rating features and their joins, each only once for each setting."""

from collections.abc import Iterable
from dataclasses import dataclass

from carcanet.bots.features.joins import Joins, Rating
from carcanet.bots.features.leads import Teams
from carcanet.bots.features.odds import Odds
from carcanet.bots.features.profiles import Holders, Profile, alone
from carcanet.bots.features.prospects import EACH_CITY, Prospect, Prospects, Setting
from carcanet.bots.features.sums import Sums, Tally
from carcanet.bots.features.supplies import Supplies
from carcanet.engine import State
from carcanet.engine.tiles import FIELD


@dataclass(slots=True)
class Vacancy:
    """A feature that could take a follower."""

    profile: Profile
    prospect: Prospect
    """As it would be with one."""
    loose: int
    """What it offers as long as it has none."""
    neighbours: list[Rating]
    """The features that share a gap with it."""
    freed: Sums
    """What it adds as long as it has none, with its joins."""
    contested: bool
    """Whether it could be joined to a feature that has followers or a keeper."""


class Rater:
    """Rates with one set of odds. A rating is remembered by its profile and its part of the setting."""

    def __init__(self, state: State, odds: Odds, tally: Tally) -> None:
        self.odds, self.tally, self.teams, self.supplies = odds, tally, Teams(state), Supplies(odds)
        self._farmers = state.rules.farmers
        self._prospects = Prospects(odds)
        self.threats = self._prospects.threats
        self.joiner = Joins(odds, self.threats, tally)
        self._ratings: dict[object, Rating] = {}
        self._if_held: dict[object, Prospect] = {}
        self._tried: dict[object, Rating] = {}

    def values(self, sums: Sums, next_player: int) -> list[int]:
        return self.supplies.values(self.tally.read(sums), next_player)

    def buildings(self, profiles: Iterable[Profile], setting: Setting) -> list[Rating]:
        """Rates roads, cities and monasteries, and notes the cities' prospects in the setting."""
        needs, around, cities = setting.needs, setting.around, setting.cities
        known, ratings = self._ratings, []
        for profile in profiles:
            key = profile, profile.at_gaps(around if profile.holders else needs)
            if (rating := known.get(key)) is None:
                rate = self._prospects.of_building if profile.holders else self._prospects.of_free_building
                rating = known[key] = self._rating(profile, profile.holders, rate(profile, setting))
            ratings.append(rating)
            for spot in profile.cities:
                cities[spot] = rating.prospect
        return ratings

    def fields(self, profiles: Iterable[Profile], setting: Setting) -> list[Rating]:
        """After their cities. It leaves out those that are of no use to anybody."""
        needs, around, cities = setting.needs, setting.around, setting.cities
        known, ratings = self._ratings, []
        for profile in profiles:
            if profile.holders or profile.keepers or (profile.cities and profile.gaps and self._farmers):
                key = (
                    profile,
                    profile.at_gaps(around if profile.holders else needs),
                    profile.at_cities(cities),
                )
                if (rating := known.get(key)) is None:
                    rating = known[key] = self._field(profile, setting)
                ratings.append(rating)
        return ratings

    def _field(self, profile: Profile, setting: Setting) -> Rating:
        if profile.keepers:
            return self._kept_field(profile, self._prospects.of_kept_field(profile, setting))
        rate = self._prospects.of_field if profile.holders else self._prospects.of_free_field
        return self._rating(profile, profile.holders, rate(profile, setting))

    def _kept_field(self, profile: Profile, prospect: Prospect) -> Rating:
        """Unlike in `_rating`, it pays and is at stake even without farmers, and they count as at home."""
        tally, holders = self.tally, profile.holders
        sums = tally.stake * prospect.stake
        worth = sum((prospect.cities or {}).values())
        for keeper in profile.keepers:
            sums += tally.value[keeper.owner] * (worth * keeper.each_city // EACH_CITY)
        if holders:
            sums += tally.shares[holders].value * prospect.value
            for owner in holders.ordinary:
                sums += tally.at_home[owner]
        return Rating(profile, profile.reach, holders, prospect, sums, {})

    def joins(self, held: Rating, others: Iterable[Rating], setting: Setting) -> Sums:
        """What the joins add between a feature that has followers and some others."""
        sums, apart, known = 0, held.reach.isdisjoint, held.joins
        for other in others:
            if not apart(other.reach):
                if (join := known.get(other.prospect)) is None:
                    join = known[other.prospect] = self.joiner.of(held, other, setting.around)
                sums += join
        return sums

    def vacancy(self, profile: Profile, ratings: Iterable[Rating], setting: Setting) -> Vacancy | None:
        """`ratings` have been counted, and include all at its gaps. None for a field that is of no use."""
        kind, apart = profile.kind, profile.reach.isdisjoint
        own, neighbours, contested = None, [], False
        for rating in ratings:
            if rating.profile is profile:
                own = rating
            elif not apart(rating.reach):
                neighbours.append(rating)
                if (rating.holders or rating.profile.keepers) and rating.profile.kind == kind:
                    contested = True
        if kind == FIELD and not (contested or profile.cities):
            return None
        key = profile, profile.at_gaps(setting.around), profile.at_cities(setting.cities)
        if (prospect := self._if_held.get(key)) is None:
            rate = self._prospects.of_field if kind == FIELD else self._prospects.of_building
            prospect = self._if_held[key] = rate(profile, setting)
        if own is None:
            return Vacancy(profile, prospect, 0, neighbours, 0, contested)
        freed = own.sums
        for rating in neighbours if contested else ():
            freed += rating.joins.get(own.prospect, 0)
        return Vacancy(profile, prospect, own.prospect.loose, neighbours, freed, contested)

    def taking(self, vacancy: Vacancy, player: int, ordinary: bool, setting: Setting) -> Sums:
        """What it would add to put a follower there."""
        key = vacancy.prospect, player, ordinary
        if (rating := self._tried.get(key)) is None:
            holders = alone(player, self.odds.players, ordinary)
            rating = self._tried[key] = self._rating(vacancy.profile, holders, vacancy.prospect)
            if ordinary:
                rating.sums -= self.tally.at_home[player]
        return rating.sums + self.joins(rating, vacancy.neighbours, setting) - vacancy.freed

    def _rating(self, profile: Profile, holders: Holders | None, prospect: Prospect) -> Rating:
        sums = self.tally.loose * prospect.loose
        if holders:
            value, near, stake, free, soon, home, behind, earners = self.tally.shares[holders]
            sums += value * prospect.value + near * prospect.near + stake * prospect.stake
            if profile.kind != FIELD:
                sums += free * prospect.free + soon * prospect.soon + home * (not profile.gaps)
            if behind or earners:
                sums += behind * prospect.behind + earners * prospect.earner_value
        return Rating(profile, profile.reach, holders, prospect, sums, {})
