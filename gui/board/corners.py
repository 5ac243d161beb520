"""Keeps the notices that float over the board in the corners where they hide least."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QRectF, Qt
from PySide6.QtWidgets import QWidget

# A part of the board's widget, and how bad it is to hide it.
Sight = tuple[QRectF, int]
_MARGIN = 8
_OTHER_NOTICE = 1000


def hidden_by(rect: QRectF, sights: Sequence[Sight]) -> int:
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

    def taken(self, but: Sequence[QWidget] = ()) -> list[Sight]:
        """What the widgets over the board cover."""
        over = self._board.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
        return [(QRectF(w.geometry()), _OTHER_NOTICE) for w in over if not w.isHidden() and w not in but]

    def arrange(self) -> None:
        shown = [notice for notice in self._notices if not notice.isHidden()]
        if not shown:
            return
        sights = self._sights() + self.taken(but=shown)
        for notice in shown:
            right = max(_MARGIN, self._board.width() - notice.width() - _MARGIN)
            bottom = max(_MARGIN, self._board.height() - notice.height() - _MARGIN)
            places = [QRect(QPoint(x, y), notice.size()) for y in (_MARGIN, bottom) for x in (_MARGIN, right)]
            # It is being read, so it does not move just to uncover a few old tiles.
            costs = [hidden_by(QRectF(at), sights) - 8 * (at == notice.geometry()) for at in places]
            best = places[costs.index(min(costs))]
            notice.move(best.topLeft())
            sights.append((QRectF(best), _OTHER_NOTICE))
