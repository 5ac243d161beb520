"""The first edition's awards replace what the judge has paid each field for its completed cities."""

from carcanet.bots.advice import Advice, Claims
from carcanet.bots.weights import ONE
from carcanet.engine import State
from carcanet.expansions import first_fields


def _add(values: list[int], state: State, claims: Claims, time: int) -> None:
    for claim in claims.values():
        paid = sum([value for city, value in (claim.prospect.cities or {}).items() if not city.gaps])
        for player in claim.owners:
            values[player] -= paid
    for award in state.rules.part(first_fields.FirstFields).final_awards(state):
        values[award.player] += ONE * award.points


ADVICE = Advice(_add, values_the_end=True)
