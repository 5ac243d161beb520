"""Text for the parts that paint themselves."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QWidget

WRAPPED = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap
CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
_TALL = 10_000


def font_of(widget: QWidget, pixels: int, *, bold: bool = False) -> QFont:
    font = QFont(widget.font())
    font.setPixelSize(pixels)
    font.setBold(bold)
    return font


def numerals(widget: QWidget, pixels: int) -> QFont:
    """For scores: a serif, as in the game's name, with figures that stand on the line."""
    font = font_of(widget, pixels, bold=True)
    font.setFamilies(["Cambria", "Charter", "Noto Serif", "DejaVu Serif"])
    return font


def measured(font: QFont, text: str, width: int) -> QRect:
    """Wider than `width` only if one word is."""
    return QFontMetrics(font).boundingRect(0, 0, width, _TALL, WRAPPED, text)


def write(painter: QPainter, box: QRect, text: str, font: QFont, colour: str, flags: int = WRAPPED) -> int:
    """Returns the height that it took."""
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(box, flags, text)
    return measured(font, text, box.width()).height()
