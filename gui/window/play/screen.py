"""The table: the board, the prompt, the players and the history."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QTabWidget

from carcanet.engine.events import Event
from carcanet.table import Table
from gui.i18n import tr
from gui.story.last_tiles import FEW_TILES, announcement, how_many_left
from gui.turn.notices import status
from gui.window.board.ribbon import Ribbon
from gui.window.controls.fold import FoldHandle
from gui.window.controls.keys import key_of
from gui.window.controls.widgets import (
    button,
    column,
    figure_icon,
    framed,
    ground,
    label,
    row,
    scrolling,
    set_role,
)
from gui.window.panels.door import Door
from gui.window.panels.flights import Flights
from gui.window.panels.history import History
from gui.window.panels.players import PlayersPanel
from gui.window.panels.presence import Presence
from gui.window.panels.track import ScoreTrack, needs_track
from gui.window.play.deck import DeckPanel
from gui.window.play.moving import MovingScreen
from gui.window.play.turn_clock import TurnClock
from gui.window.shell.screen import Shell

SIDE_WIDTH, _FOLDED_WIDTH = 324, 62
# The height that the players leave for the buttons and a history worth reading.
_UNDER_THE_PLAYERS = 290
# In a narrower window the clock would leave the prompt no room, and goes above the players.
_ROOM_FOR_THE_CLOCK = 1100


class PlayScreen(MovingScreen):
    def __init__(self, shell: Shell, table: Table) -> None:
        super().__init__(shell, table)
        self.track, self.ribbon = ScoreTrack(), Ribbon(self.board)
        self.players, self.history, self.deck = (
            PlayersPanel(len(table.seats)),
            History(self.board),
            DeckPanel(),
        )
        self.flights = Flights(self, self.board, self.players)
        self.presence, self.door = Presence(table, shell), Door(table)
        self.clock = TurnClock(table, self.players)
        self.tiles_left = label(role="strong")
        self._tiles_left_folded = label(role="on table")
        self.fit = button(tr("Fit"), self.board.fit)
        self.fold = FoldHandle(self._fold)
        self.tabs = QTabWidget()
        self._left = self.viewer.state.tiles_to_lay
        self._full_width = SIDE_WIDTH
        self._lay_out()
        self.buttons.refresh()
        self.history.list.currentItemChanged.connect(lambda: self.cards.put_away())
        self.refresh()

    def _lay_out(self) -> None:
        ground(self, "table")
        ground(self.door, "card")
        self.door.setContentsMargins(4, 3, 4, 3)
        self.tabs.setAccessibleName(tr("Side panels"))
        self.tabs.setDocumentMode(True)
        self.tabs.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.tabs.setMinimumHeight(130)
        self.tabs.addTab(self.history, tr("History"))
        self.tabs.addTab(self.deck, tr("Tiles"))
        self.chat.add_to(self.tabs)
        self.board.corners.spare = self.history
        for slim in (self.hint, self.farms, self.fit, self.buttons):
            slim.setStyleSheet("QPushButton { padding: 3px 8px }")
        self._tools = row(self.tiles_left, None, self.hint, self.farms, self.fit, spacing=3)
        self._desk = framed(column(self._tools, self.buttons, (self.tabs, 1), margin=4, spacing=3))
        self._at_the_door = framed(column(self.door), "")
        self._top = row((self.bar, 1), self.clock, spacing=5)
        pile = label()
        pile.setPixmap(figure_icon("tile-back").pixmap(20, 20))
        self._pile = framed(row(None, pile, self._tiles_left_folded, None, margin=2, spacing=3), "")
        panels = scrolling(column(self.players, self._pile, (self._desk, 1000), None, spacing=3))
        self._beside = column(self.stage, (panels, 1), self._at_the_door, spacing=3)
        self._side = framed(self._beside, "")
        main = column(self.presence, self._top, (framed(column(self.board), "rim"), 1), self.track, spacing=4)
        self.setLayout(row((main, 1), self.fold, self._side, margin=5, spacing=0))
        self.first_focus = self.board

    def refresh(self) -> None:
        self.board.animated = self._shell.settings.animations
        news = self._catch_up()
        state, seats = self.viewer.state, self.viewer.seats
        if news.afresh:
            self.history.clear()
            self.flights.land_all()
        if news.lines:
            self.history.add(news.lines, [seat.colour for seat in seats])
        if news.cards is not None:
            self.cards.deal(news.cards, state)
        own = [place for place, seat in enumerate(seats) if seat.at_keyboard]
        self.players.show_state(state, seats, self.viewer.aids, [status(seat) for seat in seats], own)
        self.presence.refresh()
        self.chat.refresh()
        self.door.refresh()
        if not self.viewer.expects_draw:
            self.buttons.refresh()
        self.clock.refresh()
        self.talk.refresh(chat_in_view=self.tabs.currentWidget() is self.chat and not self.folded)
        self.track.show_state(state, seats)
        self.deck.show_state(state)
        self.tabs.setTabVisible(self.tabs.indexOf(self.deck), self.viewer.aids)
        self._show_move(news.events)
        self._count_tiles()

    def _show_move(self, events: Sequence[Event] | None = None) -> None:
        super()._show_move(events)
        self._arrange()

    def _count_tiles(self) -> None:
        state = self.viewer.state
        if words := announcement(self._left, state):
            self.ribbon.announce(words)
        elif self.ribbon.isVisible():
            # Bots are quick, and it must not contradict the count beside it.
            self.ribbon.write(how_many_left(state.tiles_to_lay))
        self._left = state.tiles_to_lay
        self.tiles_left.setText(tr("Tiles left: {count}", count=self._left))
        self._tiles_left_folded.setText(str(self._left))
        self._pile.setToolTip(self.tiles_left.text())
        set_role(self.tiles_left, "urgent" if self._left <= FEW_TILES else "strong")

    @property
    def folded(self) -> bool:
        typing = isinstance(self.focusWidget(), QLineEdit)
        return self._shell.settings.folded and not (self._needs_panels or typing)

    @property
    def _needs_panels(self) -> bool:
        """They open by themselves while something in them must be answered."""
        return bool(self.stage.stage or self.door.knocks)

    def _fold(self) -> None:
        self._shell.settings.folded = not self.folded
        self._shell.remember()
        self.board.setFocus()
        self._arrange()

    def _arrange(self) -> None:
        folded = self.folded
        # Some languages need more for the buttons. It never narrows, which would move the board.
        self._full_width = max(self._full_width, self._tools.minimumSize().width() + 10)
        self._full_width = max(self._full_width, self.buttons.minimumSizeHint().width() + 10)
        self._side.setFixedWidth(_FOLDED_WIDTH if folded else self._full_width)
        self.fold.show_folded(folded)
        self.fold.setEnabled(not self._needs_panels)
        self._pile.setVisible(folded)
        self._desk.setVisible(not folded)
        self._at_the_door.setVisible(not folded and not self.door.isHidden())
        self.track.setVisible(needs_track(self.viewer.state) and not folded)
        self.track.fit_window(self.height())
        narrow = self.width() < _ROOM_FOR_THE_CLOCK and not folded
        if narrow != (self._beside.indexOf(self.clock) >= 0):
            (self._top if narrow else self._beside).removeWidget(self.clock)
            (self._beside if narrow else self._top).insertWidget(0 if narrow else 1, self.clock)
            self.clock.set_flat(narrow)
            self.clock.refresh()
        staged = 0 if self.stage.isHidden() else self.stage.height()
        self.players.fit_into(self.height() - _UNDER_THE_PLAYERS - staged, narrow=folded)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if key_of(event) == Qt.Key.Key_B and not event.isAutoRepeat():
            self.fold.click()
        else:
            super().keyPressEvent(event)
