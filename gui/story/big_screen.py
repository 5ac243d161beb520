"""What a big screen shows of an event, and when: the same in a window and in a browser."""

import math
from collections.abc import Sequence
from typing import TypeVar

from carcanet.event import Event
from carcanet.table import Table
from gui.i18n import tr
from gui.story.event import EventView, StandingLine

T = TypeVar("T")
IN_TURN, BOARDS, LISTS = range(3)
PAGE_SECONDS = 15
# More could not be read across a room. The rest take turns.
MAX_BOARDS, MAX_LINES = 6, 16
# Of the figure on each step, by place.
PODIUM_COLOURS = {"1": "red", "2": "blue", "3": "green"}
_MAX_ON_PODIUM = 5


class Programme:
    def __init__(self) -> None:
        self._round, self._since = 0, 0.0

    def now(self, event: Event, seconds: float, showing: int = IN_TURN) -> tuple[list[Table], int]:
        """The tables whose boards are due, or none for the lists; and which page of the lists that is."""
        if event.state and len(event.state.rounds) != self._round:
            # So a round begins with its pairings, while people look for their seats.
            self._round, self._since = len(event.state.rounds), seconds
        live = live_tables(event)
        boards = [live[at : at + MAX_BOARDS] for at in range(0, len(live), MAX_BOARDS)]
        cycle = (
            [[]] if showing == LISTS or not live else boards if showing == BOARDS else [[], *boards, *boards]
        )
        page, step = divmod(int((seconds - self._since) / PAGE_SECONDS), len(cycle))
        return cycle[step], page


def live_tables(event: Event) -> list[Table]:
    playing = event.state.playing if event.state else ()
    return [table for each in playing if (table := event.tables.at(each))]


def page_of(items: Sequence[T], most: int, page: int) -> Sequence[T]:
    """They are shared evenly among as few pages as will hold them. After the last comes the first."""
    pages = max(1, math.ceil(len(items) / most))
    size = math.ceil(len(items) / pages)
    return items[page % pages * size :][:size]


def on_the_podium(view: EventView) -> list[StandingLine]:
    """From left to right: the winner in the middle, and the others to each side in turn."""
    podium = view.podium[:_MAX_ON_PODIUM]
    return [*reversed(podium[1::2]), *podium[::2]]


def invitation(event: Event) -> list[str]:
    address = [str(event.addresses[0])] if event.organising and event.addresses else []
    return [tr("To enter, choose this event in Carcanet."), *address]
