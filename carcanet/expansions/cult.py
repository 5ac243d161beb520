"""The Cult: a shrine and a monastery side by side race each other."""

from collections.abc import Mapping, Sequence

from carcanet.engine.board import Board, Feature
from carcanet.engine.expansion import Expansion
from carcanet.engine.grid import Cell, Spot
from carcanet.engine.moves import Move
from carcanet.engine.state import State
from carcanet.engine.tiles import MONASTERY, Design, Segment, read_tiles

TILES = read_tiles(
    "cult",
    """
    CFFF   1  city N; monastery +shrine; field E S W by 0
    CFRF   1  city N; road S; monastery +shrine; field E S W by 0
    FFFF   1  monastery +shrine; field N E S W
    FFRF   1  road S; monastery +shrine; field N E S W
    RFRF   1  road N; road S; monastery +shrine; field NNW SSW W; field NNE E SSE
    """,
)


class Cult(Expansion):
    name = "cult"
    tiles = TILES

    def narrow_ways(self, state: State, design: Design, moves: tuple[Move, ...]) -> tuple[Move, ...]:
        for segment in design.segments:
            if segment.kind == MONASTERY:
                cells = {move.cell for move in moves if move.cell is not None}
                barred = {cell for cell in cells if _crowds(state.board, cell, segment)}
                moves = tuple(move for move in moves if move.cell not in barred)
        return moves

    def on_completed(self, state: State, owners: Mapping[Feature, Sequence[int]]) -> None:
        board = state.board
        for feature, players in owners.items():
            if feature.kind == MONASTERY and players:
                spot = feature.spots[0]
                for rival in rivals(board, spot.cell, board.segment(spot)):
                    if not board.is_complete(board.feature(rival)):
                        state.send_home([piece for piece in state.pieces if piece.spot == rival], "challenge")


def rivals(board: Board, cell: Cell, house: Segment) -> list[Spot]:
    """The rivals that a shrine or a plain monastery has, or would have, on this cell."""
    spots = [Spot(other, i) for other in board.around(cell) for i in board.tiles[other].shape.monasteries]
    return [
        spot
        for spot in spots
        if (other := board.segment(spot)).kind == MONASTERY
        and ("shrine" in other.marks) != ("shrine" in house.marks)
    ]


def _crowds(board: Board, cell: Cell, house: Segment) -> bool:
    """Whether it, or its rival, would have two."""
    near = rivals(board, cell, house)
    return len(near) > 1 or any(rivals(board, spot.cell, board.segment(spot)) for spot in near)
