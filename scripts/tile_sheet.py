"""Write a labelled sheet of the tiles and figures, for judging the art by eye."""

import argparse
import sys
from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from carcanet.engine.tiles import FIELD, Design
from carcanet.expansions import DESIGNS
from gui import art
from gui.art.drawings import paint_layers
from gui.art.sheet import Picture, sheet
from gui.expansions import all_looks, wheel_picture

COLUMNS = 8
FIGURES = "figures"
MIDDLE = QPointF(art.TILE / 2, art.TILE / 2)


def paint_design(design: Design, turns: int, spots: bool, painter: QPainter) -> None:
    art.paint_tile(painter, design, turns)
    colours = list(art.PLAYER_COLOURS)
    for index, segment in enumerate(design.segments if spots else ()):
        colour = colours[index % len(colours)]
        tint = QColor(art.PLAYER_COLOURS[colour])
        tint.setAlpha(90)
        painter.fillPath(art.region(design, turns, index), tint)
        at = art.anchor(design, turns, index)
        art.paint_figure(painter, "follower", at, 18, colour, lying=segment.kind == FIELD)


def paint_on_grass(figure: str, colour: str | None, lying: bool, painter: QPainter) -> None:
    painter.fillRect(QRectF(0, 0, art.TILE, art.TILE), QColor("#8dbb4f"))
    art.paint_picture(painter, figure, MIDDLE, 64, colour, lying)


def paint_small_wheel(painter: QPainter) -> None:
    paint_layers(painter, wheel_picture.LAYERS)


def figure_pictures() -> list[Picture]:
    colours = list(art.PLAYER_COLOURS)
    brought = [name for look in all_looks() for name in (*look.carvings, *look.pictures)]
    pictures = [
        Picture(partial(paint_on_grass, figure, colours[number % len(colours)], False), figure)
        for number, figure in enumerate([*art.FIGURES, *brought])
    ]
    pictures += [
        Picture(partial(paint_on_grass, "follower", colour, True), f"{colour} farmer") for colour in colours
    ]
    return [*pictures, Picture(paint_small_wheel, "wheel")]


def main(arguments: list[str] | None = None) -> int:
    sets = [*dict.fromkeys(name.partition("/")[0] for name in DESIGNS), FIGURES]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", metavar="OUT.png")
    parser.add_argument("--set", action="append", choices=sets, help="only this set; may be repeated")
    parser.add_argument("--size", type=int, default=160, metavar="PX", help="pixels a tile, 16 to 800")
    parser.add_argument("--turns", type=int, default=0, choices=range(4), help="clockwise quarter-turns")
    parser.add_argument("--spots", action="store_true", help="tint each segment and stand a figure on it")
    options = parser.parse_args(arguments)
    if not 16 <= options.size <= 800:
        parser.error("--size must be from 16 to 800")
    chosen = options.set or sets
    pictures = [
        Picture(partial(paint_design, design, options.turns, options.spots), name)
        for name, design in DESIGNS.items()
        if name.partition("/")[0] in chosen
    ]
    if FIGURES in chosen:
        pictures += figure_pictures()
    if not sheet(pictures, options.size, COLUMNS).save(options.out):
        print(f"Cannot write {options.out}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
