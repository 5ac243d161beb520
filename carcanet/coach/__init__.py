"""The coach: each player's chance of winning over a game, and the turns that cost them most."""

from carcanet.coach.results import Mistake, Moment, Review
from carcanet.coach.reviewing import review
from carcanet.coach.words import Why

__all__ = ["Mistake", "Moment", "Review", "Why", "review"]
