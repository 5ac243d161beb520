"""Where a river may flow: not back on itself, and never so near other tiles that it could be blocked."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from carcanet.engine.board import Board
from carcanet.engine.grid import BESIDE, Cell
from carcanet.engine.moves import Move
from carcanet.engine.tiles import Design

_STRAIGHT = 0


class Flow(NamedTuple):
    """The water as it enters a cell."""

    heading: int
    """The number of the side that it flows towards."""
    bends: tuple[int, ...]
    """For each tile since the spring, the clockwise quarter-turns that it made there."""


def open_ends(board: Board) -> dict[Cell, Flow]:
    """The empty cell beyond the end of each branch."""
    ends = {}
    flows = [
        (BESIDE[cell][side], Flow(side, ()))
        for cell, tile in board.tiles.items()
        if "spring" in tile.design.marks
        for side in [tile.shape.sides.index("W")]
    ]
    while flows:
        cell, flow = flows.pop()
        if cell in board.tiles:
            flows += _onwards(cell, board.tiles[cell].shape.sides, flow)
        else:
            ends[cell] = flow
    return ends


def allows(board: Board, ends: Mapping[Cell, Flow], design: Design, move: Move) -> bool:
    """Whether a river tile may be laid in a way at which its sides match."""
    if move.cell is None or move.cell not in ends:
        return False
    others = [cell for cell in ends if cell != move.cell]
    for beyond, flow in _onwards(move.cell, design.turned_sides(move.turns or 0), ends[move.cell]):
        crowded = any(cell in board.tiles or cell in others for cell in (beyond, *BESIDE[beyond]))
        if crowded or _turns_back(flow.bends):
            return False
    return True


def _onwards(cell: Cell, sides: str, flow: Flow) -> Iterator[tuple[Cell, Flow]]:
    for side, letter in enumerate(sides):
        if letter == "W" and side != (flow.heading + 2) % 4:
            yield BESIDE[cell][side], Flow(side, (*flow.bends, (side - flow.heading) % 4))


def _turns_back(bends: tuple[int, ...]) -> bool:
    """Whether the last tile bends like the one just before it, or like both of the last two that bend."""
    *earlier, last = bends
    before = [bend for bend in earlier if bend != _STRAIGHT]
    return last != _STRAIGHT and (earlier[-1:] == [last] or before[-2:] == [last, last])
