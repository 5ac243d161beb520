"""The list of moves and scores."""

from collections.abc import Iterable
from math import ceil

from PySide6.QtCore import (
    QEvent,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QPointF,
    QRect,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QTextLayout, QTextOption
from PySide6.QtWidgets import QListWidgetItem, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from gui.art import tile_pixmap
from gui.i18n import tr
from gui.story.lines import HistoryLine
from gui.window.board.board_view import BoardView
from gui.window.controls.icons import picture_icon
from gui.window.controls.theme import theme
from gui.window.controls.widgets import column, text_list

_ICON, _TEXT_LEFT, _PADDING = 22, 28, 3


def _wrapped(text: str, font: QFont, width: int) -> tuple[QTextLayout, int]:
    """The text laid out in a row of this width, and the row's height. Even a long name is broken."""
    unbroken = text.replace(" × ", "\N{NO-BREAK SPACE}×\N{NO-BREAK SPACE}")
    layout, option, y = QTextLayout(unbroken, font), QTextOption(), 0.0
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width - _TEXT_LEFT - _PADDING)
        line.setPosition(QPointF(0, y))
        y += line.height()
    layout.endLayout()
    return layout, max(ceil(y) + 2 * _PADDING, _ICON + 1)


class _Rows(QStyledItemDelegate):
    """Qt's own measures a wrapped line at another width than it paints it, and so cuts it off."""

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        box, role = option.rect, Qt.ItemDataRole
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, QColor(theme().glow))
        elif option.state & QStyle.StateFlag.State_MouseOver:
            painter.fillRect(box, QColor(theme().window))
        index.data(role.DecorationRole).paint(painter, QRect(_PADDING, box.top(), _ICON, _ICON))
        painter.setPen(QColor(theme().text))
        layout, _ = _wrapped(index.data(), index.data(role.FontRole), box.width())
        layout.draw(painter, QPointF(_TEXT_LEFT, box.top() + _PADDING))
        painter.restore()


class History(QWidget):
    picked = Signal(object)
    """The cell that a line is about."""

    def __init__(self, board: BoardView | None = None) -> None:
        """A line that is picked is shown on `board`."""
        super().__init__()
        self._board = board
        self.list = text_list(tr("History"))
        self.list.setProperty("role", "bare")
        self.list.setItemDelegate(_Rows(self.list))
        self.list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.list.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        # A scroll bar that came and went would narrow the rows, and change how many fit.
        self.list.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.lines: list[HistoryLine] = []
        """The earliest first."""
        self._width = self.list.viewport().width()
        self.list.viewport().installEventFilter(self)
        self.list.currentItemChanged.connect(self._pick)
        self.list.itemClicked.connect(self._pick)
        self.setLayout(column(self.list))

    def add(self, lines: Iterable[HistoryLine], colours: list[str]) -> None:
        """The latest line is at the top, so the list never has to scroll by itself."""
        for line in lines:
            # One tile can bring a run of things to decline.
            if line.is_pass and self.lines[-1:] == [line]:
                continue
            if isinstance(line.picture, str):
                icon = picture_icon(line.picture, colours[line.player])
            else:
                icon = QIcon(tile_pixmap(*line.picture, 44))
            item, font = QListWidgetItem(icon, line.text), self.list.font()
            item.setData(Qt.ItemDataRole.UserRole, len(self.lines))
            font.setBold(line.is_score)
            item.setFont(font)
            self._measure(item)
            self.lines.append(line)
            self.list.insertItem(0, item)

    def clear(self) -> None:
        self.list.clear()
        self.lines.clear()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and self._width != self.list.viewport().width():
            self._width = self.list.viewport().width()
            for number in range(self.list.count()):
                self._measure(self.list.item(number))
        return False

    def _measure(self, item: QListWidgetItem) -> None:
        item.setSizeHint(QSize(self._width, _wrapped(item.text(), item.font(), self._width)[1]))

    def _pick(self, item: QListWidgetItem | None) -> None:
        if item is None:
            return
        line = self.lines[item.data(Qt.ItemDataRole.UserRole)]
        if self._board is not None:
            self._board.show_light(line.light)
            if line.light is None and line.cell is not None:
                self._board.point_out(line.cell)
        if line.cell is not None:
            self.picked.emit(line.cell)
