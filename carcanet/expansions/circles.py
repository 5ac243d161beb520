from carcanet.engine.tiles import read_tiles

TILES = read_tiles(
    "circles",
    """
    CCCC   1  city N W; city E S; +circle-city
    CFCF   1  city N; city S; field W by 0 1; field E by 0 1; +circle-city
    CFRF   1  city N; road S; field E S W by 0; +circle-field
    CRFR   1  city N; road W; road E; field ENE WNW by 0; field ESE S WSW; +circle-field
    FRRR   1  road S W; road E; field N ENE WNW; field ESE SSE; field SSW WSW; +circle-road
    RRRR   1  road S W; road N; road E; field NNW ESE SSE WNW; field NNE ENE; field SSW WSW; +circle-road
    """,
)
