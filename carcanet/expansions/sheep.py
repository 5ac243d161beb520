from carcanet.engine.tiles import read_tiles

TILES = read_tiles(
    "sheep",
    """
    CCFC   2  city N W; city N E; field S by 0 1; +vineyard
    CFCF   1  city N; city S; field E W by 0 1; +hill
    CFFC.1 1  city N W; field E S by 0; +hill
    CFFC.2 1  city N; city W; field E S by 0 1; +hill
    CFFC.3 1  city N W; field E S by 0; +vineyard
    CFFF   2  city N; field SSW W by 0; field E SSE by 0; +vineyard
    CFRC   1  city N; city W; road S; field SSW by 0 1; field E SSE by 0; +vineyard
    CFRF   1  city N; road S; field SSW W by 0; field E SSE by 0; +hill
    CFRR   1  city N; road S W; field E SSE WNW by 0; field SSW WSW; +hill
    CRRF.1 1  city N; road E S; field ENE SSW W by 0; field ESE SSE; +hill
    CRRF.2 1  city N; road E S; monastery; field ENE SSW W by 0; field ESE SSE
    FCFC   1  city W; city E; field N by 0 1; field S by 0 1; +vineyard
    FFRR   1  road W; road S; field N E SSE WNW; field SSW WSW; +hill
    FRRR   1  road E W; road S; field N ENE WNW; field ESE S WSW; +vineyard
    RFRF   1  road N; road S; field NNE E SSE; field NNW SSW W; +hill
    RRRF   1  road S; road N E; monastery; field NNW ESE S W; field NNE ENE
    """,
)
