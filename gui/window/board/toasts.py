"""Lines that show over a corner of the board for a moment: chat, nudges and pointing."""

from collections import deque

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from gui.window.board.board_view import BoardView
from gui.window.controls.widgets import clear, column, figure_icon, framed, label, row

_SHOWN_MS = 6000
_MAX_LINES = 3
# A longer line is read in the chat's own tab.
_MAX_CHARS = 120
_WIDTH = 280


class Toasts(QWidget):
    def __init__(self, board: BoardView) -> None:
        super().__init__(board)
        self.lines: deque[tuple[str, str | None]] = deque(maxlen=_MAX_LINES)
        self._column = column(spacing=3)
        self.setLayout(self._column)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._timer = QTimer(self, singleShot=True, interval=_SHOWN_MS)
        self._timer.timeout.connect(self._expire)
        self.hide()
        board.corners.add(self)

    def add(self, text: str, colour: str | None) -> None:
        line = (text if len(text) <= _MAX_CHARS else f"{text[:_MAX_CHARS]}…", colour)
        self._timer.start()
        if line in self.lines:
            return
        self.lines.append(line)
        clear(self._column)
        for words, own_colour in self.lines:
            picture = label()
            picture.setPixmap(figure_icon("follower", own_colour).pixmap(22, 22))
            frame = framed(row(picture, (label(words, wrap=True), 1), margin=6))
            self._column.addWidget(frame)
            frame.show()
        self.resize(_WIDTH, self._column.heightForWidth(_WIDTH))
        self.show()

    def _expire(self) -> None:
        self.lines.clear()
        self.hide()
