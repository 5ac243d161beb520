"""The board as the judge sees it, and what a tile would change in it, found without playing the tile."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple, cast

from carcanet.bots.features.odds import ANYTHING, NARROWED
from carcanet.bots.features.profiles import (
    NewSegment,
    Prizes,
    Profile,
    ProfileCache,
    merge_into,
    new_segments,
)
from carcanet.bots.features.threats import Surroundings
from carcanet.bots.weights import ONE
from carcanet.engine import Expansion, Piece, State
from carcanet.engine.board import Feature
from carcanet.engine.grid import AROUND, BESIDE, Cell
from carcanet.engine.memo import Memo
from carcanet.engine.scoring import owners
from carcanet.engine.shapes import FREE_SIDE, SHAPES
from carcanet.engine.tiles import CITY, ENCIRCLED, FIELD, MONASTERY, SITES, Design


class Change(NamedTuple):
    """How a layout would differ."""

    replaced: dict[Profile, Profile]
    """For each profile that is gone, the new one that it is now part of."""
    made: list[Profile]
    surroundings: dict[Cell, Surroundings]
    """Only of the cells whose surroundings change."""
    vacant: list[Profile]
    """Those of the new profiles that could take a follower."""


def fields_last(profiles: Collection[Profile]) -> list[Profile]:
    """A field's rating needs those of its cities, so they go first."""
    return [profile for profile in profiles if profile.kind != FIELD] + [
        profile for profile in profiles if profile.kind == FIELD
    ]


_CROSS: Memo[Cell, tuple[Cell, ...]] = Memo(lambda cell: (cell, *BESIDE[cell]))


def _surroundings(needs: Mapping[Cell, str], cells: Iterable[Cell]) -> dict[Cell, Surroundings]:
    get = needs.get
    return cast(dict[Cell, Surroundings], {cell: tuple(map(get, _CROSS[cell])) for cell in cells})


def _surroundings_near(needs: Mapping[Cell, str], changed: Iterable[Cell]) -> dict[Cell, Surroundings]:
    """The surroundings of the changed cells, and of the empty cells beside them."""
    return _surroundings(needs, {near: 0 for cell in changed for near in _CROSS[cell] if near in needs})


class Layout:
    """The profiles of a state: every feature that holds a follower, and each that is open.

    Given an `earlier` layout, it makes only the profiles that differ, and notes them in `change`.
    """

    def __init__(
        self,
        state: State,
        profile_cache: ProfileCache,
        modifiers: object,
        prizes: Prizes,
        earlier: "Layout | None" = None,
    ) -> None:
        self.state, self.needs, self.prizes = state, state.board.frontier, prizes
        self._profile_cache, self._modifiers, self._earlier = profile_cache, modifiers, earlier
        self._segments = new_segments(state.rules)
        self._profiles: dict[Feature, Profile] = {}
        self._closed_cities: dict[Feature, Profile] = {} if earlier is None else earlier._closed_cities
        self._at: dict[Cell, list[Profile]] = {}
        self._laid: dict[tuple[Cell, str], dict[Cell, Surroundings]] = {}
        self._followers = state.occupied()
        self._tile_earners: dict[Feature, list[Piece]] = {}
        for piece in prizes.extra_tiles:
            self._tile_earners.setdefault(state.board.feature(piece.spot), []).append(piece)
        self._features = set(features := state.board.features())
        self._redone: set[Feature] = set() if earlier is None else self._differing(earlier)
        for feature in features if earlier is None else self._redone:
            if feature.open_ends:
                self.profile(feature)
        self.held = {feature: self.profile(feature) for feature in self._followers}
        self.change = Change({}, [], {}, []) if earlier is None else self._change_from(earlier)
        self.surroundings: dict[Cell, Surroundings] = (
            _surroundings(self.needs, self.needs)
            if earlier is None
            else earlier.surroundings | self.change.surroundings
        )
        self._counted = self._profiles.copy()
        self.profiles = fields_last(self._profiles.values())
        """Those that count in the position. More may be made later, only to try a tile or a follower."""

    def profile(self, feature: Feature) -> Profile:
        earlier = self._earlier
        if (profile := self._profiles.get(feature)) is not None:
            return profile
        if earlier is not None and feature not in self._redone and feature in earlier._counted:
            return earlier._counted[feature]
        profile = self._profiles[feature] = self._bare(feature)
        if (followers := self._followers.get(feature)) is not None:
            self._add_followers(profile, followers)
            profile.tile_earners = self._tile_earners.get(feature, ())
        if profile.kind == FIELD:
            board = self.state.board
            cities = {board.feature(spot) for spot in self._profile_cache.borders(board, feature)}
            profile.cities = {self._city(city) for city in cities}
            for city in profile.cities if earlier is None else ():
                if city.gaps:
                    city.fields = (*city.fields, profile)
        return profile

    def _bare(self, feature: Feature) -> Profile:
        profile, prizes = self._profile_cache.profile(self.state, feature, self._modifiers), self.prizes
        if prizes.on_cells and profile.kind != FIELD:
            profile.prize = sum([prize for cell, prize in prizes.on_cells.items() if cell in profile.cells])
        if prizes.on_marks and profile.gaps and profile.kind != FIELD:
            profile.bounty = self._bounty(self._profile_cache.marks(self.state.board, feature))
        return profile

    def _differing(self, earlier: "Layout") -> set[Feature]:
        found = self._features - earlier._features
        for feature in self._followers.keys() | earlier._followers.keys():
            if feature in self._features and (
                feature.kind in ENCIRCLED
                or self._followers.get(feature) != earlier._followers.get(feature)
                or self._tile_earners.get(feature) != earlier._tile_earners.get(feature)
            ):
                found.add(feature)
        now, then = self.prizes, earlier.prizes
        if (self._modifiers, now.on_cells, now.on_marks) != (
            earlier._modifiers,
            then.on_cells,
            then.on_marks,
        ):
            for feature, old in earlier._counted.items():
                if old.kind != FIELD and feature in self._features:
                    new = self._bare(feature)
                    if (new.full, new.now, new.prize, new.bounty) != (
                        old.full,
                        old.now,
                        old.prize,
                        old.bounty,
                    ):
                        found.add(feature)
        return found

    def _change_from(self, earlier: "Layout") -> Change:
        replaced = {}
        for feature in (earlier._features - self._features) | self._redone:
            if (old := earlier._counted.get(feature)) is not None:
                # Only a city's successor is ever looked at.
                replaced[old] = (
                    self._city(self.state.board.feature(feature.spots[0])) if old.kind == CITY else old
                )
        changed = [cell for cell, _ in self.needs.items() - earlier.needs.items()]
        return Change(replaced, list(self._profiles.values()), _surroundings_near(self.needs, changed), [])

    def at(self, cell: Cell) -> Sequence[Profile]:
        """The profiles that have a gap there."""
        if not self._at:
            for profile in self.profiles:
                for gap in profile.gaps:
                    self._at.setdefault(gap, []).append(profile)
        return self._at.get(cell, ())

    def with_tile(self, cell: Cell, design: Design, turns: int) -> Change:
        """What it would change if this tile were laid."""
        tiles, surroundings = (
            self.state.board.tiles,
            self._surroundings_with(cell, SHAPES[design, turns].sides),
        )
        here, segments = self.at(cell), self._segments[design, turns]
        replaced: dict[Profile, Profile] = {}
        own: list[Profile] = []
        for segment in segments:
            profile = self._begin(cell, segment, surroundings)
            own.append(profile)
            for old in here:
                if old.gaps[cell] & segment.ports and old.kind == segment.kind:
                    met = replaced.get(old, old)
                    if met is not profile:
                        merge_into(profile, met)
                        if met is not old:
                            # Two segments of the tile turn out to be one feature.
                            own = [profile if other is met else other for other in own]
                            replaced = {key: profile if new is met else new for key, new in replaced.items()}
                        replaced[old] = profile
        made: list[Profile] = []
        for segment, profile in zip(segments, own, strict=True):
            if segment.cities:
                profile.cities = {*profile.cities, *[own[city] for city in segment.cities]}
            if profile not in made and profile.kind not in SITES:
                made.append(profile)
                profile.gaps.pop(cell, 0)
                if profile.kind == MONASTERY:
                    profile.gaps.update({other: 0 for other in AROUND[cell] if other not in tiles})
                    profile.full, profile.now = profile.rates[0], ONE * (9 - len(profile.gaps))
                elif profile.kind != FIELD:
                    size = len(profile.cells) + profile.shields
                    profile.full, profile.now = size * profile.rates[0], size * profile.rates[1]
        vacant = [profile for profile in made if not profile.followers]
        for old in here:
            if old not in replaced:
                # A monastery, or what the tile ends without meeting it.
                profile = replaced[old] = old.copy()
                profile.gaps = {gap: ports for gap, ports in old.gaps.items() if gap != cell}
                profile.now += ONE * (old.kind == MONASTERY)
                made.append(profile)
        return Change(replaced, made, surroundings, vacant)

    def _surroundings_with(self, cell: Cell, sides: str) -> dict[Cell, Surroundings]:
        if (surroundings := self._laid.get((cell, sides))) is None:
            needs, beside, changed = self.needs.copy(), BESIDE[cell], []
            for side, need in enumerate(needs.pop(cell)):
                if need == FREE_SIDE:
                    needs[beside[side]] = NARROWED[needs.get(beside[side], ANYTHING), side, sides[side]]
                    changed.append(beside[side])
            surroundings = self._laid[cell, sides] = _surroundings_near(needs, changed)
        return surroundings

    def _begin(self, cell: Cell, segment: NewSegment, empty: Collection[Cell]) -> Profile:
        beside, gaps = BESIDE[cell], dict[Cell, int]()
        for side, ports in segment.reaches:
            if beside[side] in empty:
                gaps[beside[side]] = ports
        profile = Profile(segment.kind, gaps)
        if segment.kind != FIELD:
            profile.cells, profile.rates = frozenset((cell,)), segment.rates
            if segment.marks:
                profile.shields = segment.marks.count("shield") if segment.kind == CITY else 0
                profile.bounty = self._bounty(segment.marks)
        return profile

    def _bounty(self, marks: Iterable[str]) -> int:
        return sum([self.prizes.on_marks.get(mark, 0) for mark in marks])

    def _city(self, city: Feature) -> Profile:
        if city.open_ends:
            return self.profile(city)
        if (profile := self._closed_cities.get(city)) is None:
            profile = self._closed_cities[city] = Profile(CITY, {})
        return profile

    def _add_followers(self, profile: Profile, followers: Sequence[Piece]) -> None:
        state, rules = self.state, self.state.rules
        strengths = [0] * state.players
        for piece in followers:
            strength = rules.strengths[piece.figure]
            for part in rules.having[Expansion.weigh]:
                strength = part.weigh(state, piece, strength)
            strengths[piece.owner] += strength
        profile.followers, profile.strengths, profile.owners = followers, strengths, owners(state, followers)
        # A follower that only some features take cannot replace an ordinary one. Its advice values it.
        profile.ordinary_owners = [piece.owner for piece in followers if piece.figure not in rules.stands_on]
