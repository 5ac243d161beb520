import random
import secrets

import pytest

from gui.window.app import application
from gui.window.controls.language import apply_language
from gui.window.loading.trio_guest import TrioGuest
from gui.window.main_window import MainWindow
from gui.window.settings.file import SettingsFile
from tests.gui.evening import take_turns
from tests.gui.hands import LOOPBACK, click, lobby_for_two, settle, until


@pytest.fixture(autouse=True)
def seeded_tables(monkeypatch):
    """Keys, draws and bots' luck all come from `secrets`, so a networked game is the same in every run."""
    monkeypatch.setattr(secrets, "token_bytes", random.Random(0).randbytes)


@pytest.fixture
def guest(qapp):
    application()
    guest = TrioGuest()
    yield guest
    guest.stop()
    until(lambda: guest.done)
    # Whatever stayed would be styled again by every later test.
    for widget in qapp.topLevelWidgets():
        widget.deleteLater()
    settle()
    assert guest.error is None


@pytest.fixture
def open_window(qtbot, guest):
    """Windows on loopback, in English and without animations unless the settings say otherwise."""
    windows = []

    def opened(player="Ann", table=None, options=LOOPBACK, **settings):
        file = SettingsFile()
        for name, value in {"language": "en", "animations": False, **settings}.items():
            setattr(file.values, name, value)
        file.save()
        window = MainWindow(guest, options, player, table)
        window.resize(1366, 700)
        window.show()
        window.activateWindow()
        until(window.isActiveWindow)
        windows.append(window)
        return window

    yield opened
    for window in windows:
        window.shut()
        window.deleteLater()
    apply_language("en")


@pytest.fixture
def pair(open_window):
    host, visitor = lobby_for_two(open_window)
    click(host.page.start)
    take_turns(3, host, visitor)
    until(lambda: host.table.game.digest() == visitor.table.game.digest())
    return host, visitor
