"""The words and pictures on the buttons for moves and tools."""

from collections.abc import Sequence

from PySide6.QtGui import QIcon

from carcanet.engine import Move, State
from gui.expansions import looks
from gui.expansions.look import Button
from gui.i18n import tr
from gui.turn.prompts import plain_move
from gui.turn.targets import TARGETED, Tool
from gui.window.controls.icons import picture_icon
from gui.words.names import Player, name_of


def tool_button(tool: Tool, colour: str) -> tuple[str, QIcon]:
    verb, what = tool
    own = TARGETED[verb].tool_button(tool, colour) if verb in TARGETED else None
    # Several verbs may offer one figure, word or number.
    named = what and verb not in ("place", *TARGETED)
    text = tr("{what}: {sum}", what=name_of(verb), sum=name_of(what)) if named else name_of(what or verb)
    return _shown(own or Button(text, what or verb, colour))


def move_button(state: State, move: Move, players: Sequence[Player]) -> tuple[str, QIcon]:
    """For a move of the pending decision that has no place on the board."""
    buttons = (look.button(state, move, players) for look in looks(state))
    return _shown(next(filter(None, buttons), None) or Button(plain_move(move, players)))


def _shown(button: Button) -> tuple[str, QIcon]:
    return button.text, picture_icon(button.figure, button.colour) if button.figure else QIcon()
