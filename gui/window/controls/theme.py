"""Light and dark colours for everything but the tiles and figures."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from gui.window.controls.glyphs import glyph_file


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
    """The wood that the tiles lie on."""
    edge: str
    """Round whatever must be found: a control, or a patch of a player's colour. `line` only divides."""
    flare: str
    """Round whoever must move."""
    sheen: str
    """The top of a `glow`."""
    table: str
    """What the cards and the board of a game lie on."""
    on_table: str = "#f1e8cf"
    gilt: str = "#e3b54c"


LIGHT = Theme(
    *("#f3ecdc", "#fffbf1", "#2b2118", "#6b5d4c", "#d3c5a8"),
    *("#1f6b45", "#ffffff", "#fbdf8c", "#a8321e", "#684830"),
    *("#8c7b60", "#a86c00", "#fff6d6", "#18301f"),
)
# Yellow turns to mud when it is dark enough to carry pale text, so here the glow is blue in a golden frame.
DARK = Theme(
    *("#20242a", "#2c3139", "#f4efe4", "#b9c0c9", "#464e59"),
    *("#6fd39b", "#10231a", "#16447c", "#ffab99", "#33241a"),
    *("#909aa8", "#ffcf4a", "#1b4d88", "#0e1712"),
)
_current = [LIGHT]

# A thicker border takes its room from the padding, so that nothing moves.
_STYLE = """
QWidget[role="table"] {{ background: {table}; }}
QFrame[role="rim"] {{ border: 2px solid {gilt}; border-radius: 3px; }}
QWidget[role="card"] {{ background: {card}; border: 1px solid {line}; border-radius: 8px; }}
QFrame[role="notice"] {{ background: {card}; border: 2px solid {gilt}; border-radius: 8px; }}
QFrame[role="alert"] {{ background: qlineargradient(y2: 1, x2: 0, stop: 0 {sheen}, stop: 1 {glow});
    border: 2px solid {flare}; border-radius: 8px; padding: -1px; }}
QLabel[role="title"] {{ font-size: 44px; font-weight: 700; }}
QLabel[role="heading"] {{ font-size: 17px; font-weight: 600; }}
QLabel[role="strong"] {{ font-weight: 600; }}
QLabel[role="muted"] {{ color: {muted}; }}
QLabel[role="legend"] {{ color: {on_table}; font-size: 11px; padding-right: 6px; }}
QLabel[role="on table"] {{ color: {on_table}; font-weight: 600; }}
QLabel[role="urgent"] {{ color: {warning}; font-weight: 700; }}
QLabel[role="warning"] {{ color: {warning}; }}
QPushButton {{ background: {card}; border: 1px solid {edge}; border-radius: 6px; padding: 6px 12px; }}
QPushButton:hover {{ border-color: {accent}; background: {window}; }}
QPushButton:checked {{ background: {text}; border-color: {text}; color: {card}; }}
QWidget[role="table"] > QPushButton:checked {{ background: {gilt}; border-color: {gilt}; color: {table}; }}
QPushButton:focus {{ border: 3px solid {accent}; padding: 4px 10px; outline: none; }}
QPushButton:disabled {{ color: {edge}; border-color: {line}; }}
QPushButton[role="primary"] {{ background: {accent}; border-color: {accent}; color: {on_accent};
    font-weight: 600; }}
QPushButton[role="primary"]:focus {{ border: 4px double {on_accent}; padding: 3px 9px; }}
QPushButton[role="primary"]:disabled {{ background: {line}; border-color: {line}; color: {muted}; }}
QPushButton[role="link"] {{ background: transparent; border: 2px solid transparent; padding: 1px 3px;
    color: {accent}; text-decoration: underline; }}
QPushButton[role="link"]:focus {{ border-color: {accent}; }}
QPushButton[role="tile"] {{ background: transparent; border: none; padding: 0; }}
QPushButton[role="tile"]:hover {{ background: {flare}; border-radius: 2px; }}
QPushButton[role="round"] {{ border-radius: 11px; padding: 0; font-size: 11px; }}
QLineEdit, QComboBox, QSpinBox {{ border: 1px solid {edge}; border-radius: 6px; background: {card}; }}
QLineEdit {{ padding: 5px; }}
QLineEdit:focus {{ border: 2px solid {accent}; padding: 4px; }}
QLineEdit[role="seat"] {{ padding: 1px; }}
QLineEdit[role="seat"]:disabled {{ color: {text}; border-color: transparent; }}
QComboBox, QSpinBox {{ padding: 4px 6px; }}
QComboBox:focus, QSpinBox:focus {{ border: 2px solid {accent}; padding: 3px 5px; }}
QLineEdit:disabled, QComboBox:disabled, QSpinBox:disabled {{ border-color: {line}; }}
QComboBox::drop-down, QSpinBox::up-button, QSpinBox::down-button {{ border: none; width: 20px; }}
QComboBox::down-arrow, QSpinBox::down-arrow {{ image: url("{down}"); width: 11px; height: 11px; }}
QSpinBox::up-arrow {{ image: url("{up}"); width: 11px; height: 11px; }}
QComboBox::down-arrow:disabled {{ image: none; }}
QComboBox {{ combobox-popup: 0; selection-background-color: {accent}; selection-color: {on_accent}; }}
QComboBox QAbstractItemView {{ background: {card}; border: 1px solid {edge}; }}
QCheckBox {{ border: 2px solid transparent; border-radius: 5px; }}
QCheckBox:focus {{ border-color: {accent}; outline: none; }}
QCheckBox::indicator, QMenu::indicator, QRadioButton::indicator {{ width: 14px; height: 14px;
    background: {card}; border: 1px solid {edge}; border-radius: 3px; }}
QMenu::indicator:exclusive, QRadioButton::indicator {{ border-radius: 8px; }}
QCheckBox::indicator:checked, QMenu::indicator:checked, QRadioButton::indicator:checked {{
    background: {accent}; border-color: {accent}; image: url("{tick}"); }}
QCheckBox::indicator:checked:disabled {{ background: {edge}; border-color: {edge}; }}
QMenuBar {{ background: {table}; color: {on_table}; }}
QMenuBar::item:selected {{ background: {glow}; color: {text}; }}
QMenu {{ background: {card}; border: 1px solid {edge}; padding: 4px; }}
QMenu::item {{ padding: 5px 18px 5px 8px; border-radius: 4px; }}
QMenu::item:selected {{ background: {glow}; color: {text}; }}
QMenu::item:disabled {{ color: {edge}; }}
QMenu::indicator, QMenu::icon {{ left: 4px; }}
QMenu::separator {{ height: 1px; background: {line}; margin: 4px; }}
QListWidget {{ border: 1px solid {line}; }}
QListWidget[role="bare"] {{ border-color: transparent; }}
QListWidget:focus {{ border-color: {accent}; }}
QListWidget[role="games"]::item {{ padding: 3px; border: 2px solid transparent; border-radius: 6px; }}
QListWidget[role="games"]::item:selected {{ background: {glow}; color: {text}; border-color: {flare}; }}
QTabWidget::pane {{ border: none; }}
QTabBar {{ qproperty-drawBase: 0; outline: none; }}
QTabBar[role="heading"] {{ font-size: 15px; font-weight: 600; }}
QTabBar::tab {{ color: {muted}; padding: 4px 9px; border: 1px solid transparent;
    border-bottom: 3px solid {line}; }}
QTabBar::tab:selected {{ color: {text}; border-bottom-color: {accent}; }}
QTabBar::tab:selected:focus {{ border-color: {accent}; background: {glow}; }}
QSlider:horizontal {{ min-height: 20px; }}
QSlider::groove:horizontal {{ height: 4px; border-radius: 2px; background: {edge}; }}
QSlider::sub-page:horizontal {{ border-radius: 2px; background: {accent}; }}
QSlider::handle:horizontal {{ width: 12px; margin: -6px 0; border: 2px solid {accent}; border-radius: 8px;
    background: {card}; }}
QSlider::handle:horizontal:focus {{ background: {accent}; border-color: {text}; }}
QScrollBar {{ background: transparent; }}
QScrollBar:vertical {{ width: 12px; }}
QScrollBar:horizontal {{ height: 12px; }}
QScrollBar::handle {{ background: {edge}; border-radius: 3px; margin: 3px; }}
QScrollBar::handle:vertical {{ min-height: 24px; }}
QScrollBar::handle:horizontal {{ min-width: 24px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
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
        (chosen.accent, (role.Highlight, role.Accent, role.Link)),
        (chosen.on_accent, (role.HighlightedText,)),
    ):
        for one in roles:
            palette.setColor(one, QColor(colour))
    for one in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, one, QColor(chosen.muted))
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    app.setPalette(palette)
    inks = {"tick": chosen.on_accent, "down": chosen.text, "up": chosen.text}
    style = _STYLE.format(**chosen._asdict(), **{name: glyph_file(name, ink) for name, ink in inks.items()})
    # Setting it has every widget styled again.
    if style != app.styleSheet():
        app.setStyleSheet(style)
