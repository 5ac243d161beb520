"""Judging a whole position: the final score that each player can expect, and their chance of winning."""
