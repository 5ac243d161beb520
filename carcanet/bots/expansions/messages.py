"""What a message is worth before it has been carried out."""

from carcanet.bots.advice import Advice, Claims
from carcanet.engine import State
from carcanet.expansions import messages

_MESSAGE = 3000


def _add(values: list[int], state: State, claims: Claims, time: int) -> None:
    decision = state.decision
    if decision is not None and isinstance(decision.about, messages.Earned | messages.Drawn):
        values[decision.about.player] += _MESSAGE


ADVICE = Advice(_add, horizon=[messages.OFFER])
