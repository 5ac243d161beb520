"""Inns & Cathedrals: the big follower, and roads and cities that pay more or nothing."""

from carcanet.engine.awards import Reason, total
from carcanet.engine.board import Feature
from carcanet.engine.expansion import Expansion
from carcanet.engine.figures import Figure
from carcanet.engine.state import State
from carcanet.engine.tiles import CITY, ROAD, read_tiles

TILES = read_tiles(
    "inns",
    """
    CCCC.1 2  city N E S W +cathedral
    CCCC.2 1  city N; city W; city E; city S; field by 0 1 2 3
    CCFC   1  city N; city W; city E; field S by 0 1 2
    CFCC   1  city N W +shield; city S; field E by 0 1
    CFFF   1  city N; field E by 0; field S W by 0
    CFRC   1  city N W; road S +inn; field SSW by 0; field E SSE by 0
    CFRF   1  city N; road S; field SSW W by 0; field E SSE by 0
    CFRR   1  city N; road S W +inn; field SSW WSW; field E SSE WNW by 0
    CRCR   1  city N; city S; road W; road E; field ESE by 1; field WSW by 1; field ENE by 0; field WNW by 0
    CRFC   1  city N W; road E; field ENE by 0; field ESE S by 0
    CRRC   1  city N W +shield; road E S +inn; field ESE SSE; field ENE SSW by 0
    FFRR   1  road S W +inn; field N E SSE WNW; field SSW WSW
    FRFR.1 1  road W; road E; monastery; field ESE S WSW; field N ENE WNW
    FRFR.2 1  road E W +inn; field N ENE WNW; field ESE S WSW
    FRRR   1  road E +inn; road W; road S; field N ENE WNW; field SSW WSW; field ESE SSE
    RCRC   1  city E W +shield; road N; road S; field NNW by 0; field NNE by 0; field SSE by 0; field SSW by 0
    RRRR   1  road N W; road E S; field NNW WNW; field ESE SSE; field NNE ENE SSW WSW
    """,
)
_MARKS = {ROAD: "inn", CITY: "cathedral"}


class Inns(Expansion):
    name = "inns"
    tiles = TILES
    figures = (Figure("big", each=1, strength=2),)
    optional = ("big", "inn", "cathedral")

    def revalue(
        self, state: State, feature: Feature, player: int, completed: bool, reasons: list[Reason]
    ) -> None:
        mark = _MARKS.get(feature.kind)
        if mark is None or mark in state.rules.left_out or not state.board.count_marks(feature, mark):
            return
        if completed:
            reasons.append(Reason(mark, len(feature.cells) + state.board.count_marks(feature, "shield"), 1))
        else:
            reasons.append(Reason(f"unfinished {mark}", None, -total(reasons)))
