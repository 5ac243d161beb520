"""Bots. Each sees only a state, which holds neither the seed nor the order of the deck."""

from carcanet.bots.hints import HINT_REASONS, Hint, hint
from carcanet.bots.levels import LEVELS, Bot, choose
from carcanet.bots.own import BotError
from carcanet.bots.selfplay import play_out

__all__ = ["HINT_REASONS", "LEVELS", "Bot", "BotError", "Hint", "choose", "hint", "play_out"]
