"""The players in order of score, each with a bar. Scores climb, and players overtake one another."""

import time
from collections.abc import Sequence

from PySide6.QtCore import QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.i18n import listed, tr
from gui.story.result import Result
from gui.window.board.motion import eased
from gui.window.board.viewport import FRAME_MS
from gui.window.controls.icons import line_colour
from gui.window.controls.lettering import numerals
from gui.window.controls.theme import theme
from gui.window.controls.widgets import figure_icon
from gui.words.names import signed

_CLIMB_SECONDS = 0.8
_LEAST_ROW, _ROW, _LEAST_LETTERS = 25, 44, 8
_PLACE_WIDTH, _SCORE_WIDTH, _GAIN_WIDTH = 22, 62, 42
_LEFT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignLeft
_RIGHT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight


class Ranking(QWidget):
    def __init__(self, result: Result) -> None:
        super().__init__()
        self._players = players = result.players
        self._result = self._earlier = result
        self._gains = [0] * len(players)
        self._fonts: dict[int, QFont] = {}
        self._share, self._began = 1.0, 0.0
        self._frames = QTimer(self, interval=FRAME_MS)
        self._frames.timeout.connect(self._next_frame)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setAccessibleName(tr("Scores"))
        self.setMinimumHeight(_LEAST_ROW * len(players))
        self.setMaximumHeight(_ROW * len(players))
        self.show_scores(result.scores)

    def show_scores(self, scores: Sequence[int], gains: Sequence[int] = (), animated: bool = False) -> None:
        self._earlier, self._result = self._result, self._result.with_scores(scores)
        self._gains = list(gains) or [0] * len(scores)
        self._share, self._began = (0 if animated else 1), time.monotonic()
        if animated:
            self._frames.start()
        else:
            self._frames.stop()
        told = [f"{self._name(seat)} {scores[seat]}" for seat in self._result.order]
        self.setAccessibleDescription(listed(told))
        self.update()

    @property
    def scores(self) -> list[int]:
        return self._result.scores

    def _name(self, seat: int) -> str:
        return " · ".join(filter(None, (self._players[seat].name, self._result.note(seat))))

    def _next_frame(self) -> None:
        self._share = min(1, (time.monotonic() - self._began) / _CLIMB_SECONDS)
        if self._share == 1:
            self._frames.stop()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        share, height = eased(self._share), self.height() / len(self._players)
        scores = [
            old + (new - old) * share for old, new in zip(self._earlier.scores, self.scores, strict=True)
        ]
        shown = self._result.with_scores([round(score) for score in scores]).placings
        before, after = self._earlier.order, self._result.order
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            # Whoever is gaining passes in front.
            for seat in sorted(after, key=self._gains.__getitem__):
                line = before.index(seat) + (after.index(seat) - before.index(seat)) * share
                box = QRectF(1, line * height + 1.5, self.width() - 2, height - 3)
                self._paint_bar(painter, box, seat, max(0, scores[seat]) / max(1, *scores))
                self._paint_words(painter, box, seat, shown[seat].place, shown[seat].score)

    def _paint_bar(self, painter: QPainter, box: QRectF, seat: int, length: float) -> None:
        colour = QColor(line_colour(self._players[seat].colour))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme().window))
        painter.drawRoundedRect(box, 6, 6)
        colour.setAlpha(90)
        painter.setBrush(colour)
        painter.drawRoundedRect(box.adjusted(0, 0, -box.width() * (1 - length), 0), 6, 6)
        if self._gains[seat]:
            painter.setPen(QPen(QColor(theme().flare), 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(box, 6, 6)

    def _paint_words(self, painter: QPainter, box: QRectF, seat: int, place: int, score: int) -> None:
        player, side = self._players[seat], min(round(box.height()), 34)
        corner = QRect(_PLACE_WIDTH, round(box.center().y() - side / 2), side, side)
        figure_icon("follower", player.colour).paint(painter, corner)
        painter.setPen(QColor(theme().text))
        painter.setFont(self._font(14))
        painter.drawText(
            QRectF(3, box.top(), _PLACE_WIDTH, box.height()), Qt.AlignmentFlag.AlignCenter, str(place)
        )
        rest = box.adjusted(corner.right() + 4, 0, -_SCORE_WIDTH, 0)
        if gain := self._gains[seat]:
            painter.drawText(rest, _RIGHT, signed(gain))
            rest.adjust(0, 0, -_GAIN_WIDTH, 0)
        painter.setFont(self.name_font(self._name(seat), rest.width()))
        painter.drawText(rest, _LEFT, self._name(seat))
        painter.setFont(numerals(self, min(22, side - 4)))
        painter.drawText(box.adjusted(0, 0, -8, 0), _RIGHT, str(score))

    def name_font(self, name: str, width: float) -> QFont:
        """A name is never shortened: a long one is written smaller."""
        fonts = (self._font(size) for size in range(15, _LEAST_LETTERS, -1))
        return next(
            (font for font in fonts if QFontMetrics(font).horizontalAdvance(name) <= width),
            self._font(_LEAST_LETTERS),
        )

    def _font(self, pixels: int) -> QFont:
        if pixels not in self._fonts:
            font = self._fonts[pixels] = QFont(self.font())
            font.setPixelSize(pixels)
            font.setBold(True)
        return self._fonts[pixels]
