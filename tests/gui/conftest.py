import pytest

from gui.app import application
from gui.guest import Guest
from gui.i18n import use_language
from gui.settings import SettingsFile
from gui.window import MainWindow
from tests.gui.hands import LOOPBACK, until


@pytest.fixture
def guest(qapp):
    application()
    guest = Guest()
    yield guest
    guest.stop()
    until(lambda: guest.done)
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
        window.close()
        window.deleteLater()
    use_language("en")
