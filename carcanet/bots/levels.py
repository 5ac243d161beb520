"""The bots by name."""

from collections.abc import Callable, Mapping

from carcanet.bots.easy import best_immediate_gain
from carcanet.engine import Move, State
from carcanet.engine.chance import Generator


def _any_move(state: State, generator: Generator) -> Move:
    assert state.decision is not None
    return generator.choice(state.decision.moves)


_BOTS: Mapping[str, Callable[[State, Generator], Move]] = {"random": _any_move, "easy": best_immediate_gain}
LEVELS = tuple(_BOTS)


def choose(level: str, state: State, entropy: bytes) -> Move:
    """A bot's answer to the pending decision. The same arguments give the same move everywhere."""
    if level not in _BOTS:
        raise ValueError(f"{level!a} is no bot level; choose from {', '.join(LEVELS)}")
    if state.decision is None or state.decision.player is None:
        raise ValueError("no player has a decision to make")
    return _BOTS[level](state, Generator.from_seed(entropy))
