"""The coach's review of a game."""
