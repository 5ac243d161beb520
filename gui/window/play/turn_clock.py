"""The time left for the move, and beside each player their time bank or their thinking time."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QBoxLayout, QFrame, QSizePolicy

from carcanet.table import Phase, Table
from gui.i18n import tr
from gui.story.clocks import LAST_SECONDS, bank_words, clock_texts, countdown
from gui.window.controls.widgets import column, label, set_role
from gui.window.panels.players import PlayersPanel

_LOOK_MS = 250
_WIDTH, _ANY_WIDTH, _MARGINS = 136, 10_000, 24


class TurnClock(QFrame):
    """Hidden at a table that has neither a clock nor time banks."""

    def __init__(self, table: Table, players: PlayersPanel) -> None:
        super().__init__()
        self._table, self._players, evening = table, players, table.evening
        # Whose bank is shown. It stays through a draw and a bot's turn, so that nothing jumps.
        self._place: int | None = None
        self.who, self.time = label(role="strong"), label(role="title")
        self.who.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.time.setAccessibleName(tr("Time for the whole game") if evening.bank else tr("Time for a turn"))
        self._lines = column(self.who, self.time, margin=4, spacing=0)
        self.setLayout(self._lines)
        for line in (self.who, self.time):
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.who.setVisible(evening.bank is not None)
        self.setToolTip(bank_words(evening.bank))
        self.setFixedWidth(_WIDTH)
        self._timer = QTimer(self, interval=_LOOK_MS if evening.clock or evening.bank else 4 * _LOOK_MS)
        self._timer.timeout.connect(self.refresh)
        self._timer.start()

    def set_flat(self, flat: bool) -> None:
        """A low strip of any width, rather than a tall box."""
        set_role(self.time, "heading" if flat else "title")
        self._lines.setDirection(
            QBoxLayout.Direction.LeftToRight if flat else QBoxLayout.Direction.TopToBottom
        )
        self._lines.setStretch(0, int(flat))
        self._lines.setStretch(1, int(flat))
        self.setMaximumWidth(_ANY_WIDTH if flat else _WIDTH)

    def refresh(self) -> None:
        self._players.show_thinking(clock_texts(self._table))
        self._follow_the_turn()
        left = self._left() if self._table.phase is Phase.PLAYING else None
        self.setVisible(left is not None)
        if left is not None:
            self.who.setText("" if self._place is None else self._table.seats[self._place].name)
            self.time.setText(countdown(left))
            # It never narrows, which would move the prompt.
            self.setMinimumWidth(max(self.minimumWidth(), self.time.sizeHint().width() + _MARGINS))
            set_role(self, "alert" if left <= LAST_SECONDS else "card")

    def _follow_the_turn(self) -> None:
        table = self._table
        timed = [place for place, seconds in enumerate(table.evening.banks) if seconds is not None]
        deciding = table.seats.index(seat) if (seat := table.deciding_seat) else None
        self._place = next((place for place in (deciding, self._place, *timed) if place in timed), None)

    def _left(self) -> float | None:
        """The bank that is shown, or the turn's clock if that ends sooner."""
        evening = self._table.evening
        bank = None if self._place is None else evening.banks[self._place]
        is_theirs = self._place is None or self._table.seats[self._place] == self._table.deciding_seat
        times = (bank, evening.time_left if is_theirs else None)
        return min((seconds for seconds in times if seconds is not None), default=None)
