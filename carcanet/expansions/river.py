"""River: the game opens by laying a river from its spring to a lake."""

from carcanet.engine.expansion import Expansion, StartingTiles
from carcanet.engine.grid import Cell, towards, turned
from carcanet.engine.moves import Move
from carcanet.engine.setup import Setup
from carcanet.engine.state import State
from carcanet.engine.tiles import Design, read_tiles
from carcanet.expansions import river_course as course

TILES = read_tiles(
    "river",
    """
    CWCW   1  city N; city S; field ENE WNW by 0; field ESE WSW by 1; river E W
    CWRW   1  city N; road S; field ENE by 0; field WNW by 0; field ESE SSE; field SSW WSW; river E W
    CWWC   1  city N W; field ENE SSW by 0; field ESE SSE; river E S
    FFFW   1  field N E S W; river W; +river-end
    FFWW   2  field N E SSE WNW; field SSW WSW; river S W
    FWFF   1  field N E S W; river E; +spring
    FWFW   2  field N ENE WNW; field ESE S WSW; river E W
    FWRW   1  road S; monastery; field N ENE WNW; field ESE SSE; field SSW WSW; river E W
    RRWW   1  road N E; field NNW ESE SSE WNW; field NNE ENE; field SSW WSW; river S W
    WRWR   1  road E W; field NNW WNW; field NNE ENE; field ESE SSE; field SSW WSW; river N S
    """,
)
# Drawn in this order, before all other tiles.
_PILES = ("fork", "river", "river-end")


class River(Expansion):
    name = "river"
    tiles = TILES
    tiles_stand_alone = False

    def __init__(self, setup: Setup) -> None:
        self.corrected = setup.revision >= 3

    @classmethod
    def revision_for(cls, setup: Setup) -> int:
        return 3

    def prepare(self, opening: StartingTiles) -> None:
        spring = next(design for design in self.tiles if "spring" in design.marks)
        start = opening.board.get(opening.start)
        if start is not None and not start.river and not self.corrected:
            opening.deck[start] += 1
        opening.deck[spring] -= 1
        opening.board[opening.start] = spring
        wet = [design for design in opening.deck if design.river]
        opening.piles.update({d: next((p for p in _PILES if p in d.marks), "river") for d in wet})

    def open_piles(self, state: State, piles: list[str]) -> list[str]:
        for pile in _PILES:
            if pile in piles:
                return [pile]
        return piles

    def narrow_ways(self, state: State, design: Design, moves: tuple[Move, ...]) -> tuple[Move, ...]:
        if "W" not in design.sides:
            return moves
        if self.corrected:
            ends = course.open_ends(state.board)
            return tuple(move for move in moves if course.allows(state.board, ends, design, move))
        cells = [cell for cell, needs in state.board.frontier.items() if "W" in needs]
        return tuple(move for move in moves if move.cell in cells and _has_room(state, design, move))


def _has_room(state: State, design: Design, move: Move) -> bool:
    """The rule before revision 3."""
    cell, turns, tiles = move.cell, move.turns or 0, state.board.tiles
    assert cell is not None
    open_ends = [s for side in design.river if towards(cell, s := turned(side, turns)) not in tiles]
    return not any(other in tiles for side in open_ends for other in _room(cell, side))


def _room(cell: Cell, side: str) -> list[Cell]:
    """The cells that must stay empty beyond an open end: two ahead, and those to their left and right."""
    ahead = [towards(cell, side, distance) for distance in (1, 2)]
    return ahead + [towards(other, turned(side, turns)) for other in ahead for turns in (1, 3)]
