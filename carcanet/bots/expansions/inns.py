"""The big follower is worth keeping."""

from carcanet.bots.advice import Advice, Claims
from carcanet.bots.weights import ONE, timed, weight
from carcanet.engine import State

_AT_HOME = weight("inns.big follower at home", timed(1500), 1500, signed=True)
# Its worth while it is on the board, by the share of the game that it will be back for.
_COMING_HOME = weight("inns.big follower coming home", 800, 1500, signed=True)


def _add(values: list[int], state: State, claims: Claims, time: int) -> None:
    at_home = claims.weights[_AT_HOME] * time // ONE
    for player in range(state.players):
        values[player] += state.supply[player, "big"] * at_home
    for claim in claims.values():
        for piece in claim.followers:
            if piece.figure == "big":
                worth = claims.weights[_COMING_HOME] * time // ONE if claim.prospect.gaps else at_home
                values[piece.owner] += worth * claim.prospect.free // ONE


ADVICE = Advice(_add, has_opinion=True)
