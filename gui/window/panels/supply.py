"""A player's supply, laid out and painted: the followers, and then each other thing with its name."""

from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QWidget

from gui.expansions.vocabulary import name_of
from gui.i18n import tr
from gui.story.players import PlayerCard, prisoner_text
from gui.window.controls.icons import picture_icon
from gui.window.controls.lettering import font_of
from gui.window.controls.theme import theme

_ICON, _DIGIT, _NAME, _WIDEST_NAME = 28, 9, 11, 70
# Among so few things each follower is pictured, this far from the next.
_FEW, _APART, _MOST_IN_A_RANK = 2, 19, 9


class Holding(NamedTuple):
    picture: str
    colour: str
    number: int
    box: QRect
    name: str
    """Written under it, if at all."""
    pictures: int = 1
    caged: bool = False

    @property
    def tip(self) -> str:
        if self.caged:
            return prisoner_text(self.picture, self.colour)
        return f"{name_of(self.picture)} × {self.number}"

    @property
    def digits(self) -> str:
        return "" if self.number == 1 and (self.caged or self.picture != "follower") else str(self.number)

    @property
    def width(self) -> int:
        """Of its pictures and its number."""
        return _ICON + _APART * (self.pictures - 1) + _DIGIT * len(self.digits)


def _name_font(widget: QWidget) -> QFont:
    return font_of(widget, 10)


def lay_out(widget: QWidget, card: PlayerCard, room: QRect, named: bool) -> list[Holding]:
    """In lines, from the top of `room`."""
    things = [Holding(name, card.colour, number, QRect(), "") for name, number in card.held.items()]
    things += [Holding(figure, colour, 1, QRect(), "", caged=True) for figure, colour in card.prisoners]
    if len(things) <= _FEW:
        things[0] = things[0]._replace(pictures=min(max(things[0].number, 1), _MOST_IN_A_RANK))
    metrics, named = QFontMetrics(_name_font(widget)), named and len(things) > 1
    height, x, y, laid = _ICON + _NAME * named, room.left(), room.top(), []
    for thing in things:
        name = tr("Prisoner") if thing.caged else name_of(thing.picture)
        name = metrics.elidedText(name, Qt.TextElideMode.ElideRight, _WIDEST_NAME) * named
        width = max(thing.width, metrics.horizontalAdvance(name) + 6)
        if x + width > room.right() and x > room.left():
            x, y = room.left(), y + height
        laid.append(thing._replace(box=QRect(x, y, width, height), name=name))
        x += width
    return laid


def paint_holding(widget: QWidget, painter: QPainter, thing: Holding) -> None:
    box = QRect(thing.box.left() + (thing.box.width() - thing.width) // 2, thing.box.top(), _ICON, _ICON)
    painter.setOpacity(1 if thing.number else 0.25)
    for rank in reversed(range(thing.pictures)):
        picture_icon(thing.picture, thing.colour).paint(painter, box.translated(rank * _APART, 0))
    painter.setOpacity(1)
    painter.setPen(QColor(theme().text))
    painter.setFont(font_of(widget, 13, bold=True))
    number = box.translated(thing.width - _DIGIT * len(thing.digits) - 1, 0)
    painter.drawText(number, Qt.AlignmentFlag.AlignVCenter, thing.digits)
    if thing.caged:
        cage = box.adjusted(3, 2, -3, -2)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(cage)
        for bar in (cage.left() + cage.width() * n // 3 for n in (1, 2)):
            painter.drawLine(bar, cage.top(), bar, cage.bottom())
    painter.setPen(QColor(theme().muted))
    painter.setFont(_name_font(widget))
    under = thing.box.adjusted(0, 0, 0, 1)
    painter.drawText(under, Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom, thing.name)
