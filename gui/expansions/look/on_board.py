"""What an expansion has on the board, and says of it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from carcanet.engine import Cell, Move, Spot, State
from carcanet.engine.events import Happened
from gui.board.drawings import Shown
from gui.board.places import Place, Pointer
from gui.board.tokens import Token


@dataclass(frozen=True, eq=False, kw_only=True)
class OnBoard:
    def stand(self, state: State, spot: Spot, figure: str, rank: int, crowd: int) -> Place | None:
        """Where a figure stands, if not on its spot's anchor. It is number `rank` of a `crowd` there."""
        return None

    def on_spots(self, state: State) -> Iterable[tuple[Spot, Token]]:
        """Neutral figures that stand among the players'. Their places are worked out for them."""
        return ()

    def tokens(self, state: State, colours: Sequence[str], standing: Sequence[Token]) -> Iterable[Token]:
        """All else of its own on the board, given what stands on spots."""
        return ()

    def land(self, state: State) -> Iterable[Shown]:
        """What lies flat on the tiles."""
        return ()

    def traces(self, state: State, trail: Sequence[Cell]) -> Iterable[Shown]:
        """What guides a player and is no part of the board. A saved picture lacks it."""
        return ()

    def journey(self, event: Happened, latest: Cell) -> tuple[Place, Token] | None:
        """A token to fly across the board, and where from. `latest` is the last tile laid."""
        return None

    def trail(self, move: Move, before: State) -> Sequence[Cell]:
        """The cells that a figure has walked, if this move is a step. They are given to `traces`."""
        return ()

    def caption(self, state: State, pointer: Pointer) -> str:
        """What to say of what is pointed at."""
        return ""

    def reach(self, state: State, pointer: Pointer | None) -> Iterable[Cell]:
        """Cells to light up, for the pending decision or for what is pointed at."""
        return ()
