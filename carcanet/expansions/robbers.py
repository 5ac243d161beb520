from carcanet.engine.tiles import read_tiles

TILES = read_tiles(
    "robbers",
    """
    CFFF   1  city N; field E S W by 0; +robber
    CRRF   1  city N; road E S; field ENE SSW W by 0; field ESE SSE; +robber
    FCFC   1  city E W; field N by 0; field S by 0; +robber
    FFRR   2  road S W; field N E SSE WNW; field SSW WSW; +robber
    FRFR   2  road E W; field N ENE WNW; field ESE S WSW; +robber
    FRRR   1  road E; road S; road W; field N ENE WNW; field ESE SSE; field SSW WSW; +robber
    """,
)
