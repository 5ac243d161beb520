"""The players with their chances, and one player's costliest turns."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QHeaderView, QListWidget, QListWidgetItem, QTreeWidget, QTreeWidgetItem

from carcanet.coach import Mistake
from gui.i18n import tr
from gui.story.coach import chance_text, cost_text, reason_text
from gui.window.coach.chart import paint_badge
from gui.window.controls.name_plate import NameColumn
from gui.window.controls.theme import theme
from gui.window.controls.widgets import figure_icon
from gui.words.names import Player

_ICON, _ROW = 24, 26
_STYLE = """
QAbstractItemView {{ border: 2px solid transparent; border-radius: 6px; outline: none; }}
QAbstractItemView:focus {{ border-color: {accent}; }}
QAbstractItemView::item:selected {{ background: {glow}; color: {text}; }}
QListView::item {{ padding: 3px 2px; }}
"""


def _icon(pixmap: QPixmap) -> QIcon:
    """It keeps its colours in a chosen row."""
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon


class PlayerList(QTreeWidget):
    def __init__(self, players: Sequence[Player]) -> None:
        super().__init__(columnCount=2)
        self.setRootIsDecorated(False)
        self.setHeaderHidden(True)
        self.setItemDelegateForColumn(0, NameColumn(self))
        self.setAccessibleName(tr("Players"))
        self.setStyleSheet(_STYLE.format(**theme()._asdict()))
        self.setIconSize(QSize(_ICON, _ICON))
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.setColumnWidth(1, self.fontMetrics().horizontalAdvance(chance_text(1000)) + 16)
        self.rows = [QTreeWidgetItem(self, [player.name, ""]) for player in players]
        for item, player in zip(self.rows, players, strict=True):
            item.setIcon(0, _icon(figure_icon("follower", player.colour).pixmap(2 * _ICON)))
            item.setSizeHint(0, QSize(0, _ROW))
            item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.setFixedHeight(_ROW * len(players) + 4)

    def show_chances(self, chances: Sequence[int]) -> None:
        for item, chance in zip(self.rows, chances, strict=True):
            item.setText(1, chance_text(chance))


class MistakeList(QListWidget):
    def __init__(self, players: Sequence[Player]) -> None:
        super().__init__()
        self.setWordWrap(True)
        self.setAccessibleName(tr("Costliest turns"))
        self.setStyleSheet(_STYLE.format(**theme()._asdict()))
        self.setIconSize(QSize(_ICON, _ICON))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setMinimumHeight(50)
        policy = self.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.setSizePolicy(policy)
        self._players = players
        self._mistakes: Sequence[Mistake] = ()

    def show_mistakes(self, mistakes: Sequence[Mistake], chosen: int | None) -> None:
        self.blockSignals(True)
        if mistakes != self._mistakes:
            self._mistakes = mistakes
            self.clear()
            for rank, mistake in enumerate(mistakes):
                item = QListWidgetItem(self._badge(rank), cost_text(mistake), self)
                item.setData(
                    Qt.ItemDataRole.AccessibleDescriptionRole,
                    reason_text(mistake.why, mistake.player, self._players),
                )
        self.setCurrentRow(-1 if chosen is None else chosen)
        self.setVisible(bool(mistakes))
        self.blockSignals(False)

    def _badge(self, rank: int) -> QIcon:
        pixmap = QPixmap(3 * _ICON, 3 * _ICON)
        pixmap.setDevicePixelRatio(3)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_badge(painter, QPointF(_ICON / 2, _ICON / 2), rank, chosen=True)
        return _icon(pixmap)
