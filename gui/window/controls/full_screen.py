from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

FULL_SCREEN_KEY = "F11"


def toggle_full_screen(window: QWidget) -> None:
    """A window that was maximised is so again afterwards."""
    window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen)
