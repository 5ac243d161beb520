"""Keeps the notices that float over the board where they hide least, and off what is being decided."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QWidget

from gui.window.controls.theme import theme

# A part of the board's widget, and how bad it is to hide it.
Sight = tuple[QRectF, int]
_MARGIN, _BESIDE_A_SIGNPOST = 8, 56
_OTHER_NOTICE = 1000
# The least weight of something that is being decided.
DECIDED = 12


def _hidden_by(rect: QRectF, sights: Sequence[Sight]) -> int:
    return sum(weight for sight, weight in sights if sight.intersects(rect))


def _lay(notice: QWidget, on: QWidget, at: QPoint) -> None:
    if notice.parentWidget() is not on:
        notice.setParent(on)
        notice.show()
    notice.move(at)


class Corners(QObject):
    def __init__(self, board: QWidget, sights: Callable[[], list[Sight]]) -> None:
        super().__init__(board)
        self._board, self._sights = board, sights
        self._notices: dict[QWidget, bool] = {}
        self._arranging = False
        self.spare: QWidget | None = None
        """A notice that would hide a choice wherever it lay on the board lies on this, if it shows whole."""

    def add(self, notice: QWidget, centred: bool = False) -> None:
        """A child of the board, which chooses its own size."""
        self._notices[notice] = centred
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
        if not shown or self._arranging:
            return
        # Changing its parent shows a notice anew, which calls this again.
        self._arranging = True
        sights, spare = self._sights() + self._taken(but=shown), self.spare
        for notice in shown:
            best = self._best_place(notice, sights)
            in_the_way = any(weight >= DECIDED and sight.intersects(best) for sight, weight in sights)
            if in_the_way and spare and spare.visibleRegion().boundingRect().contains(notice.rect()):
                _lay(notice, spare, QPoint())
                spare = None
            else:
                _lay(notice, self._board, best.topLeft())
                sights.append((QRectF(best), _OTHER_NOTICE))
        self._arranging = False

    def set_aside(self, button: QWidget, decided: Sequence[QRectF]) -> None:
        """Into the first corner where it covers least of what is being decided."""
        size, sights = button.sizeHint(), [(rect, DECIDED) for rect in decided]
        right, bottom = (self._board.size() - size - QSize(_BESIDE_A_SIGNPOST, _MARGIN)).toTuple()
        corners = (QPoint(x, y) for x in (right, _BESIDE_A_SIGNPOST) for y in (bottom, _MARGIN))
        button.setGeometry(
            min((QRect(at, size) for at in corners), key=lambda at: _hidden_by(QRectF(at), sights))
        )

    def _best_place(self, notice: QWidget, sights: Sequence[Sight]) -> QRect:
        right = max(_MARGIN, self._board.width() - notice.width() - _MARGIN)
        bottom = max(_MARGIN, self._board.height() - notice.height() - _MARGIN)
        middle = [(_MARGIN + right) // 2] if self._notices[notice] else []
        places = [
            QRect(QPoint(x, y), notice.size()) for x in (*middle, _MARGIN, right) for y in (_MARGIN, bottom)
        ]

        def cost(at: QRect) -> int:
            # It is being read, so it does not move just to uncover a few old tiles.
            return _hidden_by(QRectF(at), sights) - 8 * (at == notice.geometry() or at.left() in middle)

        return min(places, key=cost)

    def paint_caption(
        self, painter: QPainter, text: str, clear_of: Sequence[QRectF], marked: Sequence[QRectF]
    ) -> None:
        """A notice that changes with every move of the pointer, and so is painted and no widget."""
        flags, width = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self._board.width()
        size = painter.boundingRect(QRectF(0, 0, width - 40, 0), flags, text).size() + QSizeF(24, 12)
        right, bottom = width - size.width() - _MARGIN, self._board.height() - size.height() - _MARGIN
        sights = [(rect.adjusted(-34, -34, 34, 34), 2 * _OTHER_NOTICE) for rect in clear_of] + self._taken()
        sights += [(rect, DECIDED) for rect in marked]
        boxes = (QRectF(QPointF(x, y), size) for y in (bottom, _MARGIN) for x in (_MARGIN, right))
        box = min(boxes, key=lambda box: _hidden_by(box, sights))
        painter.setPen(QColor(theme().line))
        painter.setBrush(QColor(theme().card))
        painter.drawRoundedRect(box, 6, 6)
        painter.setPen(QColor(theme().text))
        painter.drawText(box, flags, text)
