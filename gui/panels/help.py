"""The rules in play and the keyboard's shortcuts, in windows that can stay open beside the game."""

from collections.abc import Iterator
from itertools import chain, repeat

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QLayout, QWidget

from carcanet.engine import Setup
from carcanet.engine.rules import part_switches
from carcanet.engine.setup import ALL_RULES, OFF
from carcanet.expansions import EXPANSIONS, SWITCHES
from carcanet.expansions.variants import Variants
from gui.expansions import look_of
from gui.expansions.look import Look
from gui.i18n import tr
from gui.panels.icons import picture_icon
from gui.widgets import button, column, label, row, scrolling
from gui.words.names import name_of
from gui.words.rules import RULES, SHORTCUTS
from gui.words.setup import EXPANSION_WORDS, switch_line

_PICTURE = 56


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


def _paragraph(text: str, picture: str = "") -> QLayout:
    figure = label()
    figure.setFixedWidth(_PICTURE)
    if picture:
        figure.setPixmap(picture_icon(picture, "blue").pixmap(_PICTURE, _PICTURE))
    return row(figure, (label(text, wrap=True), 1), spacing=12)


def _section(setup: Setup, name: str) -> Iterator[QLayout]:
    if name == "base":
        look = Look(rule_pictures=("base/CRFR", "follower", "shield"))
        switches = [SWITCHES["farmers"], *(s for s in Variants.switches if s.name in dict(setup.switches))]
    else:
        look, optional = look_of(name), part_switches(EXPANSIONS[name])
        left_out = [switch for switch in optional.values() if setup.value(switch) == OFF]
        if optional.get(ALL_RULES) in left_out:
            yield _paragraph(switch_line(setup, optional[ALL_RULES].name), look.icon)
            return
        switches = [*EXPANSIONS[name].switches, *left_out]
    for text, picture in zip(RULES[name], chain(look.rule_pictures or [look.icon], repeat("")), strict=False):
        yield _paragraph(tr(text), picture)
    for item, effect in look.effects.items():
        yield _paragraph(f"• {name_of(item)} · {tr(effect)}")
    for rule in (*(switch_line(setup, switch.name) for switch in switches), *look.table_rules(setup)):
        yield _paragraph(tr("At this table: {rule}", rule=rule))


def show_rules(parent: QWidget, setup: Setup) -> QDialog:
    page = column(margin=8)
    for name in ("base", *setup.expansions):
        page.addWidget(label(tr("Base game") if name == "base" else tr(EXPANSION_WORDS[name][0]), "heading"))
        for paragraph in _section(setup, name):
            page.addLayout(paragraph)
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
