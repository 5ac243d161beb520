"""What goods, builders and pigs are worth."""

from carcanet.bots.advice import TILE_WORTH, Advice, Claims
from carcanet.bots.odds import ONE
from carcanet.engine import State
from carcanet.engine.flow import SCORING
from carcanet.engine.tiles import CITY
from carcanet.expansions import traders

_BUILDER_OUT = TILE_WORTH + 1000
_GOOD = 1500
_HELPERS = (traders.BUILDER, traders.PIG)


def _add(values: list[int], state: State, claims: Claims, time: int) -> None:
    board, good = state.board, _GOOD * time // ONE
    for player, _ in state[traders.GOODS]:
        values[player] += good
    if state.new_cell is not None and state.next_step <= state.rules.steps_before[SCORING]:
        for city in {feature for feature in board.completed_by(state.new_cell) if feature.kind == CITY}:
            values[state.active] += _GOOD * sum(board.count_marks(city, g) for g in traders.KINDS_OF_GOODS)
    for piece in state.pieces:
        claim = claims.get(board.feature(piece.spot)) if piece.figure in _HELPERS else None
        if claim is None:
            continue
        if piece.figure == traders.BUILDER:
            # On a feature that can still take tiles it earns some; on a stuck one it is lost.
            values[piece.owner] += _BUILDER_OUT * time * min(ONE, 3 * claim.prospect.free) // ONE**2
        elif piece.owner in claim.owners:
            values[piece.owner] += claim.prospect.value // 3


ADVICE = Advice(_add)
