"""Stands between a window and the mouse and keys, and holds back what cannot have been meant.

It watches the system's window, where each real event passes once. A filter on the whole application would
be called for every event of every widget.
"""

from __future__ import annotations

import math
import unicodedata
from time import monotonic

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QLineEdit,
    QScrollBar,
    QTabBar,
    QWidget,
)

from gui.window.controls.keys import COMMANDING, latin_key

# Nobody sees a change and answers it sooner: what comes in this time was aimed at what was there before.
REACTION_SECONDS = 0.35
# A longer pause ends a burst of typing, or of scrolling.
TYPING_SECONDS, SCROLLING_SECONDS = 2.0, 0.3
# How far a hand strays between two clicks that are meant for one place, in logical pixels.
STRAY_PIXELS = 6
# The property of a button that may be pressed again at once, although each press replaces it.
REPEATS = "repeats"
# The property of a widget that gets every press, so that it can be dragged. It asks which were clicks.
DRAGGABLE = "draggable"

_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_ENDS_TYPING = (*_ENTER, Qt.Key.Key_Escape, Qt.Key.Key_Tab, Qt.Key.Key_Backtab)
_DIGITS = range(Qt.Key.Key_0, Qt.Key.Key_9 + 1)
_CHOOSING = {*_ENTER, Qt.Key.Key_Space, *_DIGITS}
_TURNED_BY_WHEEL = (QComboBox, QAbstractSpinBox, QAbstractSlider, QTabBar)
_TYPED_IN = (QLineEdit, QAbstractSpinBox)


class Guard(QObject):
    composed = Signal()
    """An input method has finished a word, or given it up."""

    def __init__(self, top: QWidget) -> None:
        super().__init__(top)
        self.stale = False
        """Whether the present press began before the player could have seen what it is on."""
        self.again = False
        """Whether it is the second or a later press of a double click."""
        self.composing = False
        self._top = top
        self._changed_at = self._typed_at = self._pressed_at = self._scrolled_at = -math.inf
        self._part: QWidget | None = None
        self._part_changed_at = -math.inf
        self._pressed_where = QPointF()
        self._pressed_on: object = None
        self._down = self._dropping_click = self._dropping_keys = self._dropping_scroll = False

    @staticmethod
    def of(widget: QWidget) -> Guard:
        top = widget.window()
        guard = top.findChild(Guard, options=Qt.FindChildOption.FindDirectChildrenOnly)
        if guard is None:
            guard = Guard(top)
            if isinstance(top, QDialog):
                guard.hold()
        if handle := top.windowHandle():
            handle.installEventFilter(guard)
        return guard

    def hold(self) -> None:
        """What lies under the pointer, or what the keys would choose, has just changed."""
        self._changed_at, self.stale = monotonic(), self._down

    def hold_part(self, part: QWidget) -> None:
        """Like `hold`, where all the rest of the window has stayed as it was."""
        self._part, self._part_changed_at = part, monotonic()

    def screen_changed(self, *, typing_goes_on: bool) -> None:
        """Unless `typing_goes_on` in a field of the new screen, the rest of what was typed is dropped."""
        self.hold()
        self._dropping_keys, self._dropping_scroll = not typing_goes_on, True
        self.still_wheel(self._top)

    def still_wheel(self, part: QWidget) -> None:
        """Makes the wheel scroll the page, and not change the controls that pass under the pointer."""
        for kind in _TURNED_BY_WHEEL:
            for control in part.findChildren(kind):
                self._still(control)

    def _still(self, control: QWidget) -> None:
        if isinstance(control, _TURNED_BY_WHEEL) and not isinstance(control, QScrollBar):
            control.installEventFilter(self)
            if control.focusPolicy() == Qt.FocusPolicy.WheelFocus:
                control.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched.isWidgetType():
            if isinstance(event, QInputMethodEvent):
                if event.preeditString() or event.commitString():
                    # Its keys never pass the window, so this is where a new burst of typing shows.
                    self._dropping_keys &= monotonic() - self._typed_at < TYPING_SECONDS
                    self._typed_at = monotonic()
                self._compose(bool(event.preeditString()))
                if isinstance(watched, QAbstractSpinBox):
                    event.setCommitString(unicodedata.normalize("NFKC", event.commitString()))
            elif isinstance(event, QWheelEvent) and isinstance(watched, _TURNED_BY_WHEEL):
                event.ignore()
                return True
            return False
        if isinstance(event, QMouseEvent):
            return self._drops_click(event)
        if isinstance(event, QWheelEvent):
            return self._drops_scroll(event)
        return isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and self._takes(event)

    def follow_focus(self, focused: QWidget) -> None:
        self._compose(False)
        if isinstance(focused, _TYPED_IN):
            focused.installEventFilter(self)

    def finish_word(self) -> None:
        """Has the input method hand over what it has so far."""
        QApplication.inputMethod().commit()
        self._compose(False)

    def _compose(self, composing: bool) -> None:
        was, self.composing = self.composing, composing
        if was and not composing:
            self.composed.emit()

    def _drops_click(self, event: QMouseEvent) -> bool:
        if event.type() == QEvent.Type.MouseMove:
            return False
        if event.type() == QEvent.Type.MouseButtonPress:
            now, under = monotonic(), self._top.childAt(event.position())
            changed_at = max(self._changed_at, self._part_changed_at if self._in_part(under) else -math.inf)
            self.stale = now - changed_at < REACTION_SECONDS
            self.again = (
                now - self._pressed_at < QApplication.doubleClickInterval() / 1000
                and math.hypot(*(event.position() - self._pressed_where).toTuple()) <= STRAY_PIXELS
            )
            if not self.again:
                self._pressed_on = _meaning(under)
            self._pressed_at, self._pressed_where, self._typed_at = now, event.position(), -math.inf
            if self.composing and under is not QApplication.focusWidget():
                self.finish_word()
            passes = QApplication.activePopupWidget() or (under and under.property(DRAGGABLE))
            replaced = _meaning(under) != self._pressed_on
            self.stale |= replaced
            self._down, self._dropping_click = True, self.stale and not passes
        elif event.type() == QEvent.Type.MouseButtonRelease:
            self._down = False
        return self._dropping_click

    def _in_part(self, widget: QWidget | None) -> bool:
        while widget is not None and widget is not self._part:
            widget = widget.parentWidget()
        return widget is not None

    def _drops_scroll(self, event: QWheelEvent) -> bool:
        """A touchpad goes on scrolling after the fingers have left it, perhaps into the next screen."""
        now = monotonic()
        self._dropping_scroll &= now - self._scrolled_at < SCROLLING_SECONDS
        self._scrolled_at = now
        under = self._top.childAt(event.position())
        while under is not None:
            self._still(under)
            under = under.parentWidget()
        return self._dropping_scroll

    def _takes(self, event: QKeyEvent) -> bool:
        now, key, focused = monotonic(), latin_key(event), QApplication.focusWidget()
        text = event.text()
        if isinstance(focused, QAbstractSpinBox) and key in _DIGITS:
            text = chr(key)
        elif not event.modifiers() & COMMANDING:
            self._dropping_keys &= now - self._typed_at < TYPING_SECONDS
            typing = self._dropping_keys or isinstance(focused, _TYPED_IN)
            self._typed_at = now if typing and key not in _ENDS_TYPING else -math.inf
            if typing:
                return self._dropping_keys
            if key in _CHOOSING and (event.isAutoRepeat() or now - self._changed_at < REACTION_SECONDS):
                return True
        elif text and text.isprintable() and isinstance(focused, _TYPED_IN):
            # AltGr, which Windows reports as Ctrl and Alt, and a Mac's Option are for typing.
            return False
        if key == event.key() or QApplication.activePopupWidget():
            return False
        # No shortcut took it as it came. Sent again, it is tried on them first, and then on the widget.
        latin = QKeyEvent(event.type(), key, event.modifiers(), text, event.isAutoRepeat())
        QApplication.sendEvent(focused or self._top, latin)
        return True


def _meaning(widget: QWidget | None) -> object:
    if isinstance(widget, QAbstractButton):
        return (None if widget.property(REPEATS) else widget), widget.text()
    return widget


def guard_focused(_old: QWidget | None, focused: QWidget | None) -> None:
    """For the application's `focusChanged`, so that every window and dialog gets a guard."""
    if focused is not None and focused.window().windowType() != Qt.WindowType.Popup:
        Guard.of(focused).follow_focus(focused)
