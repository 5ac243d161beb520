"""Tables of players: an evening's standings, and everyone's statistics."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from carcanet.table import PastGame, standings
from carcanet.table.past.standings import leaders
from gui.i18n import all_of, tr
from gui.window.controls.name_plate import NameColumn
from gui.window.controls.widgets import column, label

_ROW_HEIGHT = 26


class _Figures(QTableWidget):
    """A name and some numbers on each line."""

    def __init__(self, name: str, headings: Sequence[str]) -> None:
        super().__init__(0, len(headings) + 1)
        self.setAccessibleName(name)
        self.setHorizontalHeaderLabels([tr("Player"), *headings])
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setItemDelegateForColumn(0, NameColumn(self))
        self.setAlternatingRowColors(True)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        header = self.horizontalHeader()
        header.setSectionsClickable(False)
        header.setMinimumSectionSize(64)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        if first := self.horizontalHeaderItem(0):
            first.setTextAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)

    def fill(self, rows: Sequence[Sequence[object]], bold: int = 0) -> None:
        # Emptied first: replacing a cell that is on view measures its whole column again.
        self.setRowCount(0)
        self.setRowCount(len(rows))
        strong = self.font()
        strong.setBold(True)
        for line, cells in enumerate(rows):
            for place, cell in enumerate(cells):
                item = QTableWidgetItem(str(cell))
                if place:
                    item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                if line < bold:
                    item.setFont(strong)
                self.setItem(line, place, item)


class Standings(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[tuple[str, int, int, float]] = []
        """Each player's name, games, wins and place points, best first."""
        self.verdict = label(role="strong", wrap=True)
        self.table = _Figures(tr("The evening"), [tr("Games"), tr("Wins"), tr("Place points")])
        order = label(
            tr("First place gives 1 place point, last place none, and the others lie between."),
            "muted",
            wrap=True,
        )
        self.setLayout(column(self.verdict, (self.table, 1), order, spacing=6))

    def show_games(self, games: Sequence[PastGame], *, over: bool = False) -> None:
        """Those of one evening."""
        table = standings(games)
        self.rows = [(each.name, each.games, each.wins, round(each.place_points, 2)) for each in table]
        first = [each.name for each in leaders(table)]
        self.table.fill([(*rest, f"{points:g}") for *rest, points in self.rows], bold=len(first))
        if not first:
            verdict = tr("No game of this evening counts.")
        elif len(first) > 1:
            verdict = tr("{who} are level after game {number}", who=all_of(first), number=len(games))
        elif over:
            verdict = tr("{who} won the evening", who=first[0])
        else:
            verdict = tr("{who} leads the evening after game {number}", who=first[0], number=len(games))
        self.verdict.setText(verdict)


class Statistics(_Figures):
    def __init__(self) -> None:
        super().__init__(tr("All games"), [tr("Games"), tr("Wins"), tr("Best score"), tr("Biggest city")])
        self.rows: list[tuple[str, int, int, int, int]] = []

    def show_games(self, games: Sequence[PastGame]) -> None:
        self.rows = [(p.name, p.games, p.wins, p.best_score, p.biggest_city) for p in standings(games)]
        self.fill([(*rest, tr("{count} tiles", count=city) if city else "–") for *rest, city in self.rows])
