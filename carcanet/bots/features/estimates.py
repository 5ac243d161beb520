"""Rating a board's features: all of them, or only those that a change affects.

An `Estimate` judges a tile without playing it by the rules, which is what makes searching quick.
"""

from collections.abc import Iterable, Mapping
from itertools import islice

from carcanet.bots.features.joins import Join
from carcanet.bots.features.layout import Change, Layout, fields_last
from carcanet.bots.features.profiles import Profile
from carcanet.bots.features.prospects import Prospect
from carcanet.bots.features.sums import (
    STAKE,
    Evaluator,
    count,
    count_join,
    lead,
    send_home,
)
from carcanet.bots.features.threats import Surroundings
from carcanet.bots.weights import ONE
from carcanet.engine.figures import Piece
from carcanet.engine.grid import Cell, Spot
from carcanet.engine.tiles import FIELD, MONASTERY

# A made-up spot for a trial follower, since only its feature matters.
_ANYWHERE = Spot((0, 0), 0)
# Placing a follower is first valued roughly. It is valued in full unless that makes it worse than keeping
# the follower at home by this much, in thousandths of a point.
_FOLLOWER_MARGIN = 500


class RatedBoard:
    """Profiles with their prospects, and the sums of those."""

    __slots__ = ("free", "held", "joins", "judge", "layout", "rated", "spares", "sums", "surroundings")
    judge: Evaluator
    layout: Layout
    spares: list[list[str]]
    """Each player's kinds of follower at home."""
    joins: list[Join]
    surroundings: Mapping[Cell, Surroundings]
    rated: dict[Profile, Prospect]
    held: list[Profile]
    """The open profiles that have followers."""
    free: list[Profile]
    """The open profiles without followers, except monasteries."""
    sums: list[int]

    def rate(self, profiles: Iterable[Profile], replaced: Mapping[Profile, Profile]) -> None:
        """Rates these and adds them to the sums. Fields must come after their cities."""
        prospects, rated, sums, surroundings = self.judge.prospects, self.rated, self.sums, self.surroundings
        farmers = self.layout.state.rules.farmers
        for profile in profiles:
            if profile.followers:
                prospect = rated[profile] = self.if_held(profile, replaced)
            elif profile.kind != FIELD or (profile.cities and profile.gaps and farmers):
                prospect = rated[profile] = prospects.of_free(profile, surroundings, rated, replaced)
            else:
                continue
            count(sums, profile, prospect, 1)
            if profile.gaps and (profile.followers or profile.kind != MONASTERY):
                self.joins += self._count_joins(sums, profile, prospect, profile)
                (self.held if profile.followers else self.free).append(profile)

    def if_held(self, profile: Profile, replaced: Mapping[Profile, Profile]) -> Prospect:
        if profile.kind == FIELD:
            return self.judge.prospects.of_field(profile, self.surroundings, self.rated, replaced)
        return self.judge.prospects.of_building(profile, self.surroundings)

    def _count_joins(
        self, sums: list[int], profile: Profile, prospect: Prospect, itself: Profile
    ) -> list[Join]:
        """Adds its possible joins with the features rated so far, except `itself`, its own older profile."""
        joins, kind, apart, rated = [], profile.kind, profile.gaps.keys().isdisjoint, self.rated
        of, surroundings = self.judge.joins.of, self.surroundings
        if profile.followers:
            for other in self.held:
                if (other.kind == FIELD) == (kind == FIELD) and not apart(other.gaps.keys()):
                    joins.append(of(profile, prospect, other, rated[other], surroundings))
            for other in self.free:
                if other.kind == kind and not apart(other.gaps.keys()) and other is not itself:
                    joins.append(of(profile, prospect, other, rated[other], surroundings))
        else:
            for other in self.held:
                if other.kind == kind and not apart(other.gaps.keys()):
                    joins.append(of(other, rated[other], profile, prospect, surroundings))
        found = list(filter(None, joins))
        for join in found:
            count_join(sums, join, 1)
        return found

    def sums_with(self, profile: Profile, prospect: Prospect, piece: Piece, ordinary: bool) -> list[int]:
        """The sums, if this piece were put on a feature that holds none."""
        sums, taken, player = self.sums.copy(), profile.copy(), piece.owner
        strengths = [0] * self.judge.odds.players
        strengths[player] = 1
        taken.followers, taken.owners, taken.strengths = (piece,), [player], strengths
        if ordinary:
            taken.ordinary_owners = (player,)
            send_home(sums, player, -1)
        if profile in self.rated:
            count(sums, profile, self.rated[profile], -1)
        count(sums, taken, prospect, 1)
        for join in self.joins:
            if join.other is profile:
                count_join(sums, join, -1)
        self._count_joins(sums, taken, prospect, profile)
        return sums


class Estimate(RatedBoard):
    """A position after a change. Only the features that the change affects are rated again."""

    __slots__ = ("_change", "_openings")

    def __init__(self, position: RatedBoard, change: Change) -> None:
        self._change, self.layout, self.spares = change, position.layout, position.spares
        self._openings: list[tuple[Profile, Prospect, bool]] | None = None
        self.judge, sums, rated = position.judge, position.sums.copy(), position.rated.copy()
        self.sums, self.rated, self.surroundings = (
            sums,
            rated,
            position.layout.surroundings | change.surroundings,
        )
        # A dictionary, for a set that keeps its order.
        replaced, gone, at = change.replaced, dict.fromkeys(change.replaced), position.layout.at
        for cell, around in change.surroundings.items():
            narrowed = around[0] != position.layout.needs.get(cell)
            for profile in at(cell):
                if profile.followers or (narrowed and profile in rated):
                    gone[profile] = None
        for profile in list(gone):
            for field in profile.fields:
                if field in rated:
                    gone[field] = None
        for profile in gone:
            if profile in rated:
                count(sums, profile, rated[profile], -1)
        self.joins = []
        for join in position.joins:
            if join.one in gone or join.other in gone:
                count_join(sums, join, -1)
            else:
                self.joins.append(join)
        self.held = [profile for profile in position.held if profile not in gone]
        self.free = [profile for profile in position.free if profile not in gone]
        self.rate(fields_last([*change.made, *islice(gone, len(replaced), None)]), replaced)

    def best_for(self, player: int) -> tuple[int, list[int]]:
        """A player's lead, and everyone's values, after their best choice of follower on the new tile."""
        return self.best_with_stake(player)[:2]

    def best_with_stake(self, player: int) -> tuple[int, list[int], int]:
        judge, change, rules = self.judge, self._change, self.layout.state.rules
        then, bounty = (player + 1) % judge.odds.players, 0
        for profile in change.made:
            if not profile.gaps:
                bounty += profile.bounty
            for piece in profile.tile_earners:
                if piece.owner == player and player not in self.layout.prizes.spent:
                    then = player
        values, stake = judge.values(self.sums, then), self.sums[STAKE]
        best, figures = lead(values, player), self.spares[player]
        for profile, prospect in self._worth_trying(player, then) if figures else ():
            figure = (
                next(f for f in figures if rules.takes(profile.kind, f)) if rules.stands_on else figures[0]
            )
            sums = self.sums_with(
                profile, prospect, Piece(_ANYWHERE, player, figure), figure not in rules.stands_on
            )
            with_it = judge.values(sums, then)
            if (ahead := lead(with_it, player)) > best:
                best, values, stake = ahead, with_it, sums[STAKE]
        values[player] += bounty
        return best + bounty, values, stake

    def _worth_trying(self, player: int, then: int) -> list[tuple[Profile, Prospect]]:
        """The places for a follower that could be joined to a rival's, and the best of the others."""
        if self._openings is None:
            self._openings = self._find_openings()
        rules, tried, best = self.layout.state.rules, [], None
        most = self.judge.hand(self.sums, player, then, 0, 0, 0) - _FOLLOWER_MARGIN
        for profile, prospect, contested in self._openings:
            if rules.stands_on and not any(rules.takes(profile.kind, f) for f in self.spares[player]):
                continue
            if (
                contested
                or not (profile.gaps or profile.kind == FIELD)
                or self.spares[player][0] in rules.stands_on
            ):
                tried.append((profile, prospect))
                continue
            hand = self.judge.hand(self.sums, player, then, prospect.free - ONE, prospect.soon - ONE, -1)
            if (
                worth := hand + prospect.value + (self.rated[profile].loose if profile in self.rated else 0)
            ) > most:
                best, most = (profile, prospect), worth
        return [*tried, best] if best else tried

    def _find_openings(self) -> list[tuple[Profile, Prospect, bool]]:
        found = []
        for profile in self._change.vacant:
            contested = self._is_contested(profile)
            if profile.kind != FIELD or ((contested or profile.cities) and self.layout.state.rules.farmers):
                found.append((profile, self.if_held(profile, self._change.replaced), contested))
        return found

    def _is_contested(self, profile: Profile) -> bool:
        kind, apart = profile.kind, profile.gaps.keys().isdisjoint
        for other in self.held:  # noqa: SIM110
            if other.kind == kind and not apart(other.gaps.keys()):
                return True
        return False
