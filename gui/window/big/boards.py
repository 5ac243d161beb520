"""Boards on a big screen, each with its names, scores and clocks."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from carcanet.table import Table
from gui.art import paint_picture
from gui.i18n import present_language
from gui.story.scoreboard import Scoreboard, ScoreLine, scoreboard
from gui.turn.viewer import Viewer
from gui.window.big.lettering import AMBER, FAINT, INK, LIT, PLATE, RIGHT, across, down, letter, plate
from gui.window.board.board_view import BoardView

_GAP = 12
# A board is about as high as it is wide, so in a wider space the names go beside it.
_WIDE = 1.5


class BigBoard(QWidget):
    clicked = Signal()

    def __init__(self, parent: QWidget, table: Table, animated: bool) -> None:
        super().__init__(parent)
        self.board, self.scores = BoardView(), scoreboard(table)
        self.board.setParent(self)
        self.board.animated = animated
        self.board.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.board.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.board.setMinimumSize(0, 0)
        self._table, self._viewer = table, Viewer(table, present_language(), seats=())
        self._redraw = QTimer(self, singleShot=True, interval=0)
        self._redraw.timeout.connect(self._show_move)
        self.unsubscribe = table.subscribe(self._redraw.start)
        self._show_move()

    def tick(self) -> None:
        if (scores := scoreboard(self._table)) != self.scores:
            self.scores = scores
            self.update(self._parts()[1].toAlignedRect())

    def _show_move(self) -> None:
        news = self._viewer.update()
        self.board.show_scene(self._viewer.view().scene, news.events)
        self.board.fit()
        self.board.follow_button.hide()
        self.tick()

    def _parts(self) -> tuple[QRectF, QRectF]:
        """For the board, and for the names."""
        whole, seats = self.rect().toRectF(), len(self.scores.lines)
        if self._is_wide:
            board, names = across(whole, 2, 1, gap=_GAP)
        else:
            names, board = down(whole, 0.6 + math.ceil(seats / 2), 4.6, gap=_GAP / 2)
        return board, names

    @property
    def _is_wide(self) -> bool:
        return self.width() > _WIDE * self.height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.board.setGeometry(self._parts()[0].toRect())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        box, lines = self._parts()[1], self.scores.lines
        if self._is_wide:
            title, *places = down(box, 0.55, *[1] * max(len(lines), 3), gap=_GAP / 2)
        else:
            title, *rows = down(box, 0.6, *[1] * math.ceil(len(lines) / 2), gap=_GAP / 3)
            places = [place for each in rows for place in across(each, 1, 1, gap=_GAP / 3)]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            _paint_title(painter, title, self.scores, stacked=self._is_wide)
            for place, line in zip(places, lines, strict=False):
                _paint_player(painter, place, line)


def _paint_title(painter: QPainter, box: QRectF, scores: Scoreboard, *, stacked: bool) -> None:
    title, progress = down(box, 3, 2) if stacked else across(box, 1, 1)
    letter(painter, title, scores.title, 0.72, AMBER)
    letter(
        painter, progress, scores.progress, 0.7 if stacked else 0.55, FAINT, *(() if stacked else (RIGHT,))
    )


def _paint_player(painter: QPainter, box: QRectF, line: ScoreLine) -> None:
    plate(painter, box, LIT if line.lit else PLATE)
    margin = box.height() / 12
    upper, lower = down(box.adjusted(margin, margin / 2, -1.5 * margin, -margin / 2), 2, 3)
    side = upper.height()
    paint_picture(
        painter, "follower", QPointF(upper.left() + side / 2, upper.center().y()), 0.75 * side, line.colour
    )
    letter(painter, upper.adjusted(1.1 * side, 0, 0, 0), line.name, 0.72)
    clock, score = across(lower, 1, 1)
    letter(painter, clock.adjusted(margin / 2, 0, 0, 0), line.clock, 0.55, AMBER if line.lit else FAINT)
    letter(painter, score, str(line.score), 0.9, INK, RIGHT)


class Boards(QWidget):
    """A click on one has it fill the screen, and another brings the rest back."""

    def __init__(self) -> None:
        super().__init__()
        self.shown: dict[Table, BigBoard] = {}
        self.enlarged: Table | None = None
        self._wanted: Sequence[Table] = ()
        self._animated = False

    def show_tables(self, tables: Sequence[Table], animated: bool) -> None:
        self._wanted, self._animated = tables, animated
        wanted = [self.enlarged] if self.enlarged else tables
        for table in set(self.shown) - set(wanted):
            gone = self.shown.pop(table)
            gone.unsubscribe()
            gone.hide()
            gone.deleteLater()
        for table in wanted:
            if table not in self.shown:
                self.shown[table] = made = BigBoard(self, table, animated)
                made.clicked.connect(lambda table=table: self._enlarge(table))
                made.show()
            self.shown[table].tick()
        self.shown = {table: self.shown[table] for table in wanted}
        self._arrange()

    def _enlarge(self, table: Table) -> None:
        self.enlarged = None if self.enlarged else table
        self.show_tables(self._wanted, self._animated)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        count = len(self.shown)
        rows, columns = (1, max(count, 1)) if count <= 3 else (2, math.ceil(count / 2))
        lines = down(self.rect().toRectF(), *[1] * rows, gap=2 * _GAP)
        places = (place for line in lines for place in across(line, *[1] * columns, gap=2 * _GAP))
        for board, place in zip(self.shown.values(), places, strict=False):
            board.setGeometry(place.toRect())
