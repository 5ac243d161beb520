"""A finished game in numbers."""

from collections.abc import Iterable

from carcanet.engine.awards import FINAL
from carcanet.engine.events import Event, Laid, Scored


def by_source(events: Iterable[Event], players: int) -> dict[str, list[int]]:
    """Each player's points from each source, the richest source first."""
    sources: dict[str, list[int]] = {}
    for event in events:
        if isinstance(event, Scored) and event.award.points:
            sources.setdefault(event.award.source, [0] * players)[event.award.player] += event.award.points
    return dict(sorted(sources.items(), key=lambda source: -sum(source[1])))


def over_time(events: Iterable[Event], players: int) -> list[list[int]]:
    """Each player's score at the start, after each tile, and after the final scoring."""
    series = [[0] for _ in range(players)]
    ending = [0] * players
    for event in events:
        if isinstance(event, Laid):
            for scores in series:
                scores.append(scores[-1])
        elif isinstance(event, Scored) and event.award.occasion == FINAL:
            ending[event.award.player] += event.award.points
        elif isinstance(event, Scored):
            series[event.award.player][-1] += event.award.points
    return [[*scores, scores[-1] + more] for scores, more in zip(series, ending, strict=True)]
