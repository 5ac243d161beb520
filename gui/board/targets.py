"""A place on the board that can be chosen."""

from typing import NamedTuple

from carcanet.engine import Move
from gui.board.drawings import Drawing, Shown
from gui.board.places import Place

# A target's shape.
CELL, SPOT, BUILDING, PIECE = "cell", "spot", "building", "piece"
# Moves are offered a tool at a time: all that put one figure, or all that do one thing.
Tool = tuple[str, str]


class Target(NamedTuple):
    move: Move
    depth: int
    """Which of the draft's decisions it answers."""
    shape: str
    place: Place
    price: str = ""
    """The picture of what laying the tile there would use up."""
    drawing: Drawing | None = None
    """In place of its shape's plain mark."""
    preview: Shown | None = None
    """What choosing it would put on the board."""
    explanation: str = ""
    """What choosing it would do here, in a line."""

    @property
    def id(self) -> str:
        return f"target {self.depth} {self.move}"
