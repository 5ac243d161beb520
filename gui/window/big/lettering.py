"""Large, pale writing on the dark ground of a big screen."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

GROUND, PLATE, LIT = "#101c16", "#1e3329", "#5a4410"
INK, FAINT, AMBER = "#fffbf1", "#b9cabf", "#f7cf62"
LEFT, MIDDLE, RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag.AlignRight
# How far the letters shrink before any are left out.
_LEAST_SHARE = 0.6


def letter(
    painter: QPainter, box: QRectF, text: str, share: float, ink: str = INK, align: Qt.AlignmentFlag = LEFT
) -> None:
    """One line, in letters that are `share` of the box's height."""
    font, pixels = QFont(painter.font()), box.height() * share
    font.setBold(ink != FAINT)
    font.setPixelSize(max(1, round(pixels)))
    if (needed := QFontMetricsF(font).horizontalAdvance(text)) > box.width():
        font.setPixelSize(max(1, int(pixels * max(0.97 * box.width() / needed, _LEAST_SHARE))))
    painter.setFont(font)
    painter.setPen(QColor(ink))
    fitting = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, box.width() + 1)
    painter.drawText(box, align | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, fitting)


def plate(painter: QPainter, box: QRectF, colour: str = PLATE) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    radius = min(box.height() / 8, 12)
    painter.drawRoundedRect(box, radius, radius)


def across(box: QRectF, *shares: float, gap: float = 0) -> list[QRectF]:
    """Side by side, as wide as their shares."""
    unit, left, parts = (box.width() - gap * (len(shares) - 1)) / sum(shares), box.left(), []
    for share in shares:
        parts.append(QRectF(left, box.top(), unit * share, box.height()))
        left += unit * share + gap
    return parts


def down(box: QRectF, *shares: float, gap: float = 0) -> list[QRectF]:
    """One above the other, as high as their shares."""
    turned = across(QRectF(box.top(), box.left(), box.height(), box.width()), *shares, gap=gap)
    return [QRectF(each.top(), each.left(), each.height(), each.width()) for each in turned]
