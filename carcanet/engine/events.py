"""What applying a move reports. The window, the log and the statistics all read these."""

from typing import NamedTuple

from carcanet.engine.awards import Award
from carcanet.engine.figures import Piece
from carcanet.engine.grid import Cell
from carcanet.engine.tiles import Design

__all__ = ["Discarded", "Drew", "Event", "Happened", "Laid", "Put", "Scored", "WentHome"]


class Drew(NamedTuple):
    player: int
    design: Design


class Discarded(NamedTuple):
    player: int
    design: Design


class Laid(NamedTuple):
    player: int
    design: Design
    cell: Cell
    turns: int


class Put(NamedTuple):
    piece: Piece


class WentHome(NamedTuple):
    piece: Piece
    cause: str


class Scored(NamedTuple):
    award: Award


class Happened(NamedTuple):
    """Something of an expansion's own, such as a die roll, by a name that the expansion documents."""

    what: str
    player: int
    detail: str = ""
    cell: Cell | None = None


# What `Happened` when a pass is to be told in its own words, or not at all. The detail is what was asked.
DECLINED = "declined"

Event = Drew | Discarded | Laid | Put | WentHome | Scored | Happened
