"""The main window: it holds the table and the event, and shows the screen that suits them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication

from carcanet import table as tables
from gui.i18n import problem_text, tr
from gui.window import screens
from gui.window.controls.widgets import ask
from gui.window.loading import preload
from gui.window.loading.trio_guest import TrioGuest
from gui.window.pages import Pages
from gui.window.settings.values import PACES
from gui.window.shell.carrying_on import Opener, ask_where
from gui.window.shell.joining import JoinRequest
from gui.window.shell.screen import Screen
from gui.window.shell.unsaved import Unsaved, ask_before_leaving, save_elsewhere

if TYPE_CHECKING:
    from gui.window.event.strip import EventStrip
    from gui.window.panels.door import Door
    from gui.window.shell.summons import Summons
    from gui.window.sound.cues import Cues

_SET_ASIDE = {"moves-set-aside", "branch-set-aside", "agreement-set-aside", "draw-set-aside"}


class MainWindow(Pages):
    def __init__(
        self, guest: TrioGuest, options: tables.Options, player: str = "", table: tables.Table | None = None
    ) -> None:
        super().__init__(guest, options)
        self.door: Door | None = None
        """Under a page that covers the table, whose own screens have theirs."""
        self.summons: Summons | None = None
        """Above such a page."""
        self.strip: EventStrip | None = None
        self._cues: Cues | None = None
        self._join_request: JoinRequest | None = None
        # A table that we have left still holds its files, until it has said goodbye.
        self._running: set[tables.Table] = set()
        self._ended: tables.Table | None = None
        self._rematch: tables.Table | None = None
        # The table is the event's, which runs it and leaves it.
        self._at_event_table = False
        # A game that is being carried on. It leaves the list of unfinished games once the new one starts.
        self._replaced_game: Path | None = None
        # One that the player has chosen to leave although its game is not saved.
        self._given_up: tables.Table | None = None
        self._was_my_turn = False
        self._unsubscribe: Callable[[], None] = lambda: None
        self.settings.name = player or self.settings.name
        self.unsaved = Unsaved(self.notify)
        self._pages.insertWidget(0, self.unsaved)
        if table is not None:
            self._take(table)
        self._begin()

    def sit(self, table: tables.Table) -> None:
        self.notice_bar.hide()
        self._take(table)
        self.refresh()

    def join(self, request: JoinRequest) -> None:
        if request.is_for_event:
            self.notice_bar.hide()
            self.attending.join(request, self.options)
            self._redraw.start()
            return
        self.sit(
            tables.Table.join(
                request.where,
                request.player,
                watch=request.watch,
                passphrase=request.passphrase,
                options=self.options,
            )
        )
        self._join_request = request

    def resume(self, path: Path, peers: Sequence[tables.Address] = ()) -> None:
        self.sit(tables.Table.resume(path, peers, options=self.options))

    def carry_on(self, position: tables.GamePosition, instead_of: Path | None = None) -> None:
        table = self.table
        kept = table is not None and table.phase is tables.Phase.PLAYING and not table.saving.unsaved
        own = [seat.name for seat in table.seats if seat.mine and not seat.bot] if table else []
        player = own[0] if own else self.settings.name or tables.default_player()

        def sit(make: Opener) -> None:
            try:
                self.sit(make())
            except tables.ProblemError as error:
                self.notify(problem_text(error.problem))
            else:
                self._replaced_game = instead_of

        def leave_and_sit(make: Opener) -> None:
            self._leaving(partial(sit, make))

        ask_where(self, position, player, self.options, leave_and_sit, leaves_a_saved_game=kept)

    def _leaving(self, leave: Callable[[], object]) -> None:
        """Every way out of a table comes by here."""
        table = self.table

        def go() -> None:
            self._given_up = table
            leave()

        if table and (why := table.saving.unsaved):
            ask_before_leaving(self, table, why, self.notify, go)
        else:
            leave()

    def rematch(self) -> None:
        self._leaving(self._start_rematch)

    def _start_rematch(self) -> None:
        if self._at_event_table:
            self.show_event()
            return
        # It may have changed while a question was open.
        if self.table is None or self.table.phase not in (tables.Phase.OVER, tables.Phase.STOPPED):
            return
        # The old table is not told to leave: it goes by itself, once the others have the end of its game.
        table, self.table = self.table.rematch(), None
        self._rematch = table
        self.sit(table)

    def go_home(self) -> None:
        if self._at_event_table:
            self.show_event()
        else:
            self._leaving(self._show_start)

    def _show_start(self) -> None:
        self._take(None)
        self.refresh()
        self._unsent = None

    def leave_table(self) -> None:
        table = self.table
        if table is None and self.attending.event:
            self.leave_event()
            return
        if (
            table is None
            or self._at_event_table
            or table.phase is not tables.Phase.PLAYING
            or not any(seat.mine for seat in table.seats)
            or (table.saving.unsaved and not table.holdups.may_hand_over)
        ):
            self.go_home()
            return
        choices = {tr("Leave"): self.go_home}
        if table.holdups.may_hand_over:
            choices[tr("Leave, and let a bot play")] = partial(self._leaving, table.holdups.hand_over)
        if table.saving.unsaved:
            question = tr("Leave this game? It is not saved.")
        else:
            question = tr("Leave this game? It is saved, and the start screen will offer to resume it.")
        ask(self, question, choices)

    def go_to_table(self) -> None:
        event = self.attending.event
        if (table := event and event.tables.of(event.player)) and table is not self.table:
            self._leaving(partial(self._take, table, is_events=True))
        self._uncover_table()

    def _uncover_table(self) -> None:
        self._navigation.close_all()
        self.refresh()

    def refresh(self) -> None:
        self._attend_to_event()
        if self.table is not None:
            self._attend_to(self.table)
        self.unsaved.show_table(self.table)
        self._show(*self._wanted_screen())
        if self.door and self.summons:
            self.door.refresh()
            self.summons.refresh()
        # A die in the middle of a turn does not end it.
        if not (self.table and (witness := self.table.drawing_seat) and witness.connected):
            self._announce(self.table is not None and self.table.my_turn)
        if self._cues:
            self._cues.refresh()

    def _attend_to_event(self) -> None:
        attending = self.attending
        if attending.event and (problems := attending.event.take_problems()):
            self.notify("\n".join(dict.fromkeys(map(problem_text, problems[-3:]))))
        if failed := attending.take_failure():
            why, request = failed
            self._navigation.close_all()
            if not (request and request.follow_up(self, why, self.join)):
                self.notice_bar.tell(problem_text(why), stays=True)
        if attending.take_new_table():
            self.go_to_table()
            QApplication.alert(self)
        elif self.table and self._at_event_table and not attending.has_open(self.table):
            self._take(None)
        if self.table and self._at_event_table and attending.event and not self._navigation.top:
            self.strip = self.strip or screens.EventStrip(self.show_event)
            self._pages.insertWidget(0, self.strip)
            self.strip.show_table(attending.event, self.table)
            self.strip.show()
        elif self.strip:
            self.strip.hide()

    def _attend_to(self, table: tables.Table) -> None:
        unsaved, saved = table.saving.unsaved, None
        # That one has its own bar.
        problems = [found for found in table.take_problems() if not unsaved or found.code != unsaved.code]
        if any(found.code in _SET_ASIDE for found in problems) and not unsaved:
            saved = table.saving.aside_path
        elif any(found.code == "record-damaged" for found in problems):
            saved = table.resumed_from
        if table.phase is tables.Phase.FAILED and table.failure:
            if own := table.turned_away_from_own:
                self.resume(own.key or own.path, table.lobby.sought)
                return
            if not (self._join_request and self._join_request.follow_up(self, table.failure, self.join)):
                problems.append(table.failure)
            if table.failure.code not in ("key-in-use", "record-replaced"):
                saved = table.resumed_from
            self._take(None)
        elif table is self._ended:
            self._take(None)
        elif self._replaced_game and table.game and self._running == {table}:
            with suppress(tables.ProblemError):
                tables.forget_game(self._replaced_game)
            self._replaced_game = None
        if problems:
            text = "\n".join(dict.fromkeys(map(problem_text, problems[-3:])))
            if saved and saved == table.saving.aside_path:
                text += " " + tr("The game as it was here is kept in {path}", path=saved)
            # Whoever was kept waiting at a door may not be looking.
            stays = table.phase is tables.Phase.FAILED
            self.notice_bar.tell(text, self._offer_to_play_on(saved) if saved else None, stays=stays)

    def _announce(self, my_turn: bool) -> None:
        """The task bar or the Dock tells of a turn even when the window is behind others."""
        if my_turn and not self._was_my_turn:
            QApplication.alert(self)
        self._was_my_turn = my_turn
        self.setWindowTitle(f"{tr('Your turn')} – Carcanet" if my_turn else "Carcanet")

    def _wanted_screen(self) -> tuple[object, Callable[[], Screen]]:
        """A key that changes when the screen must be replaced, and how to make that screen."""
        table = self.table
        if page := self._navigation.top:
            return page, page.make
        if table is None and (event := self.attending.event):
            return event, lambda: screens.EventScreen(self, event)
        if table is None and self.attending.request:
            return "entering", lambda: screens.EnteringScreen(self)
        if table is None:
            return "start", lambda: screens.StartScreen(self)
        if table.phase is tables.Phase.CONNECTING:
            return (table, "connecting"), lambda: screens.ConnectingScreen(
                self, table, table is self._rematch
            )
        if table.game is None:
            return (table, "lobby"), lambda: screens.LobbyScreen(self, table)
        if table.phase is tables.Phase.OVER:
            return (table, "result", table.history_version), lambda: screens.ResultScreen(self, table)
        return (table, "play", table.history_version), lambda: screens.PlayScreen(self, table)

    def _screen_replaced(self) -> None:
        for bar in filter(None, (self.door, self.summons)):
            bar.hide()
            bar.deleteLater()
        self.door = self.summons = None
        if self.table and self._navigation.top:
            from gui.window.panels.door import Door
            from gui.window.shell.summons import Summons

            self.summons = Summons(self.table, self._uncover_table, self.rematch)
            self._pages.insertWidget(self._pages.indexOf(self.page), self.summons)
            self.door = Door(self.table)
            self.door.setContentsMargins(6, 0, 6, 6)
            self._pages.addWidget(self.door)

    def _take(self, table: tables.Table | None, *, is_events: bool = False) -> None:
        self._unsubscribe()
        if self.table is not None and not self._at_event_table:
            self.table.leave()
        self._at_event_table = is_events
        self.table, self._join_request, self._replaced_game = table, None, None
        self._navigation.close_all()
        if self._cues:
            self._cues.dispose()
        self._cues = None
        if table is not None:
            preload.finish()
            from gui.window.sound.cues import Cues

            self._cues = Cues(self, table, self.settings, self.speaker)
            # Unless the command line has asked for another.
            if self.settings.pace and table.options.pace_ms == PACES["normal"]:
                table.bots.set_pace(PACES[self.settings.pace])
            self._unsubscribe = table.subscribe(self._redraw.start)
            if not is_events:
                self.guest.spawn(partial(self._run, table))

    async def _run(self, table: tables.Table) -> None:
        self._running.add(table)
        await table.run()
        self._running.discard(table)
        # It may have handed its seats over. Either way, the start screen can now list its game.
        self._ended = table
        if not self._closed:
            self._redraw.start()
            if table.saving.unsaved and table is not self._given_up:
                QTimer.singleShot(0, self, partial(self._offer_to_save, table))

    def _offer_to_save(self, table: tables.Table) -> None:
        """For a table that has ended with nobody asked, as when a watcher is sent out."""
        self.refresh()
        told = f"{self.notice.text()}\n" if self.notice_bar.isVisible() else ""
        save = partial(save_elsewhere, self, table, self.notify, self.notice_bar.hide)
        self.notice_bar.tell(told + tr("The game that you left is not saved."), (tr("Save elsewhere…"), save))

    def shut(self) -> None:
        """Closes it with no question."""
        self._closed = True
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.table and self.table.saving.unsaved and not self._closed:
            event.ignore()
            self._leaving(lambda: QTimer.singleShot(0, self, self.shut))
            return
        self.settings.geometry = bytes(self.saveGeometry().data()).hex()
        self.remember()
        self._take(None)
        self.attending.leave()
        if self.big_screen:
            self.big_screen.close()
        self._closed = True
        self._redraw.stop()
        self.page.dispose()
        event.accept()
