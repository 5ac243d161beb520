"""Who came where. Standings, events and the result screen all ask here."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from carcanet.engine import Setup
from carcanet.engine.teams import team_results, teams_of
from carcanet.records.match import Match
from protocol.replication.log import Log


class Placing(NamedTuple):
    # 1 is best, and those who tie share one.
    place: int
    score: int
    # "resign" or "time", for a seat that gave up its game.
    forfeit: str | None = None


def placings(
    scores: Sequence[int], forfeits: Mapping[int, str], setup: Setup | None = None
) -> tuple[Placing, ...]:
    """In order of play. Those in `forfeits` come last whatever they scored, and its first comes lowest.

    The game's `setup` may have teams. Partners then share a place, unless just one has given up.
    """
    setup, out = setup or Setup(), list(forfeits)
    merits = [
        (0, out.index(seat)) if seat in out else (1, *result)
        for seat, result in enumerate(team_results(setup, scores))
    ]
    teams = teams_of(setup, len(scores))
    for team in (team for team in teams if all(seat in out for seat in team)):
        for seat in team:
            merits[seat] = max(merits[partner] for partner in team)
    sides = [merit for team in teams for merit in {merits[seat] for seat in team}]
    return tuple(
        Placing(1 + sum(other > merits[seat] for other in sides), score, forfeits.get(seat))
        for seat, score in enumerate(scores)
    )


def result_of(log: Log[Match]) -> tuple[Placing, ...] | None:
    """None until the game is over. One that a forfeit ends has no final count."""
    state = log.match.game.state
    return None if log.next_author else placings(state.scores, log.so_far.forfeits, state.rules.setup)
