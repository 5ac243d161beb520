"""The expansions on their shelves. Guests see only those that are picked, and open their rules."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from carcanet.expansions import EXPANSIONS
from gui.expansions import look_of
from gui.expansions.titles import SHELF_WORDS
from gui.i18n import phrase, tr
from gui.window.controls.widgets import column, label
from gui.window.lobby.boxes import LEAST_WIDTH, ExpansionBox


def arrange(grid: QGridLayout, cells: Mapping[str, QWidget], shown: Sequence[str], columns: int) -> None:
    for number in range(max(columns, grid.columnCount())):
        grid.setColumnStretch(number, int(number < columns))
    for name, cell in cells.items():
        grid.removeWidget(cell)
        if name in shown:
            grid.addWidget(cell, *divmod(shown.index(name), columns))
        cell.setVisible(name in shown)


def refusal(name: str, picked: Sequence[str]) -> str:
    """Why an expansion cannot join those that are picked, if anything."""
    for clash in picked:
        if clash in EXPANSIONS[name].excludes or name in EXPANSIONS[clash].excludes:
            why = look_of(name).clashes.get(clash) or look_of(clash).clashes.get(name)
            one, other = (tr(look_of(key).title) for key in (name, clash))
            return tr(why or phrase("{one} cannot be played with {other}."), one=one, other=other)
    return ""


class Shelves(QWidget):
    clicked = Signal(str)

    def __init__(self, editable: bool) -> None:
        super().__init__()
        self._editable = editable
        self._picked: Sequence[str] = ()
        self._columns = 2
        self._arranged: object = None
        self.setMinimumWidth(LEAST_WIDTH)
        self._shelves = {
            shelf: {name: ExpansionBox(name) for name in EXPANSIONS if look_of(name).shelf == shelf}
            for shelf in SHELF_WORDS
        }
        self.boxes = {name: box for shelf in self._shelves.values() for name, box in shelf.items()}
        self._titles = {shelf: label(tr(title), "strong") for shelf, title in SHELF_WORDS.items()}
        self._grids = {shelf: QGridLayout() for shelf in SHELF_WORDS}
        for shelf, grid in self._grids.items():
            grid.setSpacing(0)
            self._titles[shelf].setIndent(3)
        self.setLayout(
            column(
                *(item for shelf in SHELF_WORDS for item in (self._titles[shelf], self._grids[shelf])),
                spacing=2,
            )
        )
        for name, box in self.boxes.items():
            box.setParent(self)
            box.clicked.connect(lambda _=False, name=name: self.clicked.emit(name))
        self._next = QTimer(self, singleShot=True, interval=0)
        self._next.timeout.connect(self._illustrate)

    @property
    def illustrated(self) -> bool:
        return all(box.illustrated or box.isHidden() for box in self.boxes.values())

    def _illustrate(self) -> None:
        if box := next((box for box in self.boxes.values() if not (box.illustrated or box.isHidden())), None):
            box.illustrate()
            self._next.start()

    def show_picked(self, picked: Sequence[str]) -> None:
        self._picked = picked
        for name, box in self.boxes.items():
            box.setChecked(name in picked)
            box.bar(refusal(name, picked))
        wanted = (self._columns, self._editable or picked)
        if wanted != self._arranged:
            self._arranged = wanted
            for shelf, boxes in self._shelves.items():
                shown = [name for name in boxes if self._editable or name in picked]
                self._titles[shelf].setVisible(bool(shown))
                arrange(self._grids[shelf], boxes, shown, self._columns)
            self._next.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._columns = max(1, self.width() // LEAST_WIDTH)
        self.show_picked(self._picked)
