"""What a player can ask of the table: a take-back, a nudge, a break, a bot, or an early finish."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from carcanet.table import Phase, Table
from gui.i18n import tr
from gui.window.controls.widgets import ask, button, row
from gui.window.play.pace import add_pace_menu
from gui.window.shell.screen import Shell


class TableButtons(QWidget):
    def __init__(self, table: Table, shell: Shell) -> None:
        super().__init__()
        self._table, self._shell = table, shell
        self.take_back = button(tr("Take back turn"), self._take_back)
        self.nudge = button(tr("Nudge"), table.evening.send_nudge)
        self.more = button(tr("Table"), lambda: None)
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._fill_menu)
        # Not the button's own way of showing a menu, which runs a nested event loop.
        self.more.clicked.connect(
            lambda: self.menu.popup(self.more.mapToGlobal(self.more.rect().bottomLeft()))
        )
        self.setLayout(row(self.take_back, self.nudge, (self.more, 1), spacing=3))
        self.nudge.setVisible(not table.is_local)

    def refresh(self) -> None:
        table, deciding = self._table, self._table.deciding_seat
        self.setVisible(table.phase is Phase.PLAYING and not table.watching)
        self.take_back.setEnabled(table.evening.request is None and table.evening.take_back_to is not None)
        self.nudge.setEnabled(
            deciding is not None and deciding.connected and not (deciding.mine or deciding.bot)
        )

    def _take_back(self) -> None:
        if sum(seat.mine and not seat.bot for seat in self._table.seats) > 1:
            question = tr("Does everyone at this computer agree to take the last turn back?")
            ask(self, question, {tr("Take back turn"): self._table.evening.take_back})
        else:
            self._table.evening.take_back()

    def _finish(self) -> None:
        question = tr("Finish this round and then score?")
        if any(not (seat.mine or seat.bot) for seat in self._table.seats):
            question += " " + tr("The other players are asked too.")
        ask(self, question, {tr("Finish this round"): self._table.evening.call_last_round})

    def _fill_menu(self) -> None:
        table, evening, menu = self._table, self._table.evening, self.menu
        menu.clear()
        menu.addAction(tr("Take a break"), partial(evening.set_break, True))
        if not table.is_local:
            menu.addAction(tr("Let a bot play for me for now"), partial(evening.set_away, True))
        for seat in table.seats:
            if seat.connected and not (seat.mine or seat.bot):
                text = tr("{who} is away: ask for a bot", who=seat.name).replace("&", "&&")
                menu.addAction(text, partial(evening.call_away, seat.id))
        menu.addAction(tr("Finish this round and score…"), self._finish).setEnabled(not evening.last_round)
        add_pace_menu(menu, table, self._shell)
