"""The main window: it holds the table, and shows the screen that suits it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSize, QTimer
from PySide6.QtGui import QCloseEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QMainWindow

from carcanet import table as tables
from gui.i18n import problem_text, tr
from gui.window import screens
from gui.window.continuity import Typing, chat_entry, take_over
from gui.window.controls.guard import Guard
from gui.window.controls.language import apply_language
from gui.window.controls.notice import NoticeBar, Remedy
from gui.window.controls.theme import use_theme
from gui.window.controls.widgets import ask, column, framed
from gui.window.loading import preload
from gui.window.loading.trio_guest import TrioGuest
from gui.window.menus import fill_menus
from gui.window.navigation import Level, Navigation, Page
from gui.window.settings.file import Complaint, Settings, SettingsFile
from gui.window.settings.values import PACES
from gui.window.shell.carrying_on import Opener, ask_where
from gui.window.shell.joining import JoinRequest
from gui.window.shell.screen import Screen
from gui.window.shell.unsaved import Unsaved, ask_before_leaving, save_elsewhere

if TYPE_CHECKING:
    from gui.window.panels.door import Door
    from gui.window.sound.cues import Cues
    from gui.window.sound.speaker import Speaker
    from gui.window.sound.tones import Sound

_SET_ASIDE = {"moves-set-aside", "branch-set-aside", "agreement-set-aside", "draw-set-aside"}
_FIRST_SIZE = QSize(1340, 820)
# Room for the title bar and borders.
_FRAME = QSize(16, 40)
# How long a new screen waits for a word that is being composed in an input method.
_COMPOSING_MS = 8000


def _subject(screen: object) -> object:
    """A screen's key without the version of the history, which a take-back changes."""
    return screen[:2] if isinstance(screen, tuple) else screen


class MainWindow(QMainWindow):
    def __init__(
        self, guest: TrioGuest, options: tables.Options, player: str = "", table: tables.Table | None = None
    ) -> None:
        super().__init__()
        self.guest = guest
        # A file and a bot asked for on the command line are for that one game.
        self.options = replace(options, save=None, autoplay=None)
        self.table: tables.Table | None = None
        self.page = Screen()
        self.door: Door | None = None
        """Under a page that covers the table, whose own screens have theirs."""
        self._file = SettingsFile(check=False)
        self._navigation = Navigation()
        self._cues: Cues | None = None
        self._join_request: JoinRequest | None = None
        # A table that we have left still holds its files, until it has said goodbye.
        self._running: set[tables.Table] = set()
        self._ended: tables.Table | None = None
        self._rematch: tables.Table | None = None
        # A game that is being carried on. It leaves the list of unfinished games once the new one starts.
        self._replaced_game: Path | None = None
        # One that the player has chosen to leave although its game is not saved.
        self._given_up: tables.Table | None = None
        self._closed = False
        self._showing: object = None
        self._looks: object = None
        self._restyled = False
        self._unsent: Typing | None = None
        self._was_my_turn = False
        self._unsubscribe: Callable[[], None] = lambda: None
        self.settings.name = player or self.settings.name
        self.notice_bar = NoticeBar()
        self.notice = self.notice_bar.text
        self.unsaved = Unsaved(self.notify)
        # The table reports from inside trio, often in bursts; the screen is redrawn once, afterwards.
        self._redraw = QTimer(self, singleShot=True, interval=0)
        self._redraw.timeout.connect(self.refresh)
        self._guard = Guard.of(self)
        self._composing = QTimer(self, singleShot=True, interval=_COMPOSING_MS)
        self._composing.timeout.connect(self._guard.finish_word)
        self._guard.composed.connect(self._redraw.start)
        self._pages = column(self.unsaved, self.notice_bar, (self.page, 1), spacing=0)
        self.setCentralWidget(framed(self._pages, ""))
        if not self.restoreGeometry(QByteArray.fromHex(self.settings.geometry.encode(errors="replace"))):
            self.resize((self.screen().availableSize() - _FRAME).boundedTo(_FIRST_SIZE))
        if table is not None:
            self._take(table)
        self._apply_settings()
        preload.when_loaded(preload.ART, self._on_art_loaded, self)

    def _on_art_loaded(self) -> None:
        from gui.art import app_icon

        self.setWindowIcon(app_icon())
        self._complain(self._file.check())

    @property
    def settings(self) -> Settings:
        return self._file.values

    @cached_property
    def speaker(self) -> Speaker:
        from gui.window.sound.speaker import Speaker

        return Speaker()

    def remember(self) -> None:
        self._complain(self._file.save())

    def notify(self, text: str) -> None:
        self.notice_bar.tell(text)

    def sit(self, table: tables.Table) -> None:
        self.notice_bar.hide()
        self._take(table)
        self.refresh()

    def join(self, request: JoinRequest) -> None:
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
        # It may have changed while a question was open.
        if self.table is None or self.table.phase not in (tables.Phase.OVER, tables.Phase.STOPPED):
            return
        # The old table is not told to leave: it goes by itself, once the others have the end of its game.
        table, self.table = self.table.rematch(), None
        self._rematch = table
        self.sit(table)

    def go_home(self) -> None:
        self._leaving(self._show_start)

    def _show_start(self) -> None:
        self._take(None)
        self.refresh()
        self._unsent = None

    def leave_table(self) -> None:
        table = self.table
        if (
            table is None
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

    def open_replay(self, path: Path | None = None) -> None:
        if path is None:
            from gui.window.shell.files import ask_for_record

            ask_for_record(self, self.open_replay)
            return
        try:
            recording = screens.Recording(path)
        except tables.ProblemError as error:
            self.notice_bar.tell(problem_text(error.problem), self._offer_to_play_on(path))
        else:
            make = partial(screens.ReplayScreen, self, recording)
            self._navigation.open(Page(Level.REPLAY, make, recording.record.setup, path))
            tables.remember_record(path)
        self.refresh()

    def open_past_games(self) -> None:
        preload.finish()
        navigation = self._navigation
        if not navigation.return_to(Level.PAST_GAMES):
            navigation.open(Page(Level.PAST_GAMES, lambda: screens.PastScreen(self, navigation.last_record)))
        self.refresh()

    def open_guide(self) -> None:
        if self.table is not None:
            self.notify(tr("Leave the table first, to take the guided game."))
            return
        preload.finish()
        if not self._navigation.return_to(Level.GUIDE):
            progress = screens.GuideProgress()
            make = partial(screens.GuideScreen, self, progress)
            self._navigation.open(Page(Level.GUIDE, make, progress.state.rules.setup))
        self.refresh()

    def open_coach(self, path: Path) -> None:
        try:
            coaching = screens.Coaching(path)
        except tables.ProblemError as error:
            self.notice_bar.tell(problem_text(error.problem), self._offer_to_play_on(path))
        else:
            make = partial(screens.CoachScreen, self, coaching)
            self._navigation.open(Page(Level.COACH, make, coaching.record.setup, path))
        self.refresh()

    def go_back(self) -> None:
        self._navigation.close_top()
        self.refresh()

    def refresh(self) -> None:
        if self.table is not None:
            self._attend_to(self.table)
        self.unsaved.show_table(self.table)
        wanted, make = self._wanted_screen()
        if wanted == self._showing and not self._restyled:
            self.page.refresh()
        elif not self._guard.composing:
            alike = _subject(wanted) == _subject(self._showing)
            self._showing, self._restyled = wanted, False
            # First, so that it stores the draft which the new screen takes up.
            self.page.dispose()
            self._replace(make(), alike)
        elif not self._composing.isActive():
            self._composing.start()
        if self.door:
            self.door.refresh()
        # A die in the middle of a turn does not end it.
        if not (self.table and (witness := self.table.drawing_seat) and witness.connected):
            self._announce(self.table is not None and self.table.my_turn)
        if self._cues:
            self._cues.refresh()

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

    def _offer_to_play_on(self, record: Path) -> Remedy | None:
        """A button that carries on from a saved game, if any of it is left to play."""
        from carcanet.records.reader import salvage_position

        if position := salvage_position(record):
            words = tr("Play on from move {number}…", number=position.moves)
            return words, partial(self.carry_on, position, record)
        return None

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

    def _replace(self, page: Screen, alike: bool) -> None:
        old, self.page, focused = self.page, page, self.focusWidget()
        self._composing.stop()
        if entry := chat_entry(old):
            self._unsent = Typing.of(entry)
        self._pages.replaceWidget(old, page)
        old.hide()
        page.show()
        page.first_focus.setFocus()
        if alike:
            take_over(page, old, focused)
        old.deleteLater()
        self._renew_door()
        if self._unsent and (entry := chat_entry(page)):
            self._unsent.go_on_in(entry)
            self._unsent = None
        in_a_field = isinstance(self.focusWidget(), QLineEdit)
        self._guard.screen_changed(typing_goes_on=in_a_field and (alike or self.focusWidget() is entry))

    def _renew_door(self) -> None:
        if self.door:
            self.door.hide()
            self.door.deleteLater()
        self.door = None
        if self.table and self._navigation.top:
            from gui.window.panels.door import Door

            self.door = Door(self.table)
            self.door.setContentsMargins(6, 0, 6, 6)
            self._pages.addWidget(self.door)

    def _take(self, table: tables.Table | None) -> None:
        self._unsubscribe()
        if self.table is not None:
            self.table.leave()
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

    def _apply_settings(self) -> None:
        if complaint := apply_language(self.settings.language):
            self.notify(complaint)
        use_theme(self.settings.theme)
        fill_menus(
            self.menuBar(),
            self.settings,
            lambda: QTimer.singleShot(0, self, self._on_settings),
            {
                "past": self.open_past_games,
                "replay": self.open_replay,
                "leave": self.leave_table,
                "quit": self.close,
                "sync": self._show_sync,
                "guide": self.open_guide,
                "rules": self._show_rules,
                "keys": self._show_shortcuts,
                "doctor": self.show_doctor,
            },
        )
        looks = (self.settings.language, self.settings.theme)
        if looks != self._looks:
            self._looks, self._restyled = looks, True
        self.refresh()

    def _on_settings(self) -> None:
        self._apply_settings()
        self.remember()

    def _show_sync(self) -> None:
        from gui.window.help.sync import SyncPanel

        SyncPanel(self, lambda: self.table)

    def play_sound(self, sound: Sound) -> None:
        if self.settings.sound:
            self.speaker.play([sound])

    def show_doctor(self) -> None:
        from gui.window.help.doctor import DoctorPanel

        DoctorPanel(self, self.guest, self.options, self.table)

    def _show_shortcuts(self) -> None:
        from gui.window.help.dialogs import show_shortcuts

        show_shortcuts(self)

    def _show_rules(self) -> None:
        from gui.window.help.dialogs import show_rules

        setup = self._navigation.setup or (self.table and self.table.setup)
        show_rules(self, setup or self.settings.last_setup)

    def _complain(self, complaint: Complaint | None) -> None:
        if complaint is not None:
            self.notify(tr(complaint[0], **complaint[1]))

    def showEvent(self, event: QShowEvent) -> None:
        # Only now is there a window of the system's to watch.
        Guard.of(self)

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
        self._closed = True
        self._redraw.stop()
        self.page.dispose()
        event.accept()
