"""Turning a ferry seldom matters enough to look ahead at."""

from carcanet.bots.advice import Advice
from carcanet.expansions import ferries

ADVICE = Advice(routine=[ferries.TURN_FERRY])
