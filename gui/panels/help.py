"""The rules in play and the keyboard's shortcuts, in windows that can stay open beside the game."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QLayout, QWidget

from carcanet.engine import Setup
from carcanet.expansions import EXPANSIONS, SWITCHES
from gui.expansions import look_of
from gui.expansions.look import Look
from gui.i18n import tr
from gui.widgets import button, column, label, row, scrolling
from gui.words.names import name_of
from gui.words.rules import RULES, SHORTCUTS
from gui.words.setup import EXPANSION_WORDS, switch_line


def _open(parent: QWidget, title: str, content: QLayout) -> QDialog:
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    page = scrolling(content)
    page.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    dialog.setLayout(column(page, row(None, button(tr("Close"), dialog.close)), margin=10))
    dialog.resize(620, min(560, parent.height()))
    dialog.show()
    return dialog


def show_rules(parent: QWidget, setup: Setup) -> QDialog:
    page = column(margin=8)
    for name in ("base", *setup.expansions):
        base = name == "base"
        page.addWidget(label(tr("Base game") if base else tr(EXPANSION_WORDS[name][0]), "heading"))
        switches = [SWITCHES["farmers"]] if base else EXPANSIONS[name].switches
        look = Look() if base else look_of(name)
        here = [*(switch_line(setup, switch.name) for switch in switches), *look.table_rules(setup)]
        paragraphs = [
            *(tr(text) for text in RULES[name]),
            *(f"• {name_of(item)} · {tr(effect)}" for item, effect in look.effects.items()),
            *(tr("At this table: {rule}", rule=rule) for rule in here),
        ]
        for text in paragraphs:
            page.addWidget(label(text, wrap=True))
        page.addSpacing(8)
    page.addStretch()
    return _open(parent, tr("Rules"), page)


def show_shortcuts(parent: QWidget) -> QDialog:
    grid = QGridLayout()
    grid.setHorizontalSpacing(24)
    for line, (keys, meaning) in enumerate(SHORTCUTS):
        grid.addWidget(label(keys, "strong"), line, 0)
        grid.addWidget(label(tr(meaning)), line, 1)
    grid.setColumnStretch(1, 1)
    return _open(parent, tr("Keyboard shortcuts"), column(grid, None, margin=8))
