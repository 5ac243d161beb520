"""The risk of losing a challenge."""

from carcanet.bots.advice import Advice, Claims
from carcanet.bots.weights import ONE
from carcanet.engine import State
from carcanet.engine.tiles import MONASTERY
from carcanet.expansions import cult


def _add(values: list[int], state: State, claims: Claims, time: int) -> None:
    board = state.board
    for feature, claim in claims.items():
        if claim.kind != MONASTERY or not (gaps := len(claim.prospect.gaps)):
            continue
        spot = feature.spots[0]
        for other in cult.rivals(board, spot.cell, board.segment(spot)):
            if rival := claims.get(board.feature(other)):
                # The one with fewer gaps is the likelier to finish first.
                loses = rival.prospect.completes * gaps // (gaps + len(rival.prospect.gaps))
                for player in claim.owners:
                    values[player] -= claim.prospect.value * loses // ONE


ADVICE = Advice(_add)
