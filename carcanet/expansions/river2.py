"""River II: a river that forks, and a herd of pigs."""

from carcanet.engine.awards import Reason
from carcanet.engine.board import Feature
from carcanet.engine.events import Happened
from carcanet.engine.expansion import StartingTiles
from carcanet.engine.grid import Cell
from carcanet.engine.scoring import cities_beside
from carcanet.engine.state import State
from carcanet.engine.tiles import FIELD, Design, read_tiles
from carcanet.expansions import river

TILES = read_tiles(
    "river2",
    """
    CWRW   1  city N; road S; field ENE by 0; field WNW by 0; field ESE SSE; field SSW WSW; river E W
    CWWC   1  city N W +shield; field ENE SSW by 0; field ESE SSE; river E S
    FCFW   1  city E; field N WNW by 0; field S WSW by 0; river W
    FFFW   1  field N E S W; river W; +volcano +river-end
    FFWW   1  field N E SSE WNW; field SSW WSW; river S W
    FWFF   1  field N E S W; river E; +spring
    FWFW   1  monastery; field N ENE WNW; field ESE S WSW; river E W
    RRWW   1  road N E; field NNW ESE SSE WNW; field NNE ENE; field SSW WSW; river S W
    WCWC   1  city E W; field NNE SSE by 0; field NNW SSW by 0; river N S
    WFFW   1  field NNE E S WSW +herd; field NNW WNW; river N W
    WRWR   1  road E W +inn; field NNW WNW; field NNE ENE; field ESE SSE; field SSW WSW; river N S
    WWFW   1  field NNW WNW; field NNE ENE; field ESE S WSW; river N E W; +fork
    """,
)
(VOLCANO_LAKE,) = (design for design in TILES if "volcano" in design.marks)
HERD = "herd"
# What `Happened` when that lake brings another tile.
LAST_LAKE = "last lake"


class RiverTwo(river.River):
    name = "river2"
    tiles = TILES

    def prepare(self, opening: StartingTiles) -> None:
        super().prepare(opening)
        # Two rivers run as one, from this one's spring to this one's end.
        opening.deck.update({d: 0 for d in river.TILES if d in opening.deck and "river-end" in d.marks})

    def on_laid(self, state: State, cell: Cell, design: Design) -> None:
        if self._is_barren(state, cell):
            state.extra_tiles = (state.active, *state.extra_tiles)
            state.events.append(Happened(LAST_LAKE, state.active, cell=cell))

    def may_act(self, state: State) -> bool:
        return state.new_cell is None or not self._is_barren(state, state.new_cell)

    def may_stand(self, state: State, cell: Cell) -> bool:
        return not self._is_barren(state, cell)

    def _is_barren(self, state: State, cell: Cell) -> bool:
        """Whether it is the volcano's lake, which takes no figure and brings another tile instead."""
        return self.corrected and state.board.tiles[cell].design is VOLCANO_LAKE

    def revalue(
        self, state: State, feature: Feature, player: int, completed: bool, reasons: list[Reason]
    ) -> None:
        if feature.kind == FIELD and state.board.count_marks(feature, HERD):
            reasons.append(Reason(HERD, cities_beside(state, feature), 1))
