"""The tiles left, by design."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QShowEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from carcanet.engine import State
from carcanet.engine.tiles import Design
from gui.art import tile_pixmap
from gui.i18n import tr


class DeckPanel(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setViewMode(QListWidget.ViewMode.IconMode)
        self.setMovement(QListWidget.Movement.Static)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setIconSize(QSize(48, 48))
        self.setGridSize(QSize(56, 72))
        self.setAccessibleName(tr("The tiles left"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._unseen: dict[Design, int] = {}
        self._items: dict[Design, QListWidgetItem] = {}

    def show_state(self, state: State) -> None:
        self._unseen = dict(state.deck.unseen)
        if self.isVisible():
            self._fill()

    def showEvent(self, event: QShowEvent) -> None:
        self._fill()

    def _fill(self) -> None:
        for design in sorted(self._unseen.keys() - self._items.keys(), key=lambda d: (d.sides, d.id)):
            self._items[design] = QListWidgetItem(QIcon(tile_pixmap(design, 0, 96)), "", self)
        for design, item in self._items.items():
            item.setText(f"× {self._unseen.get(design, 0)}")
            item.setHidden(design not in self._unseen)
