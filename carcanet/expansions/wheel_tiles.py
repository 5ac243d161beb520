"""The Wheel of Fortune's tiles, and the cells of its board, named by their place."""

from carcanet.engine.tiles import read_tiles

TILES = read_tiles(
    "wheel",
    """
    CCCC   1  city N E S W +shield
    CCFC.1 2  city N E W; field S by 0
    CCFC.2 1  city N E W +shield; field S by 0
    CCFC.3 1  city N; city W; city E; field S by 0 1 2
    CCRC.1 2  city N E W +shield; road S; field SSE by 0; field SSW by 0
    CCRC.2 1  city N E W; road S; field SSE by 0; field SSW by 0
    CFCF   2  city N; city S; field E W by 0 1
    CFFC.1 2  city N W; field E S by 0; +wheel=1
    CFFC.2 2  city N W +shield; field E S by 0
    CFFC.3 2  city N; city W; field E S by 0 1
    CFFF   4  city N; field E S W by 0
    CFFR   1  city N; road W; field E S WSW by 0; field WNW by 0
    CFRC   1  city N W; road S; field SSW by 0; field E SSE by 0
    CFRF   1  city N; road S; field SSW W by 0; field E SSE by 0
    CFRR   2  city N; road S W; field E SSE WNW by 0; field SSW WSW
    CRFC   1  city N W; road E; field ENE by 0; field ESE S by 0
    CRFF   1  city N; road E; field ENE by 0; field ESE S W by 0
    CRFR   3  city N; road E W; field ENE WNW by 0; field ESE S WSW
    CRRC.1 2  city N W; road E S; field ENE SSW by 0; field ESE SSE
    CRRC.2 2  city N W +shield; road E S; field ENE SSW by 0; field ESE SSE
    CRRF   2  city N; road E S; field ENE SSW W by 0; field ESE SSE
    CRRR.1 2  city N; road E; road S; road W; field ENE WNW by 0; field SSW WSW; field ESE SSE
    CRRR.2 1  city N; road E S; road W; field ENE SSW WSW by 0; field ESE SSE; field WNW by 0
    FCFC.1 2  city E W +shield; field N by 0; field S by 0
    FCFC.2 1  city E W; field N by 0; field S by 0
    FFFF   4  monastery; field N E S W
    FFRF   2  road S; monastery; field N E S W
    FFRR.1 1  road S W; field N E SSE WNW; field SSW WSW
    FFRR.2 4  road S W; field N E SSE WNW; field SSW WSW; +wheel=1
    FFRR.3 2  road S W; field N E SSE WNW; field SSW WSW; +wheel=2
    FFRR.4 1  road S W; field N E SSE WNW; field SSW WSW; +wheel=3
    FRFR.1 3  road E W; field N ENE WNW; field ESE S WSW; +wheel=1
    FRFR.2 3  road E W; field N ENE WNW; field ESE S WSW; +wheel=2
    FRFR.3 2  road E W; field N ENE WNW; field ESE S WSW; +wheel=3
    FRFR.4 1  road W; road E; monastery; field ESE S WSW; field N ENE WNW
    FRRR   4  road E; road S; road W; field N ENE WNW; field ESE SSE; field SSW WSW
    RRRR.1 1  road N; road E; road S; road W; field NNW WNW; field NNE ENE; field ESE SSE; field SSW WSW; +wheel=1
    RRRR.2 1  road N W; road E S; field NNW WNW; field ESE SSE; field NNE ENE SSW WSW; +wheel=1
    """,  # noqa: E501
)
BOARD = read_tiles(
    "wheel-board",
    """
    0,0    1  city N; field E S W by 0
    1,0    1  field N E S W
    2,0    1  road N; field NNW SSW W; field NNE E SSE
    3,0    1  field N E S W
    0,1    1  road W; field N ENE WNW; field ESE S WSW
    1,1    1  field N E WNW; field S WSW
    2,1    1  field NNW W; field NNE E S
    3,1    1  field N E S W
    0,2    1  field N E S W
    1,2    1  field N E S W
    2,2    1  field N E; field S W
    3,2    1  city E; field N S W by 0
    0,3    1  city S W; field N E by 0
    1,3    1  field N E S W
    2,3    1  field N E S W
    3,3    1  road S; field N E SSE; field SSW W
    """,
)
