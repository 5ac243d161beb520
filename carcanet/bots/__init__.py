"""Bots. Each sees only a state, which holds neither the seed nor the order of the deck.

Each of these imports only from those below it:

    hints, selfplay, own   suggest a move; play whole games; load a user's own bot
    tuning/                fits the weights to games between bots
    levels/                the bots by name, from `random` to `expert`
    expansions/            an `Advice` for each expansion, which `advice` loads by its name
    search/                tries moves, and the tiles that could follow
    opinion/               by how much the judge is likely to be wrong, with two players
    judging/               what a whole position is worth to each player
    advice                 what an expansion can tell the bots
    features/              what each road, city, monastery and field is likely to pay
    weights                the tuned numbers
"""

from carcanet.bots.hints import HINT_REASONS, Hint, hint
from carcanet.bots.levels import LEVELS, Bot, choose
from carcanet.bots.own import BotError
from carcanet.bots.selfplay import play_out

__all__ = ["HINT_REASONS", "LEVELS", "Bot", "BotError", "Hint", "choose", "hint", "play_out"]
