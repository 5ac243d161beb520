from carcanet.engine.tiles import read_tiles

TILES = read_tiles(
    "mage",
    """
    CCRC.1 1  city W; city N; city E; road S; field SSW by 0 1 2; field SSE by 2; +mage
    CCRC.2 1  city N E W; road S; field SSE by 0; field SSW by 0; +mage
    CFCF   1  city N; city S; field E W by 0 1; +mage
    CRRC.1 1  city N W; road E S; field ENE SSW by 0; field ESE SSE; +mage
    CRRC.2 1  city N; city W; road E S; field ENE SSW by 0 1; field ESE SSE; +mage
    CRRR.1 1  city N; road E; road S; road W; field ENE WNW by 0; field SSW WSW; field ESE SSE; +mage
    CRRR.2 1  city N; road E; road S W; field ENE by 0; field ESE SSE WNW by 0; field SSW WSW; +mage
    RCRC   1  city E W; road N; road S; field NNW by 0; field NNE by 0; field SSE by 0; field SSW by 0; +mage
    """,
)
