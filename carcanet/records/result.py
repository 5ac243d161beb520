"""Who came where. Standings, events and the result screen all ask here."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from protocol.replication.log import Log


class Placing(NamedTuple):
    # 1 is best, and those who tie share one.
    place: int
    score: int
    # "resign" or "time", for a seat that gave up its game.
    forfeit: str | None = None


def placings(scores: Sequence[int], forfeits: Mapping[int, str]) -> tuple[Placing, ...]:
    """In order of play. Those in `forfeits` come last whatever they scored, and its first comes lowest."""
    out = list(forfeits)
    merits = [(0, out.index(seat)) if seat in out else (1, score) for seat, score in enumerate(scores)]
    return tuple(
        Placing(1 + sum(other > merits[seat] for other in merits), score, forfeits.get(seat))
        for seat, score in enumerate(scores)
    )


def result_of(log: Log[Any]) -> tuple[Placing, ...] | None:
    """None until the game is over. One that a forfeit ends has no final count."""
    return None if log.next_author else placings(log.match.game.scores, log.so_far.forfeits)
