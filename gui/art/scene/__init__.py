"""A `Scene` as a list of square pictures, back to front, which any screen can keep as bitmaps."""

from gui.art.scene.lamp import lit
from gui.art.scene.land import ground
from gui.art.scene.marks import choices, guides
from gui.art.scene.squares import Square
from gui.art.scene.things import pictured
from gui.turn.scene import Scene

__all__ = ["Square", "whole"]


def whole(scene: Scene) -> list[Square]:
    return [
        *ground(scene.state, scene.land),
        *guides(scene),
        *pictured(scene.tokens),
        *(lit(scene, scene.light) if scene.light else ()),
        *choices(scene),
    ]
