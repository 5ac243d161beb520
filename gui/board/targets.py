"""A place on the board that can be chosen."""

from typing import NamedTuple

from carcanet.engine import Cell, Design, Move, State
from carcanet.engine.base_game import allowed_ways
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
    label: str = ""
    """To be written by it, where it has a button of its own."""

    @property
    def id(self) -> str:
        return f"target {self.depth} {self.move}"


def cells_for(state: State, design: Design) -> set[Cell]:
    """Where a tile would fit as it is."""
    return {move.cell for move in allowed_ways(state, design, state.board.tile_moves(design)) if move.cell}
