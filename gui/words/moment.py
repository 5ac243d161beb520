"""The game around one move, which says more than the move's events do."""

from typing import NamedTuple

from carcanet.engine import State
from carcanet.engine.events import Event, WentHome
from carcanet.engine.figures import Piece

# Why a figure goes home from a completed feature.
SCORED = "scored"


class Moment(NamedTuple):
    before: State
    after: State
    """A move changes the tiles before it scores, so this board is the one that was scored."""
    events: tuple[Event, ...]
    """The move's own. If it goes on paying the awards of earlier moves, their events come first, as far
    back as the narrator has followed the game."""

    @property
    def asked(self) -> str:
        """The kind of decision that the move answered."""
        return self.before.decision.kind if self.before.decision else ""

    def gone(self, cause: str | None = None) -> list[Piece]:
        """The figures that went home; if asked, only for one cause."""
        return [e.piece for e in self.events if isinstance(e, WentHome) and cause in (None, e.cause)]
