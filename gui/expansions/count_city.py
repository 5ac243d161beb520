"""The picture of Carcassonne, which spans twelve tiles. Points are in the units of the board."""

from functools import cache
from itertools import pairwise

from carcanet.engine import Cell
from carcanet.engine.tiles import CITY, FIELD, MONASTERY, ROAD
from gui.board.curves import CENTRE, TILE, straight
from gui.board.dice import Dice
from gui.board.drawings import Layer, Picture, Town
from gui.board.places import corner_of

# The gates are where the three roads arrive.
_GATES = (-140 - 40j, 140 - 40j, 50 + 152j)
_CORNERS = (
    *(-150 - 10j, _GATES[0], -110 - 52j, -55 - 56j, -52j, 55 - 56j, 110 - 52j, _GATES[1], 150 - 10j),
    *(154 + 50j, 146 + 105j, 132 + 138j, 100 + 150j, _GATES[2], 154j, -55 + 152j, -105 + 148j),
    *(-136 + 134j, -150 + 105j, -154 + 50j),
)
WALL = tuple(point for run in pairwise((*_CORNERS, _CORNERS[0])) for point in straight(*run)[:-1:4])
MIDDLE = 50j
# Each quarter's square, where its followers wait.
SQUARES = {CITY: -52 + 12j, FIELD: 52 + 12j, ROAD: -52 + 92j, MONASTERY: 52 + 92j}
_LANDMARKS = {CITY: "city quarter", FIELD: "field quarter", ROAD: "road quarter", MONASTERY: "cathedral"}
_SQUARE_RADIUS, _LANDMARK_RADIUS = 31, 27
_STREETS = (straight(-150 + 50j, 150 + 50j), straight(-52j, 152j))


def landmark_point(kind: str) -> complex:
    """On the outer side of its square."""
    square = SQUARES[kind]
    return square + (57 if square.real > 0 else -57) + (-4j if square.imag < MIDDLE.imag else 4j)


@cache
def _buildings() -> list[tuple[str, complex, float]]:
    dice = Dice("Carcassonne")
    taken = [(at, _SQUARE_RADIUS + 7.0) for at in SQUARES.values()]
    taken += [(landmark_point(kind), _LANDMARK_RADIUS + 4) for kind in SQUARES]
    taken += [(at, 11) for line in (WALL, *_STREETS) for at in line]
    houses = []
    for _ in range(1500):
        at = complex(dice.between(-135, 135), dice.between(-45, 143))
        if all(abs(at - other) > room for other, room in taken):
            houses.append(("house", at, dice.between(7.4, 8.4)))
            taken.append((at, 13))
    towers = [("gate", at, 14) if at in _GATES else ("tower", at, 11) for at in _CORNERS]
    return sorted([*houses, *towers], key=lambda building: building[1].imag)


def layers(cell: Cell) -> list[Layer]:
    """The part of the city that lies on one tile."""
    corner = corner_of(cell)
    squares = tuple((at, _SQUARE_RADIUS) for at in SQUARES.values())
    near = tuple(building for building in _buildings() if abs(building[1] - corner - CENTRE) < TILE)
    return [
        Town(corner, WALL, _STREETS, squares, near),
        *(
            Picture(name, landmark_point(kind) - corner, _LANDMARK_RADIUS)
            for kind, name in _LANDMARKS.items()
        ),
    ]
