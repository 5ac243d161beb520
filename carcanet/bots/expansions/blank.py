"""The blank is worth keeping for a good hole."""

from carcanet.bots.advice import TILE_WORTH, Advice, Claims
from carcanet.bots.odds import ONE
from carcanet.engine import State
from carcanet.expansions import blank

_BLANK_IN_HAND = TILE_WORTH + 2000


def _add(values: list[int], state: State, claims: Claims, time: int) -> None:
    for player in state[blank.PLAYED]:
        values[player] -= _BLANK_IN_HAND * time // ONE


ADVICE = Advice(_add)
