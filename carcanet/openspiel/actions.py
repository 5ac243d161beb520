"""A number for each move of the base game, the same in every state and every size of game.

Cells are numbered outwards from the start tile, so a small game's actions are the first of a large one's.
"""

from math import isqrt

from carcanet.engine import PASS, Cell, Move
from carcanet.engine.base_tiles import TILES
from carcanet.engine.figures import FOLLOWER

DESIGN_NUMBERS = {design.id: number for number, design in enumerate(TILES)}
TURNS = 4
SEGMENTS = max(len(design.segments) for design in TILES)
_PER_CELL = TURNS + SEGMENTS


def count_actions(tiles: int) -> int:
    """Enough for a game whose tiles all lie in one line."""
    return 1 + _PER_CELL * _cells_within(tiles)


def action_of(move: Move) -> int:
    if move == PASS:
        return 0
    if move.cell is None:
        return DESIGN_NUMBERS[move.what]
    choice = (move.turns or 0) if move.segment is None else TURNS + move.segment
    return 1 + _PER_CELL * _cell_number(move.cell) + choice


def move_of(action: int, by_chance: bool) -> Move:
    if action < 0 or (by_chance and action >= len(TILES)):
        raise ValueError(f"{action} is no action")
    if by_chance:
        return Move("draw", TILES[action].id)
    if action == 0:
        return PASS
    number, choice = divmod(action - 1, _PER_CELL)
    if choice < TURNS:
        return Move("tile", cell=_cell(number), turns=choice)
    return Move("place", FOLLOWER.name, _cell(number), choice - TURNS)


def _cells_within(steps: int) -> int:
    """Without the start tile's. 4 cells are one step from it, 8 are two steps, and so on."""
    return 2 * steps * (steps + 1)


def _cell_number(cell: Cell) -> int:
    """The nearer first, and then clockwise from due north."""
    x, y = cell
    steps = abs(x) + abs(y)
    return _cells_within(steps - 1) + (steps + y if x >= 0 else 3 * steps - y)


def _cell(number: int) -> Cell:
    steps = (isqrt(2 * number + 1) + 1) // 2
    along = number - _cells_within(steps - 1)
    y = along - steps if along <= 2 * steps else 3 * steps - along
    return (steps - abs(y)) * (1 if along <= 2 * steps else -1), y
