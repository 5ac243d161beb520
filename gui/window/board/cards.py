"""Cards that lie on the board for a while: what chance has brought, or a tip."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QMoveEvent
from PySide6.QtWidgets import QGraphicsOpacityEffect, QWidget

from carcanet.engine import State
from carcanet.engine.events import Event, Happened
from gui.expansions import looks_by
from gui.story.lines import happening_line
from gui.window.board.board_view import BoardView
from gui.window.controls.widgets import clear, column, figure_icon, framed, label, row
from gui.words.names import Player

_SHOWN_MS, _READING_MS = 9000, 3000
_MAX_CARDS = 2
_WIDTH = 300
# On a lower board only the latest card lies. The history has the others.
_ROOM_FOR_ALL = 450
_WORTH_A_CARD = looks_by(lambda look: look.cards)
_ABOUT_THE_CARD = looks_by(lambda look: look.about_the_card)


class Card(NamedTuple):
    figure: str
    title: str
    text: str = ""
    colour: str | None = None


def cards_for(events: Sequence[Event], state: State, players: Sequence[Player]) -> Iterator[Card]:
    """`state` is the one after these events."""
    for number, event in enumerate(events):
        if isinstance(event, Happened) and event.what in _WORTH_A_CARD:
            line = happening_line(event, players)
            text = _WORTH_A_CARD[event.what].card_text(event, events[number + 1 :], state)
            yield Card(str(line.picture), line.text, text, players[event.player].colour)


class Cards(QWidget):
    """Clicks go through it to the board, and it fades under the pointer so that it hides nothing."""

    def __init__(self, board: BoardView) -> None:
        super().__init__(board)
        self._board = board
        self.cards: list[Card] = []
        self._held = False
        self._column = column(spacing=4)
        self.setLayout(self._column)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._timer = QTimer(self, singleShot=True, interval=_SHOWN_MS)
        self._timer.timeout.connect(self._expire)
        self._fading = QGraphicsOpacityEffect(self, opacity=1.0)
        self.setGraphicsEffect(self._fading)
        board.installEventFilter(self)
        self.hide()
        board.corners.add(self)

    def deal(self, cards: Sequence[Card], state: State) -> None:
        self._held = state.decision is not None and state.decision.kind in _ABOUT_THE_CARD
        if not cards:
            return
        # A card is replaced by the next, unless there was no time to read it.
        unread = self.cards if self._timer.remainingTime() > _SHOWN_MS - _READING_MS else []
        self.cards = [*unread, *cards][-(_MAX_CARDS if self._board.height() >= _ROOM_FOR_ALL else 1) :]
        clear(self._column)
        for card in self.cards:
            picture = label()
            picture.setPixmap(figure_icon(card.figure, card.colour).pixmap(40, 40))
            words = [
                label(card.title, "strong", wrap=True),
                *([label(card.text, wrap=True)] if card.text else []),
            ]
            frame = framed(row(picture, (column(*words, spacing=2), 1), margin=8))
            self._column.addWidget(frame)
            frame.show()
        self.resize(_WIDTH, self._column.heightForWidth(_WIDTH))
        self._fading.setOpacity(1)
        self.show()
        self._timer.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent):
            self._fading.setOpacity(0.25 if self.geometry().contains(event.position().toPoint()) else 1)
        return False

    def moveEvent(self, event: QMoveEvent) -> None:
        self._fading.setOpacity(1)

    def put_away(self) -> None:
        self.cards = []
        self.hide()

    def _expire(self) -> None:
        if self._held:
            self._timer.start()
        else:
            self.put_away()
