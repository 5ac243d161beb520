"""What the herd adds to a field."""

from carcanet.bots.advice import Advice, Claims
from carcanet.engine import State
from carcanet.engine.tiles import FIELD


def _add(values: list[int], state: State, claims: Claims, time: int) -> None:
    for field, claim in claims.items():
        if claim.kind == FIELD and state.board.count_marks(field, "herd"):
            for player in claim.owners:
                values[player] += claim.prospect.value // 3


ADVICE = Advice(_add)
