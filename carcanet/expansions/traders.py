from carcanet.engine.tiles import read_tiles

TILES = read_tiles(
    "traders",
    """
    CCCC.1 1  city N W +cloth; city S; city E; field by 0 1 2
    CCCC.2 1  city N W +wine; city E S; field by 0 1
    CCFC   1  city N E W +grain; field S by 0
    CCRC   1  city N E W +wine; road S; field SSW by 0; field SSE by 0
    CFFC.1 1  city N W +grain; field E S by 0
    CFFC.2 1  city N W +wine; field E S by 0
    CFRC.1 1  city N W +grain; road S; field SSW by 0; field E SSE by 0
    CFRC.2 1  city N W +grain; road S; field SSW by 0; field SSE by 0; field E by 0
    CFRR   1  city N; road W; road S; field WNW by 0; field SSW WSW; field E SSE by 0
    CRCC.1 1  city N W +cloth; city S; road E; field ENE by 0; field ESE by 0 1
    CRCC.2 1  city N W +grain; city S; road E; field ENE by 0; field ESE by 0 1
    CRFC.1 1  city N W +cloth; road E; field ENE by 0; field ESE S by 0
    CRFC.2 1  city N W +wine; road E; field ENE by 0; field ESE by 0; field S by 0
    CRFF   1  city N; road E; field ENE by 0; field ESE S W by 0
    CRRC.1 1  city N W +cloth; road S; road E; field SSW by 0; field SSE by 0; field ESE by 0; field ENE by 0
    CRRC.2 1  city N W +wine; road S; road E; field SSW by 0; field ESE SSE by 0; field ENE by 0
    FCCC.1 1  city E W +cloth; city S; field N by 0; field by 0 1
    FCCC.2 1  city E W +wine; city S; field N by 0; field by 0 1
    FCFC   1  city E W +wine; field N by 0; field S by 0
    FCRC.1 1  city E W +grain; road S; field N by 0; field SSW by 0; field SSE by 0
    FCRC.2 1  city E W +wine; road S; field N by 0; field SSW by 0; field SSE by 0
    FRRR   1  road E; road S; road W; monastery; field N ENE WNW; field ESE SSE; field SSW WSW
    RCRC   1  city E W +wine; road N; road S; field NNW by 0; field NNE by 0; field SSE by 0; field SSW by 0
    RRRR   1  road N S; road E W; field NNW WNW; field NNE ENE; field ESE SSE; field SSW WSW
    """,
)
