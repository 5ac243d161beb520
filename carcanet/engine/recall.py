"""A decision that several rules share: a player must take one of their followers home."""

from carcanet.engine.figures import Piece
from carcanet.engine.flow import Decision
from carcanet.engine.moves import Move
from carcanet.engine.state import State


def ask_recall(state: State, player: int, cause: str, kind: str | None = None) -> Decision:
    """`cause` names the decision. With a `kind`, only followers on that kind of feature may be chosen."""
    moves = tuple(piece.as_move("recall") for piece in dict.fromkeys(state.followers(player, kind)))
    return Decision(cause, player, moves, _recall, (cause,))


def _recall(state: State, move: Move, cause: str) -> None:
    state.send_home([Piece.of_move(move)], cause)
