"""Opening the window and running it until it is closed."""

from __future__ import annotations

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from carcanet import event as events
from carcanet import table as tables
from gui.window.controls.guard import guard_focused
from gui.window.input_method import reaching_fcitx
from gui.window.loading import preload
from gui.window.loading.trio_guest import TrioGuest
from gui.window.main_window import MainWindow

# The start screen begins the loading once it is painted, which a hidden window never is.
_LOADING_DUE_MS = 1000


def application() -> QApplication:
    # Fusion is the one style that takes our colours on every system. As an argument it is quicker to start.
    made = QApplication.instance()
    with reaching_fcitx():
        app = made or QApplication(["carcanet", "-style", "Fusion"])
    assert isinstance(app, QApplication)
    if made:
        app.setStyle("Fusion")
    if not app.property("guarded"):
        app.focusChanged.connect(guard_focused)
    app.setProperty("guarded", True)
    app.setApplicationName("Carcanet")
    # macOS would otherwise let Tab skip every button.
    app.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
    return app


def run_window(
    options: tables.Options, player: str, table: tables.Table | None, event: events.Event | None = None
) -> None:
    app = application()
    # The window goes first; the program ends once the other peers have been told.
    app.setQuitOnLastWindowClosed(False)
    guest = TrioGuest(on_done=lambda: app.exit())
    app.lastWindowClosed.connect(guest.stop)
    window = MainWindow(guest, options, player, table)
    if event:
        window.attend(event)
    window.show()
    # Without discovery nothing else might start trio, which is what answers Ctrl-C.
    preload.when_loaded(preload.NETWORK, guest.start, guest)
    QTimer.singleShot(_LOADING_DUE_MS, preload.start)
    interrupted = app.exec() == preload.INTERRUPTED
    window.shut()
    guest.stop()
    while not guest.done:
        # The system ended the loop, as Quit in the macOS Dock does.
        app.exec()
    if interrupted:
        raise KeyboardInterrupt
    if guest.error is not None:
        raise guest.error
