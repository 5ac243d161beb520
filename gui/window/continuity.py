"""What a player would miss when one screen takes another's place."""

from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLineEdit, QScrollArea, QTabWidget, QWidget

from gui.window.shell.screen import CHAT_ENTRY, Screen

W = TypeVar("W", bound=QWidget)


class Typing(NamedTuple):
    """A line that is not finished."""

    text: str
    anchor: int
    """The end of the selection at which the cursor is not."""
    cursor: int
    focused: bool

    @staticmethod
    def of(entry: QLineEdit) -> "Typing":
        cursor = entry.cursorPosition()
        anchor = entry.selectionStart() + entry.selectionEnd() - cursor if entry.hasSelectedText() else cursor
        return Typing(entry.text(), anchor, cursor, entry.window().focusWidget() is entry)

    def go_on_in(self, entry: QLineEdit) -> None:
        if entry.text() != self.text:
            # As if typed, so that whatever waits on the field hears of it.
            entry.selectAll()
            entry.insert(self.text)
        if self.focused:
            _reveal(entry)
            entry.setFocus()
        entry.setSelection(self.anchor, self.cursor - self.anchor)


def chat_entry(screen: Screen) -> QLineEdit | None:
    """None where there is nobody to talk to."""
    return screen.findChild(QLineEdit, CHAT_ENTRY)


def take_over(new: Screen, old: Screen, focused: QWidget | None) -> None:
    """For two screens of one kind that show the same thing. `focused` had the keys."""
    new.take_over(old)
    for tabs, old_tabs in _pairs(new, old, QTabWidget):
        tabs.setCurrentIndex(old_tabs.currentIndex())
    for entry, old_entry in _pairs(new, old, QLineEdit):
        if old_entry.isModified() or old_entry is focused:
            Typing.of(old_entry)._replace(focused=old_entry is focused).go_on_in(entry)
    for area, old_area in _pairs(new, old, QScrollArea):
        bar, value = area.verticalScrollBar(), old_area.verticalScrollBar().value()
        # It has no range until it has been laid out.
        QTimer.singleShot(0, bar, lambda bar=bar, value=value: bar.setValue(value))
    if old.findChild(QWidget, "board"):
        # The start screen is on view before the board's modules have been loaded.
        from gui.window.board.viewport import Viewport

        for board, old_board in _pairs(new, old, Viewport):
            board.take_view(old_board)


def _pairs(new: Screen, old: Screen, kind: type[W]) -> Iterator[tuple[W, W]]:
    ours, theirs = list(new.findChildren(kind)), list(old.findChildren(kind))
    if len(ours) == len(theirs):
        yield from zip(ours, theirs, strict=True)


def _reveal(widget: QWidget) -> None:
    for tabs in widget.window().findChildren(QTabWidget):
        for index in range(tabs.count()):
            if (page := tabs.widget(index)) and page.isAncestorOf(widget):
                tabs.setCurrentIndex(index)
