"""Short animations, found by comparing what stood on the board before and after."""

import math
import time
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor

from carcanet.engine.events import Event, Happened, Laid, Scored
from carcanet.engine.grid import Cell
from gui.art import PLAYER_COLOURS
from gui.art.paths import plain_point
from gui.art.places import locate, spot_point
from gui.board.places import place_at
from gui.board.tokens import Token
from gui.turn.scene import Scene
from gui.window.board.camera import cell_rect
from gui.window.board.painting import ScreenCanvas, outlined_text

# In seconds.
_STEP, _FLIGHT, _POINTS = 0.35, 0.9, 1.8
# More at once is catching up, not play.
_MAX_EVENTS = 40


class _Clip(NamedTuple):
    start: float
    seconds: float
    paint: Callable[[ScreenCanvas, float], None]
    hides: Hashable = None


def eased(share: float) -> float:
    return share * share * (3 - 2 * share)


def _moved(token: Token, point: QPointF) -> Token:
    return token._replace(place=place_at(plain_point(point)))


class Motion:
    def __init__(self) -> None:
        self._clips: list[_Clip] = []

    @property
    def running(self) -> bool:
        now = time.monotonic()
        self._clips = [clip for clip in self._clips if now < clip.start + clip.seconds]
        return bool(self._clips)

    @property
    def hidden(self) -> list[Hashable]:
        """The tokens that an animation is drawing."""
        return [clip.hides for clip in self._clips]

    def paint(self, canvas: ScreenCanvas) -> None:
        now = time.monotonic()
        for clip in self._clips:
            if now >= clip.start:
                clip.paint(canvas, min((now - clip.start) / clip.seconds, 1))
                canvas.painter.setOpacity(1)

    def begin(
        self, before: Sequence[Token], after: Sequence[Token], scene: Scene, events: Sequence[Event]
    ) -> None:
        if len(events) > _MAX_EVENTS:
            return
        old, new = ({token.key: token for token in tokens} for tokens in (before, after))
        for key, token in new.items():
            if key not in old:
                self._glide(token, locate(token.place) - QPointF(0, 40), _STEP)
            elif locate(old[key].place) != locate(token.place):
                self._glide(token, locate(old[key].place), _FLIGHT if token.slow else _STEP)
        for key, token in old.items():
            if key not in new:
                self._leave(token)
        delay = 0.0
        for event in events:
            if isinstance(event, Laid):
                self.flash(event.cell)
            elif isinstance(event, Happened):
                for start, token in scene.journeys(event):
                    self._glide(token, locate(start), _FLIGHT)
            elif isinstance(event, Scored) and event.award.spot:
                colour = PLAYER_COLOURS[scene.colours[event.award.player]]
                self._points(spot_point(scene.state, event.award.spot), event.award.points, colour, delay)
                delay += _STEP

    def flash(self, cell: Cell) -> None:
        def paint(canvas: ScreenCanvas, share: float) -> None:
            grow = 14 * share
            canvas.painter.setOpacity(0.8 * (1 - share))
            canvas.painter.fillRect(cell_rect(cell).adjusted(-grow, -grow, grow, grow), QColor("white"))

        self._clips.append(_Clip(time.monotonic(), 2 * _STEP, paint))

    def _glide(self, token: Token, start: QPointF, seconds: float) -> None:
        def paint(canvas: ScreenCanvas, share: float) -> None:
            hop = QPointF(0, -30 * seconds * math.sin(math.pi * share))
            canvas.tokens([_moved(token, start + (locate(token.place) - start) * eased(share) + hop)])

        self._clips = [clip for clip in self._clips if clip.hides != token.key]
        self._clips.append(_Clip(time.monotonic(), seconds, paint, token.key))

    def _leave(self, token: Token) -> None:
        def paint(canvas: ScreenCanvas, share: float) -> None:
            canvas.painter.setOpacity(1 - share)
            canvas.tokens([_moved(token, locate(token.place) - QPointF(0, 40 * share))])

        self._clips.append(_Clip(time.monotonic(), 2 * _STEP, paint))

    def _points(self, point: QPointF, points: int, colour: QColor, delay: float) -> None:
        def paint(canvas: ScreenCanvas, share: float) -> None:
            pixel = canvas.projection.pixel
            canvas.painter.setOpacity(min(1, 3 * (1 - share)))
            outlined_text(
                canvas.painter, point - QPointF(0, 60 * pixel * share), f"+{points}", 30 * pixel, colour
            )

        self._clips.append(_Clip(time.monotonic() + delay, _POINTS, paint))
