"""The players as followers round a table."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QRadialGradient, QResizeEvent
from PySide6.QtWidgets import (
    QComboBox,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyleOptionFrame,
    QWidget,
)

from carcanet.table import MAX_NAME_CHARS, SeatView, Table
from gui.art import paint_figure
from gui.i18n import tr
from gui.window.controls.glyphs import paint_glyph
from gui.window.controls.icons import picture_icon
from gui.window.controls.lettering import CENTRED, font_of, measured, write
from gui.window.controls.name_plate import NamePlate, name_plate
from gui.window.controls.theme import theme
from gui.window.controls.widgets import button, figure_icon

_ACROSS = 3
_NAME, _NOTE, _REMOVE = 26, 15, 22
_SMALL, _LARGE, _FIGURE = 40, 76, 30
_WOOD, _WOOD_EDGE, _FELT, _FELT_EDGE, _CHALK = "#a9713a", "#5e3a18", "#2c7049", "#17452c", "#fff6dc"


def _paint_stool(painter: QPainter, widget: QWidget, *, taken: bool) -> QRectF:
    """Pale in both themes, so that Black shows on it."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    side = widget.height() - 4
    disc = QRectF((widget.width() - side) / 2, 2, side, side)
    if widget.hasFocus():
        painter.setPen(QPen(QColor(theme().text), 3.5))
    elif taken:
        painter.setPen(QPen(QColor(_WOOD_EDGE), 2))
    else:
        painter.setPen(
            QPen(QColor(theme().accent if widget.underMouse() else theme().edge), 1.5, Qt.PenStyle.DashLine)
        )
    painter.setBrush(QColor("#f6e9c8" if taken else theme().window))
    painter.drawEllipse(disc)
    return disc


class _Follower(QComboBox):
    """It opens a list of the colours to be had."""

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            disc = _paint_stool(painter, self, taken=True)
            paint_figure(painter, "follower", disc.center(), disc.height() * 0.66, self.currentData())
            if self.focusPolicy() != Qt.FocusPolicy.NoFocus:
                at = disc.bottomRight() - QPointF(6, 7)
                painter.setPen(QColor(theme().edge))
                painter.setBrush(QColor(theme().card))
                painter.drawEllipse(at, 7.5, 7.5)
                paint_glyph(painter, "down", at, 9, theme().text)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 16)
        super().showPopup()


class _Name(QLineEdit):
    """Until it is being typed in, a long name is shown whole."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Name"))
        self.setMaxLength(MAX_NAME_CHARS)
        self.setProperty("role", "seat")
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setFont(font_of(self, 13, bold=True))

    @property
    def plate(self) -> NamePlate:
        return name_plate(self.text(), font_of(self, 13, bold=True), self.width() - 10)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.hasFocus():
            super().paintEvent(event)
            return
        frame = QStyleOptionFrame()
        self.initStyleOption(frame)
        with QPainter(self) as painter:
            self.style().drawPrimitive(QStyle.PrimitiveElement.PE_PanelLineEdit, frame, painter, self)
            painter.setPen(QColor(theme().text))
            self.plate.paint(painter, self.rect(), Qt.AlignmentFlag.AlignHCenter)


class FreeSeat(QPushButton):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Fill this seat"))
        self.setToolTip(tr("Fill this seat"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def sizeHint(self) -> QSize:
        return QSize(_SMALL, _SMALL)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            disc = _paint_stool(painter, self, taken=False)
            painter.setPen(QPen(QColor(theme().muted), 2.5, c=Qt.PenCapStyle.RoundCap))
            for arm in (QPointF(disc.width() / 6, 0), QPointF(0, disc.width() / 6)):
                painter.drawLine(disc.center() - arm, disc.center() + arm)


class SeatRow(QWidget):
    """One seat: its follower at the table's edge, and its name and a note further out."""

    def __init__(self, table: Table, seat_id: int) -> None:
        super().__init__()
        self.note = ""
        self._note_box = QRect()
        self.colour = _Follower(self)
        self.colour.setAccessibleName(tr("Colour"))
        self.colour.setIconSize(QSize(24, 24))
        self.colour.setCursor(Qt.CursorShape.PointingHandCursor)
        self.colour.activated.connect(lambda: table.lobby.recolour(seat_id, self.colour.currentData()))
        self.name = _Name()
        self.name.editingFinished.connect(lambda: table.lobby.rename(seat_id, self.name.text()))
        self.remove = button("✕", lambda: table.lobby.remove_seat(seat_id), "round")
        self.remove.setAccessibleName(tr("Remove"))
        self.remove.setToolTip(tr("Remove"))
        for part in (self.name, self.remove):
            part.setParent(self)

    def show_seat(
        self, seat: SeatView, colours: dict[str, str], *, recolourable: bool, removable: bool, note: str = ""
    ) -> None:
        """`colours` are those to offer, each with its text."""
        if list(colours) != [self.colour.itemData(n) for n in range(self.colour.count())]:
            self.colour.clear()
            for colour, text in colours.items():
                self.colour.addItem(figure_icon("follower", colour), text, colour)
        self.colour.setCurrentIndex(self.colour.findData(seat.colour))
        self.colour.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not recolourable)
        self.colour.setFocusPolicy(Qt.FocusPolicy.StrongFocus if recolourable else Qt.FocusPolicy.NoFocus)
        self.name.setEnabled(seat.mine)
        if not (self.name.hasFocus() and self.name.isModified()):
            self.name.setText(seat.name)
            self.name.setCursorPosition(0)
        self.remove.setVisible(removable)
        self.note = note
        self.name.setAccessibleDescription(note)
        self.update()

    def arrange(self, stool: QRect, name: QRect, note: QRect) -> None:
        whole = stool | name | note
        self.setGeometry(whole)
        stool, name, self._note_box = (box.translated(-whole.topLeft()) for box in (stool, name, note))
        self.colour.setGeometry(stool)
        self.name.setGeometry(name)
        self.remove.setGeometry(stool.right() + 4 - stool.width() // 8, stool.top() + 1, _REMOVE, _REMOVE)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setFont(font := font_of(self, 11))
            note = painter.fontMetrics().elidedText(
                self.note, Qt.TextElideMode.ElideRight, self._note_box.width()
            )
            write(painter, self._note_box, note, font, theme().muted, Qt.AlignmentFlag.AlignCenter)


class RoundTable(QWidget):
    """Seats go clockwise from the top left, and the cloth says what will be played."""

    def __init__(self, fill: Callable[[QWidget], object]) -> None:
        super().__init__()
        self._rows: list[SeatRow] = []
        self._places = 2 * _ACROSS
        self.lines: tuple[str, str] = ("", "")
        self._figures: Sequence[str] = ()
        self.free = [FreeSeat() for _ in range(self._places)]
        for seat in self.free:
            seat.setParent(self)
            seat.clicked.connect(lambda _=False, seat=seat: fill(seat))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(2 * (_NAME + _NOTE + _SMALL) + 38)
        self.setMaximumHeight(380)

    def show_game(self, heading: str, line: str, figures: Sequence[str]) -> None:
        self.lines, self._figures = (heading, line), figures
        self.setAccessibleName(heading)
        self.setAccessibleDescription(line)
        self.update()

    def show_seats(self, rows: Mapping[int, SeatRow], places: int) -> None:
        if (list(rows.values()), places) == (self._rows, self._places):
            return
        self._rows, self._places = list(rows.values()), places
        for seat in self._rows:
            if seat.parent() is not self:
                seat.setParent(self)
                seat.show()
        self._arrange()
        # A new widget would come last for Tab, after the whole lobby.
        last = self.free[0].previousInFocusChain()
        parts = [part for seat in self._rows for part in (seat.colour, seat.name, seat.remove)]
        while last and (self.isAncestorOf(last) or last.focusPolicy() == Qt.FocusPolicy.NoFocus):
            last = last.previousInFocusChain()
            if last is self.free[0]:
                return
        for part in (*parts, *self.free):
            if last and part.focusPolicy() != Qt.FocusPolicy.NoFocus:
                QWidget.setTabOrder(last, part)
                last = part

    def _stool(self) -> int:
        return min(_LARGE, max(_SMALL, (self.height() - 2 * (_NAME + _NOTE)) * 3 // 10))

    def _arrange(self) -> None:
        side, far = self._stool(), max(1, (self._places + 1) // 2)
        for number, free in enumerate(self.free):
            above = number < far
            count = far if above else max(1, self._places - far)
            wide = self.width() // max(count, 2)
            place = number if above else self._places - 1 - number
            left = (self.width() - count * wide) // 2 + place * wide
            boxes = [
                QRect(left + (wide - side) // 2, _NOTE + _NAME + 1, side, side),
                QRect(left + 2, _NOTE, wide - 4, _NAME),
                QRect(left, 0, wide, _NOTE),
            ]
            for box in [] if above else boxes:
                box.moveTop(self.height() - box.top() - box.height())
            free.setGeometry(boxes[0])
            free.setVisible(len(self._rows) <= number < self._places)
            if number < len(self._rows):
                self._rows[number].arrange(*boxes)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        side = self._stool()
        inset = _NAME + _NOTE + side * 0.55
        top = self.rect().toRectF().adjusted(4, inset, -4, -inset)
        cloth = top.adjusted(*(sign * side / 8 for sign in (1, 1, -1, -1)))
        light = QRadialGradient(cloth.center(), cloth.width() / 1.8)
        light.setColorAt(0, QColor(_FELT))
        light.setColorAt(1, QColor(_FELT_EDGE))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(_WOOD_EDGE), 1.5))
            for layer, fill in (
                (top.translated(0, 4), QColor(_WOOD_EDGE)),
                (top, QColor(_WOOD)),
                (cloth, light),
            ):
                painter.setBrush(fill)
                painter.drawRoundedRect(layer, min(layer.height() / 2, 64), min(layer.height() / 2, 64))
            roomy = side > 56
            fonts = font_of(self, 17 if roomy else 13, bold=True), font_of(self, 13 if roomy else 11)
            box = cloth.toRect().adjusted(10, 0, -10, 0)
            heights = [
                measured(font, text, box.width()).height()
                for font, text in zip(fonts, self.lines, strict=True)
            ]
            parade = _FIGURE if self._figures and box.height() - side > sum(heights) + _FIGURE - 12 else 0
            box.translate(0, (box.height() - sum(heights) - parade) // 2)
            for font, text, high in zip(fonts, self.lines, heights, strict=True):
                box.setHeight(high)
                write(painter, box, text, font, _CHALK, CENTRED)
                box.translate(0, high)
            if parade:
                self._paint_figures(painter, box.adjusted(12, 3, -12, 0))

    def _paint_figures(self, painter: QPainter, box: QRect) -> None:
        step = min(_FIGURE, (box.width() - _FIGURE) // len(self._figures))
        left = box.center().x() - (step * (len(self._figures) - 1) + _FIGURE) // 2
        for number, figure in enumerate(self._figures):
            place = QRect(left + number * step, box.top(), _FIGURE, _FIGURE)
            picture_icon(figure, "yellow").paint(
                painter, place.adjusted(3, 3, -3, -3) if "/" in figure else place
            )
