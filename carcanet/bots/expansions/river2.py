"""What the herd adds to a field."""

from carcanet.bots.advice import Advice, Claims
from carcanet.engine import Spot, State
from carcanet.expansions import river2

((_TILE, _FIELD),) = [
    (design, number)
    for design in river2.TILES
    for number, segment in enumerate(design.segments)
    if "herd" in segment.marks
]


def _add(values: list[int], state: State, claims: Claims, time: int) -> None:
    # The river is laid first, so this ends soon.
    cell = next((cell for cell, tile in state.board.tiles.items() if tile.design is _TILE), None)
    if cell and (claim := claims.get(state.board.feature(Spot(cell, _FIELD)))):
        for player in claim.owners:
            values[player] += claim.prospect.value // 3


ADVICE = Advice(_add)
