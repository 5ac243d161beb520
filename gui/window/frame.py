"""What the main window is, whatever it shows: its settings, menus and notices, and one screen at a time."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSize, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QMainWindow

from gui.i18n import tr
from gui.window.continuity import Typing, chat_entry, take_over
from gui.window.controls.full_screen import toggle_full_screen
from gui.window.controls.guard import Guard
from gui.window.controls.language import apply_language
from gui.window.controls.notice import NoticeBar
from gui.window.controls.theme import use_theme
from gui.window.controls.widgets import column, framed
from gui.window.loading import preload
from gui.window.menus import Action, fill_menus
from gui.window.settings.file import Complaint, Settings, SettingsFile
from gui.window.shell.screen import Screen

if TYPE_CHECKING:
    from gui.window.sound.speaker import Speaker
    from gui.window.sound.tones import Sound

_FIRST_SIZE = QSize(1340, 820)
# Room for the title bar and borders.
_FRAME = QSize(16, 40)
# How long a new screen waits for a word that is being composed in an input method.
_COMPOSING_MS = 8000


def _subject(screen: object) -> object:
    """A screen's key without the version of the history, which a take-back changes."""
    return screen[:2] if isinstance(screen, tuple) else screen


class Frame(QMainWindow):
    """A subclass says what to show, in `refresh`, and calls `_begin` once it can."""

    def __init__(self) -> None:
        super().__init__()
        self.page = Screen()
        self._file = SettingsFile(check=False)
        self._showing: object = None
        self._looks: object = None
        self._restyled = self._closed = False
        self._unsent: Typing | None = None
        self.notice_bar = NoticeBar()
        self.notice = self.notice_bar.text
        # A table reports from inside trio, often in bursts; the screen is redrawn once, afterwards.
        self._redraw = QTimer(self, singleShot=True, interval=0)
        self._redraw.timeout.connect(self.refresh)
        self._guard = Guard.of(self)
        self._composing = QTimer(self, singleShot=True, interval=_COMPOSING_MS)
        self._composing.timeout.connect(self._guard.finish_word)
        self._guard.composed.connect(self._redraw.start)
        self._pages = column(self.notice_bar, (self.page, 1), spacing=0)
        self.setCentralWidget(framed(self._pages, ""))
        if not self.restoreGeometry(QByteArray.fromHex(self.settings.geometry.encode(errors="replace"))):
            self.resize((self.screen().availableSize() - _FRAME).boundedTo(_FIRST_SIZE))

    def refresh(self) -> None:
        raise NotImplementedError

    def _menu_actions(self) -> dict[str, Action]:
        raise NotImplementedError

    def _screen_replaced(self) -> None:
        raise NotImplementedError

    def _begin(self) -> None:
        self._apply_settings()
        preload.when_loaded(preload.ART, self._on_art_loaded, self)

    def _redraw_soon(self) -> None:
        """For what outlives the window, as it says its goodbyes."""
        if not self._closed:
            self._redraw.start()

    def _show(self, wanted: object, make: Callable[[], Screen]) -> None:
        """`wanted` is a key that changes when the screen must be replaced."""
        if wanted == self._showing and not self._restyled:
            self.page.refresh()
        elif not self._guard.composing:
            alike = _subject(wanted) == _subject(self._showing)
            self._showing, self._restyled = wanted, False
            # First, so that it stores the draft which the new screen takes up.
            self.page.dispose()
            self._replace(make(), alike)
        elif not self._composing.isActive():
            self._composing.start()

    @property
    def settings(self) -> Settings:
        return self._file.values

    @cached_property
    def speaker(self) -> Speaker:
        from gui.window.sound.speaker import Speaker

        return Speaker()

    def remember(self) -> None:
        self._complain(self._file.save())

    def notify(self, text: str) -> None:
        self.notice_bar.tell(text)

    def play_sound(self, sound: Sound) -> None:
        if self.settings.sound:
            self.speaker.play([sound])

    def _replace(self, page: Screen, alike: bool) -> None:
        old, self.page, focused = self.page, page, self.focusWidget()
        self._composing.stop()
        if entry := chat_entry(old):
            self._unsent = Typing.of(entry)
        self._pages.replaceWidget(old, page)
        old.hide()
        page.show()
        page.first_focus.setFocus()
        if alike:
            take_over(page, old, focused)
        old.deleteLater()
        self._screen_replaced()
        if self._unsent and (entry := chat_entry(page)):
            self._unsent.go_on_in(entry)
            self._unsent = None
        in_a_field = isinstance(self.focusWidget(), QLineEdit)
        self._guard.screen_changed(typing_goes_on=in_a_field and (alike or self.focusWidget() is entry))

    def _on_art_loaded(self) -> None:
        from gui.art import app_icon

        self.setWindowIcon(app_icon())
        self._complain(self._file.check())

    def _apply_settings(self) -> None:
        if complaint := apply_language(self.settings.language):
            self.notify(complaint)
        use_theme(self.settings.theme)
        own = {"quit": self.close, "keys": self._show_shortcuts, "full": lambda: toggle_full_screen(self)}
        fill_menus(
            self.menuBar(),
            self.settings,
            lambda: QTimer.singleShot(0, self, self._on_settings),
            {**self._menu_actions(), **own},
        )
        looks = (self.settings.language, self.settings.theme)
        if looks != self._looks:
            self._looks, self._restyled = looks, True
        self.refresh()

    def _on_settings(self) -> None:
        self._apply_settings()
        self.remember()

    def _show_shortcuts(self) -> None:
        from gui.window.help.dialogs import show_shortcuts

        show_shortcuts(self)

    def _complain(self, complaint: Complaint | None) -> None:
        if complaint is not None:
            self.notify(tr(complaint[0], **complaint[1]))

    def showEvent(self, event: QShowEvent) -> None:
        # Only now is there a window of the system's to watch.
        Guard.of(self)
