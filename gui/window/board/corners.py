"""Keeps the notices that float over the board in the corners where they hide least."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QWidget

from gui.window.controls.theme import theme

# A part of the board's widget, and how bad it is to hide it.
Sight = tuple[QRectF, int]
_MARGIN = 8
_OTHER_NOTICE = 1000


def _hidden_by(rect: QRectF, sights: Sequence[Sight]) -> int:
    return sum(weight for sight, weight in sights if sight.intersects(rect))


class Corners(QObject):
    def __init__(self, board: QWidget, sights: Callable[[], list[Sight]]) -> None:
        super().__init__(board)
        self._board, self._sights = board, sights
        self._notices: list[QWidget] = []

    def add(self, notice: QWidget) -> None:
        """A child of the board, which chooses its own size."""
        self._notices.append(notice)
        notice.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.Resize):
            self.arrange()
        return False

    def _taken(self, but: Sequence[QWidget] = ()) -> list[Sight]:
        """What the widgets over the board cover."""
        over = self._board.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
        return [(QRectF(w.geometry()), _OTHER_NOTICE) for w in over if not w.isHidden() and w not in but]

    def arrange(self) -> None:
        shown = [notice for notice in self._notices if not notice.isHidden()]
        if not shown:
            return
        sights = self._sights() + self._taken(but=shown)
        for notice in shown:
            right = max(_MARGIN, self._board.width() - notice.width() - _MARGIN)
            bottom = max(_MARGIN, self._board.height() - notice.height() - _MARGIN)
            places = [QRect(QPoint(x, y), notice.size()) for y in (_MARGIN, bottom) for x in (_MARGIN, right)]
            # It is being read, so it does not move just to uncover a few old tiles.
            costs = [_hidden_by(QRectF(at), sights) - 8 * (at == notice.geometry()) for at in places]
            best = places[costs.index(min(costs))]
            notice.move(best.topLeft())
            sights.append((QRectF(best), _OTHER_NOTICE))

    def paint_caption(self, painter: QPainter, text: str, clear_of: Sequence[QRectF]) -> None:
        """A notice that changes with every move of the pointer, and so is painted and no widget."""
        flags, width = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self._board.width()
        size = painter.boundingRect(QRectF(0, 0, width - 40, 0), flags, text).size() + QSizeF(24, 12)
        right, bottom = width - size.width() - _MARGIN, self._board.height() - size.height() - _MARGIN
        sights = [(rect.adjusted(-34, -34, 34, 34), 2 * _OTHER_NOTICE) for rect in clear_of] + self._taken()
        boxes = (QRectF(QPointF(x, y), size) for y in (bottom, _MARGIN) for x in (_MARGIN, right))
        box = min(boxes, key=lambda box: _hidden_by(box, sights))
        painter.setPen(QColor(theme().line))
        painter.setBrush(QColor(theme().card))
        painter.drawRoundedRect(box, 6, 6)
        painter.setPen(QColor(theme().text))
        painter.drawText(box, flags, text)
