"""Cards that lie on the board for a while: what chance has brought, or a tip."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QMoveEvent
from PySide6.QtWidgets import QGraphicsOpacityEffect, QWidget

from carcanet.engine import State
from gui.story.cards import Card, card_is_needed
from gui.window.board.board_view import BoardView
from gui.window.controls.widgets import clear, column, figure_icon, framed, label, row

_SHOWN_MS, _READING_MS = 9000, 3000
_MAX_CARDS = 2
_WIDTH = 300
# On a lower board only the latest card lies. The history has the others.
_ROOM_FOR_ALL = 450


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
        self._held = card_is_needed(state)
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
            frame = framed(row(picture, (column(*words, spacing=2), 1), margin=7), "notice")
            self._column.addWidget(frame)
            frame.show()
        self.resize(_WIDTH, self._column.heightForWidth(_WIDTH))
        self._fading.setOpacity(1)
        self.show()
        self._timer.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent):
            under = self.rect().contains(self.mapFromGlobal(event.globalPosition().toPoint()))
            self._fading.setOpacity(0.25 if under else 1)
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
