"""Opening the window and running it until it is closed."""

from PySide6.QtWidgets import QApplication

from carcanet.table import Options, Table
from gui.guest import Guest
from gui.window import MainWindow


def application() -> QApplication:
    app = QApplication.instance() or QApplication(["carcanet"])
    assert isinstance(app, QApplication)
    app.setApplicationName("Carcanet")
    # The one style that takes our colours on every system.
    app.setStyle("Fusion")
    return app


def run_window(options: Options, player: str, table: Table | None) -> None:
    app = application()
    # The window goes first; the program ends once the other peers have been told.
    app.setQuitOnLastWindowClosed(False)
    guest = Guest(on_done=lambda: app.exit())
    app.lastWindowClosed.connect(guest.stop)
    window = MainWindow(guest, options, player, table)
    window.show()
    app.exec()
    window.close()
    guest.stop()
    while not guest.done:
        # The system ended the loop, as Quit in the macOS Dock does.
        app.exec()
    if guest.error is not None:
        raise guest.error
