"""Paints the drawings that the view and the expansions give as data."""

from collections.abc import Iterable

from PySide6.QtGui import QPainter

from gui.art import buildings
from gui.art.cities import City, Wall
from gui.art.figures import paint_picture
from gui.art.ink import placed, stamp
from gui.art.paths import qpoint
from gui.art.plan import Plan, Site
from gui.art.terrain import DUST, Terrain
from gui.board.curves import turn
from gui.board.dice import Dice
from gui.board.drawings import Layer, Picture, Stamp, Town


def paint_layers(painter: QPainter, layers: Iterable[Layer]) -> None:
    for layer in layers:
        match layer:
            case Stamp(sprite, at, radius, degrees):
                stamp(painter, sprite, at, radius, degrees=degrees)
            case Picture(name, at, radius):
                paint_picture(painter, name, qpoint(at), 2 * radius, rim=False)
            case Town():
                _paint_town(painter, layer)


def _paint_town(painter: QPainter, town: Town) -> None:
    wall = Wall(0, 8, (*town.wall, town.wall[0]), ())
    terrain = Terrain(painter, Plan({0: City((wall,), town.wall)}), 0)
    with placed(painter, -town.corner):
        terrain.paving()
        streets = [terrain.path(street) for street in town.streets]
        for colour, inset in (("#a07a44", 0), (DUST, 1)):
            terrain.stroke(streets, colour, 8 - 2 * inset, flat=True)
            for at, radius in town.squares:
                terrain.blob(at, radius - inset, "#ecd3a0" if inset else colour)
        terrain.walls()
        for building in town.buildings:
            paint_site(painter, Site(*building), 0)


def paint_site(painter: QPainter, site: Site, turns: int, finished: bool = False) -> None:
    """`finished` is for a building of a completed city or monastery."""
    # Seeded by place, so that a house keeps its looks as the tile turns.
    dice = Dice(f"{site.at:.0f}")
    sprites, tints = (buildings.FINISHED if finished else buildings.VARIETIES)[site.kind]
    stamp(painter, dice.pick(sprites), turn(site.at, turns), site.radius, dice.pick(tints))
