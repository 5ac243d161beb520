"""The choices that have no place on the board, with their words and pictures."""

from collections.abc import Sequence
from dataclasses import dataclass

from carcanet.engine import Move, State
from gui.board.targets import Tool
from gui.expansions import looks
from gui.expansions.look import Button
from gui.expansions.vocabulary import name_of, plain_move
from gui.i18n import tr
from gui.turn.targets import TARGETED
from gui.words.names import Player


@dataclass(frozen=True)
class Choice:
    id: str
    """What a screen sends back."""
    label: str
    picture: str | None = None
    """The name of a figure, or the id of a tile."""
    colour: str | None = None
    """Of its picture."""
    explanation: str = ""
    """What it would do here, in a line. For one that is not open, why it is not."""
    selected: bool = False
    repeats: bool = False
    """Whether it is made to be pressed several times running."""
    sends: bool = False
    """Whether taking it sends the move at once, with nothing to confirm."""
    outcome: str = ""
    """With aids: the points and the figures that come home, where the choices differ in that."""


def move_id(move: Move) -> str:
    return f"move {move}"


def tool_id(tool: Tool) -> str:
    return " ".join(("tool", *filter(None, tool)))


def choice_for(id_: str, button: Button, explanation: str, selected: bool = False) -> Choice:
    picture = button.figure or None
    return Choice(id_, button.text, picture, button.colour, button.explanation or explanation, selected)


def tool_button(tool: Tool, colour: str) -> Button:
    verb, what = tool
    own = TARGETED[verb].tool_button(tool, colour) if verb in TARGETED else None
    # Several verbs may offer one figure, word or number.
    named = what and verb not in ("place", *TARGETED)
    text = tr("{what}: {sum}", what=name_of(verb), sum=name_of(what)) if named else name_of(what or verb)
    return own or Button(text, what or verb, colour)


def move_button(state: State, move: Move, players: Sequence[Player]) -> Button:
    """For a move of the pending decision that has no place on the board."""
    buttons = (look.button(state, move, players) for look in looks(state))
    return next(filter(None, buttons), None) or Button(plain_move(move, players))
