"""The table: the board, the prompt, the players and the history."""

from collections.abc import Iterable, Sequence
from functools import partial

import trio
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QSizePolicy, QTabWidget

from carcanet.bots import Hint, hint
from carcanet.engine import Move, State
from carcanet.engine.events import Event, Laid
from carcanet.engine.grid import Cell
from carcanet.engine.setup import ON
from carcanet.expansions.catalogue import AIDS, HINTS
from carcanet.table import Table, Turn
from gui.board.scene import Scene
from gui.board.targets import Target
from gui.board.view import BoardView
from gui.composer import Composer
from gui.i18n import problem_text, tr
from gui.panels.cards import Card, Cards, cards_for
from gui.panels.chat import Chat
from gui.panels.chatter import Chatter
from gui.panels.deck import DeckPanel
from gui.panels.history import History
from gui.panels.players import PlayersPanel
from gui.panels.presence import Presence, status
from gui.panels.prompt import PromptBar
from gui.panels.stage import StagePanel
from gui.panels.table_buttons import TableButtons
from gui.panels.track import ScoreTrack, needs_track
from gui.panels.turn_clock import TurnClock
from gui.screens.base import Screen, Shell
from gui.widgets import button, column, label, row, scrolling
from gui.words.evening import change_lines
from gui.words.hints import HINT_WORDS
from gui.words.prompts import TIPS, prompt
from gui.words.story import event_lines, turn_lines

SIDE_WIDTH = 324
_HANDLE_KEYS: dict[int, str] = {
    Qt.Key.Key_R: "rotate",
    Qt.Key.Key_Escape: "back",
    Qt.Key.Key_Backspace: "back",
    Qt.Key.Key_Return: "confirm",
    Qt.Key.Key_Enter: "confirm",
}


def last_tiles(turns: Iterable[Turn]) -> dict[int, Cell]:
    latest: dict[int, Cell] = {}
    for turn in turns:
        for event in turn.events:
            if isinstance(event, Laid):
                latest.pop(event.player, None)
                latest[event.player] = event.cell
    return latest


class PlayScreen(Screen):
    def __init__(self, shell: Shell, table: Table) -> None:
        super().__init__()
        self._shell, self._table = shell, table
        self._aids, hints = (self._state.rules.setup.value(switch) == ON for switch in (AIDS, HINTS))
        self._told: int | None = None
        """How many moves the history shows."""
        self._changes_told = 0
        self._note = ""
        self.composer: Composer | None = None
        self._kept: Composer | None = None
        self.bar, self.board, self.track = PromptBar(), BoardView(), ScoreTrack()
        self.players, self.history, self.deck = PlayersPanel(len(table.seats)), History(), DeckPanel()
        self.cards, self.stage = Cards(self.board), StagePanel(self.board)
        self.presence, self.chat = Presence(table, shell), Chat(table)
        self.buttons, self.chatter = TableButtons(table, shell), Chatter(table, self.board, self._show_move)
        self.clock = TurnClock(table, self.players)
        self.tiles_left = label(role="strong")
        self.hint = button(tr("Hint"), self._ask_for_hint)
        self.farms = button(tr("Farms"), self._show_move)
        self.farms.setCheckable(True)
        self.fit = button(tr("Fit"), self.board.fit)
        self.tabs = QTabWidget()
        self._lay_out()
        self.hint.setVisible(hints)
        self.farms.setVisible(self._aids and self._state.rules.farmers)
        self.track.setVisible(needs_track(self._state))
        self.bar.handled.connect(self._handle)
        self.board.handled.connect(self._handle)
        self.board.chosen.connect(self._choose)
        self.board.refused.connect(self._explain)
        self.board.missed.connect(lambda cell: self.composer and self._explain(self.composer.why_not(cell)))
        self.stage.chosen.connect(lambda move: self.composer and self.composer.press(move))
        self.board.tapped.connect(self._point)
        QShortcut(QKeySequence.StandardKey.Undo, self, self._undo, autoRepeat=False)
        self.history.picked.connect(self.board.point_out)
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
        side = scrolling(column(self.players, tools, self.buttons, (self.tabs, 1), spacing=5))
        side.setFixedWidth(SIDE_WIDTH)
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

    @property
    def _state(self) -> State:
        assert self._table.game is not None
        return self._table.game.state

    def refresh(self) -> None:
        table, state, seats = self._table, self._state, self._table.seats
        self.board.animated = self._shell.settings.animations
        moved = self._told != len(table.history)
        events = self._tell() if moved else None
        self._tell_changes(len(table.history))
        may_move = table.my_turn
        # A draft outlasts a break or a request that is refused.
        if moved:
            self._kept = None
        elif self.composer and table.on_hold:
            self._kept = self.composer
        if moved or not may_move:
            self.composer, self._note = None, ""
        if may_move and self.composer is None:
            self.composer = self._kept or Composer(state, seats, self._on_draft, self._send)
            self._kept = None
            if self.isVisible() and self.window().focusWidget() is not self.chat.entry:
                self.board.setFocus()
        self.players.show_state(state, seats, self._aids, [status(seat) for seat in seats])
        self.presence.refresh()
        self.chat.refresh()
        self.buttons.refresh()
        self.clock.refresh()
        self.chatter.refresh(chat_in_view=self.tabs.currentWidget() is self.chat)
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
        for made, turn in enumerate(turns, len(table.history) - len(turns)):
            self._tell_changes(made)
            self.history.add(turn_lines(turn, seats), colours)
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

    def _show_move(self, events: Sequence[Event] | None = None) -> None:
        table, state, composer = self._table, self._state, self.composer
        scene = Scene(
            state.copy(), table.seats, last_tiles(table.history), self._aids, self.farms.isChecked()
        )
        scene.pointer = self.chatter.pointer
        if not composer and table.deciding_seat and state.drawn and state.decision:
            scene.fits = {move.cell for move in state.decision.moves if move.verb == "tile" and move.cell}
        self.board.show_scene(composer.dress(scene) if composer else scene, events)
        self.stage.show_state(composer.draft.at(composer.draft.depth)[0] if composer else state, table.seats)
        self.hint.setEnabled(composer is not None)
        if state.new_cell is not None:
            self.bar.hold(state.board.tiles[state.new_cell].design, state.board.tiles[state.new_cell].turns)
        else:
            self.bar.hold(state.drawn, composer.draft.turns if composer else 0)
        if composer:
            heading, detail = composer.words
            self.bar.say(heading, self._note or detail, urgent=True)
            self.bar.offer(composer.choices, composer.handles, composer.confirming)
            self._give_tip(composer)
            return
        self.bar.offer((), ())
        if table.failure:
            self.bar.say(tr("The game has stopped"), problem_text(table.failure), urgent=True)
        elif table.evening.time_is_up:
            self.bar.say(tr("Your time is up"), tr("A bot finishes your turn."), urgent=False)
        elif table.on_hold:
            self.bar.say(tr("The game is on hold"), "", urgent=False)
        elif state.decision is not None:
            seat = table.deciding_seat
            away = tr("Waiting for {who} to reconnect.", who=seat.name) if seat and not seat.connected else ""
            self.bar.say(prompt(state.decision, table.seats, mine=False), away, urgent=False)

    def _give_tip(self, composer: Composer) -> None:
        settings, question = self._shell.settings, composer.draft.question
        if settings.tips and question and question.kind in TIPS and question.kind not in settings.tips_seen:
            settings.tips_seen.append(question.kind)
            self._shell.remember()
            self.cards.deal([Card("tile-back", tr("Tip"), tr(TIPS[question.kind]))], self._state)

    # The player's move

    def _on_draft(self) -> None:
        self._note = ""
        self.cards.put_away()
        self._show_move()

    def _choose(self, target: Target) -> None:
        if self.composer:
            self.composer.choose(target)

    def _handle(self, name: str) -> None:
        if self.composer:
            self.composer.handle(name, self.board.pointed and self.board.pointed.move.cell)

    def _point(self, cell: Cell) -> None:
        if not (self.composer or self._table.is_local):
            self._table.evening.point_at(cell)

    def _undo(self) -> None:
        if self.composer and "back" in self.composer.handles:
            self._handle("back")
        else:
            self.buttons.take_back.click()

    def _explain(self, why: str) -> None:
        self._note = why
        self._show_move()

    def _send(self, moves: list[Move]) -> None:
        # The board keeps the draft until the table reports back, so nothing flickers.
        self.composer = None
        self.bar.offer((), ())
        self._table.play(moves)

    def _ask_for_hint(self) -> None:
        if self.composer:
            self._explain(tr("Thinking…"))
            self._shell.guest.spawn(partial(self._think, self.composer, self._state.copy()))

    async def _think(self, composer: Composer, state: State) -> None:
        advice = await trio.to_thread.run_sync(hint, state, abandon_on_cancel=True)
        if composer is self.composer:
            QTimer.singleShot(0, self, partial(self._show_hint, composer, advice))

    def _show_hint(self, composer: Composer, advice: Hint) -> None:
        if composer is self.composer:
            composer.suggest(advice.moves)
            self._explain(tr(HINT_WORDS[advice.why], points=advice.points))
            if advice.moves[0].cell is not None:
                self.board.point_out(advice.moves[0].cell)

    def dispose(self) -> None:
        self.composer = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        number = (key - Qt.Key.Key_1) % 10 if Qt.Key.Key_0 <= key <= Qt.Key.Key_9 else None
        if key == Qt.Key.Key_Escape and self.window().focusWidget() is not self.board:
            self.board.setFocus()
        elif key in _HANDLE_KEYS:
            # A key held down must not confirm the next decision too.
            if not event.isAutoRepeat():
                self._handle(_HANDLE_KEYS[key])
        elif number is not None and number < len(self.bar.choices) and not event.isAutoRepeat():
            self.bar.choices[number][0].action()
        elif key == Qt.Key.Key_H and self.hint.isVisible():
            self.hint.click()
        elif key == Qt.Key.Key_O and self.farms.isVisible():
            self.farms.click()
        else:
            event.ignore()
