"""Past games, with each evening's standings and every player's statistics."""

import time
from pathlib import Path

import trio
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QProgressBar

from carcanet.table import PastGame, evening_of
from carcanet.table.past.archive import Archive
from carcanet.table.past.standings import EVENING_GAP_SECONDS
from carcanet.table.past.tallies import games_sheet, standings_sheet
from gui.i18n import tr
from gui.window.controls.widgets import button, column, framed, label, row
from gui.window.panels.standings import Standings, Statistics
from gui.window.past.games import ListedGame, PastList, date_text
from gui.window.past.progress import Progress
from gui.window.shell.files import ask_for_record, ask_to_save_sheet
from gui.window.shell.screen import Screen, Shell

_SIDE_WIDTH = 480
# While records are being read, the list is brought up to date this often.
_UPDATE_SECONDS = 1.0


class PastScreen(Screen):
    def __init__(self, shell: Shell, choose: Path | None = None) -> None:
        super().__init__()
        self._shell, self._choose = shell, choose
        self._games: list[PastGame] = []
        self._disposed = False
        self.complete = False
        """Whether every record has been read."""
        self.list = PastList()
        self.list.activated.connect(self._replay)
        self.list.selectionModel().currentChanged.connect(self._show_chosen)
        self.status = label(role="muted")
        self.progress = QProgressBar(textVisible=False)
        self.progress.setMaximumWidth(200)
        self.progress.setAccessibleName(tr("Past games"))
        self.progress.hide()
        self.replay = button(tr("Replay"), self._replay, "primary")
        self.coach = button(tr("Coach"), self._coach)
        self.coach.setToolTip(tr("See where the game was won and lost"))
        self.other = button(tr("Open another file…"), lambda: ask_for_record(self, shell.open_replay))
        self.close_button = button(tr("Close"), shell.go_back)
        self.games_sheet = button(tr("Save as CSV…"), self._save_games)
        self.standings_sheet = button(tr("Save as CSV…"), self._save_standings)
        self.evening = label(role="heading", wrap=True)
        self.standings, self.statistics = Standings(), Statistics()
        self.coached = Progress(shell.settings.name, shell.open_puzzles)
        games = column(
            row(label(tr("Past games"), "heading"), None, self.status, self.progress, self.games_sheet),
            (self.list, 1),
            row(self.close_button, None, self.other, self.coach, self.replay),
            margin=12,
        )
        everyone = label(tr("All games"), "heading")
        side = framed(
            column(
                row((self.evening, 1), self.standings_sheet),
                (self.standings, 1),
                everyone,
                (self.statistics, 1),
                self.coached,
                margin=12,
            )
        )
        side.setMaximumWidth(_SIDE_WIDTH)
        self.setLayout(row((framed(games), 1), (side, 1), margin=6, spacing=6))
        self.first_focus = self.list
        self._show_chosen()
        shell.guest.spawn(self._read)

    def dispose(self) -> None:
        self._disposed = True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._shell.go_back()
        else:
            super().keyPressEvent(event)

    async def _read(self) -> None:
        archive = await trio.to_thread.run_sync(Archive, abandon_on_cancel=True)
        unread, due = archive.unread, 0.0
        for number, file in enumerate(unread):
            if self._disposed:
                return
            # Soon at first, when even a few games fill the window.
            if time.monotonic() >= due or number in (1, 8):
                self._show(archive)
                due = time.monotonic() + _UPDATE_SECONDS
            self.status.setText(tr("Reading game {number} of {count}…", number=number + 1, count=len(unread)))
            self.progress.setRange(0, len(unread))
            self.progress.setValue(number)
            self.progress.show()
            await trio.to_thread.run_sync(archive.read, file, abandon_on_cancel=True)
        if not self._disposed:
            self.complete = True
            self._show(archive)
            self.progress.hide()
            self.status.setText("" if self.list.lines else tr("Games appear here once you have played them."))

    def _show(self, archive: Archive) -> None:
        self._games, chosen = archive.games(), self.list.chosen
        lines: list[ListedGame] = [*self._games, *archive.damaged()]
        lines.sort(key=lambda line: -line.when)
        # The first line stays chosen as newer ones come in above it.
        moved = chosen and self.list.currentIndex().row() > 0
        self.list.show_lines(lines, chosen.path if chosen and moved else self._choose)
        self.statistics.show_games(self._games)
        self.coached.show_games(self._games)
        self._show_chosen()

    def _show_chosen(self) -> None:
        chosen = self.list.chosen
        # For a damaged record it gives the whole message, and a way to play on from the sound part.
        self.replay.setEnabled(chosen is not None)
        self.coach.setEnabled(isinstance(chosen, PastGame))
        self.games_sheet.setEnabled(self.complete and bool(self._games))
        self.standings_sheet.setEnabled(self.complete and chosen is not None)
        if chosen is None:
            self.evening.setText(tr("The evening"))
            return
        games = evening_of(self._games, chosen.when)
        began, ended = (games[-1].when, games[0].when) if games else (chosen.when, chosen.when)
        self.evening.setText(tr("The evening of {date}", date=date_text(began, "%Y-%m-%d")))
        self.standings.show_games(games, over=time.time() - ended > EVENING_GAP_SECONDS)

    def _save_games(self) -> None:
        ask_to_save_sheet(self, tr("Past games"), games_sheet(self._games), self._shell.notify)

    def _save_standings(self) -> None:
        if chosen := self.list.chosen:
            rows = standings_sheet(evening_of(self._games, chosen.when))
            ask_to_save_sheet(self, tr("The evening"), rows, self._shell.notify)

    def _coach(self) -> None:
        if chosen := self.list.chosen:
            self._shell.open_coach(chosen.path)

    def _replay(self) -> None:
        if chosen := self.list.chosen:
            self._shell.open_replay(chosen.path)
