"""What shepherds and their flocks are worth."""

from carcanet.bots.advice import Advice, Claims
from carcanet.bots.odds import ONE
from carcanet.engine import State
from carcanet.engine.board import Feature
from carcanet.engine.flow import PLACE
from carcanet.expansions import sheep

# The share of a flock that is likely to reach the stable.
_FLOCK = 800
# A shepherd in a field, and a chance to add to the flock.
_SHEPHERD_OUT, _TOKEN = 1000, 1500


def _add(values: list[int], state: State, claims: Claims, time: int) -> None:
    for field, shepherds in sheep.pastures(state).items():
        flock = sheep.sheep_of(state, [piece.owner for piece in shepherds])
        worth = (flock * _FLOCK + _SHEPHERD_OUT) * time // ONE if field.open_ends else flock * ONE
        for piece in shepherds:
            values[piece.owner] += worth
            if piece.owner == state.active and field in _just_extended(state):
                values[piece.owner] += _TOKEN


def _just_extended(state: State) -> list[Feature]:
    """The features of a tile that a bot has sketched in. What it will earn there has yet to be given out."""
    sketched = state.next_step <= state.rules.steps_before[PLACE + 1]
    return state.board.features_on(state.new_cell) if sketched and state.new_cell is not None else []


ADVICE = Advice(_add)
