"""The bar at the top of the window that tells what has just happened."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QFrame

from gui.i18n import tr
from gui.window.controls.guard import Guard
from gui.window.controls.widgets import button, label, row, set_button_text

_SHOWN_MS = 20_000

# A button's text, and what it does.
Remedy = tuple[str, Callable[[], object]]


class NoticeBar(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.text = label(wrap=True)
        self._kept = ""
        self._remedy: Callable[[], object] = lambda: None
        self.remedy = button("", lambda: self._remedy(), "primary")
        self._dismiss = button("", self.hide)
        self._timer = QTimer(self, singleShot=True, interval=_SHOWN_MS)
        self._timer.timeout.connect(self._expire)
        self.setProperty("role", "alert")
        self.setLayout(row((self.text, 1), self.remedy, self._dismiss, margin=6))
        self.hide()

    def tell(self, text: str, remedy: Remedy | None = None, *, stays: bool = False) -> None:
        """One with a remedy stays until it is closed or another has one. Any others meanwhile go below it."""
        if remedy:
            self._kept, self._remedy = text, remedy[1]
            set_button_text(self.remedy, remedy[0])
        elif self.isHidden():
            self._kept = ""
        self.text.setText(text if remedy or not self._kept else f"{self._kept}\n{text}")
        self.remedy.setVisible(bool(self._kept))
        set_button_text(self._dismiss, tr("Close"))
        self.show()
        if stays:
            self._timer.stop()
        else:
            self._timer.start()

    def showEvent(self, event: QShowEvent) -> None:
        # All that is below it moves.
        Guard.of(self).hold()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous() and self.window().isVisible():
            Guard.of(self).hold()

    def _expire(self) -> None:
        self.text.setText(self._kept)
        self.setVisible(bool(self._kept) and not self.isHidden())
