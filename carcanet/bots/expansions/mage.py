"""Where the mage and the witch are worth trying."""

from carcanet.bots.advice import Advice
from carcanet.engine import Decision, Move, State
from carcanet.expansions import mage


def _shortlist(state: State, decision: Decision, moves: list[Move]) -> list[Move]:
    """One move to a feature that nobody holds is as good as another."""
    if decision.kind != mage.MOVE_WIZARD.name:
        return moves
    held = state.occupied()
    spare = [move for move in moves if state.board.feature(move.spot) not in held]
    return [move for move in moves if move not in spare[1:]]


ADVICE = Advice(value_spots=tuple(mage.WIZARDS.values()), shortlist=_shortlist)
