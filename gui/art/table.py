"""The wooden table that the tiles lie on."""

import math
from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap

from gui.art.ink import clear_pixmap
from gui.board.dice import Dice

# In logical pixels.
WOOD_SIDE = 640
_PLANKS, _VEINS, _STEPS = 5, 46, 32


@cache
def wood(tone: str, ratio: float = 1) -> QPixmap:
    """A square of planks in about this colour, which repeats without a seam."""
    pixels, dice = round(WOOD_SIDE * ratio), Dice("table")
    picture, width = clear_pixmap(pixels, Qt.GlobalColor.black), WOOD_SIDE / _PLANKS
    with QPainter(picture) as painter:
        painter.scale(pixels / WOOD_SIDE, pixels / WOOD_SIDE)
        for number in range(_PLANKS):
            plank = QRectF(0, number * width, WOOD_SIDE, width)
            painter.setClipRect(plank)
            painter.fillRect(plank, QColor(tone).lighter(round(dice.between(95, 107))))
            _paint_grain(painter, plank, dice)
            painter.fillRect(plank.adjusted(0, width - 1.5, 0, 0), QColor(20, 8, 0, 70))
            painter.fillRect(plank.adjusted(0, 0, 0, 1 - width), QColor(255, 230, 190, 18))
    return picture


def _paint_grain(painter: QPainter, plank: QRectF, dice: Dice) -> None:
    # Whole waves, so that each vein leaves at the height at which it came in.
    waves = [(count, dice.between(0, math.tau), dice.between(3, 9) / count) for count in (1, 2, 3)]
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for _ in range(_VEINS):
        level = dice.between(-10, plank.height() + 10)
        points = []
        for step in range(-1, _STEPS + 2):
            along = step / _STEPS
            sway = sum(size * math.sin(math.tau * n * along + shift + level / 45) for n, shift, size in waves)
            points.append(QPointF(along * WOOD_SIDE, plank.top() + level + sway))
        ink = dice.pick((QColor(30, 12, 0, 20), QColor(30, 12, 0, 11), QColor(255, 215, 160, 8)))
        painter.setPen(QPen(ink, dice.pick((1, 1, 1, 2, 5))))
        painter.drawPolyline(points)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
