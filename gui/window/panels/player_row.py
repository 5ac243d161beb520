"""One player's card: name, score, hand and supply."""

from enum import IntEnum

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFontMetrics,
    QHelpEvent,
    QLinearGradient,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QToolTip, QWidget

from gui.expansions.vocabulary import name_of
from gui.i18n import listed, tr
from gui.story.players import PlayerCard
from gui.window.controls.icons import line_colour, picture_icon
from gui.window.controls.lettering import font_of, numerals
from gui.window.controls.name_plate import name_plate
from gui.window.controls.theme import theme
from gui.window.panels.supply import Holding, lay_out, paint_holding

_LEFT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignLeft
_RIGHT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight
_LINE, _ICON, _HAND, _NOTE, _CHIP, _EDGE = 26, 23, 34, 16, 58, 7


class Detail(IntEnum):
    CHIP = 0
    """Followers, score and name, for a panel that is folded away."""
    LINE = 1
    """No supply but the followers."""
    SUPPLY = 2
    NAMED = 3
    """With each thing's name."""


class PlayerRow(QWidget):
    clicked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.card = PlayerCard()
        self.detail = Detail.NAMED
        self.thinking = ""
        """The time that this player has taken, or has left."""
        self.awaited = 0
        """Points that are still on their way from the board, and so not yet shown."""
        self.shown_name: tuple[str, ...] = ()
        """Its lines, as last painted."""
        self._tips: list[tuple[QRect, str]] = []

    @property
    def name(self) -> str:
        return self.card.name

    @property
    def status(self) -> str:
        return self.card.status

    @property
    def score(self) -> int:
        """As shown."""
        return self.card.score - self.awaited

    def show_card(self, card: PlayerCard) -> None:
        self.card = card
        self.setAccessibleName(f"{card.name} ({name_of(card.colour)}) {card.score} {card.status}")
        self.setAccessibleDescription(listed([*(thing.tip for thing in self.supply()), *card.notes]))

    def supply(self, detail: Detail | None = None) -> list[Holding]:
        room = QRect(_EDGE, _LINE + self._strip_height(), self.width() - _EDGE - 2, 0)
        return lay_out(self, self.card, room, named=(detail or self.detail) is Detail.NAMED)

    def height_with(self, detail: Detail) -> int:
        if detail is Detail.CHIP:
            return _CHIP
        if detail is Detail.LINE:
            return _LINE + self._strip_height()
        return max((thing.box.bottom() for thing in self.supply(detail)), default=_LINE) + 5

    @property
    def score_point(self) -> QPoint:
        return self.rect().center() if self.detail is Detail.CHIP else QPoint(self.width() - 50, _LINE // 2)

    def home_of(self, figure: str) -> QPoint:
        shown = self.supply() if self.detail >= Detail.SUPPLY else []
        own = (thing.box.center() for thing in shown if thing.picture == figure and not thing.caged)
        return next(own, QPoint(_EDGE + _ICON // 2, _LINE // 2))

    def note_lines(self) -> list[str]:
        """A note that does not fit beside the one before it has a line of its own."""
        metrics, lines = QFontMetrics(font_of(self, 12)), list[str]()
        room = self._notes_room().width()
        for note in self.card.notes:
            if lines and metrics.horizontalAdvance(both := f"{lines[-1]} · {note}") <= room:
                lines[-1] = both
            else:
                lines.append(note)
        return lines

    def _notes_room(self) -> QRect:
        """For one line, beside the hand."""
        left = _EDGE + 4 + len(self.card.hand) * (_HAND + 3)
        return QRect(left, _LINE, self.width() - left - 8, _NOTE)

    def _strip_height(self) -> int:
        """Of the hand and the notes."""
        height = max(_HAND if self.card.hand else 0, len(self.note_lines()) * _NOTE)
        return height and height + 4

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            tip = next((text for box, text in self._tips if box.contains(event.pos())), "")
            QToolTip.showText(event.globalPos(), tip)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        self._tips = []
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            self._paint_ground(painter)
            if self.detail is Detail.CHIP:
                self._paint_chip(painter)
                return
            self._paint_heading(painter)
            self._paint_strip(painter)
            for thing in self.supply() if self.detail >= Detail.SUPPLY else ():
                paint_holding(self, painter, thing)
                self._tips.append((thing.box, thing.tip))
        if self.detail < Detail.NAMED:
            self._tips.append((self.rect(), tr("Click to see all that this player holds")))

    def _paint_ground(self, painter: QPainter) -> None:
        box, deciding = self.rect().toRectF().adjusted(1, 1, -1, -1), self.card.deciding
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme().glow if deciding else theme().card))
        painter.drawRoundedRect(box, 7, 7)
        wash, tint = QLinearGradient(0, 0, min(150, self.width()), 0), QColor(line_colour(self.card.colour))
        stripe = 5 / wash.finalStop().x()
        for place, alpha in ((0, 255), (stripe, 255), (stripe * 1.1, 60), (1, 0)):
            tint.setAlpha(alpha)
            wash.setColorAt(place, tint)
        painter.setPen(QPen(QColor(theme().gilt), 2) if deciding else QPen(QColor(theme().line)))
        painter.setBrush(wash)
        painter.drawRoundedRect(box, 7, 7)

    def _write(
        self, painter: QPainter, box: QRect, text: str, colour: str, align: Qt.AlignmentFlag = _RIGHT
    ) -> QRect:
        """In the painter's font. Returns where it stands."""
        painter.setPen(QColor(colour))
        text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, box.width())
        painter.drawText(box, align, text)
        return painter.boundingRect(box, align, text)

    def _paint_followers(self, painter: QPainter, left: int) -> int:
        """Returns where it ends."""
        box = QRect(left, (_LINE - _ICON) // 2, _ICON, _ICON)
        picture_icon("follower", self.card.colour).paint(painter, box)
        painter.setFont(font_of(self, 12, bold=True))
        count = self.card.held.get("follower", 0)
        self._tips.append((box.adjusted(0, 0, 10, 0), f"{name_of('follower')} × {count}"))
        return self._write(painter, box.translated(_ICON - 1, 0), str(count), theme().text, _LEFT).right() + 7

    def _paint_chip(self, painter: QPainter) -> None:
        self._tips.append((self.rect(), f"{self.name} {self.status}".strip()))
        self._paint_followers(painter, _EDGE + 4)
        painter.setFont(numerals(self, 18))
        box, score = QRect(4, _LINE - 5, self.width() - 4, 22), str(self.score)
        ink = theme().warning if self.card.status else theme().text
        self._write(painter, box, score, ink, Qt.AlignmentFlag.AlignCenter)
        painter.setFont(font_of(self, 10))
        under = QRect(_EDGE, _CHIP - 17, self.width() - _EDGE - 2, 14)
        self._write(painter, under, self.name, theme().text, Qt.AlignmentFlag.AlignCenter)

    def _paint_heading(self, painter: QPainter) -> None:
        card, line = self.card, QRect(0, 2, self.width() - 8, _LINE - 2)
        line.setLeft(self._paint_followers(painter, _EDGE) if self.detail is Detail.LINE else _EDGE + 5)
        small = font_of(self, 12)
        for text, font, colour, tip in (
            (f"({card.if_ended})" * (card.if_ended is not None), small, theme().muted, card.still_to_come),
            (str(self.score), numerals(self, 20), theme().text, ""),
            (self.thinking, small, theme().text, tr("Time")),
        ):
            if text:
                painter.setFont(font)
                written = self._write(painter, line, text, colour)
                self._tips += [(written, tip)] if tip else []
                line.setRight(written.left() - 7)
        if card.status:
            painter.setFont(font_of(self, 11))
            written = self._write(painter, line.adjusted(40, 0, 0, 0), card.status, theme().warning)
            self._tips.append((written, card.status))
            line.setRight(written.left() - 4)
        self._paint_name(painter, line)

    def _paint_name(self, painter: QPainter, line: QRect) -> None:
        badge = (tr("your turn") if self.card.deciding else tr("you")) if self.card.is_you else ""
        font = font_of(self, 11, bold=True)
        room = QFontMetrics(font).horizontalAdvance(badge) + 12 if badge else 0
        plate = name_plate(self.name, font_of(self, 14, bold=True), line.width() - room - 3)
        painter.setPen(QColor(theme().text))
        plate.paint(painter, line, _LEFT)
        self.shown_name = plate.lines
        if badge:
            pill = QRect(line.left() + plate.width + 5, line.center().y() - 7, room, 16)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme().accent))
            painter.drawRoundedRect(pill, 8, 8)
            painter.setFont(font)
            self._write(painter, pill, badge, theme().on_accent, Qt.AlignmentFlag.AlignCenter)

    def _paint_strip(self, painter: QPainter) -> None:
        for number, tile in enumerate(self.card.hand):
            box = QRect(_EDGE + 4 + number * (_HAND + 3), _LINE, _HAND, _HAND)
            picture_icon(tile).paint(painter, box)
            self._tips.append((box, tr("In hand")))
        painter.setFont(font_of(self, 12))
        for number, line in enumerate(self.note_lines()):
            box = self._notes_room().translated(0, number * _NOTE)
            self._tips.append((self._write(painter, box, line, theme().text), line))
