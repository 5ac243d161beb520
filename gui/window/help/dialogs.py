"""The rules and the keyboard's shortcuts, in windows that can stay open beside the game."""

from PySide6.QtCore import QPoint, QSize, Qt, QTimer
from PySide6.QtWidgets import QDialog, QGridLayout, QLabel, QScrollArea, QWidget

from carcanet.engine import Setup
from gui.i18n import tr
from gui.rulebook.example import BASE
from gui.window.controls.widgets import button, column, label, row, scrolling, set_role
from gui.window.help.book import RuleBook
from gui.words.rules import SHORTCUTS

_ABOVE_A_PARAGRAPH = 30


def _open(parent: QWidget, title: str, page: QWidget, size: QSize) -> QDialog:
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setLayout(column(page, row(None, button(tr("Close"), dialog.close)), margin=10))
    dialog.resize(size.boundedTo(parent.window().size()))
    dialog.show()
    return dialog


def show_rules(parent: QWidget, setup: Setup, chapter: str = BASE, paragraph: str = "") -> QDialog:
    """Open at the base game or at any expansion, and at the paragraph that reads so."""
    book = RuleBook(setup, chapter)
    dialog = _open(parent, tr("Rules"), book, QSize(940, 680))
    QTimer.singleShot(0, book, lambda: _scroll_to(book.page, paragraph))
    return dialog


def _scroll_to(area: QScrollArea, paragraph: str) -> None:
    """Brings it to the top, with its examples under it."""
    for line in area.findChildren(QLabel) if paragraph else ():
        if line.text() == paragraph:
            set_role(line, "strong")
            area.verticalScrollBar().setValue(line.mapTo(area, QPoint()).y() - _ABOVE_A_PARAGRAPH)


def show_shortcuts(parent: QWidget) -> QDialog:
    grid = QGridLayout()
    grid.setHorizontalSpacing(24)
    for line, (keys, meaning) in enumerate(SHORTCUTS):
        grid.addWidget(label(keys, "strong"), line, 0)
        grid.addWidget(label(tr(meaning)), line, 1)
    grid.setColumnStretch(1, 1)
    page = scrolling(column(grid, None, margin=8))
    page.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    return _open(parent, tr("Keyboard shortcuts"), page, QSize(620, 560))
