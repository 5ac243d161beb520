"""Rating a layout's plots: all of them, or again only those that a change bears on."""

from collections.abc import Iterable, Mapping

from carcanet.bots.layout import Change, Layout, fields_last
from carcanet.bots.plots import Plot
from carcanet.bots.prospects import Join, Prospect
from carcanet.bots.sums import (
    LOOSE,
    STAKE,
    Reckoner,
    count,
    count_join,
    lead,
    send_home,
)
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

    __slots__ = ("held", "joins", "judge", "layout", "needs", "rated", "spares", "sums")
    judge: Reckoner
    layout: Layout
    spares: list[list[str]]
    """Each player's kinds of follower at home."""
    joins: list[Join]
    needs: Mapping[Cell, str]
    rated: dict[Plot, Prospect]
    held: list[Plot]
    """The plots with followers that could yet be joined to another."""
    sums: list[int]

    def rate(self, plots: Iterable[Plot], replaced: Mapping[Plot, Plot]) -> list[Join]:
        """Counts these in, the fields last."""
        prospects, rated, sums, joins = self.judge.prospects, self.rated, self.sums, []
        for plot in plots:
            if plot.kind != FIELD:
                prospect = rated[plot] = prospects.of_building(plot, self.needs)
            elif plot.followers:
                prospect = rated[plot] = prospects.of_field(plot, rated, replaced)
            else:
                continue
            count(sums, plot, prospect, 1)
            if plot.followers and plot.gaps and plot.kind != MONASTERY:
                joins += self._count_joins(sums, plot, prospect)
                self.held.append(plot)
        return joins

    def _count_joins(self, sums: list[int], plot: Plot, prospect: Prospect) -> list[Join]:
        joins, kind, apart = [], plot.kind, plot.gaps.keys().isdisjoint
        for other in self.held:
            if other.kind == kind and other.owners != plot.owners and not apart(other.gaps.keys()):
                join = self.judge.prospects.join(plot, prospect, other, self.rated[other], self.needs)
                if join is not None:
                    count_join(sums, join, 1)
                    joins.append(join)
        return joins

    def sums_with(self, plot: Plot, prospect: Prospect, piece: Piece, ordinary: bool) -> list[int]:
        """The sums, if this piece were put on a plot that holds none."""
        sums, taken, player = self.sums.copy(), plot.twin(), piece.owner
        strengths = [0] * self.judge.odds.players
        strengths[player] = 1
        taken.followers, taken.owners, taken.strengths = (piece,), [player], strengths
        if ordinary:
            taken.crew = (player,)
            send_home(sums, player, -1)
        sums[LOOSE] -= prospect.loose
        count(sums, taken, prospect, 1)
        if plot.kind != MONASTERY:
            self._count_joins(sums, taken, prospect)
        return sums


class Sketch(Rated):
    """A position with a change, for which only the plots that it bears on are rated again."""

    __slots__ = ("_change", "_openings")

    def __init__(self, position: Rated, change: Change) -> None:
        self._change, self.layout, self.spares = change, position.layout, position.spares
        self._openings: list[tuple[Plot, Prospect, bool]] | None = None
        self.judge, self.sums, self.rated = position.judge, position.sums.copy(), position.rated.copy()
        self.needs = position.layout.needs | change.needs
        replaced, stale = change.replaced, list[Plot]()
        for cell in change.needs:
            for plot in position.layout.at(cell):
                if plot in self.rated and plot not in replaced and plot not in stale:
                    stale.append(plot)
        for city in [*replaced, *stale]:
            for plot in city.fields:
                if plot not in replaced and plot not in stale:
                    stale.append(plot)
        gone = [*replaced, *stale]
        for plot in gone:
            if plot in self.rated:
                count(self.sums, plot, self.rated[plot], -1)
        for join in position.joins:
            if join.one in gone or join.other in gone:
                count_join(self.sums, join, -1)
        self.held = [plot for plot in position.held if plot not in gone]
        self.rate(fields_last(change.made + stale), replaced)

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
            if (worth := hand + prospect.value + prospect.loose) > most:
                best, most = (plot, prospect), worth
        return [*tried, best] if best else tried

    def _find_openings(self) -> list[tuple[Plot, Prospect, bool]]:
        found = []
        for plot in self._change.vacant:
            contested = self._is_contested(plot)
            if plot.kind != FIELD:
                found.append((plot, self.rated[plot], contested))
            elif (contested or plot.cities) and self.layout.state.rules.farmers:
                found.append(
                    (plot, self.judge.prospects.of_field(plot, self.rated, self._change.replaced), contested)
                )
        return found

    def _is_contested(self, plot: Plot) -> bool:
        kind, apart = plot.kind, plot.gaps.keys().isdisjoint
        for other in self.held:  # noqa: SIM110
            if other.kind == kind and not apart(other.gaps.keys()):
                return True
        return False
