"""A tournament across many tables: a signed log that the organiser writes and every entrant copies."""

from typing import TYPE_CHECKING

from carcanet.lazy import lazy_exports

if TYPE_CHECKING:
    from carcanet.event.core.plan import Plan
    from carcanet.event.core.standings import standings
    from carcanet.event.event import Event
    from carcanet.event.files import read_event
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "carcanet.event.core.plan": ["Plan"],
            "carcanet.event.core.standings": ["standings"],
            "carcanet.event.event": ["Event"],
            "carcanet.event.files": ["read_event"],
        },
    )

__all__ = ["Event", "Plan", "read_event", "standings"]
