"""The end of a game: the final count, who won, where the points came from, and the finished board."""

import time
from functools import partial
from pathlib import Path
from typing import Self
from weakref import WeakSet

import trio
from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSizePolicy, QTabWidget

from carcanet.table import Table, evening_of, remember_record
from carcanet.table.past.archive import Archive
from carcanet.table.past.standings import needed_for_evening
from gui.i18n import tr
from gui.story.cards import cards_for
from gui.story.credits import hints_taken
from gui.story.narrator import TableNarrator
from gui.story.result import Result
from gui.story.snapshot import snapshot
from gui.story.tally import by_source, over_time
from gui.turn.scene import Scene
from gui.window.board.board_view import BoardView
from gui.window.board.cards import Cards
from gui.window.controls.guard import Guard
from gui.window.controls.widgets import button, column, framed, ground, label, row, set_button_text
from gui.window.panels.chat import Chat
from gui.window.panels.door import Door
from gui.window.panels.history import History
from gui.window.panels.presence import Presence
from gui.window.panels.standings import Standings
from gui.window.result.breakdown import Breakdown
from gui.window.result.celebration import Confetti, WinnersBanner
from gui.window.result.chart import ScoreChart
from gui.window.result.count import CountShow
from gui.window.result.ranking import Ranking
from gui.window.shell.files import ask_to_save_board
from gui.window.shell.screen import Screen, Shell
from gui.window.sound.tones import Sound
from gui.words.bots import with_bots_named

_SIDE_WIDTH = 420
# The tables whose final count has been shown, so that coming back from a replay does not repeat it.
_SHOWN: WeakSet[Table] = WeakSet()


class ResultScreen(Screen):
    def __init__(self, shell: Shell, table: Table) -> None:
        super().__init__()
        assert table.game is not None
        self._shell, self._table = shell, table
        self._record: Path | None = None
        """Where the whole game is on disk, if it is."""
        state, seats = table.game.state, with_bots_named(table.seats)
        colours = [seat.colour for seat in seats]
        events = [*table.game.opening, *(event for turn in table.history for event in turn.events)]
        self.board = BoardView()
        self._scene = Scene(state, seats, aids=True)
        self.confetti, self.cards = Confetti(self.board), Cards(self.board)
        result = Result(seats, state.rules.setup, table.evening.result or ())
        self.count = CountShow(self.board, state, events, result, shell.settings.animations)
        self.count.stepped.connect(lambda: self._shell.play_sound(Sound.SCORE))
        self.count.finished.connect(self._celebrate)
        self.banner = WinnersBanner(result, self.count.scores_after(0))
        self.ranking = Ranking(result)
        self.breakdown = Breakdown(by_source(events, len(seats)), result)
        self.headline, self.totals = self.banner.headline, self.breakdown.totals
        self.chart = ScoreChart(over_time(events, len(seats)), colours)
        self.history = History(self.board)
        self.standings, self.leader = Standings(), label(role="strong", wrap=True)
        self.hints = label(hints_taken(seats, table.evening.hints), wrap=True)
        self.presence, self.chat, self.door = Presence(table, shell), Chat(table), Door(table)
        self.watch = button(tr("Final count"), self._start_count)
        self.watch.setToolTip(tr("Watch the final count again"))
        self.watch.setEnabled(state.decision is None)
        self.coach = button(tr("Coach"), lambda: shell.open_coach(self._record) if self._record else None)
        self.coach.setToolTip(tr("See where the game was won and lost"))
        self.replay = button(tr("Replay"), lambda: shell.open_replay(self._record))
        self.save = button(tr("Save picture…"), lambda: ask_to_save_board(self, state, colours, shell.notify))
        self.leave = button(tr("Leave"), shell.go_home)
        self.rematch = button(tr("Rematch"), shell.rematch, "primary")
        if table.lobby.event is not None:
            set_button_text(self.rematch, tr("Pairings and standings"))
            self.leave.hide()
        self._lay_out()
        self._disposed = False
        self._left_at: tuple[int, bool] | None = None
        """The step that the count was at when the screen was replaced, and whether it was playing."""
        self.refresh()
        if table in _SHOWN:
            self._show_result()
        else:
            _SHOWN.add(table)
            if shell.settings.animations and self.count.steps:
                self._start_count()
            else:
                self._celebrate()
            # The table was gone before it could show what chance brought with the last move.
            last = [event for turn in table.history[-1:] for event in turn.events]
            self.cards.deal(list(cards_for(last, state, seats)), state)

    def _lay_out(self) -> None:
        ground(self, "table")
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName(tr("Side panels"))
        self.tabs.currentChanged.connect(self._fill_history)
        self.tabs.setDocumentMode(True)
        self.tabs.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        # The count is a tab, so that the chat stays at hand beside it.
        self.tabs.addTab(self.count, tr("Final count"))
        self.tabs.addTab(self.breakdown, tr("Points"))
        self.tabs.addTab(self.chart, tr("Chart"))
        self.tabs.addTab(self.history, tr("Every score"))
        self.tabs.addTab(self.standings, tr("The evening"))
        self.chat.add_to(self.tabs)
        self.standings.setContentsMargins(0, 6, 0, 0)
        self.leader.hide()
        evening = framed(column(self.hints, self.leader, spacing=4), "")
        self.hints.setVisible(bool(self.hints.text()))
        looking_back = framed(row(self.watch, self.coach, self.replay, None, self.save, spacing=4), "")
        going_on = framed(row(self.leave, (self.rematch, 1)), "")
        self._giving_it_away = (self.banner, self.ranking, evening, looking_back, going_on)
        parts = ((self.ranking, 2), evening, (self.tabs, 3), self.door, going_on)
        side = framed(column(*parts, margin=8, spacing=6))
        side.setFixedWidth(_SIDE_WIDTH)
        main = column(
            self.presence, self.banner, (framed(column(self.board), "rim"), 1), looking_back, spacing=5
        )
        self.setLayout(row((main, 1), side, margin=6, spacing=6))

    def _fill_history(self) -> None:
        """Only when it is asked for: telling a large game takes half a second."""
        if self.tabs.currentWidget() is self.history and not self.history.lines:
            told = TableNarrator().moves(snapshot(self._table))
            self.history.add((line for lines in told for line in lines if line.is_score), self._scene.colours)

    def _start_count(self, position: int = 0, playing: bool = True) -> None:
        self.confetti.stop()
        self.board.show_light(None)
        self._arrange(counting=True)
        self.count.start(position, playing)

    def _show_result(self) -> None:
        self._arrange(counting=False)
        self.board.show_scene(self._scene)

    def _celebrate(self) -> None:
        self._show_result()
        self._shell.play_sound(Sound.WIN)
        if self._shell.settings.animations:
            self.confetti.throw(self.banner.colours)

    def _arrange(self, counting: bool) -> None:
        tabs, chatting = self.tabs, self.tabs.currentWidget() is self.chat
        if self.isVisible():
            # The count can end by itself, and then Rematch and Leave are where Skip was.
            Guard.of(self).hold()
        for part in self._giving_it_away:
            part.setVisible(not counting)
        # As one tab after another is hidden, each is the current one for a moment.
        with QSignalBlocker(tabs):
            for index in range(tabs.count()):
                page = tabs.widget(index)
                tabs.setTabVisible(index, page is self.chat or (page is self.count) == counting)
        tabs.tabBar().setVisible(not counting or tabs.indexOf(self.chat) >= 0)
        self.first_focus = self.count if counting else self.board
        if chatting and not counting:
            tabs.setCurrentWidget(self.chat)
        else:
            usual = self.breakdown if self.leader.isHidden() else self.standings
            tabs.setCurrentWidget(self.count if counting else usual)
            self.first_focus.setFocus()

    def take_over(self, old: Self) -> None:
        if old._left_at is not None:
            self._start_count(*old._left_at)

    def dispose(self) -> None:
        self._disposed = True
        if self.count.position is not None:
            self._left_at = self.count.position, self.count.playing
            self.count.play(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # The keys that the board did not use step the count.
        self.count.keyPressEvent(event)

    async def _add_up_evening(self, record: Path) -> None:
        def look() -> Archive:
            remember_record(record)
            return Archive()

        archive = await trio.to_thread.run_sync(look, abandon_on_cancel=True)
        # A finished game that is opened again belongs to its own evening.
        place = str(record.resolve())
        own = next((file for file in archive.files if file.path == place), None)
        position = self._table.position
        when = position.date if position and position.date else own.when if own else time.time()
        if own in archive.unread:
            await trio.to_thread.run_sync(archive.read, own, abandon_on_cancel=True)
        for number, file in enumerate(needed_for_evening(archive, when), 1):
            if self._disposed:
                return
            self.standings.verdict.setText(tr("Counting game {number}…", number=number))
            await trio.to_thread.run_sync(archive.read, file, abandon_on_cancel=True)
        if self._disposed:
            return
        games = evening_of(archive.games(), when)
        self.standings.show_games(games)
        if not (own and archive.is_finished(own)):
            self.standings.verdict.setText(tr("This game is not among the past games, so it is not counted."))
        # After one game, the evening's standings would only repeat its result.
        elif len(games) > 1:
            self.leader.setText(self.standings.verdict.text())
            self.leader.show()
            self.standings.verdict.hide()
            if self.tabs.currentWidget() is self.breakdown:
                self.tabs.setCurrentWidget(self.standings)

    def _follow_the_record(self) -> None:
        saving = self._table.saving
        before, self._record = self._record, None if saving.unsaved else saving.path
        self.coach.setEnabled(self._record is not None)
        self.replay.setEnabled(self._record is not None)
        if self._record is None:
            self.standings.verdict.setText(tr("This game could not be saved, so it is not counted."))
        elif self._record != before:
            self._shell.guest.spawn(partial(self._add_up_evening, self._record))

    def refresh(self) -> None:
        self.chat.refresh()
        self.presence.refresh()
        self.door.refresh()
        self._follow_the_record()
        self.board.animated = self.count.animated = self._shell.settings.animations
