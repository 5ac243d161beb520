"""Rating a layout's plots: all of them, or again only those that a change bears on."""

from collections.abc import Iterable, Mapping
from itertools import islice

from carcanet.bots.features.joins import Join
from carcanet.bots.features.layout import Change, Layout, fields_last
from carcanet.bots.features.profiles import Plot
from carcanet.bots.features.prospects import Prospect
from carcanet.bots.features.sums import (
    STAKE,
    Reckoner,
    count,
    count_join,
    lead,
    send_home,
)
from carcanet.bots.features.threats import Setting
from carcanet.bots.weights import ONE
from carcanet.engine.figures import Piece
from carcanet.engine.grid import Cell, Spot
from carcanet.engine.tiles import FIELD, MONASTERY

# Where a follower stands on a plot does not matter.
_ANYWHERE = Spot((0, 0), 0)
# A place for a follower is tried if a rough reckoning puts it no further than this behind keeping it.
_BENEFIT_OF_THE_DOUBT = 500


class Rated:
    """Plots with their prospects, and the sums of those."""

    __slots__ = ("free", "held", "joins", "judge", "layout", "rated", "settings", "spares", "sums")
    judge: Reckoner
    layout: Layout
    spares: list[list[str]]
    """Each player's kinds of follower at home."""
    joins: list[Join]
    settings: Mapping[Cell, Setting]
    rated: dict[Plot, Prospect]
    held: list[Plot]
    """The open plots that have followers."""
    free: list[Plot]
    """And those without, but for monasteries."""
    sums: list[int]

    def rate(self, plots: Iterable[Plot], replaced: Mapping[Plot, Plot]) -> None:
        """Counts these in, the fields last."""
        prospects, rated, sums, settings = self.judge.prospects, self.rated, self.sums, self.settings
        farmers = self.layout.state.rules.farmers
        for plot in plots:
            if plot.followers:
                prospect = rated[plot] = self.if_held(plot, replaced)
            elif plot.kind != FIELD or (plot.cities and plot.gaps and farmers):
                prospect = rated[plot] = prospects.of_free(plot, settings, rated, replaced)
            else:
                continue
            count(sums, plot, prospect, 1)
            if plot.gaps and (plot.followers or plot.kind != MONASTERY):
                self.joins += self._count_joins(sums, plot, prospect, plot)
                (self.held if plot.followers else self.free).append(plot)

    def if_held(self, plot: Plot, replaced: Mapping[Plot, Plot]) -> Prospect:
        if plot.kind == FIELD:
            return self.judge.prospects.of_field(plot, self.settings, self.rated, replaced)
        return self.judge.prospects.of_building(plot, self.settings)

    def _count_joins(self, sums: list[int], plot: Plot, prospect: Prospect, itself: Plot) -> list[Join]:
        """With the plots that have been rated so far. `itself` is what stands for this one among them."""
        joins, kind, apart, rated = [], plot.kind, plot.gaps.keys().isdisjoint, self.rated
        of, settings = self.judge.joins.of, self.settings
        if plot.followers:
            for other in self.held:
                if (other.kind == FIELD) == (kind == FIELD) and not apart(other.gaps.keys()):
                    joins.append(of(plot, prospect, other, rated[other], settings))
            for other in self.free:
                if other.kind == kind and not apart(other.gaps.keys()) and other is not itself:
                    joins.append(of(plot, prospect, other, rated[other], settings))
        else:
            for other in self.held:
                if other.kind == kind and not apart(other.gaps.keys()):
                    joins.append(of(other, rated[other], plot, prospect, settings))
        found = list(filter(None, joins))
        for join in found:
            count_join(sums, join, 1)
        return found

    def sums_with(self, plot: Plot, prospect: Prospect, piece: Piece, ordinary: bool) -> list[int]:
        """The sums, if this piece were put on a plot that holds none."""
        sums, taken, player = self.sums.copy(), plot.twin(), piece.owner
        strengths = [0] * self.judge.odds.players
        strengths[player] = 1
        taken.followers, taken.owners, taken.strengths = (piece,), [player], strengths
        if ordinary:
            taken.crew = (player,)
            send_home(sums, player, -1)
        if plot in self.rated:
            count(sums, plot, self.rated[plot], -1)
        count(sums, taken, prospect, 1)
        for join in self.joins:
            if join.other is plot:
                count_join(sums, join, -1)
        self._count_joins(sums, taken, prospect, plot)
        return sums


class Sketch(Rated):
    """A position with a change, for which only the plots that it bears on are rated again."""

    __slots__ = ("_change", "_openings")

    def __init__(self, position: Rated, change: Change) -> None:
        self._change, self.layout, self.spares = change, position.layout, position.spares
        self._openings: list[tuple[Plot, Prospect, bool]] | None = None
        self.judge, sums, rated = position.judge, position.sums.copy(), position.rated.copy()
        self.sums, self.rated, self.settings = sums, rated, position.layout.settings | change.settings
        # A dictionary, for a set that keeps its order.
        replaced, gone, at = change.replaced, dict.fromkeys(change.replaced), position.layout.at
        for cell, setting in change.settings.items():
            narrowed = setting[0] != position.layout.needs.get(cell)
            for plot in at(cell):
                if plot.followers or (narrowed and plot in rated):
                    gone[plot] = None
        for plot in list(gone):
            for field in plot.fields:
                if field in rated:
                    gone[field] = None
        for plot in gone:
            if plot in rated:
                count(sums, plot, rated[plot], -1)
        self.joins = []
        for join in position.joins:
            if join.one in gone or join.other in gone:
                count_join(sums, join, -1)
            else:
                self.joins.append(join)
        self.held = [plot for plot in position.held if plot not in gone]
        self.free = [plot for plot in position.free if plot not in gone]
        self.rate(fields_last([*change.made, *islice(gone, len(replaced), None)]), replaced)

    def best_for(self, player: int) -> tuple[int, list[int]]:
        """A player's lead, and the values, if the new tile were theirs to put a follower on or not."""
        return self.best_with_stake(player)[:2]

    def best_with_stake(self, player: int) -> tuple[int, list[int], int]:
        judge, change, rules = self.judge, self._change, self.layout.state.rules
        then, bounty = (player + 1) % judge.odds.players, 0
        for plot in change.made:
            if not plot.gaps:
                bounty += plot.bounty
            for piece in plot.helpers:
                if piece.owner == player and player not in self.layout.prizes.spent:
                    then = player
        values, stake = judge.values(self.sums, then), self.sums[STAKE]
        best, figures = lead(values, player), self.spares[player]
        for plot, prospect in self._worth_trying(player, then) if figures else ():
            figure = next(f for f in figures if rules.takes(plot.kind, f)) if rules.stands_on else figures[0]
            sums = self.sums_with(
                plot, prospect, Piece(_ANYWHERE, player, figure), figure not in rules.stands_on
            )
            with_it = judge.values(sums, then)
            if (ahead := lead(with_it, player)) > best:
                best, values, stake = ahead, with_it, sums[STAKE]
        values[player] += bounty
        return best + bounty, values, stake

    def _worth_trying(self, player: int, then: int) -> list[tuple[Plot, Prospect]]:
        """The places for a follower that could be joined to a rival's, and the best of the others."""
        if self._openings is None:
            self._openings = self._find_openings()
        rules, tried, best = self.layout.state.rules, [], None
        most = self.judge.hand(self.sums, player, then, 0, 0, 0) - _BENEFIT_OF_THE_DOUBT
        for plot, prospect, contested in self._openings:
            if rules.stands_on and not any(rules.takes(plot.kind, f) for f in self.spares[player]):
                continue
            if (
                contested
                or not (plot.gaps or plot.kind == FIELD)
                or self.spares[player][0] in rules.stands_on
            ):
                tried.append((plot, prospect))
                continue
            hand = self.judge.hand(self.sums, player, then, prospect.free - ONE, prospect.soon - ONE, -1)
            if (
                worth := hand + prospect.value + (self.rated[plot].loose if plot in self.rated else 0)
            ) > most:
                best, most = (plot, prospect), worth
        return [*tried, best] if best else tried

    def _find_openings(self) -> list[tuple[Plot, Prospect, bool]]:
        found = []
        for plot in self._change.vacant:
            contested = self._is_contested(plot)
            if plot.kind != FIELD or ((contested or plot.cities) and self.layout.state.rules.farmers):
                found.append((plot, self.if_held(plot, self._change.replaced), contested))
        return found

    def _is_contested(self, plot: Plot) -> bool:
        kind, apart = plot.kind, plot.gaps.keys().isdisjoint
        for other in self.held:  # noqa: SIM110
            if other.kind == kind and not apart(other.gaps.keys()):
                return True
        return False
