"""Vector art for tiles and figures, derived from each design's segments and marks. See docs/art.md."""

from gui.art.figures import (
    FIGURES,
    PLAYER_COLOURS,
    PLAYER_FIGURES,
    app_icon,
    figure_pixmap,
    paint_figure,
    paint_picture,
)
from gui.art.tile import anchor, paint_tile, region, tile_pixmap
from gui.board.curves import TILE

__all__ = [
    "FIGURES",
    "PLAYER_COLOURS",
    "PLAYER_FIGURES",
    "TILE",
    "anchor",
    "app_icon",
    "figure_pixmap",
    "paint_figure",
    "paint_picture",
    "paint_tile",
    "region",
    "tile_pixmap",
]
