"""A state as text for a person to read."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from carcanet.engine.grid import Cell, cell_text
from carcanet.engine.tiles import ANY_SIDE, CITY, MONASTERY

if TYPE_CHECKING:
    from carcanet.engine.state import State

# How a side is drawn at the top or bottom of a tile, and at its left or right.
_SIDES = {"C": "##", "R": "|-", "F": "..", "W": "~~", ANY_SIDE: "**"}


def summary(state: State) -> str:
    scores = "-".join(map(str, state.scores))
    return f"{state.rules.setup}: {scores}, {state.tiles_left} tiles left, {_waiting(state)}"


def state_text(state: State) -> str:
    lines = [summary(state), *_map(state)]
    if state.drawn is not None:
        lines.append(f"drawn: {state.drawn.id}")
    if state.pieces:
        lines.append(f"figures: {', '.join(map(str, state.pieces))}")
    lines += [
        f"link on {cell_text(cell)}: segments {one} and {other}"
        for cell, (one, other) in state.board.links.items()
    ]
    lines += [f"{counter} p{player}: {points}" for (player, counter), points in state.track.items()]
    lines += [f"{slot.name}: {_text(value)}" for slot, value in state.slots.items() if value != slot.default]
    return "\n".join(lines)


def _waiting(state: State) -> str:
    if state.decision is None:
        return "over"
    who = "chance" if state.decision.player is None else f"p{state.decision.player}"
    return f"{who} to decide '{state.decision.kind}'"


def _text(value: object) -> str:
    if type(value) is not tuple:
        return str(value)
    # Numbers stay together, so that a cell reads as it does in a move.
    return ("," if all(isinstance(item, int) for item in value) else "; ").join(map(_text, value))


def _map(state: State) -> Iterator[str]:
    """Three lines for each row of tiles, with x along the top and y down the side."""
    xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*state.board.tiles, strict=True))
    yield (" " * 4 + " ".join(f"{x:>2} " for x in xs)).rstrip()
    for y in ys:
        tiles = [_tile(state, (x, y)) for x in xs]
        for line, label in enumerate(("", y, "")):
            yield f"{label:>3} {' '.join(tile[line] for tile in tiles)}".rstrip()


def _tile(state: State, cell: Cell) -> tuple[str, str, str]:
    """Its sides, and in the middle the owner of a figure on it, or else its chief feature."""
    tile = state.board.tiles.get(cell)
    if tile is None:
        return "   ", "   ", "   "
    north, east, south, west = (_SIDES[side] for side in tile.shape.sides)
    segments, sides = tile.design.segments, tile.shape.sides
    if owners := [piece.owner for piece in state.pieces if piece.spot.cell == cell]:
        middle = str(owners[0])
    elif any(segment.kind == MONASTERY for segment in segments):
        middle = "M"
    elif any(segment.kind == CITY and len(segment.touches) > 1 for segment in segments):
        middle = "#"
    else:
        middle = "~" if "W" in sides else "+" if "R" in sides else "."
    return f".{north[0]}.", f"{west[1]}{middle}{east[1]}", f".{south[0]}."
