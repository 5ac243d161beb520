"""The places on the board that a click can choose."""

from collections.abc import Hashable, Mapping
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QPointF

from carcanet.engine import Chooses, Decision, Move, State
from carcanet.engine.figures import Piece
from carcanet.engine.grid import Cell
from carcanet.engine.tiles import ENCIRCLED
from carcanet.expansions.catalogue import VERBS
from gui.board.tokens import spot_point, standing_point, tokens
from gui.expansions import looks, looks_by
from gui.turn.draft import Draft
from gui.window.board.camera import cell_rect

# A target's shape, unless an expansion paints its own.
CELL, SPOT, BUILDING, PIECE = "cell", "spot", "building", "piece"
# Moves are offered a tool at a time: all that put one figure, or all that do one thing.
Tool = tuple[str, str]
TARGETED = looks_by(lambda look: look.targeted)
_ON_TILES = Chooses.CELL | Chooses.SPOT | Chooses.PIECE
# A plain target cannot show these, so two moves would share one.
_UNSHOWN = Chooses.PLAYER | Chooses.PLACE | Chooses.TURNS


class Target(NamedTuple):
    move: Move
    depth: int
    """Which of the draft's decisions it answers."""
    shape: str
    point: QPointF
    price: str = ""
    """The picture of what laying the tile there would use up."""


@cache
def _offering(verb: str) -> tuple[bool, bool]:
    """Whether its moves are on the board, and whether each `what` is a tool of its own."""
    chooses = VERBS.get(verb, Chooses.NOTHING)
    plain = bool(chooses & _ON_TILES) and not chooses & _UNSHOWN
    on_board = plain or verb == "tile" or verb in TARGETED
    # A word or a number needs a tool of its own, unless the expansion's targets tell them apart.
    apart = Chooses.FIGURE if verb in TARGETED else Chooses.FIGURE | Chooses.WORD | Chooses.NUMBER
    return on_board, on_board and bool(chooses & apart)


def is_on_board(move: Move) -> bool:
    """Whether a target stands for it. Any other move gets a button."""
    return _offering(move.verb)[0]


def tool_of(move: Move) -> Tool:
    return move.verb, move.what if _offering(move.verb)[1] else ""


def tools(decision: Decision) -> list[Tool]:
    return list(dict.fromkeys(tool_of(move) for move in decision.moves if is_on_board(move)))


def targets(draft: Draft, tool: Tool | None) -> list[Target]:
    """The new tile's cells, which stay open to a change of mind, and this tool's places."""
    found = []
    if draft.begins_with("tile"):
        cells = dict.fromkeys(move.cell for move in draft.at(0)[1].moves if move.cell != draft.cell)
        found = [_tile_target(draft, cell) for cell in cells if cell is not None]
    elif draft.depth and draft.state.rules.decisions[(first := draft.at(0)[1]).kind].lays_tile:
        others = [move for move in first.moves if is_on_board(move) and move != draft.moves[0]]
        found = [Target(move, 0, *_place(draft.at(0)[0], move, {})) for move in others]
    state, decision = draft.at(draft.depth)
    if decision.kind != "tile":
        moves = [move for move in decision.moves if is_on_board(move) and tool_of(move) == tool]
        pieces = {token.key: token.point for token in tokens(state, ["red"] * state.players)}
        found += [Target(move, draft.depth, *_place(state, move, pieces)) for move in moves]
    return found


def price_of(state: State, move: Move) -> str:
    return next(filter(None, (look.price(state, move) for look in looks(state))), "")


def _tile_target(draft: Draft, cell: Cell) -> Target:
    """A way that costs nothing comes before the way that the tile is held."""
    prices = {move: price_of(draft.at(0)[0], move) for move in draft.orientations(cell)}
    move = min(prices, key=lambda move: bool(prices[move]))
    return Target(move, 0, CELL, cell_rect(cell).center(), prices[move])


def _place(state: State, move: Move, pieces: Mapping[Hashable, QPointF]) -> tuple[str, QPointF]:
    if move.verb in TARGETED and (place := TARGETED[move.verb].target(state, move)):
        return place
    chooses = state.rules.chooses[move.verb]
    if Chooses.PIECE in chooses:
        return PIECE, pieces[Piece.of_move(move), 0]
    if Chooses.SPOT in chooses and state.board.segment(move.spot).kind in ENCIRCLED:
        return BUILDING, spot_point(state, move.spot)
    if Chooses.SPOT in chooses:
        return SPOT, standing_point(state, move.spot, move.what)
    assert move.cell is not None
    return CELL, cell_rect(move.cell).center()
