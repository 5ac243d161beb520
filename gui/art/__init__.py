"""Vector art for tiles and figures, derived from each design's segments and marks. See docs/art.md."""

from gui.art.curves import TILE
from gui.art.figures import (
    FIGURES,
    PLAYER_COLOURS,
    PLAYER_FIGURES,
    app_icon,
    figure_pixmap,
    paint_figure,
    paint_picture,
)
from gui.art.tile import anchor, doorstep, paint_ferry, paint_tile, region, tile_pixmap
from gui.art.wheel import paint_wheel, wheel_crown_point, wheel_pig_point

__all__ = [
    "FIGURES",
    "PLAYER_COLOURS",
    "PLAYER_FIGURES",
    "TILE",
    "anchor",
    "app_icon",
    "doorstep",
    "figure_pixmap",
    "paint_ferry",
    "paint_figure",
    "paint_picture",
    "paint_tile",
    "paint_wheel",
    "region",
    "tile_pixmap",
    "wheel_crown_point",
    "wheel_pig_point",
]
