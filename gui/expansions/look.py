"""What an expansion can tell the window. Whatever it leaves out has a plain fallback."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from gui.i18n import tr

if TYPE_CHECKING:
    from PySide6.QtCore import QPointF
    from PySide6.QtGui import QPainter

    from carcanet.engine import Decision, Move, Setup, State
    from carcanet.engine.awards import Award
    from carcanet.engine.events import Event, Happened
    from carcanet.engine.figures import Piece
    from carcanet.engine.grid import Cell, Spot
    from carcanet.engine.tiles import Design
    from gui.board.light import Light
    from gui.board.tokens import Token
    from gui.turn.scene import Scene
    from gui.turn.targets import Target, Tool
    from gui.window.board.painting import Canvas
    from gui.words.moment import Moment
    from gui.words.names import Player


# Where the lobby lists an expansion.
BIG_BOX, SMALL_BOX, OPENING = SHELVES = ("big box", "small box", "opening")


class Carving(NamedTuple):
    """A player's figure, which is painted as wood in their colour."""

    shape: str
    symbol_at: complex
    scale: float = 1
    details: str = ""
    """A sprite, painted over it."""
    pallor: float = 0


class Exhibit(NamedTuple):
    """A tile on a stage."""

    design: Design
    caption: str = ""
    player: int | None = None
    """Whose figure stands by the caption."""
    lit: bool = False
    move: Move | None = None
    """What clicking it chooses."""


class Stage(NamedTuple):
    """A small scene over the board, for something that is not played on it."""

    title: str
    text: str
    exhibits: Sequence[Exhibit]


class Button(NamedTuple):
    text: str
    figure: str = ""
    """Or the id of a tile."""
    colour: str | None = None


class Telling(NamedTuple):
    """A line of the history: a phrase with {who} and {what}, its picture, and what {what} stands for."""

    text: str
    figure: str
    what: str = ""
    other: str = ""
    """What {other} stands for."""
    light: Light | None = None
    """In place of what the line would light."""


@dataclass(frozen=True, eq=False)
class Look:
    """Phrases are marked with `phrase`, and translated when shown. Other text has been through `tr`."""

    name: str = ""
    """Filled in from the name of its module."""

    # The lobby and the help
    title: str = ""
    summary: str = ""
    icon: str = ""
    """A figure, or the id of a tile."""
    shelf: str = SMALL_BOX
    rules: Sequence[str] = ()
    """Paragraphs."""
    rule_pictures: Sequence[str] = ()
    """A figure or tile for each paragraph. Without them the first has the icon."""
    switches: Mapping[str, tuple[str, Mapping[str, str]]] = field(default_factory=dict)
    """Each one's name, and a line for each value."""
    clashes: Mapping[str, str] = field(default_factory=dict)
    """For each expansion that it excludes, a sentence with {one} and {other}."""

    # Things
    names: Mapping[str, str] = field(default_factory=dict)
    """Of figures, tokens, the sources of awards, and the words in moves and switches."""
    effects: Mapping[str, str] = field(default_factory=dict)
    """What each of its cards or events does."""
    marks: Mapping[str, str] = field(default_factory=dict)
    """What each mark on a drawn tile means."""
    marks_of: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For an optional part, the marks that mean nothing without it, if not just the one of its name."""
    pictures: Mapping[str, str] = field(default_factory=dict)
    """Sprites for figures, tokens and marks that `gui.art` lacks. In them `$` is the owner's colour."""
    carvings: Mapping[str, Carving] = field(default_factory=dict)
    radii: Mapping[str, int] = field(default_factory=dict)
    """Of the marks and kinds of segment that want more room on a tile than a badge."""
    unpictured: Sequence[str] = ()
    """Marks that get no room on their tiles."""
    painted_over: Sequence[str] = ()
    """The ids of the tiles that `paint_over` finishes. They never turn."""
    covers: Mapping[str, tuple[complex, ...]] = field(default_factory=dict)
    """For such a tile, the outline of what hides its land."""

    # Decisions, by the name of their kind
    prompts: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """What the decider is told, and what everyone else is."""
    declining: Mapping[str, str] = field(default_factory=dict)
    """What passing is called."""
    tips: Mapping[str, str] = field(default_factory=dict)
    asked_outright: Sequence[str] = ()
    """Passing these takes a button of its own, not the confirming one."""
    asides: Sequence[str] = ()
    """Offered turn after turn and mostly declined, so the window declines them unless the player speaks."""
    about_the_card: Sequence[str] = ()
    """While one of these is pending, the latest card stays."""

    # Moves, by their verbs
    targeted: Sequence[str] = ()
    """Those that `target` places on the board."""
    waiting_tools: Sequence[str] = ()
    """Those whose targets are shown only once their button is pressed."""
    dialled: Sequence[str] = ()
    """Those that choose among so many numbers that one button stands for all, with others to change it."""

    # The history. A line is a phrase with {who} and {what}, and a figure; without one, {what} is pictured.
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
    tie_break: str = ""
    """If it breaks ties: what is said of {who}, who has lost one to {other} on a {what}."""
    cards: Sequence[str] = ()
    """The happenings that also lie on the board for a while."""
    losses: Mapping[str, str] = field(default_factory=dict)
    """By cause, what is said when a figure goes home. The empty string says nothing."""
    counted: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """Reasons for points that count something: for one, and for any other {count}."""
    reasons: Mapping[str, str] = field(default_factory=dict)

    shows_track: bool = False

    # Words

    def table_rules(self, setup: Setup) -> Iterable[str]:
        """More that holds at this table, such as the corrections of its revision."""
        return ()

    def prompt(self, decision: Decision) -> tuple[str, str] | None:
        """Two phrases in place of those in `prompts`, for any expansion's decision."""
        return None

    def prompt_fields(self, decision: Decision) -> Mapping[str, object]:
        """Fills its prompts' fields other than {who}."""
        return {}

    def remark(self, state: State, design: Design) -> str:
        """What to say of the drawn tile that its `marks` do not."""
        return ""

    def idle_marks(self, state: State) -> Iterable[str]:
        """Those of its `marks` that would do nothing if the tile were laid now."""
        return ()

    def why_not_cell(self, state: State, design: Design) -> str:
        """Why it refuses the drawn tile where its sides match."""
        return ""

    def telling(self, event: Happened, players: Sequence[Player]) -> Telling | None:
        """In place of the line for one of its `happenings`."""
        return None

    def retelling(self, news: Move | Event, moment: Moment, players: Sequence[Player]) -> Telling | None:
        """In place of the line for any move or event but a score, where the game around it says more."""
        return None

    def forfeits(self, state: State) -> Iterable[tuple[Piece, Telling]]:
        """In a finished game, the figures that were waiting for points which never came."""
        return ()

    def card_text(self, event: Happened, later: Sequence[Event], state: State) -> str:
        """For one of its `cards`. `state` is the one after the `later` events."""
        return tr(self.effects[event.detail]) if event.detail in self.effects else ""

    def opens_turn(self, award: Award) -> bool:
        """Whether an award belongs to the start of the next turn, and not to the move before it."""
        return False

    def caption(self, state: State, point: QPointF) -> str:
        """What to say of a point on the board."""
        return ""

    def stage(self, state: State, players: Sequence[Player]) -> Stage | None:
        return None

    # Buttons and targets

    def button(self, state: State, move: Move, players: Sequence[Player]) -> Button | None:
        """For any move of the pending decision that has no place on the board."""
        return None

    def tool_button(self, tool: Tool, colour: str) -> Button | None:
        """For a verb in `targeted`: the button that shows its targets."""
        return None

    def target(self, state: State, move: Move) -> tuple[str, QPointF] | None:
        """For a verb in `targeted`: its target's shape and place."""
        return None

    def price(self, state: State, move: Move) -> str:
        """For a move that lays the drawn tile: the picture of what it would use up."""
        return ""

    def paint_target(self, canvas: Canvas, target: Target) -> bool:
        """For a verb in `targeted`. Returns whether it did."""
        return False

    def paint_preview(self, canvas: Canvas, state: State, target: Target) -> bool:
        """For a verb in `targeted`: what choosing it would put there. Returns whether it did."""
        return False

    # The board and the track

    def paint_land(self, canvas: Canvas, state: State) -> None:
        """What lies flat on the tiles."""

    def paint_traces(self, canvas: Canvas, scene: Scene) -> None:
        """What guides a player and is no part of the board, such as a trail. A saved picture lacks it."""

    def paint_over(self, painter: QPainter, design: Design) -> None:
        pass

    def light(self, light: Light, award: Award, moment: Moment) -> Light:
        """Amends what is lit for any award. That is its spot's feature, or nothing if it has no spot."""
        return light

    def trail(self, move: Move, before: State) -> Sequence[Cell]:
        """The cells that a figure has walked, if this move is a step. They become the scene's `trail`."""
        return ()

    def reach(self, state: State, point: QPointF | None) -> Iterable[Cell]:
        """Cells to light up, for the pending decision or for what is pointed at."""
        return ()

    def stand(self, state: State, spot: Spot, figure: str, place: int, crowd: int) -> QPointF | None:
        """Where a figure stands, if not on its spot's anchor. It is at this `place` among `crowd` there."""
        return None

    def on_spots(self, state: State) -> Iterable[tuple[Spot, Token]]:
        """Neutral figures that stand among the players'. Their points are worked out for them."""
        return ()

    def tokens(self, state: State, colours: Sequence[str], standing: Sequence[Token]) -> Iterable[Token]:
        """All else of its own on the board, given what stands on spots."""
        return ()

    def journey(self, event: Happened, scene: Scene) -> tuple[QPointF, Token] | None:
        """A token to fly across the board, and where from."""
        return None

    def by_counter(self, state: State, player: int, counter: str) -> Iterable[tuple[str, int]]:
        """The figures beside a counter on the score track, each with its owner."""
        return ()
