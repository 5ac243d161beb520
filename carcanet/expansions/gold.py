from carcanet.engine.tiles import read_tiles

TILES = read_tiles(
    "gold",
    """
    CFFC   1  city N W; monastery; field E S by 0; +gold
    CRRC.1 1  city N W; road E S; monastery; field ENE SSW by 0; field ESE SSE; +gold
    CRRC.2 1  city N W; road E S; field ENE SSW by 0; field ESE SSE; +gold
    FRRF   1  road E S; monastery; field N ENE SSW W; field ESE SSE; +gold
    RCRC   1  city E W; road N S; field NNW by 0; field NNE by 0; field SSE by 0; field SSW by 0; +gold
    RRRR.1 1  road N E; road S W; monastery; field NNE ENE; field SSW WSW; field NNW ESE SSE WNW; +gold
    RRRR.2 1  road N W; road E S; field NNW WNW; field ESE SSE; field NNE ENE SSW WSW; +gold
    RRRR.3 1  road N S; road E W; field NNW WNW; field NNE ENE; field ESE SSE; field SSW WSW; +gold
    """,
)
