"""The small picture of a figure, a token or a tile."""

from PySide6.QtGui import QIcon

from carcanet.expansions import DESIGNS
from gui.art import tile_pixmap
from gui.widgets import figure_icon

_TILE_PIXELS = 128


def picture_icon(name: str, colour: str | None = None) -> QIcon:
    """`name` may be the id of a tile."""
    return (
        QIcon(tile_pixmap(DESIGNS[name], 0, _TILE_PIXELS)) if name in DESIGNS else figure_icon(name, colour)
    )
