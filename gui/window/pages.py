"""The part of the main window that opens things: pages over the table, an event, and windows beside it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from carcanet import event as events
from carcanet import table as tables
from gui.i18n import problem_text, tr
from gui.window import screens
from gui.window.attending import Attending
from gui.window.controls.notice import Remedy
from gui.window.controls.widgets import ask, ask_for_text
from gui.window.frame import Frame
from gui.window.loading import preload
from gui.window.loading.trio_guest import TrioGuest
from gui.window.menus import Action
from gui.window.navigation import Level, Navigation, Page
from gui.window.shell.screen import Shell

if TYPE_CHECKING:
    from carcanet.table.past.coached import Puzzle
    from gui.window.big.window import BigScreen


class Pages(Frame):
    def __init__(self, guest: TrioGuest, options: tables.Options) -> None:
        super().__init__()
        self.guest = guest
        # A file and a bot asked for on the command line are for that one game.
        self.options = replace(options, save=None, autoplay=None)
        self.table: tables.Table | None = None
        self.attending = Attending(guest, self._redraw_soon)
        self.big_screen: BigScreen | None = None
        self._navigation = Navigation()
        # The main window has the rest of what a screen may ask for.
        self._shell = cast(Shell, self)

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
            make = partial(screens.ReplayScreen, self._shell, recording)
            self._navigation.open(Page(Level.REPLAY, make, recording.record.setup, path))
            tables.remember_record(path)
        self.refresh()

    def open_past_games(self) -> None:
        preload.finish()
        navigation = self._navigation
        if not navigation.return_to(Level.PAST_GAMES):
            navigation.open(
                Page(Level.PAST_GAMES, lambda: screens.PastScreen(self._shell, navigation.last_record))
            )
        self.refresh()

    def open_guide(self) -> None:
        if self.table is not None:
            self.notify(tr("Leave the table first, to take the guided game."))
            return
        preload.finish()
        if not self._navigation.return_to(Level.GUIDE):
            progress = screens.GuideProgress()
            make = partial(screens.GuideScreen, self._shell, progress)
            self._navigation.open(Page(Level.GUIDE, make, progress.state.rules.setup))
        self.refresh()

    def open_coach(self, path: Path) -> None:
        try:
            coaching = screens.Coaching(path)
        except tables.ProblemError as error:
            self.notice_bar.tell(problem_text(error.problem), self._offer_to_play_on(path))
        else:
            make = partial(screens.CoachScreen, self._shell, coaching)
            self._navigation.open(Page(Level.COACH, make, coaching.record.setup, path))
        self.refresh()

    def open_puzzles(self, puzzles: Sequence[Puzzle], number: int = 0) -> None:
        try:
            puzzling = screens.Puzzling(puzzles, number)
        except tables.ProblemError as error:
            self.notice_bar.tell(problem_text(error.problem))
        else:
            go_on = partial(self.open_puzzles, puzzles, number + 1)
            make = partial(screens.PuzzleScreen, self._shell, puzzling, go_on)
            self._navigation.open(Page(Level.COACH, make, puzzling.record.setup, puzzling.puzzle.game.path))
        self.refresh()

    def go_back(self) -> None:
        self._navigation.close_top()
        self.refresh()

    def plan_event(self, player: str = "") -> None:
        preload.finish()
        event = self.attending.event
        draft = screens.Draft.of(event) if event else screens.Draft(player)
        self._navigation.open(Page(Level.PLAN, partial(screens.PlanScreen, self._shell, draft)))
        self.refresh()

    def attend(self, event: events.Event) -> None:
        self.notice_bar.hide()
        self._navigation.close_all()
        self.attending.attend(event)
        self.refresh()

    def open_event_file(self, path: Path | None = None, passphrase: str = "") -> None:
        from gui.window.shell.files import ask_for_event

        if self.table or self.attending.event:
            self.notify(tr("Leave the table or the event first."))
        elif path is None:
            ask_for_event(self, self.open_event_file)
        else:
            try:
                self.attend(
                    events.Event.go_on(path, self.settings.name, passphrase=passphrase, options=self.options)
                )
            except tables.ProblemError as error:
                if error.problem.code == "event-passphrase-needed":
                    ask_for_text(self, problem_text(error.problem), partial(self.open_event_file, path))
                else:
                    self.notify(problem_text(error.problem))

    def show_event(self) -> None:
        if event := self.attending.event:
            self._navigation.open(Page(Level.EVENT, partial(screens.EventScreen, self._shell, event)))
            self.refresh()

    def leave_event(self) -> None:
        def leave() -> None:
            self.attending.leave()
            self._navigation.close_all()
            self.refresh()

        event = self.attending.event
        if event and event.state and not event.state.over and (event.organising or event.mine):
            ask(self, screens.closing_question(event), {tr("Close"): leave})
        else:
            leave()

    def open_big_screen(self) -> None:
        preload.finish()
        self.big_screen = self.big_screen or screens.BigScreen(
            self._shell, lambda: self.attending.event or self.table
        )
        self.big_screen.open_beside(self)

    def _offer_to_play_on(self, record: Path) -> Remedy | None:
        """A button that carries on from a saved game, if any of it is left to play."""
        from carcanet.records.reader import salvage_position

        if position := salvage_position(record):
            words = tr("Play on from move {number}…", number=position.moves)
            return words, partial(self._shell.carry_on, position, record)
        return None

    def _menu_actions(self) -> dict[str, Action]:
        return {
            "past": self.open_past_games,
            "replay": self.open_replay,
            "leave": self._shell.leave_table,
            "event": self.open_event_file,
            "big": self.open_big_screen,
            "sync": self._show_sync,
            "guide": self.open_guide,
            "rules": self._show_rules,
            "doctor": self.show_doctor,
        }

    def _show_sync(self) -> None:
        from gui.window.help.sync import SyncPanel

        SyncPanel(self, lambda: self.table)

    def show_doctor(self) -> None:
        from gui.window.help.doctor import DoctorPanel

        DoctorPanel(self, self.guest, self.options, self.table)

    def _show_rules(self) -> None:
        from gui.window.help.dialogs import show_rules

        setup = self._navigation.setup or (self.table and self.table.setup)
        show_rules(self, setup or self.settings.last_setup)
