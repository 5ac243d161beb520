"""The rules and the keyboard's shortcuts, in windows that can stay open beside the game."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from carcanet.engine import Setup
from gui.i18n import tr
from gui.rulebook.example import BASE
from gui.window.controls.widgets import button, column, label, row, scrolling
from gui.window.help.book import RuleBook
from gui.words.rules import SHORTCUTS


def _open(parent: QWidget, title: str, page: QWidget, size: QSize) -> QDialog:
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setLayout(column(page, row(None, button(tr("Close"), dialog.close)), margin=10))
    dialog.resize(size.boundedTo(parent.window().size()))
    dialog.show()
    return dialog


def show_rules(parent: QWidget, setup: Setup, chapter: str = BASE) -> QDialog:
    """Open at the base game, or at an expansion whether in play or not."""
    return _open(parent, tr("Rules"), RuleBook(setup, chapter), QSize(940, 680))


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
