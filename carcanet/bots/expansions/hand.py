"""Looking ahead ends where a hand is filled up."""

from carcanet.bots.advice import Advice
from carcanet.expansions import hand

ADVICE = Advice(horizon=[hand.DEAL])
