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


class Stage(NamedTuple):
    """A small scene over the board, for something that is not played on it."""

    title: str
    text: str
    exhibits: Sequence[Exhibit]


@dataclass(frozen=True, eq=False, kw_only=True)
class Questions:
    prompts: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """What the decider is told, and what everyone else is."""
    declining: Mapping[str, str] = field(default_factory=dict)
    """What passing is called."""
    tips: Mapping[str, str] = field(default_factory=dict)
    asked_outright: Sequence[str] = ()
    """Passing these takes a button of its own, not the confirming one."""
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
