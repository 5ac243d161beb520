"""The end of a game: the final count and the result."""
