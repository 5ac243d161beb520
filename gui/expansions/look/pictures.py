"""The pictures that an expansion brings, in the notation of docs/art.md."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from carcanet.engine import Design
from gui.board.drawings import Layer


class Carving(NamedTuple):
    """A player's figure, which is painted as wood in their colour."""

    shape: str
    symbol_at: complex
    scale: float = 1
    details: str = ""
    """A sprite, painted over it."""
    pallor: float = 0


@dataclass(frozen=True, eq=False, kw_only=True)
class Pictures:
    pictures: Mapping[str, str] = field(default_factory=dict)
    """Sprites for figures, tokens and marks that `gui.art` lacks. In them `$` is the owner's colour."""
    carvings: Mapping[str, Carving] = field(default_factory=dict)
    radii: Mapping[str, int] = field(default_factory=dict)
    """Of the marks and kinds of segment that want more room on a tile than a badge."""
    unpictured: Sequence[str] = ()
    """Marks that get no room on their tiles."""
    painted_over: Sequence[str] = ()
    """The ids of the tiles that `overlay` finishes. They never turn."""
    covers: Mapping[str, tuple[complex, ...]] = field(default_factory=dict)
    """For such a tile, the outline of what hides its land."""

    def overlay(self, design: Design) -> Sequence[Layer]:
        """For a tile in `painted_over`: what is painted over it."""
        return ()
