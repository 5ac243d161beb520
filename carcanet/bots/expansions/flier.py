"""A flight is worth what its landings are."""

from carcanet.bots.advice import Advice
from carcanet.expansions import flier

ADVICE = Advice(searched=[flier.LAND])
