"""The time left for the turn, and each player's thinking time."""

import math

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame

from carcanet.table import Phase, Table
from gui.i18n import tr
from gui.story.evening import minutes_and_seconds, thinking_texts
from gui.window.controls.widgets import column, label, set_role
from gui.window.panels.players import PlayersPanel

_LOOK_MS = 250
_LAST_SECONDS = 10
_WIDTH, _ANY_WIDTH = 136, 10_000


class TurnClock(QFrame):
    """Hidden at a table that has no clock."""

    def __init__(self, table: Table, players: PlayersPanel) -> None:
        super().__init__()
        self._table, self._players = table, players
        self.time = label(role="title")
        self.time.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.time.setAccessibleName(tr("Time for a turn"))
        self.setLayout(column(self.time, margin=4))
        self.setFixedWidth(_WIDTH)
        self._timer = QTimer(self, interval=_LOOK_MS if table.evening.clock else 4 * _LOOK_MS)
        self._timer.timeout.connect(self.refresh)
        self._timer.start()

    def set_flat(self, flat: bool) -> None:
        """A low strip of any width, rather than a tall box."""
        set_role(self.time, "heading" if flat else "title")
        self.setMaximumWidth(_ANY_WIDTH if flat else _WIDTH)

    def refresh(self) -> None:
        evening = self._table.evening
        self._players.show_thinking(thinking_texts(evening.thinking))
        left = evening.time_left if self._table.phase is Phase.PLAYING else None
        self.setVisible(left is not None)
        if left is not None:
            self.time.setText(minutes_and_seconds(math.ceil(left)))
            set_role(self, "alert" if left <= _LAST_SECONDS else "card")
