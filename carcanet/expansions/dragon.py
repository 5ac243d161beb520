from carcanet.engine.tiles import read_tiles

TILES = read_tiles(
    "dragon",
    """
    CCCF   1  city N +princess; city E S +shield; field W by 0; field by 0 1
    CCFC.1 1  city N E W +princess; field S by 0
    CCFC.2 1  city N E W +shield; field S by 0; +portal
    CCFC.3 1  city N E W; monastery; field S by 0; +dragon
    CCFF   1  city E; city N; field S W by 0 1; +volcano
    CFFC.1 1  city N W +princess; field E by 0; field S by 0
    CFFC.2 1  city N W; field E S by 0; +dragon
    CFFC.3 1  city N W +princess; field E S by 0
    CFFF.1 1  city N; field E S W by 0; +dragon
    CFFF.2 1  city N; field E S W by 0; +volcano
    CFRR.1 1  city N; road S W; field E SSE WNW by 0; field SSW WSW; +dragon
    CFRR.2 1  city N; road S W; field E SSE WNW by 0; field SSW WSW; +portal
    CRRC.1 1  city N W +princess; road E S; field ENE SSW by 0; field ESE SSE
    CRRC.2 1  city N W; road E S; field ENE SSW by 0; field ESE SSE; +portal
    CRRF.1 1  city N; road E S; field ENE SSW W by 0; field ESE SSE; +dragon
    CRRF.2 1  city N; road E S; field ENE SSW W by 0; field ESE SSE; +portal
    CRRR   1  city N +princess; road E; road S; road W; field ENE WNW by 0; field SSW WSW; field ESE SSE
    FCFC   1  city E W +shield; field N by 0; field S by 0; +dragon
    FFFF   1  field N E S W; +volcano
    FFRF   1  road S; field N E S W; +volcano
    FFRR.1 2  road S W; field N E SSE WNW; field SSW WSW; +dragon
    FFRR.2 1  road S W; field N E SSE WNW; field SSW WSW; +volcano
    FRFR.1 1  road E W; field N ENE WNW; field ESE S WSW; +dragon
    FRFR.2 1  road E W; field N ENE WNW; field ESE S WSW; +volcano
    FRRR.1 1  road E; road S; road W; monastery; field N ENE WNW; field ESE SSE; field SSW WSW; +dragon
    FRRR.2 1  road E; road S; road W; field N ENE WNW; field ESE SSE; field SSW WSW; +dragon
    FRRR.3 1  road E; road S; road W; field N ENE WNW; field ESE SSE; field SSW WSW; +portal
    RCRC   1  city E W; road N S; field N by 0; field S by 0; +dragon
    RRRR   1  road N W; road E S; field NNW WNW; field ESE SSE; field NNE ENE SSW WSW; +portal
    """,
)
