"""An event's tables and its standings, as lists."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QPushButton, QSizePolicy, QTableWidget, QTableWidgetItem, QWidget

from gui.i18n import tr
from gui.story.event import STANDING_HEADINGS, StandingLine, TableLine
from gui.window.controls.theme import theme
from gui.window.controls.widgets import button, clear, column, framed, label, row, scrolling

Actions = Mapping[str, Callable[[], object]]
_TITLE_WIDTH, _LEAST_COLUMN = 72, 48


class TableList(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.buttons: dict[tuple[int, str], QPushButton] = {}
        """By the table's number and the button's text."""
        self._rows = column(spacing=4)
        self._shown: object = None
        self.setLayout(column(scrolling(column(self._rows, None))))

    def show_tables(
        self, lines: Sequence[TableLine], actions: Callable[[TableLine], Actions], empty: str
    ) -> None:
        offered = [actions(line) for line in lines]
        # Made again only if it differs, or a button could go from under a click.
        if (now := (lines, [list(each) for each in offered], empty)) == self._shown:
            return
        self._shown, self.buttons = now, {}
        clear(self._rows)
        if not lines:
            self._rows.addWidget(label(empty, wrap=True))
        for line, its_actions in zip(lines, offered, strict=True):
            self._rows.addWidget(self._card(line, its_actions))

    def _card(self, line: TableLine, actions: Actions) -> QWidget:
        title = label(line.title, "strong")
        title.setMinimumWidth(_TITLE_WIDTH)
        players = column(spacing=0)
        for each in line.players:
            role = "strong" if each.won else ""
            name = label(each.name, role)
            # A long name must not widen the list.
            name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            players.addLayout(row((name, 1), label(each.score, role)))
        status = label(line.status, "warning" if line.by_hand else "muted", wrap=True)
        status.setIndent(12)
        buttons = row(None, spacing=4)
        for text, action in actions.items():
            self.buttons[line.number, text] = made = button(text, action)
            buttons.addWidget(made)
        side = row((status, 1), buttons)
        return framed(row(title, (players, 2), (side, 4), margin=8), "alert" if line.mine else "card")


class StandingList(QTableWidget):
    def __init__(self) -> None:
        super().__init__(0, 2 + len(STANDING_HEADINGS))
        self.lines: Sequence[StandingLine] = ()
        self.setAccessibleName(tr("Standings"))
        self.setHorizontalHeaderLabels(["", tr("Player"), *map(tr, STANDING_HEADINGS)])
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setAlternatingRowColors(True)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setSectionsClickable(False)
        header.setHighlightSections(False)
        header.setMinimumSectionSize(_LEAST_COLUMN)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        if heading := self.horizontalHeaderItem(1):
            heading.setTextAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)

    @property
    def chosen(self) -> str | None:
        rows = self.selectionModel().selectedRows()
        return self.lines[rows[0].row()].name if rows else None

    def show_lines(self, lines: Sequence[StandingLine]) -> None:
        if lines == self.lines:
            return
        chosen, scrolled = self.chosen, self.verticalScrollBar().value()
        self.setRowCount(0)
        self.lines = lines
        self.setRowCount(len(lines))
        for at, line in enumerate(lines):
            name = tr("{who} ({note})", who=line.name, note=line.note) if line.note else line.name
            for place, text in enumerate((line.place, name, *line.figures)):
                item = QTableWidgetItem(text)
                if place != 1:
                    item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                if line.mine:
                    item.setBackground(QColor(theme().glow))
                self.setItem(at, place, item)
            if line.name == chosen:
                self.selectRow(at)
        for place in range(2, self.columnCount()):
            self.setColumnHidden(place, not any(line.figures for line in lines))
        self.verticalScrollBar().setValue(scrolled)
