"""An event's pairings, standings and podium on a big screen. Long lists are shown a page at a time."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gui.art import paint_picture
from gui.i18n import tr
from gui.story.big_screen import MAX_LINES, PODIUM_COLOURS, on_the_podium, page_of
from gui.story.event import STANDING_HEADINGS, EventView, StandingLine, TableLine
from gui.window.big.lettering import AMBER, FAINT, GROUND, INK, MIDDLE, RIGHT, across, down, letter, plate

# With fewer names on a page, the lines grow no higher.
_LEAST_LINES = 10
_GAP = 6
# By place: how high the step is, and its colour.
_STEPS = {"1": (0.46, AMBER), "2": (0.34, "#cfd4d9"), "3": (0.24, "#d59a62")}


class Poster(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.view: EventView | None = None
        self._invitation: list[str] = []
        self._turn = 0

    def show_event(self, view: EventView, invitation: list[str], turn: int) -> None:
        """`turn` counts the pages that have been shown."""
        if (view, invitation, turn) != (self.view, self._invitation, self._turn):
            self.view, self._invitation, self._turn = view, invitation, turn
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (view := self.view):
            return
        left, right = across(self.rect().toRectF(), 1, 1, gap=self.width() / 40)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if view.podium:
                _paint_podium(painter, left, on_the_podium(view))
            elif view.tables:
                self._paint_tables(painter, left, view.tables)
            else:
                _paint_invitation(painter, left, [*self._invitation, "", *view.plan.split(" · ")])
            self._paint_standings(painter, right, view.standings)

    def _paint_tables(self, painter: QPainter, box: QRectF, tables: Sequence[TableLine]) -> None:
        size = max(2, *(len(table.players) for table in tables))
        page = page_of(tables, MAX_LINES // size, self._turn)
        title, rest = down(box, 1, 14, gap=_GAP)
        letter(painter, title, tr("Pairings"), 0.65, AMBER)
        count = max(len(page), math.ceil(_LEAST_LINES / size))
        for place, table in zip(down(rest, *[1] * count, gap=_GAP), page, strict=False):
            plate(painter, place)
            inside = place.adjusted(12, 4, -16, -4)
            number, players, status = across(inside, 1, 6, 3, gap=16)
            high = inside.height() / size
            letter(painter, _middle(number, 2 * high), str(table.number), 0.6, AMBER, MIDDLE)
            letter(
                painter, _middle(status, high), table.status, 0.48, AMBER if table.by_hand else FAINT, RIGHT
            )
            lines = down(_middle(players, high * len(table.players)), *[1] * max(1, len(table.players)))
            for line, player in zip(lines, table.players, strict=False):
                name, score = across(line, 4, 1)
                ink = FAINT if player.score and not player.won else INK
                letter(painter, name, player.name, 0.68, ink)
                letter(painter, score, player.score, 0.68, ink, RIGHT)

    def _paint_standings(self, painter: QPainter, box: QRectF, standings: Sequence[StandingLine]) -> None:
        page, ranked = page_of(standings, MAX_LINES, self._turn), any(line.place for line in standings)
        title, rest = down(box, 1, 14, gap=_GAP)
        shares = (1, 5, 1.6, 1.8, 1.8) if ranked else (0.3, 11)
        heading = tr("Standings") if ranked else tr("{count} entered", count=len(standings))
        letter(painter, across(title, 1, 1)[0], heading, 0.65, AMBER)
        for cell, words in zip(across(title, *shares, gap=8)[2:], STANDING_HEADINGS, strict=False):
            letter(painter, cell, tr(words), 0.4, FAINT, MIDDLE)
        for place, line in zip(down(rest, *[1] * max(len(page), _LEAST_LINES), gap=_GAP), page, strict=False):
            plate(painter, place)
            number, name, *figures = across(place, *shares, gap=8)
            letter(painter, number, line.place, 0.6, AMBER, MIDDLE)
            letter(painter, name, line.name, 0.6)
            for at, (cell, figure) in enumerate(zip(figures, line.figures, strict=False)):
                letter(painter, cell, figure, 0.5 if at else 0.6, FAINT if at else INK, MIDDLE)


def _middle(box: QRectF, height: float) -> QRectF:
    return QRectF(box.left(), box.center().y() - height / 2, box.width(), height)


def _paint_invitation(painter: QPainter, box: QRectF, lines: list[str]) -> None:
    places = down(box, *[1] * max(len(lines), 13))
    for at, (place, line) in enumerate(zip(places, lines, strict=False)):
        letter(painter, place, line, 0.6, INK if at < lines.index("") else FAINT)


def _paint_podium(painter: QPainter, box: QRectF, podium: Sequence[StandingLine]) -> None:
    for place, line in zip(across(box, *[1] * len(podium), gap=_GAP), podium, strict=True):
        (share, colour), figure = _STEPS[line.place], PODIUM_COLOURS[line.place]
        step = place.adjusted(0, place.height() * (1 - share), 0, 0)
        plate(painter, step, colour)
        letter(painter, _middle(step, box.height() / 5), line.place, 0.8, GROUND, MIDDLE)
        size = min(0.7 * place.width(), box.height() / 4)
        paint_picture(painter, "follower", QPointF(step.center().x(), step.top() - 0.52 * size), size, figure)
        high = box.height() / 11
        name = QRectF(place.left(), step.top() - 1.1 * size - high, place.width(), high)
        letter(painter, name, line.name, 0.72, AMBER if line.place == "1" else INK, MIDDLE)
