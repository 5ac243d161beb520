"""Places, tokens, drawings and lights: the plain data in which a board is described. No Qt."""
