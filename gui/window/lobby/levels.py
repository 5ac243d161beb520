"""The bots' levels, each with a gauge of its strength."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QComboBox

from carcanet.bots import LEVELS
from gui.i18n import tr
from gui.window.controls.theme import theme
from gui.words.names import BOT_NOTES, BOTS

_GAUGE = QSize(32, 16)


def level_title(level: str) -> str:
    """A bot of somebody's own has only its label."""
    return tr(BOTS[level]) if level in BOTS else level


def _gauge(strength: int) -> QIcon:
    pixmap = QPixmap(_GAUGE * 4)
    pixmap.fill(Qt.GlobalColor.transparent)
    step, high = pixmap.width() / len(LEVELS), pixmap.height()
    with QPainter(pixmap) as painter:
        for number in range(len(LEVELS)):
            top = 0.8 * high * (1 - (number + 1) / len(LEVELS))
            colour = theme().flare if number <= strength else theme().line
            painter.fillRect(QRectF(number * step, top, 0.75 * step, high - top), QColor(colour))
    return QIcon(pixmap)


def level_list() -> QComboBox:
    """From the weakest to the strongest."""
    made = QComboBox()
    made.setAccessibleName(tr("Bot level"))
    made.setIconSize(_GAUGE)
    made.setMaxVisibleItems(len(LEVELS))
    for strength, level in enumerate(LEVELS):
        made.addItem(_gauge(strength), level_title(level), level)
        made.setItemData(strength, tr(BOT_NOTES.get(level, "")), Qt.ItemDataRole.ToolTipRole)
    made.setCurrentIndex(made.findData("easy"))
    return made
