"""The list of past games. Only the lines in view are put into words or drawn."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from carcanet.table import PastGame
from carcanet.table.past.archive import DamagedRecord
from carcanet.table.past.summary import PlayerResult
from gui.i18n import all_of, listed, problem_text, tr
from gui.window.board.thumbnails import Thumbnails
from gui.window.controls.name_plate import name_plate
from gui.window.controls.theme import theme
from gui.window.controls.widgets import figure_icon
from gui.words.bots import name_at_any_level

ListedGame = PastGame | DamagedRecord
_Index = QModelIndex | QPersistentModelIndex
_PICTURE = QSize(128, 88)
_MARGIN, _FIGURE, _PLAYERS_ACROSS = 6, 20, 3
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


def _name_of(player: PlayerResult) -> str:
    return name_at_any_level(player.name) if player.bot else player.name


def date_text(when: float, form: str = "%Y-%m-%d %H:%M") -> str:
    try:
        return datetime.fromtimestamp(when).strftime(form)
    except (OSError, OverflowError, ValueError):
        return "?"


def _headline(line: ListedGame) -> str:
    if isinstance(line, DamagedRecord):
        return tr("This game cannot be read")
    if not line.summary.finished:
        return tr("Not finished")
    winners = [_name_of(player) for player in line.summary.winners]
    return tr("{who} won", who=winners[0]) if len(winners) == 1 else tr("{who} tied", who=all_of(winners))


def _note(line: ListedGame) -> str:
    date = date_text(line.when)
    # Early records hold no date, and a file's own changes when it is copied.
    is_recorded = isinstance(line, PastGame) and line.summary.date is not None
    parts = [date if is_recorded else tr("file dated {date}", date=date)]
    if isinstance(line, PastGame) and line.summary.carried_on_at is not None:
        parts.append(tr("played on from move {number}", number=line.summary.carried_on_at))
    if isinstance(line, DamagedRecord) or not line.counts:
        parts.append(tr("not counted"))
    return " · ".join(parts)


def _trouble(line: DamagedRecord) -> str:
    # The whole path would crowd out the reason.
    return problem_text(line.problem).replace(str(line.path), line.path.name)


class _Lines(QAbstractListModel):
    lines: Sequence[ListedGame] = ()

    def rowCount(self, parent: _Index | None = None) -> int:
        return 0 if parent is not None and parent.isValid() else len(self.lines)

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return None
        line = self.lines[index.row()]
        if isinstance(line, DamagedRecord):
            return "\n".join((_headline(line), _note(line), _trouble(line)))
        scores = listed([f"{_name_of(player)} {player.score}" for player in line.summary.players])
        return "\n".join((_headline(line), _note(line), scores))


class _Painter(QStyledItemDelegate):
    def __init__(self, view: "PastList") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        height = max(_PICTURE.height(), 4 * self._view.fontMetrics().height())
        return QSize(_PICTURE.width(), height + 2 * _MARGIN)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        line, colours, whole = self._view.lines[index.row()], theme(), option.rect
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(whole, QColor(colours.glow))
        painter.fillRect(whole.adjusted(0, whole.height() - 1, 0, 0), QColor(colours.line))
        inside = whole.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        frame, words = QRect(inside.topLeft(), _PICTURE), inside.adjusted(_PICTURE.width() + 12, 0, 0, 0)
        painter.fillRect(frame, QColor(colours.cloth))
        step, damaged = words.height() // 4, isinstance(line, DamagedRecord)
        first = QRect(words.left(), words.top(), words.width(), step)
        self._write(painter, first, _headline(line), colours.warning if damaged else colours.text, bold=True)
        self._write(painter, first.translated(0, step), _note(line), colours.muted)
        rest = words.adjusted(0, 2 * step, 0, 0)
        if isinstance(line, DamagedRecord):
            painter.drawText(rest, Qt.TextFlag.TextWordWrap, _trouble(line))
        else:
            if picture := self._view.thumbnails.get(line.summary):
                painter.drawPixmap(frame.topLeft(), picture)
            self._players(painter, rest, line)
        painter.restore()

    def _players(self, painter: QPainter, area: QRect, game: PastGame) -> None:
        width, height = area.width() // _PLAYERS_ACROSS, area.height() // 2
        for place, player in enumerate(game.summary.best_first):
            down, across = divmod(place, _PLAYERS_ACROSS)
            cell = QRect(area.left() + across * width, area.top() + down * height, width - _MARGIN, height)
            figure_icon("follower", player.colour).paint(
                painter, QRect(cell.topLeft(), QSize(_FIGURE, height))
            )
            cell.adjust(_FIGURE + 2, 0, 0, 0)
            used = self._write(painter, cell, str(player.score), theme().text, bold=True)
            cell.adjust(used + _MARGIN, 0, 0, 0)
            plate = name_plate(_name_of(player), self._view.font(), cell.width())
            plate.paint(painter, cell, Qt.AlignmentFlag.AlignLeft)

    def _write(self, painter: QPainter, area: QRect, text: str, colour: str, *, bold: bool = False) -> int:
        """Returns its width."""
        font = QFont(self._view.font())
        font.setBold(bold)
        painter.setFont(font)
        painter.setPen(QColor(colour))
        metrics = QFontMetrics(font)
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, area.width())
        painter.drawText(area, _LEFT, text)
        return metrics.horizontalAdvance(text)


class PastList(QListView):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Past games"))
        self._model = _Lines(self)
        self.thumbnails = Thumbnails(self, _PICTURE, self.devicePixelRatioF())
        self.thumbnails.drawn.connect(self.viewport().update)
        self.setUniformItemSizes(True)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_Painter(self))
        self.setModel(self._model)

    @property
    def lines(self) -> Sequence[ListedGame]:
        return self._model.lines

    @property
    def chosen(self) -> ListedGame | None:
        index = self.currentIndex()
        return self.lines[index.row()] if index.isValid() else None

    def show_lines(self, lines: Sequence[ListedGame], choose: Path | None) -> None:
        """More lines may come while it is being read, so its place is kept."""
        scrolled = self.verticalScrollBar().value() if self.lines else None
        self._model.beginResetModel()
        self._model.lines = lines
        self._model.endResetModel()
        self.doItemsLayout()
        place = next((number for number, line in enumerate(lines) if line.path == choose), 0)
        self.setCurrentIndex(self._model.index(place))
        if scrolled is not None:
            self.verticalScrollBar().setValue(scrolled)
