"""The game around one move, which says more than the move's events do."""

from typing import NamedTuple

from carcanet.engine import State
from carcanet.engine.awards import COMPLETED, FINAL, Award
from carcanet.engine.events import Event, WentHome
from carcanet.engine.figures import Piece
from carcanet.engine.tiles import FIELD
from gui.board.light import Light, light_feature
from gui.expansions import looks

# Why a figure goes home from a completed feature.
SCORED = "scored"


class Moment(NamedTuple):
    before: State
    after: State
    """A move changes the tiles before it scores, so this board is the one that was scored."""
    events: tuple[Event, ...]
    """The move's own, after those of any moves whose awards it goes on paying. A telling that began among
    those, as the replay's may, lacks the first."""

    @property
    def asked(self) -> str:
        """The kind of decision that the move answered."""
        return self.before.decision.kind if self.before.decision else ""

    def gone(self, cause: str | None = None) -> list[Piece]:
        """The figures that went home; if asked, only for one cause."""
        return [e.piece for e in self.events if isinstance(e, WentHome) and cause in (None, e.cause)]


def light_award(award: Award, moment: Moment) -> Light | None:
    """What an award was for, if that is on the board."""
    light = Light(player=award.player)
    if award.spot is not None:
        gone = [] if award.occasion == FINAL else moment.gone(SCORED if award.occasion == COMPLETED else None)
        light = light_feature(moment.after, award.spot, award.player, gone)
        if award.source != FIELD and all(reason.what != "cities" for reason in award.reasons):
            light = light._replace(beside=frozenset())
    for look in looks(moment.after):
        light = look.light(light, award, moment)
    return light._replace(points=((award.player, award.points),)) if light.extent else None
