"""A player's name in a small space: smaller, and then on two lines, before any of it is left out."""

from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontInfo, QFontMetrics, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from gui.window.controls.theme import theme

_LEAST_ON_ONE_LINE, _ON_TWO_LINES, _LINE = 12, 10, 11


class NamePlate(NamedTuple):
    font: QFont
    lines: tuple[str, ...]

    @property
    def width(self) -> int:
        return max(map(QFontMetrics(self.font).horizontalAdvance, self.lines))

    def paint(self, painter: QPainter, box: QRect, align: Qt.AlignmentFlag) -> None:
        painter.setFont(self.font)
        for number, line in enumerate(self.lines):
            down = _LINE * number - _LINE * len(self.lines[1:]) // 2
            painter.drawText(box.translated(0, down), align | Qt.AlignmentFlag.AlignVCenter, line)


def name_plate(name: str, font: QFont, width: int) -> NamePlate:
    """`font` is the one for a name that fits."""
    if (plate := NamePlate(font, (name,))).width <= width:
        return plate
    font = QFont(font)
    for pixels in range(QFontInfo(font).pixelSize() - 1, _LEAST_ON_ONE_LINE - 1, -1):
        font.setPixelSize(pixels)
        if (plate := NamePlate(font, (name,))).width <= width:
            return plate
    font.setPixelSize(_ON_TWO_LINES)
    font.setBold(False)
    metrics = QFontMetrics(font)
    fitting = [end for end in range(len(name) + 1) if metrics.horizontalAdvance(name[:end]) <= width] or [0]
    # Between words, if the rest then fits.
    breaks = [
        end
        for end in fitting[1:]
        if (end == len(name) or name[end - 1] in " -") and metrics.horizontalAdvance(name[end:]) <= width
    ]
    end = (breaks or fitting)[-1]
    rest = metrics.elidedText(name[end:], Qt.TextElideMode.ElideRight, width + 1)
    return NamePlate(font, tuple(filter(None, (name[:end].strip(), rest.strip()))) or ("",))


class NameColumn(QStyledItemDelegate):
    """For a table's column of names."""

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        cell, style = QStyleOptionViewItem(option), option.widget.style()
        self.initStyleOption(cell, index)
        box = style.subElementRect(QStyle.SubElement.SE_ItemViewItemText, cell, option.widget)
        plate, cell.text = name_plate(cell.text, cell.font, box.width() - 4), ""
        style.drawControl(QStyle.ControlElement.CE_ItemViewItem, cell, painter, option.widget)
        painter.save()
        painter.setPen(QColor(theme().text))
        plate.paint(painter, box.adjusted(3, 0, 0, 0), Qt.AlignmentFlag.AlignLeft)
        painter.restore()
