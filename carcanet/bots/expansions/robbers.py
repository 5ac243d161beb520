"""What a robber that is out may bring."""

from carcanet.bots.advice import Advice, Claims
from carcanet.bots.weights import ONE, weight
from carcanet.engine import State
from carcanet.expansions import robbers

_ROBBER = weight("robbers.out", 1000, 1000)
_HAUL = weight("robbers.haul", 250)


def _add(values: list[int], state: State, claims: Claims, time: int) -> None:
    for robber in state[robbers.ROBBERS]:
        victims = {victim for victim, _ in state.rules.part(robbers.Robbers).watched(state, robber)}
        prospects = [claim.prospect for claim in claims.values() if not victims.isdisjoint(claim.owners)]
        haul = max((prospect.value * prospect.completes for prospect in prospects), default=0)
        values[robber.owner] += (
            (claims.weights[_ROBBER] + haul // ONE * claims.weights[_HAUL] // ONE) * time // ONE
        )


ADVICE = Advice(_add, routine=[robbers.SET_ROBBER])
