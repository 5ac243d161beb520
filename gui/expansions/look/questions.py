"""How an expansion's decisions are put to a player. The tables go by the kind of decision."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from carcanet.engine import Award, Decision, Design, Move, State
from gui.words.names import Player


class Exhibit(NamedTuple):
    """A tile on a stage."""

    design: Design
    caption: str = ""
    player: int | None = None
    """Whose figure stands by the caption."""
    lit: bool = False
    move: Move | None = None
    """What clicking it chooses."""
    id: str = ""
    """Of the choice that makes that move. The view fills it in."""


class Stage(NamedTuple):
    """A small scene over the board, for something that is not played on it."""

    title: str
    text: str
    exhibits: Sequence[Exhibit]


@dataclass(frozen=True, eq=False, kw_only=True)
class Questions:
    prompts: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """What the decider is told, and what everyone else is."""
    occasions: Mapping[str, str] = field(default_factory=dict)
    """Why the decider is asked."""
    accepting: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """Where to accept is to pick a place on the board: the words and picture of a button that picks one."""
    declining: Mapping[str, str] = field(default_factory=dict)
    """What passing is called."""
    answers: Mapping[str, str] = field(default_factory=dict)
    """What any move but a pass does, where the line of its verb or figure is about something else."""
    passing: Mapping[str, str] = field(default_factory=dict)
    """What passing does, in a line."""
    paragraphs: Mapping[str, int] = field(default_factory=dict)
    """Which of its `rules` tells of it, if not the first. Also by an action's verb or figure."""
    tips: Mapping[str, str] = field(default_factory=dict)
    asked_outright: Sequence[str] = ()
    """Passing these gives something up, so it takes a button of its own, not the confirming one."""
    with_the_counter: Sequence[str] = ()
    """Yes-or-no questions that are answered together with the choice of a counter that brings them."""
    asides: Sequence[str] = ()
    """Offered turn after turn and mostly declined, so the window declines them unless the player speaks."""

    def prompt(self, decision: Decision) -> tuple[str, str] | None:
        """Two phrases in place of those in `prompts`, for any expansion's decision."""
        return None

    def prompt_fields(self, decision: Decision) -> Mapping[str, object]:
        """Fills its prompts' fields other than {who}."""
        return {}

    def why_not_cell(self, state: State, design: Design) -> str:
        """Why it refuses the drawn tile where its sides match."""
        return ""

    def opens_turn(self, award: Award) -> bool:
        """Whether an award belongs to the start of the next turn, and not to the move before it."""
        return False

    def stage(self, state: State, players: Sequence[Player]) -> Stage | None:
        return None
