"""A whole board, rated. After a change only a patch of it is rated again."""

from collections.abc import Collection, Iterable
from functools import cached_property

from carcanet.bots.features.joins import Rating
from carcanet.bots.features.layout import Layout
from carcanet.bots.features.profiles import Profile
from carcanet.bots.features.prospects import Setting
from carcanet.bots.features.ratings import Rater, Vacancy
from carcanet.bots.features.squares import BESIDE, Square
from carcanet.bots.features.sums import Sums
from carcanet.engine.tiles import FIELD


def by_sort(profiles: Iterable[Profile]) -> tuple[list[Profile], list[Profile]]:
    """The buildings, which are roads, cities and monasteries, and the fields. No join mixes the two."""
    sorts: tuple[list[Profile], list[Profile]] = [], []
    for profile in profiles:
        sorts[profile.kind == FIELD].append(profile)
    return sorts


class Border:
    """The ratings of one sort that stay as they are around a patch."""

    def __init__(self, rater: Rater, ratings: list[Rating]) -> None:
        self._rater, self.ratings = rater, ratings
        self._held = [rating for rating in ratings if rating.holders]
        self._with_border: dict[Rating, Sums] = {}

    def count(self, inside: list[Rating], setting: Setting) -> Sums:
        """What the ratings inside it add, with all their joins."""
        sums, joins, known = 0, self._rater.joins, self._with_border
        held: list[Rating] = []
        free: list[Rating] = []
        for rating in inside:
            if (own := known.get(rating)) is None:
                own = known[rating] = self._count_one(rating, setting)
            sums += own
            (held if rating.holders else free).append(rating)
        while held:
            sums += joins(held.pop(), held + free, setting)
        return sums

    def _count_one(self, rating: Rating, setting: Setting) -> Sums:
        sums, joins = rating.sums, self._rater.joins
        if rating.holders:
            return sums + joins(rating, self.ratings, setting)
        for held in self._held:
            if not held.reach.isdisjoint(rating.reach):
                sums += joins(held, (rating,), setting)
        return sums


class RatedBoard:
    """A layout with a rating for each profile. `earlier` has its earlier layout, and the same rater."""

    def __init__(self, rater: Rater, layout: Layout, earlier: "RatedBoard | None" = None) -> None:
        self.rater, self.layout = rater, layout
        self.setting: Setting = Setting(
            layout.needs, layout.around, earlier.setting.cities.copy() if earlier else {}
        )
        self.ratings: dict[Profile, Rating] = earlier.ratings.copy() if earlier else {}
        patch = Patch(earlier, layout.gone, layout.narrowed, layout.made) if earlier else Patch(self, (), ())
        for profile in layout.gone:
            self.ratings.pop(profile, None)
        sums, buildings, fields = patch.refill(*by_sort(layout.made), self.setting)
        self.ratings |= {rating.profile: rating for rating in buildings + fields}
        self.sums: Sums = sums + (earlier.sums if earlier else 0)

    @cached_property
    def rated_fields(self) -> list[Profile]:
        return [profile for profile in self.ratings if profile.kind == FIELD]

    @cached_property
    def _by_sort(self) -> tuple[list[Rating], list[Rating]]:
        buildings, fields = ([self.ratings[profile] for profile in sort] for sort in by_sort(self.ratings))
        return buildings, fields

    def vacancy(self, profile: Profile) -> Vacancy | None:
        return self.rater.vacancy(profile, self._by_sort[profile.kind == FIELD], self.setting)

    def joins_of(self, held: Rating) -> list[tuple[Rating, Sums]]:
        """The features that mean something for one that has followers, each with what that adds."""
        sort, apart = self._by_sort[held.profile.kind == FIELD], held.reach.isdisjoint
        others = [other for other in sort if not apart(other.reach) and other is not held]
        return [(other, sums) for other in others if (sums := self.rater.joins(held, (other,), self.setting))]


class Patch:
    """The part of a board that a change disturbs, lifted out, to be refilled in one way or in many.

    In the change some profiles are `gone`, and some cells' needs are `narrowed`. Profiles that are `made`
    must be given if they have gaps elsewhere.
    """

    def __init__(
        self,
        board: RatedBoard,
        gone: Collection[Profile],
        narrowed: Iterable[Square],
        made: Iterable[Profile] = (),
    ) -> None:
        self._rater, ratings, at = board.rater, board.ratings, board.layout.at
        inside = set(gone)
        for cell in narrowed:
            inside.update(at.get(cell, ()))
            # Only a feature with followers minds what can be laid beside its gaps.
            inside.update([p for beside in BESIDE[cell] for p in at.get(beside, ()) if p.holders])
        if cities := {spot for profile in inside if profile.kind != FIELD for spot in profile.cities}:
            inside.update([field for field in board.rated_fields if not cities.isdisjoint(field.cities)])
        gaps = {gap for profile in (*inside, *made) for gap in profile.gaps}
        outside = {profile for gap in gaps for profile in at.get(gap, ())} - inside
        self.buildings, self.fields = (
            Border(board.rater, [ratings[p] for p in sort if p in ratings]) for sort in by_sort(outside)
        )
        self._buildings_kept, self._fields_kept = by_sort(ratings.keys() & inside.difference(gone))
        buildings, fields = ([ratings[p] for p in sort if p in ratings] for sort in by_sort(inside))
        self._lifted = self.buildings.count(buildings, board.setting) + self.fields.count(
            fields, board.setting
        )

    def refill(
        self, new_buildings: list[Profile], new_fields: list[Profile], setting: Setting
    ) -> tuple[Sums, list[Rating], list[Rating]]:
        """What the change adds to the sums, and the ratings that are then in the patch."""
        buildings = self._rater.buildings(new_buildings + self._buildings_kept, setting)
        fields = self._rater.fields(new_fields + self._fields_kept, setting)
        sums = self.buildings.count(buildings, setting) + self.fields.count(fields, setting) - self._lifted
        return sums, buildings, fields
