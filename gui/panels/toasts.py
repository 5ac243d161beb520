"""Lines that show over a corner of the board for a moment: chat, nudges and pointing."""

from collections import deque

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QWidget

from gui.widgets import clear, column, figure_icon, framed, label, row

_SHOWN_MS = 6000
_MAX_LINES = 3
# A longer line is read in the chat's own tab.
_MAX_CHARS = 120
_WIDTH, _MARGIN = 320, 8


class Toasts(QWidget):
    def __init__(self, board: QWidget) -> None:
        super().__init__(board)
        self._board = board
        self.lines: deque[tuple[str, str | None]] = deque(maxlen=_MAX_LINES)
        self._column = column(spacing=3)
        self.setLayout(self._column)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._timer = QTimer(self, singleShot=True, interval=_SHOWN_MS)
        self._timer.timeout.connect(self._expire)
        board.installEventFilter(self)
        self.hide()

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
        self._place()
        self.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _place(self) -> None:
        height = self._column.heightForWidth(_WIDTH)
        corner = self._board.rect().bottomRight()
        self.setGeometry(corner.x() - _WIDTH - _MARGIN, corner.y() - height - _MARGIN, _WIDTH, height)

    def _expire(self) -> None:
        self.lines.clear()
        self.hide()
