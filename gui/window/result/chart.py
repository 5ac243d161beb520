"""The scores over the course of a game."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from gui.i18n import tr
from gui.window.controls.icons import line_colour
from gui.window.controls.theme import theme
from gui.window.controls.widgets import figure_icon

_ICON = 20
# The rest of the width is for the final scoring.
_IN_PLAY_SHARE = 0.88
_GRID_STEPS = (5, 10, 20, 25, 50, 100, 200, 500, 1000)


class ScoreChart(QWidget):
    def __init__(self, series: Sequence[Sequence[int]], colours: Sequence[str]) -> None:
        """`series` has each player's score after each tile, and last after the final scoring."""
        super().__init__()
        self.series, self._colours = series, colours
        self.setMinimumHeight(150)
        self.setAccessibleName(tr("Scores over time"))

    def paintEvent(self, event: QPaintEvent) -> None:
        # A payment can take a score down, and below zero.
        best, worst = max(1, *map(max, self.series)), min(0, *map(min, self.series))
        step = next((step for step in _GRID_STEPS if best - worst <= 5 * step), best - worst)
        bottom = worst // step * step
        top, last = -(-best // step) * step, len(self.series[0]) - 1
        plot = QRectF(self.rect()).adjusted(38, 12, -_ICON - 8, -26)

        def point(tile: int, score: int) -> QPointF:
            along = 1 if tile == last else _IN_PLAY_SHARE * tile / max(1, last - 1)
            up = (score - bottom) / (top - bottom)
            return QPointF(plot.left() + plot.width() * along, plot.bottom() - plot.height() * up)

        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            for score in range(bottom, top + 1, step):
                painter.setPen(QColor(theme().line))
                painter.drawLine(point(0, score), point(last, score))
                painter.setPen(QColor(theme().muted))
                box = QRectF(0, point(0, score).y() - 10, 32, 20)
                painter.drawText(box, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, str(score))
            below = QRectF(plot.left(), plot.bottom() + 4, plot.width(), 20)
            painter.drawText(below, Qt.AlignmentFlag.AlignLeft, tr("First tile"))
            painter.drawText(below, Qt.AlignmentFlag.AlignRight, tr("Final scoring"))
            for scores, colour in zip(self.series, self._colours, strict=True):
                points = [point(tile, score) for tile, score in enumerate(scores)]
                # The rim keeps yellow visible on a light ground.
                for pen in (QPen(QColor(theme().muted), 3.4), QPen(line_colour(colour), 2.4)):
                    painter.setPen(pen)
                    painter.drawPolyline(points)
            y = -_ICON
            for seat in sorted(range(len(self.series)), key=lambda seat: -self.series[seat][-1]):
                # Close scores are moved apart, so that no figure hides another.
                end = point(last, self.series[seat][-1]).toPoint()
                y = max(end.y() - 12, y + _ICON - 4)
                figure_icon("follower", self._colours[seat]).paint(painter, QRect(end.x(), y, 24, 24))
