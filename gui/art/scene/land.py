"""The tiles as they lie on the table: thick card that casts a shadow."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from carcanet.engine import Cell, State
from carcanet.engine.tiles import FIELD
from gui.art.ink import paint_sprite
from gui.art.scene.squares import Square, on_cell
from gui.art.scene.things import pictured, tile_square
from gui.board.curves import TILE
from gui.board.drawings import Shown

# The light comes from the north-west, so these are the neighbours whose edges and shadows reach into a cell.
_CASTING = _NORTH, _WEST, _ = (0, -1), (-1, 0), (-1, -1)
_SHADOW = "\n".join(f"#0a000000 #0a000000 {blur} | {{0}}" for blur in range(19, 1, -2))
_CARD = """
#806a45            | M 100 0 L 102.6 5 102.6 105 100 100 Z
#b59c6d            | M 0 100 L 100 100 102.6 105 2.6 105 Z
- #50402810 .6     | M 1.3 102.5 L 101.3 102.5
- #2a1c0c .8       | M 0 100 L 2.6 105 102.6 105 102.6 5 100 0
"""


def ground(state: State, flat: Iterable[Shown]) -> list[Square]:
    """The tiles, and what lies `flat` on them."""
    tiles, finished = state.board.tiles, finished_segments(state)
    return [
        *_edges(tiles),
        *(tile_square(cell, tile.design, tile.turns, finished[cell]) for cell, tile in tiles.items()),
        *pictured(flat),
    ]


def finished_segments(state: State) -> dict[Cell, frozenset[int]]:
    """For any cell, its segments that are part of a completed feature."""
    found, board = defaultdict[Cell, frozenset[int]](frozenset), state.board
    for feature in board.features():
        if feature.kind != FIELD and board.is_complete(feature):
            for cell, segment in feature.spots:
                found[cell] |= {segment}
    return found


def _edges(tiles: Collection[Cell]) -> list[Square]:
    casting = defaultdict[Cell, tuple[Cell, ...]](tuple)
    for across, down in reversed(_CASTING):
        for x, y in tiles:
            if (cell := (x - across, y - down)) not in tiles:
                casting[cell] += ((across, down),)
    return [
        on_cell(cell, ("edges", ways, rows), partial(_paint_edges, ways, rows))
        for cell, ways in casting.items()
        # A corner is in two pictures, as one would be mostly empty and slow to blend.
        for rows in ([(0, 25), (25, 100)] if {_NORTH, _WEST}.issubset(ways) else [(0, 100)])
    ]


def _paint_edges(ways: Iterable[Cell], rows: tuple[int, int], painter: QPainter) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setClipRect(QRectF(0, rows[0], TILE, rows[1] - rows[0]))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    # One shape for all, or the shadow would be darker where two tiles meet.
    shapes = " ".join(f"R {100 * x + 6} {100 * y + 9} 100 100" for x, y in ways)
    paint_sprite(painter, _SHADOW.format(shapes))
    for x, y in ways:
        painter.translate(100 * x, 100 * y)
        paint_sprite(painter, _CARD)
        painter.translate(-100 * x, -100 * y)
