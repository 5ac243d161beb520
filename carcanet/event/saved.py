"""The events that this home can come back to."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import islice

from carcanet.event.files import read_event
from carcanet.event.tickets import HeldTicket, Ticket, tickets
from protocol.problems import ProblemError

# The latest. Each has all its signatures checked.
_MAX_LISTED = 4


@dataclass(frozen=True)
class UnfinishedEvent:
    ticket: Ticket
    # Those of a copy that cannot be read are not known until it has been fetched again.
    name: str = ""
    when: datetime | None = None
    round: int = 0
    # The ids of its games at which someone here plays. Coming back resumes them, and sends the results.
    games: frozenset[bytes] = frozenset()


def unfinished_events() -> list[UnfinishedEvent]:
    """The last used first, without those that are open now."""
    return list(islice(_unfinished(), _MAX_LISTED))


def forget_event(ticket: Ticket) -> None:
    """Drop it from `unfinished_events`. Its file still opens. Raises ProblemError."""
    HeldTicket(replace(ticket, listed=False)).close()


def _unfinished() -> Iterator[UnfinishedEvent]:
    for ticket in (each for each in tickets() if each.listed and not each.in_use):
        try:
            state = read_event(ticket.event_file).log.state
        except ProblemError:
            yield UnfinishedEvent(ticket)
        else:
            games = frozenset(state.game_at(at) for at in state.playing if ticket.identity.key in at.keys)
            yield UnfinishedEvent(
                ticket, state.name, datetime.fromtimestamp(state.date), len(state.rounds), games
            )
