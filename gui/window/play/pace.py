"""How fast this computer's bots play."""

from functools import partial

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu

from carcanet.table import Table
from gui.i18n import phrase, tr
from gui.window.settings.values import PACES
from gui.window.shell.screen import Shell

_WORDS = {
    "slow": phrase("Slow"),
    "normal": phrase("Normal"),
    "fast": phrase("Fast"),
    "instant": phrase("Instant"),
}


def add_pace_menu(parent: QMenu, table: Table, shell: Shell) -> None:
    def choose(pace: str) -> None:
        shell.settings.pace = pace
        shell.remember()
        table.bots.set_pace(PACES[pace])

    menu = parent.addMenu(tr("Speed of the bots here"))
    group, now = QActionGroup(menu), PACES.get(shell.settings.pace, table.options.pace_ms)
    for pace, milliseconds in PACES.items():
        action = group.addAction(menu.addAction(tr(_WORDS[pace]), partial(choose, pace)))
        action.setCheckable(True)
        action.setChecked(milliseconds == now)
