"""The menu bar."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from gui.i18n import LANGUAGES, tr, translators
from gui.window.controls.full_screen import FULL_SCREEN_KEY
from gui.window.settings.file import Settings

Action = Callable[[], object]


def fill_menus(bar: QMenuBar, settings: Settings, changed: Action, actions: dict[str, Action]) -> None:
    """`changed` is called after a setting has been. `actions` are by the names used below."""
    for old in bar.findChildren(QMenu):
        old.deleteLater()
    bar.clear()

    def item(menu: QMenu, text: str, action: str, keys: str = "") -> None:
        menu.addAction(text, QKeySequence(keys)).triggered.connect(lambda: actions[action]())

    def assign(name: str, value: object, _checked: bool = False) -> None:
        setattr(settings, name, value)
        if name == "tips":
            settings.tips_seen.clear()
        changed()

    def choice(menu: QMenu, name: str, texts: dict[str, str]) -> None:
        group = QActionGroup(menu)
        for value, text in {"": tr("As the system"), **texts}.items():
            action = group.addAction(menu.addAction(text))
            action.setCheckable(True)
            action.setChecked(getattr(settings, name) == value)
            action.triggered.connect(partial(assign, name, value))

    game = bar.addMenu(tr("&Game"))
    item(game, tr("Past games"), "past", "Ctrl+O")
    item(game, tr("Open another file…"), "replay", "Ctrl+Shift+O")
    item(game, tr("Open an event's file…"), "event")
    item(game, tr("Leave the table"), "leave", "Ctrl+W")
    item(game, tr("Quit"), "quit", "Ctrl+Q")
    view = bar.addMenu(tr("&View"))
    choice(view.addMenu(tr("Theme")), "theme", {"light": tr("Light"), "dark": tr("Dark")})
    # Not Ctrl+M, which on a Mac minimises the window.
    toggles = (("sound", tr("Sound"), "F4"), ("animations", tr("Animations"), ""), ("tips", tr("Tips"), ""))
    for name, text, keys in toggles:
        toggle = view.addAction(text, QKeySequence(keys))
        toggle.setCheckable(True)
        toggle.setChecked(getattr(settings, name))
        toggle.toggled.connect(partial(assign, name))
    item(view, tr("Full screen"), "full", FULL_SCREEN_KEY)
    item(view, tr("Big screen"), "big")
    item(view, tr("Sync panel"), "sync", "F3")
    # In two languages, for whoever cannot read the present one.
    languages = bar.addMenu(tr("&Language 語言"))
    choice(languages, "language", LANGUAGES)
    languages.addSeparator()
    for line in translators():
        languages.addAction(line.replace("&", "&&")).setEnabled(False)
    help_menu = bar.addMenu(tr("&Help"))
    item(help_menu, tr("Learn to play"), "guide")
    item(help_menu, tr("Rules"), "rules", "F1")
    item(help_menu, tr("Keyboard shortcuts"), "keys", "F2")
    item(help_menu, tr("Network doctor"), "doctor")
