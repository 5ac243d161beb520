"""Trying moves: first through the rest of the present tile, then against the tiles that could come next."""
