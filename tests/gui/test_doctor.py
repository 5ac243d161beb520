from PySide6.QtGui import QAction

from gui.window.help.doctor import DoctorPanel
from gui.window.lobby.screen import LobbyScreen
from tests.gui.hands import click, showing, until


def test_at_a_table_the_doctor_checks_that_tables_own_port(open_window):
    window = open_window()
    click(window.page.host)
    showing(window, LobbyScreen)
    address = until(lambda: window.table.addresses)[0]
    next(action for action in window.findChildren(QAction) if action.text() == "Network doctor").trigger()
    panel = window.findChild(DoctorPanel)
    until(lambda: panel.again.isEnabled() and panel.text)
    assert f"Your table is open at {address}." in panel.text.splitlines()
    assert len(window.table.seats) == 1
