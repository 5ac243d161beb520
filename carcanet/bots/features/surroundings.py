"""What empty cells need of a tile, as numbers, so that laying a tile only adds to a few of them."""

from collections.abc import Mapping

from carcanet.bots.features.squares import BESIDE, Square
from carcanet.engine.memo import Memo
from carcanet.engine.shapes import FACING, FREE_SIDE
from carcanet.engine.tiles import ANY_SIDE

# What a cell needs: a digit for each side, which is 0 where it has no neighbour.
Needs = int
# What a cell needs, and above that what each cell beside it does. That is 0 where no tile can be laid.
Surroundings = int

_LETTERS = FREE_SIDE + "CRFW" + ANY_SIDE
_SIDE_BITS = 3
_CELL_BITS = 4 * _SIDE_BITS
OWN_NEEDS = (1 << _CELL_BITS) - 1
# `around >> BESIDE_SHIFTS[side] & OWN_NEEDS` is what the cell on that side needs.
BESIDE_SHIFTS = tuple(_CELL_BITS * (1 + side) for side in range(4))


def need(side: int, letter: str) -> Needs:
    """What a cell's needs grow by when a neighbour shows it this letter on this side."""
    return _LETTERS.index(letter) << _SIDE_BITS * side


# Between these numbers and the engine's "C..F".
AS_NUMBER: Memo[str, Needs] = Memo(lambda text: sum(map(need, range(4), text)))
AS_TEXT: Memo[Needs, str] = Memo(
    lambda needs: "".join(_LETTERS[(needs >> _SIDE_BITS * side) % (1 << _SIDE_BITS)] for side in range(4))
)
FREE_SIDES: Memo[Needs, list[int]] = Memo(
    lambda needs: [s for s in range(4) if AS_TEXT[needs][s] == FREE_SIDE]
)
# The cells whose surroundings hold a cell's needs, each with how far those are shifted there.
SEEN_FROM: Memo[Square, list[tuple[Square, int]]] = Memo(
    lambda cell: [(cell, 0), *((BESIDE[cell][side], BESIDE_SHIFTS[FACING[side]]) for side in range(4))]
)


def sides_in_reach(around: Surroundings) -> int:
    """At how many of a cell's sides a tile can be laid."""
    return sum([around >> shift & OWN_NEEDS > 0 for shift in BESIDE_SHIFTS])


def set_needs(
    needs: dict[Square, Needs], around: dict[Square, Surroundings], new: Mapping[Square, Needs]
) -> None:
    """Changes what some cells need, in both tables."""
    for cell, wanted in new.items():
        change, needs[cell] = wanted - needs.get(cell, 0), wanted
        for other, shift in SEEN_FROM[cell]:
            around[other] = around.get(other, 0) + (change << shift)
