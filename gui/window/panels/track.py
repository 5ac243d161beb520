"""The score track, with its counters and the figures beside them."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from carcanet.engine import State
from carcanet.engine.awards import TRACK_SPACES
from gui.expansions import looks
from gui.expansions.vocabulary import name_of
from gui.i18n import listed, tr
from gui.window.controls.theme import theme
from gui.window.controls.widgets import figure_icon
from gui.words.names import Player

SPACES = TRACK_SPACES
# One space in so many stands out.
_MARKED = 5
_ICON, _NUMBERS, _NARROW = 24, 15, 13
# Figures on one space stand in columns of two, and the space widens to hold them.
# A lower window has one line.
_ROOM_FOR_TWO_LINES, _LINE = 760, 22


class TrackFigure(NamedTuple):
    figure: str
    colour: str
    points: int


def needs_track(state: State) -> bool:
    return len(state.rules.counters) > 1 or any(look.shows_track for look in looks(state))


class ScoreTrack(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.standings: list[TrackFigure] = []
        """Each counter, followed by the figures beside it."""
        self._counters: Sequence[str] = ()
        self._lines = 1
        self.fit_window(0)
        self.setAccessibleName(tr("Score track"))

    def fit_window(self, height: int) -> None:
        self._lines = 2 if height >= _ROOM_FOR_TWO_LINES else 1
        self.setFixedHeight(_NUMBERS + _LINE * self._lines)

    def show_state(self, state: State, players: Sequence[Player]) -> None:
        self.standings, self._counters = [], state.rules.counters
        for seat, player in enumerate(players):
            for counter in state.rules.counters:
                points = state.position(seat, counter)
                self.standings.append(TrackFigure(counter, player.colour, points))
                self.standings += [
                    TrackFigure(figure, players[owner].colour, points)
                    for look in looks(state)
                    for figure, owner in look.by_counter(state, seat, counter)
                ]
        words = [f"{name_of(s.colour)} {name_of(s.figure)} {s.points}" for s in self.standings]
        self.setAccessibleDescription(listed(words))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        spaces: list[list[list[TrackFigure]]] = [[] for _ in range(SPACES)]
        for standing in self.standings:
            groups = spaces[standing.points % SPACES]
            if standing.figure not in self._counters:
                groups[-1].append(standing)
            else:
                groups.append([standing])
        needed = [sum(_width(part) for part in _columns(groups, self._lines)) for groups in spaces]
        # On a narrow window the empty spaces give way first.
        empty = min(max((self.width() - sum(needed)) / needed.count(0), 2), _ICON)
        wanted = [width or empty for width in needed]
        stretch = self.width() / sum(wanted)
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            left, boxes = 0.0, []
            for number, groups in enumerate(spaces):
                box = QRectF(left, 0, wanted[number] * stretch, self.height() - 1)
                stone = QColor(theme().on_table if number % _MARKED else theme().gilt)
                stone.setAlpha(34 if number % _MARKED else 80)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(stone)
                painter.drawRoundedRect(box.adjusted(0.7, 0, -0.7, 0), 4, 4)
                boxes.append((box, groups))
                left = box.right()
            for number, (box, groups) in enumerate(boxes):
                # A narrow space's number spreads over its neighbours, if they have none.
                alone = number > 0 and not spaces[number - 1] and not spaces[(number + 1) % SPACES]
                if box.width() >= _NARROW or (number % _MARKED == 0 and alone):
                    self._paint_number(painter, box, number)
                _paint_groups(painter, box, _columns(groups, self._lines))

    def _paint_number(self, painter: QPainter, box: QRectF, number: int) -> None:
        special = number % _MARKED == 0
        font = QFont(self.font())
        font.setPixelSize(11 if special else 9)
        font.setBold(special)
        painter.setFont(font)
        painter.setPen(QColor(theme().on_table))
        painter.drawText(
            QRectF(box.left() - 8, 0, box.width() + 16, _NUMBERS), Qt.AlignmentFlag.AlignCenter, str(number)
        )


def _columns(groups: list[list[TrackFigure]], lines: int) -> list[list[list[TrackFigure]]]:
    return [groups[start : start + lines] for start in range(0, len(groups), lines)]


def _width(part: list[list[TrackFigure]]) -> int:
    return _ICON + 14 * (max(map(len, part)) - 1)


def _paint_groups(painter: QPainter, box: QRectF, parts: list[list[list[TrackFigure]]]) -> None:
    left = round(box.center().x() - sum(map(_width, parts)) / 2)
    for part in parts:
        for line, group in enumerate(part):
            for place, standing in enumerate(group):
                spot = QRect(left + 14 * place, _NUMBERS - 3 + _LINE * line, _ICON, _ICON)
                figure_icon(standing.figure, standing.colour).paint(painter, spot)
        left += _width(part)
