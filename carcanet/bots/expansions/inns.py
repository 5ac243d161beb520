"""The big follower is worth keeping."""

from carcanet.bots.advice import Advice, Claims
from carcanet.bots.odds import ONE
from carcanet.engine import State

# Enough to play a small follower first.
_BIG_IN_HAND = 1200


def _add(values: list[int], state: State, claims: Claims, time: int) -> None:
    for player in range(state.players):
        values[player] += state.supply[player, "big"] * _BIG_IN_HAND * time // ONE


ADVICE = Advice(_add)
