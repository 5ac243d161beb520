"""The country behind the start screen and the lobby, laid a tile at a time between clicks."""

from __future__ import annotations

import math
from functools import cache
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QPointF, QRect, QRectF, QTimer
from PySide6.QtGui import QColor, QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from gui.window.controls.theme import DARK, theme
from gui.window.loading import preload

if TYPE_CHECKING:
    from carcanet.engine.tiles import Design

# Each tile's sides, clockwise from the north, and which of the designs with those sides it is.
_MAP = """
CRFR   RRRR   RCRR   FRRC   CRFR   FRFR   RRCR   WCWR   FFCC1  RRFF   FRFR   CFRR
FRRF   RFRR   RRFF   RCFR   FCFC2  FCFC1  CWWC   WFFW   CFCF1  FFFF1  FRRF   RFFR1
RFCR   RRFF1  FRFR   FFRR14 FFFF1  FFCF   WFWF   FCCF1  CCFC   FFFC9  RFRF   FFFF
CRCC1  FRFR   FFRR   RRFF   FCRR   CWWC   WFFW   CRRF   FRFR1  FRRR   RFFR1  FRRF14
CFFF5  FRFF   RCCR   FCFC2  RCCC1  WCWC   FFCC2  RFRF   FRRF   RCCR1  FCFC2  RRCC1
FCCF2  FCCC1  CRRC   FFRR9  CRRF   WWRR   CCWW   RRFC   RRCR   CCCR1  FFCC   CFCF1
CFCF1  CCCF   RRCC1  RCFR   RRFC   RCCR   WCWC   FCFC2  CCCC1  CCRC1  CCCC1  CCFC1
CCCC   CFFC   CCCF   FCFC   FFCC1  CRRF   WRWR   FCRR   CCCC   RRFC   CFRR   FFCF5
"""
ROWS = [line.split() for line in _MAP.strip().splitlines()]
_WIDE, _HIGH = len(ROWS[0]), len(ROWS)
# Who stands on which tile, and on what.
_FOLLOWERS = {
    (5, 1): ("city", "red"),
    (8, 1): ("city", "blue"),
    (5, 3): ("city", "yellow"),
    (11, 1): ("road", "purple"),
    (6, 0): ("road", "green"),
    (6, 4): ("city", "black"),
    (5, 6): ("road", "blue"),
}
# Outwards from the part that nothing covers.
_ORDER = sorted(
    ((x, y) for x in range(_WIDE) for y in range(_HIGH)), key=lambda cell: math.dist(cell, (7, 1.6))
)
_BARE, _SEAM, _DUSK = QColor("#35592f"), QColor(30, 40, 10, 46), QColor(4, 14, 44, 84)
# While a window is being dragged to a new size, the picture is only stretched.
_SETTLING_MS = 200


@cache
def tile_at(x: int, y: int) -> tuple[Design, int]:
    """The design and its turns."""
    from carcanet.expansions import DESIGNS

    sides, number = ROWS[y][x][:4], int(ROWS[y][x][4:] or 0)
    turnings = [sides[n:] + sides[:n] for n in range(4)]
    fitting = [design for design in DESIGNS.values() if design.sides in turnings]
    design = fitting[number % len(fitting)]
    return design, next(turns for turns in range(4) if design.turned_sides(turns) == sides)


class _Picture:
    """Shared by all screens, so that it is laid once."""

    def __init__(self) -> None:
        self.canvas = QPixmap()
        self.pixels = self.laid = 0

    def lay(self, pixels: int) -> tuple[int, int]:
        """Adds a tile, `pixels` across, and says where."""
        from gui.art import TILE, anchor, paint_figure, paint_tile

        if pixels != self.pixels:
            old, self.canvas = self.canvas, QPixmap(_WIDE * pixels, _HIGH * pixels)
            self.pixels, self.laid = pixels, 0
            self.canvas.fill(_BARE)
            with QPainter(self.canvas) as painter:
                painter.drawPixmap(self.canvas.rect(), old)
        x, y = cell = _ORDER[self.laid]
        self.laid += 1
        design, turns = tile_at(x, y)
        with QPainter(self.canvas) as painter:
            painter.translate(x * pixels, y * pixels)
            painter.scale(pixels / TILE, pixels / TILE)
            paint_tile(painter, design, turns)
            for seam in (QRectF(0, 0, TILE, 1), QRectF(0, 1, 1, TILE - 1)):
                painter.fillRect(seam, _SEAM)
            kind, colour = _FOLLOWERS.get(cell, ("", ""))
            for segment in [n for n, each in enumerate(design.segments) if each.kind == kind][:1]:
                at = anchor(design, turns, segment)
                # Within its tile, or the next one would cut it.
                at = QPointF(*(min(max(part, 22), TILE - 22) for part in (at.x(), at.y())))
                paint_figure(painter, "follower", at, 36, colour)
        return cell


@cache
def _picture() -> _Picture:
    return _Picture()


class Landscape(QObject):
    """Its screen calls `paint` in its own paint event."""

    def __init__(self, screen: QWidget) -> None:
        super().__init__(screen)
        self._screen = screen
        self._begun = False
        self._next = QTimer(self, singleShot=True)
        self._next.timeout.connect(self._lay)

    @property
    def complete(self) -> bool:
        return (_picture().pixels, _picture().laid) == (self._pixels(), len(_ORDER))

    def _pixels(self) -> int:
        """Of a tile, on the device. It goes by the window, which a notice does not make smaller."""
        window = self._screen.window()
        return math.ceil(max(window.width() / _WIDE, window.height() / _HIGH) * window.devicePixelRatioF())

    def _side(self) -> float:
        return self._pixels() / self._screen.devicePixelRatioF()

    def _lay(self) -> None:
        # Only one window is active, so two of different sizes do not undo each other's work.
        ours = _picture().pixels in (0, self._pixels()) or self._screen.isActiveWindow()
        if ours and not self.complete and self._screen.isVisible():
            (x, y), side = _picture().lay(self._pixels()), self._side()
            self._screen.update(QRectF(x * side, y * side, side, side).toAlignedRect())
            self._next.start(0)

    def paint(self, painter: QPainter, part: QRect) -> None:
        picture, side = _picture(), self._side()
        if picture.canvas.isNull():
            painter.fillRect(part, _BARE)
        else:
            whole = QRectF(0, 0, _WIDE * side, _HIGH * side)
            painter.drawPixmap(whole, picture.canvas, picture.canvas.rect().toRectF())
        if theme() is DARK:
            painter.fillRect(part, _DUSK)
        if not self._begun:
            self._begun = True
            # Last of all: what can be played matters more than the view.
            QTimer.singleShot(0, self, lambda: preload.when_loaded(preload.NETWORK, self._lay, self))
        elif picture.pixels not in (0, self._pixels()):
            self._next.start(_SETTLING_MS)
