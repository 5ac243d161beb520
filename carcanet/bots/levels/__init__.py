"""The bots by name."""

from collections.abc import Callable, Mapping
from functools import partial

from carcanet.bots.levels.easy import best_immediate_gain
from carcanet.bots.levels.expert import likeliest_to_win
from carcanet.bots.levels.hard import best_after_search
from carcanet.bots.levels.medium import best_position
from carcanet.engine import Move, State
from carcanet.engine.chance import Generator

# Given a state in which a player must decide, and a generator for random choices, a bot returns a legal move.
Bot = Callable[[State, Generator], Move]


def _any_move(state: State, generator: Generator) -> Move:
    assert state.decision is not None
    return generator.choice(state.decision.moves)


_BOTS: Mapping[str, Bot] = {
    "random": _any_move,
    "easy": best_immediate_gain,
    # Each is about 12 points a base game behind the next, and the first is about as strong as `easy`.
    "novice": partial(best_position, max_error=8000),
    "casual": partial(best_position, max_error=5500),
    "steady": partial(best_position, max_error=3500),
    "medium": best_position,
    "hard": best_after_search,
    "expert": likeliest_to_win,
}
LEVELS = tuple(_BOTS)


def bot_for(level: str) -> Bot:
    if level not in _BOTS:
        raise ValueError(f"{level!a} is no bot level; choose from {', '.join(LEVELS)}")
    return _BOTS[level]


def choose(level: str, state: State, entropy: bytes) -> Move:
    """A bot's answer to the pending decision. The same arguments give the same move everywhere."""
    bot = bot_for(level)
    if state.decision is None or state.decision.player is None:
        raise ValueError("no player has a decision to make")
    return bot(state, Generator.from_seed(entropy))
