"""The table: the board, the prompt, the players and the history."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QTabWidget

from carcanet.engine import Move
from carcanet.engine.events import Event
from carcanet.engine.grid import Cell
from carcanet.engine.setup import ON
from carcanet.expansions.catalogue import HINTS
from carcanet.table import Table
from gui.i18n import tr
from gui.story.evening import change_lines
from gui.story.lines import event_lines
from gui.story.narrator import TableNarrator, earlier_tiles, last_tiles
from gui.turn.scene import Scene
from gui.window.board.cards import cards_for
from gui.window.controls.widgets import button, column, label, row, scrolling
from gui.window.panels.history import History
from gui.window.panels.players import PlayersPanel
from gui.window.panels.presence import Presence, status
from gui.window.panels.track import ScoreTrack, needs_track
from gui.window.play.deck import DeckPanel
from gui.window.play.moving import MovingScreen
from gui.window.play.table_talk import TableTalk
from gui.window.play.turn_clock import TurnClock
from gui.window.shell.screen import Shell

SIDE_WIDTH = 324
# The height that the players leave for the buttons and a history worth reading.
_UNDER_THE_PLAYERS = 320


class PlayScreen(MovingScreen):
    def __init__(self, shell: Shell, table: Table) -> None:
        super().__init__(shell, table)
        self._told: int | None = None
        """How many moves the history shows."""
        self._changes_told = 0
        self._narrator = TableNarrator(table)
        self._last_tiles: dict[int, Cell] = {}
        self._earlier_tiles: list[tuple[int, Cell]] = []
        self.track = ScoreTrack()
        self.players, self.history, self.deck = (
            PlayersPanel(len(table.seats)),
            History(self.board),
            DeckPanel(),
        )
        self.presence = Presence(table, shell)
        self.talk = TableTalk(table, self.board, self._show_move)
        self.clock = TurnClock(table, self.players)
        self.tiles_left = label(role="strong")
        self.fit = button(tr("Fit"), self.board.fit)
        self.tabs = QTabWidget()
        self._lay_out()
        self.hint.setVisible(self._state.rules.setup.value(HINTS) == ON)
        self.farms.setVisible(self._aids and self._state.rules.farmers)
        self.track.setVisible(needs_track(self._state))
        self.history.list.currentItemChanged.connect(lambda: self.cards.put_away())
        self.refresh()

    def _lay_out(self) -> None:
        self.tabs.setAccessibleName(tr("Side panels"))
        self.tabs.setDocumentMode(True)
        self.tabs.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.tabs.setMinimumHeight(130)
        self.tabs.addTab(self.history, tr("History"))
        if self._aids:
            self.tabs.addTab(self.deck, tr("Tiles"))
        self.chat.add_to(self.tabs)
        tools = row(self.tiles_left, None, self.hint, self.farms, self.fit, spacing=3)
        side = scrolling(column(self.players, tools, self.buttons, (self.tabs, 1), spacing=4))
        for slim in (self.hint, self.farms, self.fit, self.buttons):
            slim.setStyleSheet("QPushButton { padding: 3px 10px }")
        # Some languages need more for the buttons.
        self.tiles_left.setText(tr("Tiles left: {count}", count=self._state.tiles_left))
        needed = max(tools.minimumSize().width(), self.buttons.minimumSizeHint().width())
        side.setFixedWidth(max(SIDE_WIDTH, needed))
        self.setLayout(
            row(
                (
                    column(
                        self.presence,
                        row((self.bar, 1), self.clock, spacing=5),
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
        table, state, seats = self._table, self._state, self._table.seats
        self.board.animated = self._shell.settings.animations
        moved = self._told != len(table.history)
        events = self._tell() if moved else None
        self._tell_changes(len(table.history))
        self._renew_draft(moved)
        own = [place for place, seat in enumerate(seats) if seat.mine and not seat.bot]
        self.players.show_state(state, seats, self._aids, [status(seat) for seat in seats], own)
        self.presence.refresh()
        self.chat.refresh()
        self.buttons.refresh()
        self.clock.refresh()
        self.talk.refresh(chat_in_view=self.tabs.currentWidget() is self.chat)
        self.track.show_state(state, seats)
        self.deck.show_state(state)
        self.tiles_left.setText(tr("Tiles left: {count}", count=state.tiles_left))
        self._show_move(events)

    def _tell(self) -> list[Event] | None:
        """Adds the new moves to the history. Returns their events, unless the screen has only just opened."""
        table, seats = self._table, self._table.seats
        assert table.game is not None
        colours, opening = [seat.colour for seat in seats], self._told is None
        turns = table.history[self._told or 0 :]
        self._told = len(table.history)
        if opening:
            self.history.add(event_lines(table.game.opening, seats), colours)
        for made, lines in enumerate(self._narrator.news(), len(table.history) - len(turns)):
            self._tell_changes(made)
            self.history.add(lines, colours)
        self._last_tiles, self._earlier_tiles = last_tiles(table.history), earlier_tiles(table.history)
        events = [event for turn in turns for event in turn.events]
        latest = (turns[-1].events if turns else table.game.opening) if opening else events
        self.cards.deal(list(cards_for(latest, self._state, seats)), self._state)
        return None if opening else events

    def _tell_changes(self, moves: int) -> None:
        """Adds those that the table had made by then."""
        if len(changes := self._table.evening.changes) > self._changes_told:
            seats = self._table.seats
            due = [
                line for after, line in change_lines(changes, seats)[self._changes_told :] if after <= moves
            ]
            self._changes_told += len(due)
            self.history.add(due, [seat.colour for seat in seats])

    def _scene(self) -> Scene:
        return Scene(
            self._state.copy(),
            self._table.seats,
            self._last_tiles,
            self._aids,
            self.farms.isChecked(),
            pointer=self.talk.pointer,
            earlier_tiles=self._earlier_tiles,
            trail=self._narrator.trail,
        )

    def _send(self, moves: list[Move]) -> None:
        # Whoever moves has finished looking at an earlier score.
        if self.board.lamp.light:
            self.board.show_light(None)
        super()._send(moves)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.players.fit_into(self.height() - _UNDER_THE_PLAYERS)
