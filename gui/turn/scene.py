"""All that the board shows at one moment."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QPointF

from carcanet.engine import Move, State
from carcanet.engine.figures import Piece
from carcanet.engine.grid import Cell
from carcanet.engine.tiles import SITES, Design
from gui.board.light import Light
from gui.turn.targets import Target
from gui.window.board.camera import cell_at
from gui.words.names import Player


def _is_to_a_far_site(state: State, move: Move) -> bool:
    far = move.verb == "place" and move.cell != state.new_cell
    return far and state.board.segment(move.spot).kind in SITES


@dataclass
class Scene:
    state: State
    players: Sequence[Player]
    last_tiles: dict[int, Cell] = field(default_factory=dict)
    """Each player's latest tile, the latest of all last."""
    aids: bool = False
    farms: bool = False
    fits: Collection[Cell] = ()
    """Where another player's tile could go."""
    pointer: tuple[Cell, str] | None = None
    """A place that someone is pointing at, and their colour."""
    # For a move in the making.
    mover: str = "red"
    """The colour of whoever is making it."""
    targets: Sequence[Target] = ()
    chosen: Target | None = None
    in_hand: Design | None = None
    trial_cell: Cell | None = None
    """A tile that is not confirmed yet."""
    lingering: Sequence[Piece] = ()
    """Figures that will go home once the move is confirmed."""
    refused: Sequence[tuple[QPointF, str]] = ()
    """Spots that take no follower, each with the reason."""
    handles: Sequence[str] = ()
    """Which of "rotate", "confirm" and "back" float by the move."""
    handles_at: Cell | None = None
    # What explains the game.
    light: Light | None = None
    earlier_tiles: Sequence[tuple[int, Cell]] = ()
    """The other tiles of each player's latest turn, where it had several."""
    trail: Sequence[Cell] = ()
    """The way that a figure which is nobody's has lately walked."""

    @property
    def in_question(self) -> set[Cell]:
        """The tiles on which something can be chosen."""
        board = self.state.board
        on_tiles = [target for target in self.targets if target.move.cell in board.tiles]
        if any(target.move.cell == self.state.new_cell for target in on_tiles):
            # A site is on offer turn after turn, and should not draw the eye from the new tile.
            on_tiles = [t for t in on_tiles if not _is_to_a_far_site(self.state, t.move)]
        cells = {cell for target in on_tiles for cell in (target.move.cell, cell_at(target.point))}
        return {cell for cell in cells if cell in board.tiles}

    @property
    def colours(self) -> list[str]:
        return [player.colour for player in self.players]
