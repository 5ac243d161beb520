"""How an expansion's moves are offered: as buttons, or as targets on the board. The lists are of verbs."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from carcanet.engine import Move, State
from gui.board.drawings import Drawing, Shown
from gui.board.places import Place
from gui.board.targets import Tool
from gui.words.names import Player


class Button(NamedTuple):
    text: str
    figure: str = ""
    """Or the id of a tile."""
    colour: str | None = None
    explanation: str = ""
    """What it would do here, in a line. Without one, `explain` is asked."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Choices:
    targeted: Sequence[str] = ()
    """Those that `target` places on the board."""
    waiting_tools: Sequence[str] = ()
    """Those whose targets are shown only once their button is pressed."""
    dialled: Sequence[str] = ()
    """Those that choose among so many numbers that one button stands for all, with others to change it."""
    also_buttons: Sequence[str] = ()
    """Those whose targets have buttons too. Moves whose buttons read the same share one."""
    explanations: Mapping[str, str] = field(default_factory=dict)
    """By verb, or by figure: what it does, in a line."""
    counted_in_words: Sequence[str] = ()
    """The verbs or figures for which `explain` counts points, and so is asked only for a player with aids."""
    needs: Mapping[str, str] = field(default_factory=dict)
    """By figure: what is said when it is in the supply, and the action has no place for it."""
    tool_prompts: Mapping[str, str] = field(default_factory=dict)
    """By verb, or by figure: what {who} is told while its targets are shown."""

    def button(self, state: State, move: Move, players: Sequence[Player]) -> Button | None:
        """For any move of the pending decision that has no place on the board, or is in `also_buttons`."""
        return None

    def explain(self, state: State, move: Move, players: Sequence[Player]) -> str:
        """For any move of the pending decision, a pass too: what it would do here, if the tables say less."""
        return ""

    def not_open(self, state: State) -> Iterable[tuple[str, str]]:
        """Whatever else the player might expect of the pending action, each with why it is not offered."""
        return ()

    def tool_button(self, tool: Tool, colour: str) -> Button | None:
        """For a verb in `targeted`: the button that shows its targets."""
        return None

    def target(self, state: State, move: Move) -> tuple[str, Place] | None:
        """For a verb in `targeted`: its target's shape and place."""
        return None

    def price(self, state: State, move: Move) -> str:
        """For a move that lays the drawn tile: the picture of what it would use up."""
        return ""

    def target_drawing(self, move: Move, place: Place) -> Drawing | None:
        """For a verb in `targeted`: its target's own picture."""
        return None

    def preview(self, state: State, move: Move) -> Shown | None:
        """For a verb in `targeted`: what choosing it would put on the board."""
        return None
