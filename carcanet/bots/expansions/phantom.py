"""The phantom is worth keeping, since placing it takes no action."""

from carcanet.bots.advice import Advice, Claims
from carcanet.bots.weights import ONE, weight
from carcanet.engine import State
from carcanet.expansions import phantom

_IN_HAND = weight("phantom.in hand", 1000, 1000)


def _add(values: list[int], state: State, claims: Claims, time: int) -> None:
    for player in range(state.players):
        values[player] += state.supply[player, phantom.PHANTOM] * claims.weights[_IN_HAND] * time // ONE


ADVICE = Advice(_add, routine=[phantom.SECOND_FIGURE])
