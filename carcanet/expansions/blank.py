from carcanet.engine.tiles import read_tiles

TILES = read_tiles("blank", "blank 0 +blank")
