"""The half of the table that takes the player's own move: the draft, the prompt, the hint and the keys."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Self
from weakref import WeakKeyDictionary

import trio
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit

from carcanet.bots import Hint, hint
from carcanet.engine import Move, State
from carcanet.engine.events import Event
from carcanet.engine.grid import Cell
from carcanet.engine.setup import ON
from carcanet.expansions.catalogue import AIDS
from carcanet.table import Table
from gui.i18n import problem_text, tr
from gui.turn.answers import StandingAnswers
from gui.turn.composer import Composer, Work
from gui.turn.prompts import TIPS, prompt
from gui.turn.scene import Scene
from gui.turn.targets import Target
from gui.window.board.board_view import BoardView
from gui.window.board.cards import Card, Cards
from gui.window.board.stage import StagePanel
from gui.window.controls.guard import Guard
from gui.window.controls.keys import HANDLE_KEYS, key_of
from gui.window.controls.widgets import button
from gui.window.panels.chat import Chat
from gui.window.panels.prompt import PromptBar
from gui.window.play.table_buttons import TableButtons
from gui.window.shell.screen import Screen, Shell
from gui.words.hints import HINT_WORDS
from gui.words.names import name_of


@dataclass
class _Unsent:
    """What the people here have decided that the table does not know. It outlasts any one screen."""

    version: int
    standing: StandingAnswers = field(default_factory=StandingAnswers)
    work: Work | None = None
    after: int = -1
    """The number of moves that `work` follows."""


_UNSENT: WeakKeyDictionary[Table, _Unsent] = WeakKeyDictionary()


class MovingScreen(Screen):
    """`PlayScreen` lays these widgets out, among those that tell of the game."""

    def __init__(self, shell: Shell, table: Table) -> None:
        super().__init__()
        self._shell, self._table = shell, table
        self._aids = self._state.rules.setup.value(AIDS) == ON
        self._note, self._wants_hint = "", False
        self.composer: Composer | None = None
        if table not in _UNSENT or _UNSENT[table].version != table.history_version:
            _UNSENT[table] = _Unsent(table.history_version)
        self._unsent = _UNSENT[table]
        self._request: object = None
        self._answered = False
        """Whether a standing answer is on its way to the table."""
        self.bar, self.board = PromptBar(), BoardView()
        self.cards, self.stage = Cards(self.board), StagePanel(self.board)
        self.chat, self.buttons = Chat(table), TableButtons(table, shell)
        self.hint = button(tr("Hint"), self._ask_for_hint)
        self.farms = button(tr("Farms"), self._show_move)
        self.farms.setCheckable(True)
        self.bar.handled.connect(self._handle)
        self.bar.reminded.connect(self._remind)
        self.board.handled.connect(self._handle)
        self.board.chosen.connect(self._choose)
        self.board.refused.connect(self._explain)
        self.board.missed.connect(lambda cell: self.composer and self._explain(self.composer.why_not(cell)))
        self.stage.chosen.connect(lambda move: self.composer and self.composer.press(move))
        self.board.tapped.connect(self._point)
        QShortcut(QKeySequence.StandardKey.Undo, self, self._undo, autoRepeat=False)

    @property
    def _state(self) -> State:
        assert self._table.game is not None
        return self._table.game.state

    def _scene(self) -> Scene:
        """The board as everybody sees it, without the draft."""
        raise NotImplementedError

    def _renew_draft(self, moved: bool) -> None:
        """Starts, keeps or drops the draft, now that the table has changed."""
        table, unsent = self._table, self._unsent
        request = table.evening.request
        if (asked := request and request.change) != self._request:
            self._request = asked
            self._hold_input()
        if moved or not table.my_turn:
            self._keep_draft()
            self.composer, self._note, self._answered = None, "", False
        if not table.my_turn or self.composer or self._answered:
            return
        state = self._state
        if answer := unsent.standing.answer(state):
            unsent.standing.note(state, answer)
            table.play([answer])
            self._answered = True
            return
        self.composer = Composer(state, table.seats, self._on_draft, self._send, unsent.standing)
        if unsent.work and unsent.after == len(table.history):
            self.composer.work = unsent.work
        unsent.work, unsent.after = None, len(table.history)
        self._hold_input()
        if self.isVisible() and not isinstance(self.window().focusWidget(), QLineEdit):
            self.board.setFocus()

    def _keep_draft(self) -> None:
        """It outlasts a break, a request that is refused, and a screen that is made anew."""
        if self.composer:
            self._unsent.work = self.composer.work

    def _hold_input(self) -> None:
        if self.isVisible():
            Guard.of(self).hold()

    def _show_move(self, events: Sequence[Event] | None = None) -> None:
        table, state, composer = self._table, self._state, self.composer
        scene = self._scene()
        if not composer and table.deciding_seat and state.drawn and state.decision:
            scene.fits = {move.cell for move in state.decision.moves if move.verb == "tile" and move.cell}
        self.board.show_scene(composer.dress(scene) if composer else scene, events)
        self.stage.show_state(composer.draft.at(composer.draft.depth)[0] if composer else state, table.seats)
        self._offer_reminder()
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
        elif table.my_turn:
            # The move is on its way, and what the bar says can stay until it has arrived.
            pass
        elif state.decision is not None:
            seat = table.deciding_seat
            away = tr("Waiting for {who} to reconnect.", who=seat.name) if seat and not seat.connected else ""
            self.bar.say(prompt(state.decision, table.seats, mine=False), away, urgent=False)

    @property
    def _person(self) -> int | None:
        """Whose screen this is: the mover's, or else that of the only person here."""
        own = [player for player, seat in enumerate(self._table.seats) if seat.mine and not seat.bot]
        return self.composer.draft.player if self.composer else own[0] if len(own) == 1 else None

    def _offer_reminder(self) -> None:
        player, standing, text = self._person, self._unsent.standing, ""
        kind = "" if player is None else standing.put_off(player)
        # Once a move is on trial, the bar needs the room for its own buttons.
        busy = self.composer and (self.composer.draft.moves or self.composer.draft.begins_with(kind))
        if kind and not busy and self._state.board.holes():
            text = tr("{what} next turn", what=name_of(kind))
        self.bar.offer_reminder(text, player in standing.reminders)

    def _remind(self) -> None:
        if (player := self._person) is not None:
            self._unsent.standing.reminders ^= {player}

    def _give_tip(self, composer: Composer) -> None:
        settings, question = self._shell.settings, composer.draft.question
        if settings.tips and question and question.kind in TIPS and question.kind not in settings.tips_seen:
            settings.tips_seen.append(question.kind)
            self._shell.remember()
            self.cards.deal([Card("tile-back", tr("Tip"), tr(TIPS[question.kind]))], self._state)

    def _on_draft(self) -> None:
        self._note, self._wants_hint = "", False
        self.cards.put_away()
        self.board.show_light(None)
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
            self._wants_hint = True
            self._explain(tr("Thinking…"))
            self._shell.guest.spawn(partial(self._think, self.composer, self._state.copy()))

    async def _think(self, composer: Composer, state: State) -> None:
        advice = await trio.to_thread.run_sync(hint, state, abandon_on_cancel=True)
        if composer is self.composer:
            QTimer.singleShot(0, self, partial(self._show_hint, composer, advice))

    def _show_hint(self, composer: Composer, advice: Hint) -> None:
        # A player who has gone on meanwhile keeps what they have chosen.
        if composer is self.composer and self._wants_hint:
            self._hold_input()
            composer.suggest(advice.moves)
            self._explain(tr(HINT_WORDS[advice.why], points=advice.points))
            if advice.moves[0].cell is not None:
                self.board.point_out(advice.moves[0].cell)

    def take_over(self, old: Self) -> None:
        self.farms.setChecked(old.farms.isChecked())
        self._show_move()

    def dispose(self) -> None:
        self._keep_draft()
        self.composer = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = key_of(event)
        number = (key - Qt.Key.Key_1) % 10 if Qt.Key.Key_0 <= key <= Qt.Key.Key_9 else None
        if key == Qt.Key.Key_Escape and self.window().focusWidget() is not self.board:
            self.board.setFocus()
        elif key in HANDLE_KEYS:
            # A key held down must not confirm the next decision too.
            if not event.isAutoRepeat():
                self._handle(HANDLE_KEYS[key])
        elif number is not None and number < len(self.bar.choices) and not event.isAutoRepeat():
            self.bar.choices[number][0].action()
        elif key == Qt.Key.Key_H and self.hint.isVisible():
            self.hint.click()
        elif key == Qt.Key.Key_O and self.farms.isVisible():
            self.farms.click()
        else:
            event.ignore()
