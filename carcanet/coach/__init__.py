"""The coach: each player's chance of winning over a game, and the turns that cost them most."""

from carcanet.coach.reviewing import Mistake, Moment, Review, review
from carcanet.coach.words import Why

__all__ = ["Mistake", "Moment", "Review", "Why", "review"]
