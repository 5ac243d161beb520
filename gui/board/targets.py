"""The places on the board that a click can choose."""

from typing import NamedTuple

from PySide6.QtCore import QPointF

from carcanet.engine import Decision, Move, State
from carcanet.engine.figures import Piece
from carcanet.expansions.wheel import CROWNED
from gui.board.camera import cell_rect
from gui.board.tokens import crown_point, spot_point, tokens
from gui.draft import Draft

# A target's shape.
CELL, SPOT, PIECE, ROUTE = "cell", "spot", "piece", "route"
# Moves are offered a tool at a time: all that put one figure, or all that do one thing.
Tool = tuple[str, str]
_ROUTE_POINTS = {
    "NE": (78, 22),
    "ES": (78, 78),
    "SW": (22, 78),
    "NW": (22, 22),
    "NS": (37, 50),
    "EW": (63, 50),
}


class Target(NamedTuple):
    move: Move
    depth: int
    """Which of the draft's decisions it answers."""
    shape: str
    point: QPointF


def is_on_board(move: Move) -> bool:
    return move.cell is not None or bool(move.where)


def tool_of(move: Move) -> Tool:
    return move.verb, move.what if move.verb in ("place", "wizard", "crown") else ""


def tools(decision: Decision) -> list[Tool]:
    return list(dict.fromkeys(tool_of(move) for move in decision.moves if is_on_board(move)))


def targets(draft: Draft, tool: Tool | None) -> list[Target]:
    """The drawn tile's cells, which stay open to a change of mind, and this tool's places."""
    found = []
    if draft.begins_with("tile"):
        cells = dict.fromkeys(move.cell for move in draft.at(0)[1].moves if move.cell != draft.cell)
        found = [
            Target(draft.orientations(c)[0], 0, CELL, cell_rect(c).center()) for c in cells if c is not None
        ]
    state, decision = draft.at(draft.depth)
    if decision.kind != "tile":
        moves = [move for move in decision.moves if is_on_board(move) and tool_of(move) == tool]
        pieces = {token.key: token.point for token in tokens(state, ["red"] * state.players)}
        for move in moves:
            if move.player is None:
                found.append(Target(move, draft.depth, *_place(state, move)))
            else:
                found.append(Target(move, draft.depth, PIECE, pieces[Piece.of_move(move), 0]))
    return found


def _place(state: State, move: Move) -> tuple[str, QPointF]:
    if move.cell is None:
        return SPOT, crown_point(move.where, sum(taken.sector == move.where for taken in state[CROWNED]))
    if move.segment is not None:
        return SPOT, spot_point(state, move.spot)
    if move.verb == "ferry":
        return ROUTE, cell_rect(move.cell).topLeft() + QPointF(*_ROUTE_POINTS[move.what])
    return CELL, cell_rect(move.cell).center()
