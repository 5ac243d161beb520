"""The half of the table that takes the player's own move: the draft, the prompt, the hint and the keys."""

from collections.abc import Sequence
from typing import Self
from weakref import WeakKeyDictionary

from PySide6.QtCore import QCoreApplication, QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit

from carcanet.engine import Move
from carcanet.engine.events import Event
from carcanet.engine.grid import Cell
from carcanet.table import Table
from gui.i18n import present_language, tr
from gui.story.cards import Card
from gui.turn.choices import move_id
from gui.turn.explanations import Rule
from gui.turn.view import HINT, News, View
from gui.turn.viewer import DRAW_PATIENCE_SECONDS, Unsent, Viewer
from gui.window.board.board_view import BoardView
from gui.window.board.cards import Cards
from gui.window.board.stage import StagePanel
from gui.window.controls.guard import Guard
from gui.window.controls.keys import HANDLE_KEYS, key_of
from gui.window.controls.widgets import button, set_button_text
from gui.window.help.dialogs import show_rules
from gui.window.panels.chat import Chat
from gui.window.panels.prompt import PromptBar
from gui.window.play.table_buttons import TableButtons
from gui.window.play.table_talk import TableTalk
from gui.window.shell.screen import Screen, Shell

# It outlasts any one screen, as when the language changes.
_UNSENT: WeakKeyDictionary[Table, Unsent] = WeakKeyDictionary()


class MovingScreen(Screen):
    """`PlayScreen` lays these widgets out, among those that tell of the game."""

    def __init__(self, shell: Shell, table: Table) -> None:
        super().__init__()
        self._shell, self._table = shell, table
        self.viewer = Viewer(
            table, present_language(), None, _UNSENT.get(table), self._on_draft, shell.guest.spawn
        )
        self._hinted: tuple[Move, ...] = ()
        self._request: object = None
        self._rule: Rule | None = None
        self._new_rules: set[str] = set()
        self._patience = QTimer(self, singleShot=True, interval=round(1000 * DRAW_PATIENCE_SECONDS))
        self._patience.timeout.connect(self._lose_patience)
        self.bar, self.board = PromptBar(), BoardView()
        self.cards, self.stage = Cards(self.board), StagePanel(self.board)
        self.chat, self.buttons = Chat(table), TableButtons(table, shell)
        self.talk = TableTalk(table, self.board, self._show_move)
        self.hint = button(tr("Hint"), lambda: self.viewer.choose(HINT))
        self.farms = button(tr("Farms"), self._show_move)
        self.farms.setCheckable(True)
        self.bar.handled.connect(self._handle)
        self.bar.chosen.connect(self.viewer.choose)
        self.bar.panel.rule.clicked.connect(self._show_rule)
        self.board.handled.connect(self._handle)
        self.board.chosen.connect(lambda target: self.viewer.choose(target.id))
        self.board.refused.connect(self._explain)
        self.board.missed.connect(self._explain_miss)
        self.stage.chosen.connect(lambda move: self.viewer.choose(move_id(move)))
        self.board.tapped.connect(self._point)
        QShortcut(QKeySequence.StandardKey.Undo, self, self._undo, autoRepeat=False)

    def _catch_up(self) -> News:
        """Now that the table has changed."""
        request = self._table.evening.request
        if (asked := request and request.id) != self._request:
            self._request = asked
            self._hold_input()
        news = self.viewer.update()
        _UNSENT[self._table] = self.viewer.unsent
        if not self.viewer.expects_draw:
            self._patience.stop()
        elif news.cards is not None or not self._patience.isActive():
            self._patience.start()
        if news.notice:
            self._shell.notify(news.notice)
        if news.asks:
            self._hold_input()
            if self.isVisible() and not isinstance(self.window().focusWidget(), QLineEdit):
                self.board.setFocus()
        return news

    def _lose_patience(self) -> None:
        self.viewer.lose_patience()
        self.refresh()

    def _hold_input(self) -> None:
        if self.isVisible():
            Guard.of(self).hold()

    def _show_move(self, events: Sequence[Event] | None = None) -> None:
        view = self.viewer.view(farms=self.farms.isChecked(), pointer=self.talk.pointer)
        self.board.show_scene(view.scene, events)
        self.stage.show_stage(view.stage, view.scene.players)
        self._show_hint(view)
        self.farms.setVisible(view.scene.aids and view.scene.state.rules.farmers)
        self._rule, self.bar.panel.may_show_cards = view.rule, self._shell.settings.tips
        self.bar.show_view(view, rule_is_new=self._is_new(view.rule))
        self._give_tip(view)

    def _show_hint(self, view: View) -> None:
        self.hint.setVisible(view.hint is not None)
        self.hint.setEnabled(view.moving and view.hint is not None)
        if view.hint:
            set_button_text(self.hint, view.hint.label)
            self.hint.setToolTip(view.hint.explanation)
        is_new, self._hinted = view.hinted != self._hinted, view.hinted
        if is_new and view.hinted:
            self._hold_input()
            if cell := next((move.cell for move in view.hinted if move.cell), None):
                self.board.point_out(cell)

    def _is_new(self, rule: Rule | None) -> bool:
        """From when it first comes up until that move is made."""
        settings, key = self._shell.settings, f"rule {rule and rule.id}"
        if rule and settings.tips and key not in settings.tips_seen:
            settings.tips_seen.append(key)
            self._shell.remember()
            self._new_rules.add(key)
        return key in self._new_rules

    def _show_rule(self) -> None:
        if rule := self._rule:
            show_rules(self.window(), self.viewer.state.rules.setup, rule.chapter, rule.text)

    def _give_tip(self, view: View) -> None:
        settings = self._shell.settings
        if settings.tips and view.tip and view.asked not in settings.tips_seen:
            settings.tips_seen.append(view.asked)
            self._shell.remember()
            self.cards.deal([Card("tile-back", tr("Tip"), view.tip)], self.viewer.state)

    def _on_draft(self) -> None:
        if not self.viewer.has_sent:
            self.cards.put_away()
            self.board.show_light(None)
            self._show_move()
            return
        # It has been sent. The board keeps the draft until the table reports back, so nothing flickers.
        self.bar.offer((), ())
        self._new_rules.clear()
        if self.board.light:
            self.board.show_light(None)

    def _handle(self, name: str) -> None:
        self.viewer.choose(name, self.board.pointed and self.board.pointed.move.cell)

    def _point(self, cell: Cell) -> None:
        if not (self.viewer.moving or self._table.is_local):
            self._table.evening.point_at(cell)

    def _undo(self) -> None:
        if not self.viewer.choose("back"):
            self.buttons.take_back.click()

    def _explain(self, why: str) -> None:
        self.viewer.note = why
        self._show_move()

    def _explain_miss(self, cell: Cell) -> None:
        self.viewer.explain_miss(cell)
        self._show_move()

    def take_over(self, old: Self) -> None:
        self.farms.setChecked(old.farms.isChecked())
        self._show_move()
        # The bar finds its height now, or it would shift the board's view after that has been taken over.
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)

    def dispose(self) -> None:
        self.viewer.put_down()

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
            self.viewer.choose(self.bar.choices[number][0].id)
        elif key == Qt.Key.Key_H and not self.hint.isHidden():
            self.hint.click()
        elif key == Qt.Key.Key_O and not self.farms.isHidden():
            self.farms.click()
        else:
            event.ignore()
