"""All that a screen shows of a game in progress, to one person at one moment."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from carcanet.engine import Design, Move, State
from carcanet.engine.events import Event
from gui.expansions import looks
from gui.expansions.look import Stage
from gui.story.cards import Card
from gui.story.lines import HistoryLine
from gui.turn.choices import Choice, move_id
from gui.turn.consequences import Consequences
from gui.turn.explanations import Rule
from gui.turn.scene import Scene
from gui.words.names import Player

# The id of the choice that asks for a declined offer to be made again.
REMIND = "remind"
HINT = "hint"


@dataclass(frozen=True)
class Prompt:
    heading: str = ""
    detail: str = ""
    urgent: bool = False
    """Whether it calls for this person."""


@dataclass(frozen=True)
class View:
    scene: Scene
    """The board, with the move in the making and its targets."""
    prompt: Prompt
    tile: tuple[Design, int] | None
    """The turn's tile, and how it is turned."""
    stage: Stage | None
    reminder: Choice | None
    asked: str = ""
    """The kind of decision that this person is asked."""
    tip: str = ""
    """For someone who meets that kind for the first time."""
    choices: tuple[Choice, ...] = ()
    handles: tuple[str, ...] = ()
    """Which of "rotate", "back" and "confirm" may be chosen. These are their ids."""
    confirming: str = ""
    """What confirming is called, if it declines something."""
    confirm_explanation: str = ""
    """What confirming does, if it declines something."""
    trial: Consequences = field(default_factory=Consequences)
    """With aids: what confirming would score and bring home, from the moment that something is on trial."""
    not_open: tuple[Choice, ...] = ()
    """What the player might expect to choose and cannot. Each one's explanation says why."""
    rule: Rule | None = None
    """The rule behind what is asked."""
    moving: bool = False
    """Whether this person is making a move."""
    planning: bool = False
    """Whether the targets and handles are for a plan, which cannot be confirmed."""
    hands: tuple[tuple[Design, ...], ...] = ()
    """Each player's, face up, without the tile being laid. Empty at a table without hands."""
    hint: Choice | None = None
    """Where hints are allowed. It may be chosen while `moving`."""
    hinted: tuple[Move, ...] = ()
    """A hint's moves, for as long as they lie on trial untouched."""


@dataclass(frozen=True)
class News:
    """What has happened since a viewer last looked."""

    lines: tuple[HistoryLine, ...] = ()
    """To add to the history."""
    cards: tuple[Card, ...] | None = None
    """None if nothing was played or drawn."""
    events: tuple[Event, ...] | None = None
    """To animate. None if nothing was played or drawn, or if the history starts afresh."""
    afresh: bool = False
    """The lines replace all earlier ones: at the first look, and after a take-back."""
    notice: str = ""
    """To be said once."""
    asks: bool = False
    """Whether a new question has been put to this person."""


def stage_of(state: State, players: Sequence[Player]) -> Stage | None:
    if not (stage := next(filter(None, (look.stage(state, players) for look in looks(state))), None)):
        return None
    exhibits = (each._replace(id=move_id(each.move)) if each.move else each for each in stage.exhibits)
    return stage._replace(exhibits=tuple(exhibits))
