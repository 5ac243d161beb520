"""The event that the main window is at. It runs its own tables, which the window only shows."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from carcanet import event as events
from carcanet import table as tables
from gui.window.loading import preload
from gui.window.loading.trio_guest import TrioGuest
from gui.window.shell.joining import JoinRequest

if TYPE_CHECKING:
    from carcanet.table import Problem


class Attending:
    """`changed` is called from inside trio."""

    def __init__(self, guest: TrioGuest, changed: Callable[[], None]) -> None:
        self.event: events.Event | None = None
        # How we came, or are coming, by the network.
        self.request: JoinRequest | None = None
        self._guest, self._changed = guest, changed
        self._failure: Problem | None = None
        # The last table that our player was taken to.
        self._taken_to: tables.Table | None = None

    def attend(self, event: events.Event, request: JoinRequest | None = None) -> None:
        self.leave()
        preload.finish()
        self.event, self.request = event, request
        event.subscribe(self._changed)
        self._guest.spawn(partial(self._run, event))

    def join(self, request: JoinRequest, options: tables.Options) -> None:
        self.leave()
        preload.finish()
        self.request = request
        self._guest.spawn(partial(self._join, request, options))

    def leave(self) -> None:
        if self.event:
            self.event.leave()
        self.event = self.request = self._taken_to = self._failure = None

    def take_failure(self) -> tuple[Problem, JoinRequest | None] | None:
        """Why we could not come, or stay, and what had been asked for. We have then left."""
        failure, request = self._failure or (self.event and self.event.failure), self.request
        if not failure:
            return None
        self.leave()
        return failure, request

    def take_new_table(self) -> tables.Table | None:
        """Our player's, once for each game."""
        table = self.event.tables.of(self.event.player) if self.event and self.plays else None
        if table is None or table is self._taken_to:
            return None
        self._taken_to = table
        return table

    @property
    def plays(self) -> bool:
        return self.event is not None and self.event.player in self.event.mine

    def has_open(self, table: tables.Table) -> bool:
        return self.event is not None and table in self.event.tables.open

    async def _join(self, request: JoinRequest, options: tables.Options) -> None:
        where = request.where
        addresses = [where] if isinstance(where, tables.Address) else where.addresses
        try:
            event = await events.Event.join(
                addresses, request.player, passphrase=request.passphrase, options=options
            )
        except tables.ProblemError as error:
            if self.request is request:
                self._failure = error.problem
        else:
            if not (request.watch or event.player in event.mine):
                event.enter(event.player)
            if self.request is request:
                self.attend(event, request)
            else:
                event.leave()
                await event.run()
        self._changed()

    async def _run(self, event: events.Event) -> None:
        await event.run()
        # The start screen can now list it.
        self._changed()
