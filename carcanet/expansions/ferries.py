from carcanet.engine.tiles import read_tiles

TILES = read_tiles(
    "ferries",
    """
    CRRR   3  city N; road W; road S; road E; field ENE WNW by 0; field ESE SSE; field SSW WSW; +lake
    FRRR   4  road W; road S; road E; field N ENE WNW; field ESE SSE; field SSW WSW; +lake
    RRRR   1  road N; road W; road S; road E; field NNW WNW; field NNE ENE; field ESE SSE; field SSW WSW; +lake
    """,
)
