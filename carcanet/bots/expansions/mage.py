"""Where the mage and the witch are worth trying, and what their later moves may change."""

from carcanet.bots.advice import Advice, Claims
from carcanet.bots.features.odds import any_of, to_be_drawn
from carcanet.bots.weights import ONE, weight
from carcanet.engine import Decision, Move, State
from carcanet.engine.tiles import CITY, ROAD
from carcanet.expansions import mage

_EACH_TILE = weight("mage.each tile", 400, 200)
# If they move again before a feature is completed: the share of the mage's points that it loses, and the
# share of its worth that it gains from the witch leaving.
_BONUS_LOST = weight("mage.bonus lost", 400, 400, signed=True)
_LOSS_UNDONE = weight("mage.loss undone", 400, 400, signed=True)
# The same for a feature that has neither, and may get one.
_FAVOURED = weight("mage.favoured", 100, 200, signed=True)
_BEWITCHED = weight("mage.bewitched", 100, 100, signed=True)


def _add(values: list[int], state: State, claims: Claims, time: int) -> None:
    w, spots = claims.weights, (state[slot] for slot in mage.WIZARDS.values())
    if not (to_come := to_be_drawn(state, mage.TILES)):
        return
    moves_again = any_of(to_come * w[_EACH_TILE] // ONE)
    with_mage, with_witch = (spot and state.board.feature(spot) for spot in spots)
    for feature, claim in claims.items():
        if claim.kind not in (CITY, ROAD) or not (prospect := claim.prospect).gaps:
            continue
        if feature is with_mage:
            gain = -w[_BONUS_LOST] * len(feature.cells)
        elif feature is with_witch:
            gain = w[_LOSS_UNDONE] * prospect.value // ONE
        else:
            gain = w[_FAVOURED] * len(feature.cells) - w[_BEWITCHED] * prospect.value // ONE
        for owner in claim.owners:
            values[owner] += gain * moves_again * (ONE - prospect.soon) // ONE**2


def _shortlist(state: State, decision: Decision, moves: list[Move]) -> list[Move]:
    """One move to a feature that nobody holds is as good as another."""
    if decision.kind != mage.MOVE_WIZARD.name:
        return moves
    held = state.occupied()
    spare = [move for move in moves if state.board.feature(move.spot) not in held]
    return [move for move in moves if move not in spare[1:]]


ADVICE = Advice(_add, has_opinion=True, value_spots=tuple(mage.WIZARDS.values()), shortlist=_shortlist)
