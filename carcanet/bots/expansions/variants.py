"""Nothing that changes in play bears on what these make a feature pay."""

from carcanet.bots.advice import Advice

ADVICE = Advice()
