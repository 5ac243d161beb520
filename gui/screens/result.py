"""The end of a game: who won, where the points came from, and the finished board."""

import time
from collections.abc import Sequence
from pathlib import Path

import trio
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QTabWidget

from carcanet.table import Archive, Table, evening_of, needed_for_evening, remember_record
from gui.board.scene import Scene
from gui.board.view import BoardView
from gui.files import ask_to_save_board
from gui.i18n import listed, phrase, tr
from gui.panels.chart import ScoreChart
from gui.panels.chat import Chat
from gui.panels.history import History
from gui.panels.presence import Presence
from gui.panels.standings import Standings
from gui.screens.base import Screen, Shell
from gui.tally import by_source, over_time
from gui.widgets import button, column, figure_icon, framed, label, row, scrolling
from gui.words.names import Player, name_of
from gui.words.story import event_lines

_SIDE_WIDTH = 580
_SOURCES_WIDTH = 140
_NOT_SAVED = phrase("This game could not be saved, so it is not counted.")


class ResultScreen(Screen):
    def __init__(self, shell: Shell, table: Table) -> None:
        super().__init__()
        assert table.game is not None
        state, seats = table.game.state, table.seats
        colours = [seat.colour for seat in seats]
        events = [*table.game.opening, *(event for turn in table.history for event in turn.events)]
        self.board = BoardView()
        self.board.animated = shell.settings.animations
        self.board.show_scene(Scene(state, seats, aids=True))
        self.headline = label(_headline(state.scores, seats), "heading", wrap=True)
        self.totals: list[QLabel] = []
        self.chart = ScoreChart(over_time(events, len(seats)), colours)
        self.history = History()
        self.history.add((line for line in event_lines(events, seats) if line.is_score), colours)
        self.history.picked.connect(self.board.point_out)
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName(tr("Side panels"))
        self.tabs.setDocumentMode(True)
        self.tabs.addTab(self.chart, tr("Scores over time"))
        self.tabs.addTab(self.history, tr("Every score"))
        self.standings = Standings()
        self.standings.setContentsMargins(0, 6, 0, 0)
        self.tabs.addTab(self.standings, tr("The evening"))
        self.leader = label(role="strong", wrap=True)
        self.leader.hide()
        self.replay = button(tr("Replay"), lambda: shell.open_replay(table.save_path))
        self.replay.setEnabled(table.save_path is not None)
        self.save = button(tr("Save picture…"), lambda: ask_to_save_board(self, state, colours, shell.notify))
        self.leave = button(tr("Leave"), shell.go_home)
        self.rematch = button(tr("Rematch"), shell.rematch, "primary")
        self.chat = Chat(table)
        self.chat.add_to(self.tabs)
        breakdown = self._breakdown(by_source(events, len(seats)), state.scores, seats)
        side = framed(
            column(
                self.headline,
                self.leader,
                (scrolling(column(breakdown, (self.tabs, 1))), 1),
                row(self.leave, None, self.save, self.replay, self.rematch),
                margin=12,
            )
        )
        side.setFixedWidth(_SIDE_WIDTH)
        self.presence = Presence(table, shell)
        self.presence.refresh()
        self.setLayout(row((column(self.presence, (self.board, 1), spacing=5), 1), side, margin=6, spacing=6))
        self.first_focus = self.board
        self._disposed = False
        if path := table.save_path:
            shell.guest.spawn(lambda: self._count(path))
        else:
            self.standings.verdict.setText(tr(_NOT_SAVED))

    def dispose(self) -> None:
        self._disposed = True

    async def _count(self, record: Path) -> None:
        def look() -> Archive:
            remember_record(record)
            return Archive()

        archive = await trio.to_thread.run_sync(look, abandon_on_cancel=True)
        # A finished game that is opened again belongs to its own evening.
        place = str(record.resolve())
        own = next((file for file in archive.files if file.path == place), None)
        when = own.when if own else time.time()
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
            self.standings.verdict.setText(tr(_NOT_SAVED))
        # After one game they would only repeat its result.
        elif len(games) > 1:
            self.leader.setText(self.standings.verdict.text())
            self.leader.show()
            self.standings.verdict.hide()
            if self.tabs.currentWidget() is self.chart:
                self.tabs.setCurrentWidget(self.standings)

    def refresh(self) -> None:
        self.chat.refresh()
        self.presence.refresh()

    def _breakdown(
        self, sources: dict[str, list[int]], scores: list[int], players: Sequence[Player]
    ) -> QGridLayout:
        grid, right = QGridLayout(), Qt.AlignmentFlag.AlignRight
        grid.setVerticalSpacing(1)
        grid.setColumnMinimumWidth(0, _SOURCES_WIDTH)
        for line, source in enumerate(sources, 2):
            grid.addWidget(label(name_of(source), "muted"), line, 0)
        grid.addWidget(label(tr("Total"), "heading"), len(sources) + 2, 0)
        room = (_SIDE_WIDTH - _SOURCES_WIDTH - 50) // len(players) - 8
        self.totals = [label(str(score), "heading") for score in scores]
        for place, seat in enumerate(sorted(range(len(players)), key=lambda seat: -scores[seat]), 1):
            picture, name = label(), label()
            picture.setPixmap(figure_icon("follower", players[seat].colour).pixmap(32, 32))
            name.setText(
                name.fontMetrics().elidedText(players[seat].name, Qt.TextElideMode.ElideMiddle, room)
            )
            name.setAccessibleName(players[seat].name)
            points = [label(str(earned[seat] or "–")) for earned in sources.values()]
            for line, cell in enumerate([picture, name, *points, self.totals[seat]]):
                grid.addWidget(cell, line, place, right)
            grid.setColumnStretch(place, 1)
        return grid


def _headline(scores: list[int], players: Sequence[Player]) -> str:
    winners = [player.name for player, score in zip(players, scores, strict=True) if score == max(scores)]
    if len(winners) == 1:
        return tr("{who} wins with {points} points", who=winners[0], points=max(scores))
    return tr("{who} share the win with {points} points", who=listed(winners), points=max(scores))
