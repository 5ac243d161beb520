"""Each player's chance of winning, tile by tile, with one player's costliest turns marked."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from carcanet.coach import Mistake, Moment
from gui.i18n import listed, tr
from gui.story.coach import chance_text
from gui.window.controls.icons import line_colour
from gui.window.controls.theme import theme
from gui.window.controls.widgets import figure_icon
from gui.words.names import Player

_ICON, _BADGE_RADIUS = 20, 10.0
_STEPS: dict[int, int] = {
    Qt.Key.Key_Left: -1,
    Qt.Key.Key_Right: 1,
    Qt.Key.Key_PageUp: -10,
    Qt.Key.Key_PageDown: 10,
    Qt.Key.Key_Home: -10_000,
    Qt.Key.Key_End: 10_000,
}


def paint_badge(painter: QPainter, centre: QPointF, rank: int, chosen: bool) -> None:
    """The number of a costly turn, alike on the chart and in the list."""
    painter.save()
    painter.setPen(QPen(QColor(theme().warning), 1.6))
    painter.setBrush(QColor(theme().warning if chosen else theme().card))
    painter.drawEllipse(centre, _BADGE_RADIUS, _BADGE_RADIUS)
    font = painter.font()
    font.setBold(True)
    painter.setFont(font)
    painter.setPen(QColor(theme().card if chosen else theme().warning))
    box = QRectF(centre.x() - 10, centre.y() - 10, 20, 20)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(rank + 1))
    painter.restore()


class ChanceChart(QWidget):
    moment_chosen = Signal(int)
    mistake_chosen = Signal(int)
    """Its rank, from 0."""

    def __init__(self, players: Sequence[Player]) -> None:
        super().__init__()
        self._players = players
        self.moments: Sequence[Moment] = ()
        self._mistakes: Sequence[Mistake] = ()
        self._player = self._cursor = 0
        self._rank: int | None = None
        self.setMinimumHeight(70)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(tr("Chance of winning"))

    def show_chances(
        self,
        moments: Sequence[Moment],
        cursor: int,
        player: int,
        mistakes: Sequence[Mistake],
        rank: int | None,
    ) -> None:
        self.moments, self._player, self._mistakes = moments, player, mistakes
        self._rank, self._cursor = rank, cursor
        chances = zip(self._players, moments[cursor].chances, strict=True)
        self.setAccessibleDescription(listed([f"{seat.name} {chance_text(each)}" for seat, each in chances]))
        self.update()

    def point(self, moment: int, chance: int) -> QPointF:
        plot = self._plot
        along = moment / max(1, len(self.moments) - 1)
        return QPointF(plot.left() + plot.width() * along, plot.bottom() - plot.height() * chance / 1000)

    def badges(self) -> list[QPointF]:
        """On the line where each mistake began, but never on top of one another."""
        places: list[QPointF] = []
        for mistake in self._mistakes:
            moment = moment_of(self.moments, mistake.move)
            chance = self.moments[moment].chances[self._player]
            place = self.point(moment, chance)
            while any(QLineF(place, other).length() < 2 * _BADGE_RADIUS for other in places):
                place += QPointF(0, 4 if chance > 500 else -4)
            places.append(place)
        return places

    @property
    def _plot(self) -> QRectF:
        left = self.fontMetrics().horizontalAdvance(chance_text(1000)) + 14
        return QRectF(self.rect()).adjusted(left, 12, -_ICON - 10, -22)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (rank := self._badge_at(event.position())) is not None:
            self.mistake_chosen.emit(rank)
        else:
            self._scrub(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        on_badge = self._badge_at(event.position()) is not None
        self.setCursor(Qt.CursorShape.PointingHandCursor if on_badge else Qt.CursorShape.ArrowCursor)
        if event.buttons() and not (on_badge and self._rank is not None):
            self._scrub(event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS:
            self._go_to(self._cursor + _STEPS[event.key()])
        else:
            event.ignore()

    def _badge_at(self, position: QPointF) -> int | None:
        near = [QLineF(place, position).length() <= _BADGE_RADIUS for place in self.badges()]
        return near.index(True) if any(near) else None

    def _scrub(self, position: QPointF) -> None:
        plot = self._plot
        self._go_to(round((position.x() - plot.left()) / plot.width() * (len(self.moments) - 1)))

    def _go_to(self, moment: int) -> None:
        if self.moments:
            self.moment_chosen.emit(min(max(moment, 0), len(self.moments) - 1))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            self._paint_axes(painter)
            if not self.moments:
                return
            for player in sorted(range(len(self._players)), key=lambda player: player == self._player):
                self._paint_line(painter, player)
            self._paint_figures(painter)
            ink = theme().accent if self.hasFocus() else theme().muted
            painter.setPen(QPen(QColor(ink), 3 if self.hasFocus() else 1.2))
            painter.drawLine(self.point(self._cursor, 0), self.point(self._cursor, 1000))
            for rank, place in enumerate(self.badges()):
                paint_badge(painter, place, rank, rank == self._rank)

    def _paint_axes(self, painter: QPainter) -> None:
        plot, middle = self._plot, Qt.AlignmentFlag.AlignVCenter
        for chance in (0, 500, 1000):
            y = self.point(0, chance).y()
            painter.setPen(QColor(theme().line))
            painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
            painter.setPen(QColor(theme().muted))
            box = QRectF(0, y - 10, plot.left() - 8, 20)
            painter.drawText(box, middle | Qt.AlignmentFlag.AlignRight, chance_text(chance))
        every, taken = 10 if len(self.moments) < 130 else 25, plot.left()
        taken += self.fontMetrics().horizontalAdvance(tr("Tile"))
        painter.drawText(QRectF(plot.left(), plot.bottom() + 3, plot.width(), 18), middle, tr("Tile"))
        for number, (earlier, moment) in enumerate(pairwise(self.moments[:-1]), 1):
            box = QRectF(self.point(number, 0).x() - 20, plot.bottom() + 3, 40, 18)
            # A tile that was laid without being drawn is counted, but has no point on the chart.
            if earlier.tile // every < moment.tile // every and box.left() > taken:
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(moment.tile // every * every))

    def _paint_line(self, painter: QPainter, player: int) -> None:
        points = [self.point(number, moment.chances[player]) for number, moment in enumerate(self.moments)]
        colour, chosen = line_colour(self._players[player].colour), player == self._player
        if chosen:
            wash = QColor(colour)
            wash.setAlpha(45)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(wash)
            painter.drawPolygon(QPolygonF([self.point(0, 0), *points, self.point(len(points) - 1, 0)]))
        painter.setOpacity(1 if chosen else 0.8)
        painter.setPen(QPen(colour, 2.8 if chosen else 1.5, j=Qt.PenJoinStyle.RoundJoin))
        painter.drawPolyline(points)
        painter.setOpacity(1)

    def _paint_figures(self, painter: QPainter) -> None:
        """At the lines' ends: the leader's, and the chosen player's."""
        last, chances = len(self.moments) - 1, self.moments[-1].chances
        for player in dict.fromkeys([chances.index(max(chances)), self._player]):
            end = self.point(last, chances[player]).toPoint()
            icon = figure_icon("follower", self._players[player].colour)
            icon.paint(painter, QRect(end.x() + 4, end.y() - 12, 24, 24))


def moment_of(moments: Sequence[Moment], move: int) -> int:
    """The latest at or before a move."""
    return bisect_right(moments, move, key=lambda moment: moment.move) - 1
