"""Brings what the others say, and their nudges and pointing, to the board."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from carcanet.engine import Cell
from carcanet.table import Table
from gui.i18n import tr
from gui.window.board.board_view import BoardView
from gui.window.board.toasts import Toasts

_POINTING_MS = 4000


class TableTalk:
    """`redraw` is called when a pointing has faded."""

    def __init__(self, table: Table, board: BoardView, redraw: Callable[[], None]) -> None:
        self.toasts = Toasts(board)
        self.pointer: tuple[Cell, str] | None = None
        self._table, self._redraw = table, redraw
        evening = table.evening
        self._chat, self._nudges, self._pointings = (
            table.chat.count,
            evening.nudge.count,
            evening.pointing.count,
        )
        self._timer = QTimer(board, singleShot=True, interval=_POINTING_MS)
        self._timer.timeout.connect(self._fade)

    def refresh(self, *, chat_in_view: bool) -> None:
        table, nudge, pointing = self._table, self._table.evening.nudge, self._table.evening.pointing
        if table.chat.count != self._chat and not chat_in_view:
            for line in table.chat.lines[self._chat - table.chat.count :]:
                who = line.name if line.colour else tr("{who} (watching)", who=line.name)
                self.toasts.add(tr("{who}: {text}", who=who, text=line.text), line.colour)
        if nudge.count != self._nudges and (deciding := table.deciding_seat):
            self.toasts.add(
                tr("{who} nudges {whom}", who=nudge.who, whom=deciding.name), nudge.colour or None
            )
            if deciding.at_keyboard:
                QApplication.alert(self.toasts.window())
        if pointing.count != self._pointings and pointing.cell:
            self.pointer = (pointing.cell, pointing.colour)
            self._timer.start()
            if not pointing.mine or any(seat.phone and seat.id == pointing.seat for seat in table.seats):
                self.toasts.add(tr("{who} points at the board", who=pointing.who), pointing.colour)
        self._chat, self._nudges, self._pointings = table.chat.count, nudge.count, pointing.count

    def _fade(self) -> None:
        self.pointer = None
        self._redraw()
