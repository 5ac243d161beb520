"""The abbot is worth having at home, for the next monastery or garden."""

from carcanet.bots.advice import Advice, Claims, add_specialist
from carcanet.bots.weights import ONE, weight
from carcanet.engine import Move, Piece, State
from carcanet.engine.base_game import TAKE_ACTION
from carcanet.expansions import abbot

_AT_HOME = weight("abbot.at home", 3500)
# The easy bot calls him home once he would earn this much.
_RIPE = 6


def _add(values: list[int], state: State, claims: Claims, time: int) -> None:
    add_specialist(values, state, claims, abbot.ABBOT, claims.weights[_AT_HOME] * time // ONE)


def _is_foolish(state: State, move: Move) -> bool:
    assert state.decision is not None
    if state.decision.kind != TAKE_ACTION.name or move.verb != "recall":
        return False
    return abbot.recall_award(state, Piece.of_move(move)).points < _RIPE


ADVICE = Advice(_add, foolish=_is_foolish)
