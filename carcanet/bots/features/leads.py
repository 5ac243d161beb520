"""Who is ahead, and by how much. With teams, a player is as far ahead as their team."""

from collections.abc import Callable, Sequence

from carcanet.engine import State
from carcanet.engine.teams import LOWER, TEAMS

# Where a team has the lower of its scores, the higher counts for one part in so many. It may yet become the
# lower, and it breaks a tie.
_PARTS = 6


def lead(values: list[int], player: int) -> int:
    """How far a player is ahead of the others, of whom the best counts for most."""
    if len(values) == 2:
        return values[player] - values[1 - player]
    others = values.copy()
    mine = others.pop(player)
    return mine - (max(others) * len(others) + sum(others)) // (2 * len(others))


class Teams:
    def __init__(self, state: State) -> None:
        self.members, self._by_lower = state.teams, state.rules.setup.value(TEAMS) == LOWER
        self.of = {player: number for number, team in enumerate(state.teams) for player in team}
        """The number of each player's team."""
        self.lead: Callable[[list[int], int], int] = lead if len(state.teams) == state.players else self._lead
        """Given each player's value, and a player."""

    def totals(self, values: Sequence[int]) -> list[int]:
        """Each team's value, from the players'."""
        teams = [[values[player] for player in team] for team in self.members]
        if self._by_lower:
            return [min(own) + (max(own) - min(own)) // _PARTS for own in teams]
        return list(map(sum, teams))

    def for_players(self, by_team: Sequence[int]) -> list[int]:
        return [by_team[self.of[player]] for player in range(len(self.of))]

    def _lead(self, values: list[int], player: int) -> int:
        return lead(self.totals(values), self.of[player])
