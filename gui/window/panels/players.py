"""Each player's score and supply."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import partial
from itertools import starmap

from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QToolTip, QWidget

from carcanet.engine import State
from carcanet.engine.aids import outlook
from carcanet.engine.awards import Award
from carcanet.engine.payout import unpaid
from carcanet.engine.scoring import final_awards
from carcanet.expansions.previews import captives, holdings
from gui.art import PLAYER_COLOURS
from gui.expansions.vocabulary import name_of
from gui.i18n import listed, tr
from gui.story.draws import is_drawing
from gui.window.controls.icons import picture_icon
from gui.window.controls.name_plate import name_plate
from gui.window.controls.theme import theme
from gui.window.controls.widgets import column, label
from gui.words.names import Player, signed

_LEFT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignLeft
_RIGHT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight
_ICON, _FIRST_LINE, _LEFT_EDGE, _DIGIT = 22, 26, 15, 9
_FOLDED, _SPACING, _LEGEND = 25, 2, 14


def _number(name: str, count: int) -> str:
    return str(count) if count > 1 or name == "follower" else ""


def _prisoner_text(figure: str, colour: str) -> str:
    return tr("Prisoner: {what} ({colour})", what=name_of(figure), colour=name_of(colour))


def _still_to_come(awards: Sequence[Award]) -> str:
    sources: Counter[str] = Counter()
    for award in awards:
        sources[award.source] += award.points
    terms = [f"{name_of(source)} {signed(points)}" for source, points in sources.most_common() if points]
    return "\n".join([tr("The score if the game ended now"), *terms])


class PlayerRow(QWidget):
    clicked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.name, self.colour, self.status = "", "red", ""
        self.score = 0
        self.thinking = ""
        """The time that this player has taken."""
        self.if_ended: int | None = None
        self.held: dict[str, int] = {}
        self.prisoners: list[tuple[str, str]] = []
        """The other players' figures that this one holds, each with its colour."""
        self.deciding = False
        self.is_you = False
        self.still_to_come = ""
        """What makes up the difference to `if_ended`."""
        self.folded = False
        """On one line, with no holdings but the followers."""
        self.shown_name: tuple[str, ...] = ()
        """Its lines, as last painted."""
        self._tips: list[tuple[QRect, str]] = []
        self.fit()

    def fit(self) -> None:
        """Takes the height that its lines of holdings need."""
        self.setFixedHeight(_FOLDED if self.folded else self.full_height())

    def full_height(self) -> int:
        return max((box.bottom() for box in self._boxes()), default=_FIRST_LINE + _ICON - 1) + 4

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()

    def _boxes(self) -> list[QRect]:
        """For each holding with its number, and then each prisoner."""
        digits = [len(_number(name, count)) for name, count in self.held.items()] + [0] * len(self.prisoners)
        boxes, x, y = [], _LEFT_EDGE, _FIRST_LINE
        for width in (_ICON - 1 + _DIGIT * length for length in digits):
            if x + width > self.width() - 4 and x > _LEFT_EDGE:
                x, y = _LEFT_EDGE, y + _ICON
            boxes.append(QRect(x, y, width, _ICON))
            x += width
        return boxes

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.setPen(QPen(QColor(theme().flare), 2) if self.deciding else QPen(QColor(theme().line)))
            painter.setBrush(QColor(theme().glow if self.deciding else theme().card))
            painter.drawRoundedRect(self.rect().toRectF().adjusted(1, 1, -1, -1), 7, 7)
            painter.setPen(QColor(theme().edge))
            painter.setBrush(PLAYER_COLOURS[self.colour])
            painter.drawRoundedRect(5, 6, 6, self.height() - 12, 3, 3)
            self._tips = []
            self._paint_name_and_score(painter)
            if not self.folded:
                self._paint_holdings(painter)

    def _write(
        self, painter: QPainter, box: QRect, text: str, size: int, colour: str, align: Qt.AlignmentFlag
    ) -> int:
        """Returns the width that it took."""
        font = QFont(self.font())
        font.setPixelSize(size)
        font.setBold(size > 13)
        painter.setFont(font)
        painter.setPen(QColor(colour))
        text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, box.width())
        painter.drawText(box, align, text)
        return painter.fontMetrics().horizontalAdvance(text)

    def _paint_name_and_score(self, painter: QPainter) -> None:
        line = QRect(18, 0 if self.folded else 2, self.width() - 26, _FOLDED)
        if self.if_ended is not None:
            width = self._write(painter, line, f"({self.if_ended})", 12, theme().muted, _RIGHT)
            self._tips.append((line.adjusted(line.width() - width, 0, 0, 0), self.still_to_come))
            line.adjust(0, 0, -width - 5, 0)
        line.adjust(0, 0, -8 - self._write(painter, line, str(self.score), 20, theme().text, _RIGHT), 0)
        if self.folded:
            line.setRight(min(line.right(), self.width() - 92))
            spare = QRect(line.right() - 33, 2, _ICON - 1, _ICON - 1)
            picture_icon("follower", self.colour).paint(painter, spare)
            self._write(
                painter,
                spare.translated(_ICON - 2, 0),
                str(self.held.get("follower", 0)),
                13,
                theme().text,
                _LEFT,
            )
            self._tips.append((self.rect(), tr("Click to see all that this player holds")))
            line.setRight(spare.left() - 2)
        if self.status:
            line.adjust(0, 0, -6 - self._write(painter, line, self.status, 12, theme().warning, _RIGHT), 0)
        elif self.thinking and not self.folded:
            width = self._write(painter, line, self.thinking, 12, theme().muted, _RIGHT)
            self._tips.append((line.adjusted(line.width() - width, 0, 0, 0), tr("Thinking time")))
            line.adjust(0, 0, -6 - width, 0)
        badge = (tr("your turn") if self.deciding else tr("you")) if self.is_you else ""
        font = QFont(self.font())
        font.setPixelSize(11)
        font.setBold(True)
        room = QFontMetrics(font).horizontalAdvance(badge) + 12 if badge else 0
        large = QFont(font)
        large.setPixelSize(14)
        plate = name_plate(self.name, large, line.width() - room - 5)
        painter.setPen(QColor(theme().text))
        plate.paint(painter, line, _LEFT)
        self.shown_name = plate.lines
        if badge:
            pill = QRect(line.left() + plate.width + 5, line.center().y() - 7, room, 16)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme().accent))
            painter.drawRoundedRect(pill, 8, 8)
            painter.setFont(font)
            painter.setPen(QColor(theme().on_accent))
            painter.drawText(pill, Qt.AlignmentFlag.AlignCenter, badge)

    def _paint_holdings(self, painter: QPainter) -> None:
        boxes = iter(self._boxes())
        for (name, count), box in zip(self.held.items(), boxes, strict=False):
            painter.setOpacity(1 if count else 0.22)
            picture_icon(name, self.colour).paint(painter, QRect(box.x(), box.y(), _ICON, _ICON))
            painter.setOpacity(1)
            self._write(
                painter, box.adjusted(_ICON - 1, 0, 6, 0), _number(name, count), 13, theme().text, _LEFT
            )
            self._tips.append((box, f"{name_of(name)} × {count}"))
        for (figure, colour), box in zip(self.prisoners, boxes, strict=True):
            picture_icon(figure, colour).paint(painter, box)
            painter.setPen(QColor(theme().text))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            cage = box.adjusted(2, 1, -2, -1)
            painter.drawRect(cage)
            for bar in (cage.left() + cage.width() * n // 3 for n in (1, 2)):
                painter.drawLine(bar, cage.top(), bar, cage.bottom())
            self._tips.append((box, _prisoner_text(figure, colour)))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            QToolTip.showText(
                event.globalPos(), next((t for box, t in self._tips if box.contains(event.pos())), "")
            )
            return True
        return super().event(event)


class PlayersPanel(QWidget):
    def __init__(self, players: int) -> None:
        super().__init__()
        self.rows = [PlayerRow() for _ in range(players)]
        self.legend = label(tr("Score (if the game ended now)"), "muted")
        self.legend.setStyleSheet("font-size: 11px; padding-right: 6px")
        self.legend.setAlignment(_RIGHT)
        self.legend.setFixedHeight(_LEGEND)
        self._room: int | None = None
        self._chosen: PlayerRow | None = None
        self._usual = self.rows[0]
        for shown in self.rows:
            shown.clicked.connect(partial(self._choose, shown))
        self.setLayout(column(self.legend, *self.rows, spacing=_SPACING))

    def fit_into(self, height: int) -> None:
        """If they need more, all rows but one are folded: the one clicked, or yours, or whose turn it is."""
        self._room = height
        self._fold()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fold()

    def _choose(self, shown: PlayerRow) -> None:
        self._chosen = None if shown is self._chosen else shown
        self._fold()

    def _fold(self) -> None:
        needed = _LEGEND + sum(shown.full_height() + _SPACING for shown in self.rows)
        tight = self._room is not None and needed > self._room
        for shown in self.rows:
            shown.folded = tight and shown is not (self._chosen or self._usual)
            shown.fit()
            shown.update()

    def show_thinking(self, times: Sequence[str]) -> None:
        for shown, time in zip(self.rows, times, strict=True):
            if shown.thinking != time:
                shown.thinking = time
                shown.update()

    def show_state(
        self,
        state: State,
        players: Sequence[Player],
        aids: bool,
        statuses: Sequence[str] = (),
        own: Collection[int] = (),
    ) -> None:
        """`own` are the seats of the people at this computer."""
        ending = outlook(state) if aids and state.decision else None
        awards = [*unpaid(state.decision), *final_awards(state)] if ending else []
        self.legend.setVisible(ending is not None)
        mover = state.active if is_drawing(state) else state.decision and state.decision.player
        for seat, (shown, player) in enumerate(zip(self.rows, players, strict=True)):
            shown.name, shown.colour, shown.score = player.name, player.colour, state.scores[seat]
            shown.status = statuses[seat] if statuses else ""
            shown.if_ended = ending[seat] if ending else None
            shown.still_to_come = _still_to_come([award for award in awards if award.player == seat])
            shown.is_you = seat in own and len(own) < len(players)
            shown.held = holdings(state, seat)
            shown.prisoners = [(figure, players[owner].colour) for owner, figure in captives(state, seat)]
            shown.deciding = seat == mover
            shown.setAccessibleName(f"{player.name} ({name_of(player.colour)}) {shown.score} {shown.status}")
            held = [f"{name_of(name)} × {count}" for name, count in shown.held.items()]
            shown.setAccessibleDescription(listed([*held, *starmap(_prisoner_text, shown.prisoners)]))
            if (seat in own and len(own) == 1) or (shown.deciding and (seat in own or not own)):
                self._usual = shown
        self._fold()
