"""Who plays with whom, and who has won. Without teams, each player is a team of one."""

from collections.abc import Sequence

from carcanet.engine.setup import OFF, Setup, SetupError, Switch

SUM, LOWER = "sum", "lower"
TEAMS = Switch("teams", (OFF, SUM, LOWER), OFF, OFF)
TEAM_TABLES = (4, 6)

Team = tuple[int, ...]


def has_teams(setup: Setup) -> bool:
    return setup.value(TEAMS) != OFF


def teams_of(setup: Setup, players: int) -> tuple[Team, ...]:
    """Partners sit opposite. Raises SetupError if so many players make no pairs."""
    if not has_teams(setup):
        return tuple((player,) for player in range(players))
    if players not in TEAM_TABLES:
        raise SetupError(f"teams need four or six players, not {players}")
    return tuple((player, player + players // 2) for player in range(players // 2))


def team_results(setup: Setup, scores: Sequence[int]) -> list[tuple[int, int]]:
    """For each player, their team's score and what breaks a tie. The greater pair ranks higher."""
    results: dict[int, tuple[int, int]] = {}
    for team in teams_of(setup, len(scores)):
        own = [scores[player] for player in team]
        results |= dict.fromkeys(team, (min(own), max(own)) if setup.value(TEAMS) == LOWER else (sum(own), 0))
    return [results[player] for player in range(len(scores))]


def team_scores(setup: Setup, scores: Sequence[int]) -> list[int]:
    """For each player, their team's score."""
    return [score for score, _ in team_results(setup, scores)]


def winners(setup: Setup, scores: Sequence[int]) -> list[int]:
    """The players of the best team, or of all that are level with it."""
    results = team_results(setup, scores)
    return [player for player, result in enumerate(results) if result == max(results)]
