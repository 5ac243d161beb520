"""The games and events that this computer can go on with."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QLabel, QPushButton, QSizePolicy, QWidget

from carcanet import table as tables
from gui.i18n import listed, problem_text, tr
from gui.window.controls.widgets import button, clear, column, framed, label, row, scrolling
from gui.window.shell.screen import Shell

if TYPE_CHECKING:
    from carcanet.event.saved import UnfinishedEvent

# The newest. Older ones come up as these are finished or dismissed.
_MAX_LISTED = 30
_ROW, _LEAST_HEIGHT = 40, 96


class Unfinished(QWidget):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell, self._notify = shell, shell.notify
        self._events: list[UnfinishedEvent] = []
        self._games: list[tables.UnfinishedGame] | None = None
        self.buttons: list[tuple[QPushButton, QPushButton]] = []
        """For each game, the one to resume it and the one to dismiss it."""
        self._rows = column(spacing=6)
        self._list = scrolling(column(self._rows, None))
        self._list.setMinimumHeight(_ROW)
        self._card = framed(
            column(label(tr("Unfinished games"), "heading"), (self._list, 1), margin=10, spacing=5)
        )
        self._card.hide()
        # With few games on the network, nothing moves when these have been read.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(_LEAST_HEIGHT)
        self.setLayout(column(None, (self._card, 1000), spacing=0))

    def refresh(self) -> None:
        from carcanet.event.saved import unfinished_events

        events = unfinished_events()
        at_events = {game for event in events for game in event.games}
        games = [game for game in tables.unfinished_games(_MAX_LISTED) if game.game not in at_events]
        if (events, games) == (self._events, self._games):
            return
        self._events, self._games, self.buttons = events, games, []
        lines = len(events) + sum(2 if game.problem else 1 for game in games)
        self._card.setVisible(bool(lines))
        self._card.setMaximumHeight(50 + _ROW * lines)
        self.setMinimumHeight(_LEAST_HEIGHT if lines else 0)
        clear(self._rows)
        for event in events:
            about = tr("an event, in round {number}", number=event.round) if event.round else tr("an event")
            about = f"{event.when:%Y-%m-%d %H:%M} · {about}" if event.when else about
            heading = label(event.name or event.ticket.event_file.name, "strong", wrap=True)
            self._add(heading, about, partial(self.come_back, event), partial(self._forget_event, event))
        for game in games:
            about = tr("{when} · move {number}", when=f"{game.when:%Y-%m-%d %H:%M}", number=game.moves)
            if game.problem:
                heading = label(problem_text(game.problem), "warning", wrap=True)
                about = f"{game.when:%Y-%m-%d %H:%M}"
            else:
                heading = label(listed(list(game.players)), wrap=True)
            self._add(
                heading,
                about,
                partial(self._shell.resume, game.key or game.path),
                partial(self._forget, game),
            )

    def event_of(self, game: bytes) -> UnfinishedEvent | None:
        """The one with that id, or with a table of that id at which someone here plays."""
        return next((each for each in self._events if game in (each.ticket.event, *each.games)), None)

    def come_back(self, event: UnfinishedEvent, addresses: Sequence[tables.Address] = ()) -> None:
        from carcanet.event import Event

        try:
            resumed = Event.come_back(event.ticket, self._shell.options)
        except tables.ProblemError as error:
            self._notify(problem_text(error.problem))
            return
        for address in addresses:
            resumed.seek(address)
        self._shell.attend(resumed)

    def _add(
        self, heading: QLabel, about: str, go_on: Callable[[], None], forget: Callable[[], None]
    ) -> None:
        # A long path must not widen the list.
        heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        words = column(heading, label(about, "muted"), spacing=0)
        resume, dismiss = button(tr("Resume"), go_on, "primary"), button("✕", forget)
        dismiss.setAccessibleName(tr("Take off this list"))
        dismiss.setToolTip(tr("Take off this list"))
        self.buttons.append((resume, dismiss))
        self._rows.addLayout(row((words, 1), resume, dismiss, spacing=4))

    def _forget_event(self, event: UnfinishedEvent) -> None:
        from carcanet.event.saved import forget_event

        try:
            forget_event(event.ticket)
        except tables.ProblemError as error:
            self._notify(problem_text(error.problem))
        else:
            self._notify(
                tr("The event is off the list. Its file is kept: {path}", path=event.ticket.event_file)
            )
        self.refresh()

    def _forget(self, game: tables.UnfinishedGame) -> None:
        try:
            tables.forget_game(game.key or game.path)
        except tables.ProblemError as error:
            self._notify(problem_text(error.problem))
        else:
            kept = tr("The game is off the list. Its file is kept: {path}", path=game.path)
            self._notify(kept if game.path.exists() else tr("The game is off the list."))
        self.refresh()
