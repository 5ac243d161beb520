"""The words and pictures on the buttons for moves and tools."""

from collections.abc import Sequence

from PySide6.QtGui import QIcon

from carcanet.engine import Move, State
from carcanet.engine.payout import unpaid
from carcanet.expansions.messages import ANOTHER_TILE
from carcanet.expansions.previews import flock_size, message_points, message_prospects
from gui.board.targets import Tool
from gui.i18n import phrase, tr
from gui.widgets import figure_icon
from gui.words.names import Player, name_of

_PLAIN = {
    "grow": (phrase("Grow: draw a token"), "wolf"),
    "read": (phrase("Draw a message"), "message"),
    "seal": (phrase("Take 2 points"), "counter"),
}
_CIRCLES = {"add": phrase("Everyone adds a follower"), "remove": phrase("Everyone removes a follower")}


def tool_button(tool: Tool, colour: str) -> tuple[str, QIcon]:
    verb, what = tool
    if verb == "crown":
        return tr("Crown: {what}", what=name_of(what)), figure_icon("crown")
    return name_of(what or verb), figure_icon(what or verb, colour)


def move_button(state: State, move: Move, players: Sequence[Player]) -> tuple[str, QIcon]:
    """For a move of the pending decision that has no place on the board."""
    decision = state.decision
    assert decision is not None
    assert decision.player is not None
    player, colour = decision.player, players[decision.player].colour
    if move.verb == "advance":
        start = state.position(player, move.what)
        text = f"{name_of(move.what)} {start} → {start + unpaid(decision)[0].points}"
        prospects = message_prospects(state, move.what)
        if True in prospects:
            words = (
                phrase("{move} · may earn a message")
                if False in prospects
                else phrase("{move} · earns a message")
            )
            return tr(words, move=text), figure_icon("message")
        return text, figure_icon(move.what, colour)
    if move.player is not None:
        victim = players[move.player]
        text = victim.name if len(victim.name) <= 8 else victim.name[:7] + "…"
        text += f" · {name_of(move.what)}" if len(state.rules.counters) > 1 else ""
        return text, figure_icon(move.what, victim.colour)
    if move.verb == "fly":
        return tr("Fly: {what}", what=name_of(move.what)), figure_icon("flier")
    if move.verb == "take-off":
        return name_of(move.what), figure_icon(move.what)
    if move.verb == "circle":
        return tr(_CIRCLES[move.what]), figure_icon(f"circle-{decision.about[0]}")
    if move.verb == "stable":
        return tr("Stable: +{points}", points=flock_size(state, player)), figure_icon("sheep")
    if move.verb == "obey" and decision.about[1] == ANOTHER_TILE:
        return tr("Play another tile"), figure_icon("tile-back")
    if move.verb == "obey":
        points = message_points(state, *decision.about)
        return tr("Carry it out: +{points}", points=points), figure_icon("message")
    text, figure = _PLAIN[move.verb]
    return tr(text), figure_icon(figure, colour)
