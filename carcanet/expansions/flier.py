from carcanet.engine.tiles import read_tiles

TILES = read_tiles(
    "flier",
    """
    FFFF.1 1  field N E S W; +flight=NW
    FFFF.2 1  field N E S W; +flight=W
    FFRR   1  road S W; field SSW WSW; field N E SSE WNW; +flight=W
    FRFR.1 1  road E W; field N ENE WNW; field ESE S WSW; +flight=NW
    FRFR.2 1  road E W; field N ENE WNW; field ESE S WSW; +flight=W
    FRRF   1  road E S; field N ENE SSW W; field ESE SSE; +flight=NW
    RFFR   1  road N W; field NNW WNW; field NNE E S WSW; +flight=W
    RFRF   1  road N S; field NNW SSW W; field NNE E SSE; +flight=W
    """,
)
