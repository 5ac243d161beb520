"""The table: the board, the prompt, the players and the history."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QTabWidget

from carcanet.engine.setup import ON
from carcanet.expansions.catalogue import HINTS
from carcanet.table import Table
from gui.i18n import tr
from gui.window.controls.widgets import button, column, framed, label, row, scrolling
from gui.window.panels.door import Door
from gui.window.panels.history import History
from gui.window.panels.players import PlayersPanel
from gui.window.panels.presence import Presence, status
from gui.window.panels.track import ScoreTrack, needs_track
from gui.window.play.deck import DeckPanel
from gui.window.play.moving import MovingScreen
from gui.window.play.turn_clock import TurnClock
from gui.window.shell.screen import Shell

SIDE_WIDTH = 324
# The height that the players leave for the buttons and a history worth reading.
_UNDER_THE_PLAYERS = 320
# In a narrower window the clock would leave the prompt no room, and goes above the players.
_ROOM_FOR_THE_CLOCK = 1100


class PlayScreen(MovingScreen):
    def __init__(self, shell: Shell, table: Table) -> None:
        super().__init__(shell, table)
        self.track = ScoreTrack()
        self.players, self.history, self.deck = (
            PlayersPanel(len(table.seats)),
            History(self.board),
            DeckPanel(),
        )
        self.presence, self.door = Presence(table, shell), Door(table)
        self.clock = TurnClock(table, self.players)
        self.tiles_left = label(role="strong")
        self.fit = button(tr("Fit"), self.board.fit)
        self.tabs = QTabWidget()
        self._lay_out()
        self.hint.setVisible(self.viewer.state.rules.setup.value(HINTS) == ON)
        self.farms.setVisible(self.viewer.aids and self.viewer.state.rules.farmers)
        self.track.setVisible(needs_track(self.viewer.state))
        self.buttons.refresh()
        self.history.list.currentItemChanged.connect(lambda: self.cards.put_away())
        self.refresh()

    def _lay_out(self) -> None:
        self.tabs.setAccessibleName(tr("Side panels"))
        self.tabs.setDocumentMode(True)
        self.tabs.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.tabs.setMinimumHeight(130)
        self.tabs.addTab(self.history, tr("History"))
        if self.viewer.aids:
            self.tabs.addTab(self.deck, tr("Tiles"))
        self.chat.add_to(self.tabs)
        tools = row(self.tiles_left, None, self.hint, self.farms, self.fit, spacing=3)
        self._top = row((self.bar, 1), self.clock, spacing=5)
        panels = scrolling(column(self.players, tools, self.buttons, (self.tabs, 1), spacing=4))
        self._beside = column((panels, 1), self.door, spacing=4)
        side = framed(self._beside, "")
        for slim in (self.hint, self.farms, self.fit, self.buttons):
            slim.setStyleSheet("QPushButton { padding: 3px 10px }")
        self._side, self._tools = side, tools
        self.setLayout(
            row(
                (
                    column(
                        self.presence,
                        self._top,
                        (self.board, 1),
                        self.track,
                        spacing=5,
                    ),
                    1,
                ),
                side,
                margin=6,
                spacing=6,
            )
        )
        self.first_focus = self.board

    def refresh(self) -> None:
        seats = self._table.seats
        self.board.animated = self._shell.settings.animations
        news = self._catch_up()
        state = self.viewer.state
        if news.afresh:
            self.history.clear()
        if news.lines:
            self.history.add(news.lines, [seat.colour for seat in seats])
        if news.cards is not None:
            self.cards.deal(news.cards, state)
        own = [place for place, seat in enumerate(seats) if seat.mine and not seat.bot]
        self.players.show_state(state, seats, self.viewer.aids, [status(seat) for seat in seats], own)
        self.presence.refresh()
        self.chat.refresh()
        self.door.refresh()
        if not self.viewer.expects_draw:
            self.buttons.refresh()
        self.clock.refresh()
        self.talk.refresh(chat_in_view=self.tabs.currentWidget() is self.chat)
        self.track.show_state(state, seats)
        self.deck.show_state(state)
        self.tiles_left.setText(tr("Tiles left: {count}", count=state.tiles_left))
        self._show_move(news.events)
        # Some languages need more for the buttons. It never narrows, which would move the board.
        needed = max(self._tools.minimumSize().width(), self.buttons.minimumSizeHint().width())
        self._side.setFixedWidth(max(SIDE_WIDTH, self._side.minimumWidth(), needed))

    def resizeEvent(self, event: QResizeEvent) -> None:
        narrow = self.width() < _ROOM_FOR_THE_CLOCK
        if narrow != (self._beside.indexOf(self.clock) >= 0):
            (self._top if narrow else self._beside).removeWidget(self.clock)
            (self._beside if narrow else self._top).insertWidget(0 if narrow else 1, self.clock)
            self.clock.set_flat(narrow)
            self.clock.refresh()
        self.players.fit_into(self.height() - _UNDER_THE_PLAYERS)
