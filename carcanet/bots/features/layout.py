"""The board as the judge sees it: a profile for each feature, and the surroundings of each empty cell."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from carcanet.bots.features.profiles import Holders, Keeper, Prizes, Profile, ProfileCache, with_prizes
from carcanet.bots.features.squares import SPOT_NUMBER, SQUARE, Square
from carcanet.bots.features.surroundings import AS_NUMBER, Needs, Surroundings, set_needs
from carcanet.engine import Expansion, Piece, State
from carcanet.engine.board import Feature
from carcanet.engine.grid import Cell, Spot
from carcanet.engine.scoring import owners
from carcanet.engine.tiles import CITY, ENCIRCLED, SITES

NO_PROFILES: frozenset[Profile] = frozenset()


class Modifiers(NamedTuple):
    """Whatever affects the points of a road, city or monastery besides its tiles."""

    anywhere: object
    at_spots: tuple[Spot | None, ...]
    """Each affects only the feature there."""


def _differing_needs(now: dict[Cell, str], then: dict[Cell, str]) -> dict[Square, Needs]:
    """What the cells need now, of those where it differs."""
    cells = () if now == then else [cell for cell, _ in now.items() ^ then.items()]
    return {SQUARE[cell]: AS_NUMBER[now[cell]] if cell in now else 0 for cell in cells}


class Layout:
    """Given an `earlier` layout, it shares the profiles that are the same, and notes what is not."""

    def __init__(
        self,
        state: State,
        cache: ProfileCache,
        modifiers: Modifiers,
        prizes: Prizes,
        earlier: "Layout | None" = None,
    ) -> None:
        self.state, self.prizes, self.cache = state, prizes, cache
        self._modifiers, self._earlier, board = modifiers, earlier, state.board
        self._modified = [spot and board.feature(spot) for spot in modifiers.at_spots]
        self._features = set(features := board.features())
        self.followers = state.occupied(sites=True)
        self.on_sites = {site: self.followers.pop(site) for site in [*self.followers] if site.kind in SITES}
        self._keepers: dict[Feature, tuple[Keeper, ...]] = {}
        for spot, keeper in prizes.keepers.items():
            field = board.feature(spot)
            self._keepers[field] = (*self._keepers.get(field, ()), keeper)
        self.profiles: dict[Feature, Profile] = earlier.profiles.copy() if earlier else {}
        """Of each feature that counts: it is open, or holds a follower or a keeper, or pays fields."""
        self.needs: dict[Square, Needs] = earlier.needs.copy() if earlier else {}
        self.around: dict[Square, Surroundings] = earlier.around.copy() if earlier else {}
        self.grown: dict[object, Profile] = earlier.grown if earlier else {}
        """The profiles that tiles have been found to make, here or on related boards."""
        self.narrowed = _differing_needs(board.frontier, earlier.state.board.frontier if earlier else {})
        set_needs(self.needs, self.around, self.narrowed)
        self.gone: list[Profile] = []
        if earlier:
            stale = (self._features ^ earlier._features).union(self._altered(earlier))
            self.gone = [self.profiles.pop(feature) for feature in stale if feature in self.profiles]
            features = list(stale & self._features)
        made = {feature: profile for feature in features if (profile := self._counted(feature))}
        self.profiles |= made
        self.made = list(made.values())

    @cached_property
    def at(self) -> dict[Square, frozenset[Profile]]:
        """The profiles that have a gap at each cell."""
        at = self._earlier.at.copy() if self._earlier else {}
        for profile in self.gone:
            for gap in profile.gaps:
                at[gap] -= {profile}
        for profile in self.made:
            for gap in profile.gaps:
                at[gap] = at.get(gap, NO_PROFILES) | {profile}
        return at

    def profile(self, feature: Feature) -> Profile:
        """Of any feature, whether it counts or not."""
        return self.profiles.get(feature) or self._describe(feature)

    def _altered(self, earlier: "Layout") -> Iterable[Feature]:
        """The features that may have another profile though their tiles are the same."""
        now, then, profiles = self.prizes, earlier.prizes, earlier.profiles.items()
        if self._modifiers.anywhere != earlier._modifiers.anywhere:
            return earlier.profiles.keys() | self.followers.keys() | self._keepers.keys()
        held, was_held = self.followers, earlier.followers
        altered = [f for f in held.keys() | was_held.keys() if held.get(f) != was_held.get(f)]
        if now.extra_tiles != then.extra_tiles:
            altered += self.state.board.features_under(now.extra_tiles + then.extra_tiles)
        if now.keepers != then.keepers:
            altered += [*self._keepers, *earlier._keepers]
        altered += [f for f in was_held if f.kind in ENCIRCLED and self._is_beside_new_tile(f)]
        if self._modified != earlier._modified:
            altered += filter(None, self._modified + earlier._modified)
        if now.on_cells != then.on_cells:
            cells = {SQUARE[cell] for cell, _ in now.on_cells.items() ^ then.on_cells.items()}
            altered += [feature for feature, profile in profiles if not cells.isdisjoint(profile.cells)]
        if now.on_marks != then.on_marks:
            altered += [
                f for f, old in profiles if old.marks and old.gaps and now.bounty(old.marks) != old.bounty
            ]
        return altered

    def _is_beside_new_tile(self, monastery: Feature) -> bool:
        return not self.profiles[monastery].reach.isdisjoint(self.narrowed)

    def _counted(self, feature: Feature) -> Profile | None:
        if feature.open_ends or feature in self.followers or feature in self._keepers:
            return self._describe(feature)
        if self.state.board.segment(feature.spots[0]).kind == CITY:
            # A completed city matters only to the fields beside it.
            return Profile(CITY, {}, cities=frozenset(map(SPOT_NUMBER.__getitem__, feature.spots)))
        return None

    def _describe(self, feature: Feature) -> Profile:
        modifiers = self._modifiers.anywhere, *[feature is there for there in self._modified]
        profile = self.cache.describe(self.state, feature, modifiers)
        followers = self.followers.get(feature)
        holders = self._holders(feature, followers) if followers else None
        return with_prizes(profile, self.prizes, holders, self._keepers.get(feature, ()))

    def _holders(self, feature: Feature, followers: Sequence[Piece]) -> Holders:
        state, rules = self.state, self.state.rules
        strengths = [0] * state.players
        for piece in followers:
            strength = rules.strengths[piece.figure]
            for part in rules.having[Expansion.weigh]:
                strength = part.weigh(state, piece, strength)
            strengths[piece.owner] += strength
        # A follower that only some features take cannot replace an ordinary one. Its advice values it.
        ordinary = [piece.owner for piece in followers if piece.figure not in rules.stands_on]
        earners = [p.owner for p in self.prizes.extra_tiles if state.board.feature(p.spot) is feature]
        return Holders(tuple(strengths), tuple(owners(state, followers)), tuple(ordinary), tuple(earners))
