"""The winners: a banner in their colours, and confetti."""

import math
import random
import time
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from gui.art import PLAYER_COLOURS
from gui.art.ink import stamp
from gui.story.result import Result
from gui.window.board.viewport import FRAME_MS
from gui.window.controls.theme import theme
from gui.window.controls.widgets import column, figure_icon, label

_YELLOW = QColor("#f5c542")
_DIADEM = """
#f7c52a #6a4404 .8 | M -8 5 L -9.4 -4.4 -4.4 0 0 -7 4.4 0 9.4 -4.4 8 5 Z
#fff3c4 #6a4404 .6 | O -9.4 -5 1.3 1.3 O 0 -7.6 1.4 1.4 O 9.4 -5 1.3 1.3
"""
_FIGURE, _OVERLAP, _MARGIN, _RAYS = 60, 34, 14, 14
_CONFETTI_SECONDS, _SCRAPS = 4.5, 140


class WinnersBanner(QWidget):
    def __init__(self, result: Result, before: Sequence[int]) -> None:
        """`before` are the scores before the final count."""
        super().__init__()
        self.colours = [result.players[seat].colour for seat in result.winners]
        self.headline = label(result.headline, wrap=True)
        self.headline.setStyleSheet(f"font-size: {24 if len(self.colours) == 1 else 18}px; font-weight: 700")
        self.story = label(result.story(before), wrap=True)
        words = column(None, self.headline, self.story, None, spacing=0)
        words.setContentsMargins(2 * _MARGIN + _FIGURE + _OVERLAP * (len(self.colours) - 1), 5, 10, 5)
        self.setLayout(words)
        self.setMinimumHeight(_FIGURE + 24)

    def paintEvent(self, event: QPaintEvent) -> None:
        box, shape = QRectF(self.rect()).adjusted(1, 1, -1, -1), QPainterPath()
        shape.addRoundedRect(box, 10, 10)
        middle = QPointF(_MARGIN + (_FIGURE + _OVERLAP * (len(self.colours) - 1)) / 2, box.center().y())
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.fillPath(shape, QColor(theme().glow))
            rays = QPainterPath()
            for ray in range(_RAYS):
                rays.moveTo(middle)
                rays.arcTo(
                    QRectF(middle.x() - 400, middle.y() - 400, 800, 800), 360 * ray / _RAYS, 180 / _RAYS
                )
                rays.closeSubpath()
            fading = QLinearGradient(middle, middle + QPointF(90 + middle.x(), 0))
            fading.setColorAt(0, QColor(245, 185, 40, 190))
            fading.setColorAt(1, QColor(245, 185, 40, 0))
            painter.fillPath(rays.intersected(shape), fading)
            painter.strokePath(shape, QPen(QColor(theme().flare), 2))
            for place, colour in enumerate(self.colours):
                figure = QRect(_MARGIN + _OVERLAP * place, round(middle.y()) - 22, _FIGURE, _FIGURE)
                figure_icon("follower", colour).paint(painter, figure)
                stamp(painter, _DIADEM, complex(figure.center().x() + 1, figure.top() + 1), 14)


class _Scrap(NamedTuple):
    across: float
    """As a share of the width."""
    delay: float
    seconds: float
    spin: float
    colour: QColor


class Confetti(QWidget):
    """It falls once over its parent, and then costs nothing."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._over = parent
        self._scraps: list[_Scrap] = []
        self._began = 0.0
        self._frames = QTimer(self, interval=FRAME_MS)
        self._frames.timeout.connect(self._next_frame)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def throw(self, colours: Sequence[str]) -> None:
        tints, luck = (
            [_YELLOW, QColor("white"), *2 * [PLAYER_COLOURS[colour] for colour in colours]],
            random.Random(0),
        )
        half = _CONFETTI_SECONDS / 2
        self._scraps = [
            _Scrap(
                luck.random(), luck.uniform(0, half), luck.uniform(0.7, 1) * half, luck.uniform(3, 9), tint
            )
            for tint in luck.choices(tints, k=_SCRAPS)
        ]
        self._began = time.monotonic()
        self._frames.start()
        self.show()

    def stop(self) -> None:
        self._frames.stop()
        self.hide()

    def _next_frame(self) -> None:
        if time.monotonic() - self._began > _CONFETTI_SECONDS:
            self.stop()
        self.setGeometry(self._over.rect())
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        now = time.monotonic() - self._began
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for scrap in self._scraps:
                if 0 < (share := (now - scrap.delay) / scrap.seconds) < 1:
                    turn = scrap.spin * (now + scrap.delay)
                    painter.resetTransform()
                    painter.translate(
                        scrap.across * self.width() + 18 * math.sin(turn / 2),
                        share * (self.height() + 20) - 10,
                    )
                    painter.rotate(40 * turn)
                    painter.fillRect(
                        QRectF(-7, -4 * math.cos(turn), 14, 8 * math.cos(turn)).normalized(), scrap.colour
                    )
