"""Light and dark colours for everything but the tiles and figures."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication


class Theme(NamedTuple):
    window: str
    card: str
    text: str
    muted: str
    line: str
    accent: str
    on_accent: str
    glow: str
    """Behind whoever must move."""
    warning: str
    cloth: str
    """What the tiles lie on."""


LIGHT = Theme(
    *("#f3ecdc", "#fffbf1", "#2b2118", "#6b5d4c", "#d3c5a8"),
    *("#1f6b45", "#ffffff", "#ffe9a8", "#a8321e", "#ddd0b3"),
)
DARK = Theme(
    *("#20242a", "#2c3139", "#efe9dc", "#aab0b8", "#464e59"),
    *("#5fbf8a", "#10231a", "#574a22", "#ff9a85", "#15181c"),
)
_current = [LIGHT]

_STYLE = """
QFrame[role="card"] {{ background: {card}; border: 1px solid {line}; border-radius: 8px; }}
QFrame[role="alert"] {{ background: {glow}; border: 1px solid {line}; border-radius: 8px; }}
QLabel[role="title"] {{ font-size: 44px; font-weight: 700; }}
QLabel[role="heading"] {{ font-size: 17px; font-weight: 600; }}
QLabel[role="strong"] {{ font-weight: 600; }}
QLabel[role="muted"] {{ color: {muted}; }}
QLabel[role="warning"] {{ color: {warning}; }}
QPushButton {{ background: {card}; border: 1px solid {line}; border-radius: 6px; padding: 6px 12px; }}
QPushButton:hover, QPushButton:focus {{ border-color: {accent}; }}
QPushButton:checked {{ background: {text}; border-color: {text}; color: {card}; }}
QPushButton:disabled {{ color: {line}; }}
QPushButton[role="primary"] {{ background: {accent}; color: {on_accent}; font-weight: 600; }}
QPushButton[role="primary"]:focus {{ border-color: {text}; }}
QPushButton[role="primary"]:disabled {{ background: {line}; color: {card}; }}
QLineEdit {{ border: 1px solid {line}; border-radius: 6px; padding: 5px; background: {card}; }}
QLineEdit:focus {{ border-color: {accent}; }}
QListWidget {{ border: 1px solid {line}; }}
QScrollArea {{ border: none; background: transparent; }}
QScrollArea > .QWidget, QScrollArea > .QWidget > .QFrame {{ background: transparent; }}
"""


def theme() -> Theme:
    return _current[0]


def use_theme(name: str) -> None:
    """ "light", "dark", or the system's for the empty string."""
    system_is_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    chosen = _current[0] = DARK if name == "dark" or (not name and system_is_dark) else LIGHT
    palette, role = QPalette(QColor(chosen.card), QColor(chosen.window)), QPalette.ColorRole
    for colour, roles in (
        (chosen.card, (role.Base, role.ToolTipBase)),
        (chosen.window, (role.AlternateBase,)),
        (chosen.text, (role.Text, role.WindowText, role.ButtonText, role.ToolTipText)),
        (chosen.muted, (role.PlaceholderText,)),
        (chosen.accent, (role.Highlight, role.Accent)),
        (chosen.on_accent, (role.HighlightedText,)),
    ):
        for one in roles:
            palette.setColor(one, QColor(colour))
    for one in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, one, QColor(chosen.muted))
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    app.setPalette(palette)
    app.setStyleSheet(_STYLE.format(**chosen._asdict()))
