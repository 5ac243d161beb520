"""Each person's points lost a turn, game after game, and the way to the puzzles."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from carcanet.coach.results import points_text
from carcanet.table import PastGame
from carcanet.table.past.coached import Coached, Puzzle
from gui.i18n import listed, tr
from gui.window.controls.name_plate import name_plate
from gui.window.controls.theme import theme
from gui.window.controls.widgets import button, column, label, row, set_button_text

# Those who have the most reviewed games are shown, each with their latest.
_PEOPLE, _GAMES = 4, 20
_ROW, _NAME_WIDTH, _FIGURE_WIDTH, _DOT = 34, 130, 44, 2.5


class Trends(QWidget):
    """A line for each person, all on one scale from zero, and their latest figure."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[tuple[str, list[int]]] = []
        self.setAccessibleName(tr("Points lost a turn"))

    def show_rows(self, rows: list[tuple[str, list[int]]]) -> None:
        self.rows = rows
        self.setFixedHeight(_ROW * len(rows))
        words = "\n".join(f"{name}: {listed(list(map(points_text, lost)))}" for name, lost in rows)
        self.setAccessibleDescription(words)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(_NAME_WIDTH + _FIGURE_WIDTH, _ROW * len(self.rows))

    def paintEvent(self, event: QPaintEvent) -> None:
        most = max([1, *(points for _, lost in self.rows for points in lost)])
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for number, (name, lost) in enumerate(self.rows):
                line = QRectF(0, number * _ROW, self.width(), _ROW)
                painter.setPen(QColor(theme().text))
                name_plate(name, self.font(), _NAME_WIDTH).paint(
                    painter, line.toRect(), Qt.AlignmentFlag.AlignLeft
                )
                right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                painter.drawText(line, right, points_text(lost[-1]))
                self._paint_line(painter, line.adjusted(_NAME_WIDTH + 8, 7, -_FIGURE_WIDTH, -7), lost, most)

    def _paint_line(self, painter: QPainter, area: QRectF, lost: list[int], most: int) -> None:
        painter.setPen(QColor(theme().line))
        painter.drawLine(area.bottomLeft(), area.bottomRight())
        step = area.width() / max(len(lost) - 1, _GAMES // 4)
        points = [
            QPointF(area.right() - step * age, area.bottom() - area.height() * figure / most)
            for age, figure in enumerate(reversed(lost))
        ]
        painter.setPen(QPen(QColor(theme().accent), 1.6))
        painter.setBrush(QColor(theme().accent))
        painter.drawPolyline(points)
        for point in points:
            painter.drawEllipse(point, _DOT, _DOT)


class Progress(QWidget):
    def __init__(self, me: str, open_puzzles: Callable[[list[Puzzle]], None]) -> None:
        super().__init__()
        self._me, self._coached = me, Coached()
        self._puzzles: list[Puzzle] = []
        self.trends, self.note = Trends(), label(role="muted", wrap=True)
        self.puzzles = button("", lambda: open_puzzles(self._puzzles))
        self.puzzles.setToolTip(tr("Try your costliest turns again"))
        top = row(label(tr("Points lost a turn"), "heading"), None, self.puzzles)
        self.setLayout(column(top, self.trends, self.note, spacing=3))
        self.show_games(())

    def show_games(self, games: Sequence[PastGame]) -> None:
        me, lost = self._me, self._coached.points_lost(games)
        people = sorted(lost, key=lambda name: (name != me, -len(lost[name])))[:_PEOPLE]
        self.trends.show_rows([(name, lost[name][-_GAMES:]) for name in people])
        if people:
            self.note.setText(
                tr("A dot for each reviewed game with the latest one's set-up. Lower is better.")
            )
        else:
            self.note.setText(tr("Press Coach on a finished game to follow this figure and collect puzzles."))
        self._puzzles = self._coached.puzzles(games, me)
        set_button_text(self.puzzles, tr("Puzzles: {count}", count=len(self._puzzles)))
        self.puzzles.setVisible(bool(self._puzzles))
