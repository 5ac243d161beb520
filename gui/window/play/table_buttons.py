"""The buttons and the menu for what a player can ask of the table."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from carcanet.table import KEYBOARD, Phase, Table
from gui.i18n import tr
from gui.turn.actions import Action, nudge, other_actions, take_back
from gui.window.controls.widgets import ask, button, row
from gui.window.panels.phones import PhonesDialog
from gui.window.play.pace import add_pace_menu
from gui.window.shell.screen import Shell


class TableButtons(QWidget):
    def __init__(self, table: Table, shell: Shell) -> None:
        super().__init__()
        self._table, self._shell = table, shell
        self.take_back = button(tr("Take back turn"), lambda: self._take(take_back(table, KEYBOARD)))
        self.nudge = button(tr("Nudge"), lambda: self._take(nudge(table, KEYBOARD)))
        self.more = button(tr("Table"), lambda: None)
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._fill_menu)
        # Not the button's own way of showing a menu, which runs a nested event loop.
        self.more.clicked.connect(
            lambda: self.menu.popup(self.more.mapToGlobal(self.more.rect().bottomLeft()))
        )
        self.setLayout(row(self.take_back, self.nudge, (self.more, 1), spacing=3))

    def refresh(self) -> None:
        table = self._table
        self.setVisible(table.phase is Phase.PLAYING and (table.phones.available or not table.watching))
        self.take_back.setVisible(not table.watching)
        self.take_back.setEnabled(take_back(table, KEYBOARD).enabled)
        self.nudge.setVisible(not table.watching and bool(table.phones.present or not table.is_local))
        self.nudge.setEnabled(nudge(table, KEYBOARD).enabled)

    def _take(self, action: Action) -> None:
        if action.question:
            ask(self, action.question, {action.yes: action.take})
        else:
            action.take()

    def _fill_menu(self) -> None:
        table, menu = self._table, self.menu
        menu.clear()
        if table.phones.available:
            menu.addAction(tr("Invite a phone…"), lambda: PhonesDialog(self.window(), table))
        if not table.watching:
            for action in other_actions(table, KEYBOARD):
                item = menu.addAction(action.label.replace("&", "&&"), partial(self._take, action))
                item.setEnabled(action.enabled)
            add_pace_menu(menu, table, self._shell)
