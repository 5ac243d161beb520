"""What the history says of an expansion.

A line is a phrase with {who} and {what}, and a figure. Without a figure, {what} is pictured.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from carcanet.engine import Move, State
from carcanet.engine.events import Event, Happened
from gui.board.light import Light
from gui.expansions.look.things import Things
from gui.i18n import tr
from gui.words.moment import Moment
from gui.words.names import Player


class Telling(NamedTuple):
    """A line of the history: a phrase with {who} and {what}, its picture, and what {what} stands for."""

    text: str
    figure: str
    what: str = ""
    other: str = ""
    """What {other} stands for."""
    light: Light | None = None
    """In place of what the line would light."""


@dataclass(frozen=True, eq=False, kw_only=True)
class History(Things):
    moves: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    told_by_events: Sequence[str] = ()
    """Verbs that need no line of their own."""
    happenings: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    placings: Mapping[str, str] = field(default_factory=dict)
    """By figure or tile id, what is said when it is put on the board, where the usual line would not do."""
    places: Mapping[str, str] = field(default_factory=dict)
    """By kind of segment, what is said when a figure is put there."""
    in_place_of_placing: Sequence[str] = ()
    """The happenings whose line also tells of the figure that is put on the board next."""
    discards: Mapping[str, str] = field(default_factory=dict)
    """By verb, what is said when the drawn tile is put away by choice."""
    declined: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """By kind of decision, the line for a pass. Without one, a pass reported as `DECLINED` is not told."""
    losses: Mapping[str, str] = field(default_factory=dict)
    """By cause, what is said when a figure goes home. The empty string says nothing."""
    not_home: Sequence[str] = ()
    """The causes for which a figure leaves its spot, and does not come home."""
    cards: Sequence[str] = ()
    """The happenings that also lie on the board for a while."""
    about_the_card: Sequence[str] = ()
    """While one of these is pending, the latest card stays."""

    def telling(self, event: Happened, players: Sequence[Player]) -> Telling | None:
        """In place of the line for one of its `happenings`."""
        return None

    def retelling(self, news: Move | Event, moment: Moment, players: Sequence[Player]) -> Telling | None:
        """In place of the line for any move or event but a score, where the game around it says more."""
        return None

    def card_text(self, event: Happened, later: Sequence[Event], state: State) -> str:
        """For one of its `cards`. `state` is the one after the `later` events."""
        return tr(self.effects[event.detail]) if event.detail in self.effects else ""
