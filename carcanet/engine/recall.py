"""A decision that several rules share: a player must take one of their followers home."""

from typing import NamedTuple

from carcanet.engine.figures import Piece
from carcanet.engine.flow import Decision, DecisionKind
from carcanet.engine.moves import Chooses, Move
from carcanet.engine.state import State


class Recall(NamedTuple):
    cause: str


def recall_kind(cause: str) -> DecisionKind:
    """What an expansion declares in order to use `ask_recall` with this cause."""
    return DecisionKind(cause, {"recall": Chooses.PIECE}, Recall)


def ask_recall(state: State, player: int, cause: str, kind: str | None = None) -> Decision:
    """`cause` names the decision. With a `kind`, only followers on that kind of feature may be chosen."""
    pieces = dict.fromkeys(state.exposed(state.followers(player, kind)))
    moves = tuple(piece.as_move("recall") for piece in pieces)
    return Decision(cause, player, moves, _recall, Recall(cause))


def _recall(state: State, move: Move, cause: str) -> None:
    state.send_home([Piece.of_move(move)], cause)
