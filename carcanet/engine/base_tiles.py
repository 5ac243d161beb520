"""The tiles of the base game."""

from carcanet.engine.tiles import read_tiles

TILES = read_tiles(
    "base",
    """
    CCCC   1  city N E S W +shield
    CCFC.1 3  city N E W; field S by 0
    CCFC.2 1  city N E W +shield; field S by 0
    CCRC.1 2  city N E W +shield; road S; field SSE by 0; field SSW by 0
    CCRC.2 1  city N E W; road S; field SSE by 0; field SSW by 0
    CFCF   3  city N; city S; field E W by 0 1
    CFFC.1 3  city N W; field E S by 0
    CFFC.2 2  city N W +shield; field E S by 0
    CFFC.3 2  city N; city W; field E S by 0 1
    CFFF   5  city N; field E S W by 0
    CFRR   3  city N; road S W; field E SSE WNW by 0; field SSW WSW
    CRFR   4  city N; road E W; field ENE WNW by 0; field ESE S WSW
    CRRC.1 3  city N W; road E S; field ENE SSW by 0; field ESE SSE
    CRRC.2 2  city N W +shield; road E S; field ENE SSW by 0; field ESE SSE
    CRRF   3  city N; road E S; field ENE SSW W by 0; field ESE SSE
    CRRR   3  city N; road E; road S; road W; field ENE WNW by 0; field SSW WSW; field ESE SSE
    FCFC.1 2  city E W +shield; field N by 0; field S by 0
    FCFC.2 1  city E W; field N by 0; field S by 0
    FFFF   4  monastery; field N E S W
    FFRF   2  road S; monastery; field N E S W
    FFRR   9  road S W; field N E SSE WNW; field SSW WSW
    FRFR   8  road E W; field N ENE WNW; field ESE S WSW
    FRRR   4  road E; road S; road W; field N ENE WNW; field ESE SSE; field SSW WSW
    RRRR   1  road N; road E; road S; road W; field NNW WNW; field NNE ENE; field ESE SSE; field SSW WSW
    """,
)
START = "base/CRFR"
