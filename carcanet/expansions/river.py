from carcanet.engine.tiles import read_tiles

TILES = read_tiles(
    "river",
    """
    CWCW   1  city N; city S; field ENE WNW by 0; field ESE WSW by 1; river E W
    CWRW   1  city N; road S; field ENE by 0; field WNW by 0; field ESE SSE; field SSW WSW; river E W
    CWWC   1  city N W; field ENE SSW by 0; field ESE SSE; river E S
    FFFW   1  field N E S W; river W; +river-end
    FFWW   2  field N E SSE WNW; field SSW WSW; river S W
    FWFF   1  field N E S W; river E; +spring
    FWFW   2  field N ENE WNW; field ESE S WSW; river E W
    FWRW   1  road S; monastery; field N ENE WNW; field ESE SSE; field SSW WSW; river E W
    RRWW   1  road N E; field NNW ESE SSE WNW; field NNE ENE; field SSW WSW; river S W
    WRWR   1  road E W; field NNW WNW; field NNE ENE; field ESE SSE; field SSW WSW; river N S
    """,
)
