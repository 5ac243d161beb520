"""What ingots are worth, held or still to be won."""

from carcanet.bots.advice import Advice, Claims
from carcanet.bots.odds import ONE
from carcanet.engine import State
from carcanet.engine.tiles import FIELD
from carcanet.expansions import gold

_INGOT = 2200


def _add(values: list[int], state: State, claims: Claims, time: int) -> None:
    for player in state[gold.HELD]:
        values[player] += _INGOT * time * 2 // (3 * ONE)
    for cell in state[gold.ON_BOARD]:
        for feature in state.board.features_on(cell):
            if feature.kind != FIELD and (claim := claims.get(feature)):
                for player in claim.owners:
                    values[player] += _INGOT * claim.prospect.completes // (ONE * len(claim.owners))


ADVICE = Advice(_add, routine=[gold.PUT_INGOT])
