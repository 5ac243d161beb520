"""How a figure, a tile or a player's colour looks among the widgets."""

from PySide6.QtGui import QColor, QIcon

from carcanet.expansions import DESIGNS
from gui.art import PLAYER_COLOURS, tile_pixmap
from gui.window.controls.theme import theme
from gui.window.controls.widgets import figure_icon

_TILE_PIXELS = 128


def picture_icon(name: str, colour: str | None = None) -> QIcon:
    """`name` may be the id of a tile."""
    return (
        QIcon(tile_pixmap(DESIGNS[name], 0, _TILE_PIXELS)) if name in DESIGNS else figure_icon(name, colour)
    )


def line_colour(colour: str) -> QColor:
    """For a player's lines, bars and words on the window's own ground, where black may not show."""
    if colour == "black" and QColor(theme().window).lightness() < 128:
        return QColor("#b4b6c2")
    return PLAYER_COLOURS[colour]
