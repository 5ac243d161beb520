"""Who has won, and how."""

from collections.abc import Sequence
from typing import NamedTuple

from carcanet.engine import Setup
from carcanet.engine.teams import has_teams, team_scores, teams_of
from carcanet.records import Placing
from carcanet.records.result import placings
from gui.i18n import all_of, tr
from gui.story.clocks import forfeit_mark, forfeit_story, verdict
from gui.words.names import Player
from protocol.replication.so_far import is_conceded


class Result(NamedTuple):
    """Of a game, or of its final count so far."""

    players: Sequence[Player]
    setup: Setup
    placings: Sequence[Placing]
    """In order of play."""

    def with_scores(self, scores: Sequence[int]) -> "Result":
        """As it stood at those scores. Who has given up is last all along."""
        lowest_first = sorted(enumerate(self.placings), key=lambda each: -each[1].place)
        forfeits = {seat: placing.forfeit for seat, placing in lowest_first if placing.forfeit}
        return self._replace(placings=placings(scores, forfeits, self.setup))

    @property
    def scores(self) -> list[int]:
        return [placing.score for placing in self.placings]

    @property
    def order(self) -> list[int]:
        """The seats, the best first, and partners together."""

        def rank(seat: int) -> tuple[int, tuple[int, ...], int]:
            return self.placings[seat].place, self._team(seat), -self.placings[seat].score

        return sorted(range(len(self.players)), key=rank)

    @property
    def winners(self) -> list[int]:
        return [seat for seat, placing in enumerate(self.placings) if placing.place == 1]

    @property
    def is_tie(self) -> bool:
        return len(set(map(self._team, self.winners))) > 1

    def note(self, seat: int) -> str:
        """To stand beside a name: that its player gave up, or else what their team has."""
        if (mark := forfeit_mark(self.placings[seat].forfeit)) or not has_teams(self.setup):
            return mark
        return tr("team: {points}", points=self._points(seat))

    @property
    def headline(self) -> str:
        if self._goes_by_forfeits:
            return verdict(self.placings, self.players)
        who, points = self._names(self.winners), self._points(self.winners[0])
        if self.is_tie:
            return tr("{who} share the win with {points:# point|# points}", who=who, points=points)
        if self.winners[1:]:
            return tr("{who} win with {points:# point|# points}", who=who, points=points)
        if has_teams(self.setup):
            return tr("{who} wins with the team's {points:# point|# points}", who=who, points=points)
        return tr("{who} wins with {points:# point|# points}", who=who, points=points)

    def story(self, before: Sequence[int]) -> str:
        """How it was won. `before` are the scores before the final count."""
        gave_up = forfeit_story(self.placings, self.players)
        if self._goes_by_forfeits:
            return gave_up
        if gave_up:
            return f"{self._margin} {tr('{gave_up}, and a bot played on.', gave_up=gave_up)}"
        first, had = self.order[0], team_scores(self.setup, before)
        if self._points(first) == self._points(self._runner_up) or not (behind := max(had) - had[first]):
            return self._margin
        if had[first] == min(had) and len(teams_of(self.setup, len(had))) > 2:
            return f"{self._margin} {tr('From last to first in the final count!')}"
        came_from = tr("Came from {points:# point|# points} behind in the final count!", points=behind)
        return f"{self._margin} {came_from}"

    def new_lead(self, before: "Result") -> str:
        if self.is_tie or self.winners == before.winners:
            return ""
        who = self._names(self.winners)
        return (
            tr("{who} take the lead!", who=who) if self.winners[1:] else tr("{who} takes the lead!", who=who)
        )

    @property
    def _goes_by_forfeits(self) -> bool:
        """Whether points would mislead. Those of a seat that gave up count only in a team that played on."""
        gave_up = [seat for seat, placing in enumerate(self.placings) if placing.forfeit]
        if has_teams(self.setup):
            return is_conceded(teams_of(self.setup, len(self.players)), gave_up)
        return bool(gave_up)

    @property
    def _runner_up(self) -> int:
        """Of a tie, another of its winners."""
        return next(seat for seat in self.order if seat not in self._team(self.order[0]))

    @property
    def _margin(self) -> str:
        if self.is_tie:
            return tr("Level to the last point.")
        if not (points := self._points(self.order[0]) - self._points(self._runner_up)):
            return tr("The partners' higher score broke the tie.")
        who = self._names(self._team(self._runner_up))
        return tr("{points:# point|# points} ahead of {who}.", points=points, who=who)

    def _team(self, seat: int) -> tuple[int, ...]:
        return next(team for team in teams_of(self.setup, len(self.players)) if seat in team)

    def _points(self, seat: int) -> int:
        return team_scores(self.setup, self.scores)[seat]

    def _names(self, seats: Sequence[int]) -> str:
        return all_of([self.players[seat].name for seat in seats])


def by_scores(players: Sequence[Player], setup: Setup, scores: Sequence[int]) -> Result:
    """Where nobody has given up."""
    return Result(players, setup, placings(scores, {}, setup))
