"""What a follower on a crown is worth."""

from carcanet.bots.advice import Advice, Claims
from carcanet.bots.weights import ONE, weight
from carcanet.engine import State
from carcanet.expansions import wheel

# A crown pays 3 or 6, but takes a follower out of play until the pig stops there.
_CROWN = weight("wheel.crown", 6500)


def _add(values: list[int], state: State, claims: Claims, time: int) -> None:
    for crowned in state[wheel.CROWNED]:
        values[crowned.owner] += claims.weights[_CROWN] * time * time // ONE**2


ADVICE = Advice(_add)
