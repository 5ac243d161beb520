"""Pictures as data, which `gui.art.drawings` paints for any screen. Sprites are described in docs/art.md."""

from typing import NamedTuple

from carcanet.engine import Cell, Design
from gui.board.curves import Polyline
from gui.board.places import Place
from gui.board.tokens import Token


class Stamp(NamedTuple):
    """A sprite. With the defaults, its numbers are those of the square that it is painted in."""

    sprite: str
    at: complex = 0j
    radius: float = 10
    degrees: float = 0


class Picture(NamedTuple):
    """A figure or token, by its name."""

    name: str
    at: complex
    radius: float


class Town(NamedTuple):
    """Paving, streets and walls in the style of the tiles' own, which may span several tiles."""

    corner: complex
    """The point of the town that is at the corner of this tile."""
    wall: Polyline
    streets: tuple[Polyline, ...]
    squares: tuple[tuple[complex, float], ...]
    """Each one's middle and radius."""
    buildings: tuple[tuple[str, complex, float], ...]
    """Each one's kind, middle and radius, back to front."""


Layer = Stamp | Picture | Town


class Drawing(NamedTuple):
    """Layers in a square of TILE units, shown `size` across with its middle at `place`."""

    place: Place
    size: float
    layers: tuple[Layer, ...]


class Border(NamedTuple):
    """A sprite in the board's own units, for a thin line round a large area."""

    sprite: str


class LaidTile(NamedTuple):
    cell: Cell
    design: Design
    turns: int


# All that a screen can show on the board.
Shown = Token | Drawing | Border | LaidTile
