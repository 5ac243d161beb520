"""How an expansion's points are explained."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from carcanet.engine import Award, Piece, State
from gui.board.light import Light
from gui.expansions.look.history import Telling
from gui.words.moment import Moment


@dataclass(frozen=True, eq=False, kw_only=True)
class Scores:
    counted: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """Reasons for points that count something: for one, and for any other {count}."""
    reasons: Mapping[str, str] = field(default_factory=dict)
    tie_break: str = ""
    """If it breaks ties: what is said of {who}, who has lost one to {other} on a {what}."""
    shows_track: bool = False

    def forfeits(self, state: State) -> Iterable[tuple[Piece, Telling]]:
        """In a finished game, the figures that were waiting for points which never came."""
        return ()

    def light(self, light: Light, award: Award, moment: Moment) -> Light:
        """Amends what is lit for any award. That is its spot's feature, or nothing if it has no spot."""
        return light

    def by_counter(self, state: State, player: int, counter: str) -> Iterable[tuple[str, int]]:
        """The figures beside a counter on the score track, each with its owner."""
        return ()
