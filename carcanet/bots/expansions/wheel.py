"""What a follower on a crown is worth."""

from carcanet.bots.advice import Advice, Claims
from carcanet.bots.odds import ONE
from carcanet.engine import State
from carcanet.expansions import wheel

# A crown pays 3 or 6, but takes a follower out of play until the pig stops there.
_CROWN = 6500


def _add(values: list[int], state: State, claims: Claims, time: int) -> None:
    for crowned in state[wheel.CROWNED]:
        values[crowned.owner] += _CROWN * time * time // ONE**2


ADVICE = Advice(_add)
