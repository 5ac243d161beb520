"""The blank is worth keeping for a good hole."""

from carcanet.bots.advice import Advice, Claims
from carcanet.bots.weights import ONE, weight
from carcanet.engine import State
from carcanet.expansions import blank

_BLANK_IN_HAND = weight("blank.in hand", 4000)


def _add(values: list[int], state: State, claims: Claims, time: int) -> None:
    for player in state[blank.PLAYED]:
        values[player] -= claims.weights[_BLANK_IN_HAND] * time // ONE


ADVICE = Advice(_add)
