"""A hint is worked out in a thread, and put on trial unless the player has gone on meanwhile."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

import trio

from carcanet.bots import Hint, hint
from carcanet.engine import State
from carcanet.table import SeatView
from gui.i18n import tr
from gui.story.credits import hints_are_public
from gui.turn.choices import Choice
from gui.turn.view import HINT

# Starts a trio task.
Spawn = Callable[[Callable[[], Awaitable[None]]], object]


def hint_choice(seats: Sequence[SeatView]) -> Choice:
    if hints_are_public(seats):
        return Choice(HINT, tr("Hint (public)"), explanation=tr("Everyone sees that you took a hint."))
    return Choice(HINT, tr("Hint"), explanation=tr("Puts a good move on trial."))


class Adviser:
    def __init__(self, spawn: Spawn, deliver: Callable[[Hint], None]) -> None:
        self._spawn, self._deliver = spawn, deliver
        self._asked_about: State | None = None

    def ask(self, state: State) -> None:
        if self._asked_about is None:
            self._asked_about = state.copy()
            self._spawn(partial(self._think, self._asked_about))

    def never_mind(self) -> None:
        self._asked_about = None

    async def _think(self, state: State) -> None:
        advice = await trio.to_thread.run_sync(hint, state, abandon_on_cancel=True)
        if state is self._asked_about:
            self._asked_about = None
            self._deliver(advice)
