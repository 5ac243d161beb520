"""What the next show, the acrobats and the ringmaster are likely to pay."""

from carcanet.bots.advice import Advice, Claims
from carcanet.bots.weights import ONE, weight
from carcanet.engine import State
from carcanet.expansions import circus

_ANIMAL = weight("circus.animal", 3500)
_RINGMASTER_IN_HAND = weight("circus.ringmaster in hand", 2000)
_ACROBAT_AT_HOME = 400
# What the judge leaves out of an acrobat's points, less the risk of the dragon or a tower.
_ACROBAT = weight("circus.acrobat", 2700)


def _add(values: list[int], state: State, claims: Claims, time: int) -> None:
    for player, seats in circus.audience(state).items():
        values[player] += seats * claims.weights[_ANIMAL]
    for player in range(state.players):
        values[player] += (
            state.supply[player, circus.RINGMASTER] * claims.weights[_RINGMASTER_IN_HAND] * time // ONE
        )
    for piece in claims.on_sites(circus.ACROBATS):
        values[piece.owner] += circus.EACH_ACROBAT * claims.settled + claims.weights[_ACROBAT] * time // ONE
    for piece in state.pieces:
        if piece.figure == circus.RINGMASTER and (claim := claims.get(state.board.feature(piece.spot))):
            values[piece.owner] += circus.shows_near(state, piece.spot) * circus.EACH_SHOW * ONE
            values[piece.owner] += claims.weights[_RINGMASTER_IN_HAND] * time * claim.prospect.free // ONE**2


ADVICE = Advice(
    _add, values_the_end=True, horizon=[circus.DRAW_ANIMAL], at_home={circus.ACROBATS: _ACROBAT_AT_HOME}
)
