"""The list of moves and scores."""

from collections.abc import Iterable

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QListWidgetItem, QWidget

from gui.art import tile_pixmap
from gui.i18n import tr
from gui.panels.icons import picture_icon
from gui.widgets import column, text_list
from gui.words.story import Line


class History(QWidget):
    picked = Signal(object)
    """The cell that a line is about."""

    def __init__(self) -> None:
        super().__init__()
        self.list = text_list(tr("History"))
        self.list.setIconSize(QSize(22, 22))
        self.list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._lines: list[Line] = []
        self.list.currentItemChanged.connect(self._pick)
        self.list.itemClicked.connect(self._pick)
        self.setLayout(column(self.list))

    def add(self, lines: Iterable[Line], colours: list[str]) -> None:
        """The latest line is at the top, so the list never has to scroll by itself."""
        for line in lines:
            # One tile can bring a run of things to decline.
            if line.is_pass and self._lines[-1:] == [line]:
                continue
            if isinstance(line.picture, str):
                icon = picture_icon(line.picture, colours[line.player])
            else:
                icon = QIcon(tile_pixmap(*line.picture, 44))
            item = QListWidgetItem(icon, line.text)
            item.setData(Qt.ItemDataRole.UserRole, len(self._lines))
            if line.is_score:
                font = self.list.font()
                font.setBold(True)
                item.setFont(font)
            self._lines.append(line)
            self.list.insertItem(0, item)

    def clear(self) -> None:
        self.list.clear()
        self._lines.clear()

    def _pick(self, item: QListWidgetItem | None) -> None:
        if item is not None and (cell := self._lines[item.data(Qt.ItemDataRole.UserRole)].cell) is not None:
            self.picked.emit(cell)
