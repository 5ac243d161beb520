"""The games that weights are fitted to."""

from collections.abc import Iterator

from carcanet.bots.levels.medium import best_position
from carcanet.bots.weights import Weights
from carcanet.engine import Generator, State
from carcanet.engine.base_game import DRAW_TILE

# The bots misjudge by this much, so that they also meet what they would not have chosen.
_MAX_ERROR = 700


def before_each_draw(state: State, generator: Generator, weights: Weights | None = None) -> Iterator[None]:
    """Plays the state to its end, between bots like `medium`, and pauses there."""
    while (decision := state.decision) is not None:
        if decision.kind == DRAW_TILE.name:
            yield
        if decision.player is None:
            state.roll(generator)
        else:
            state.apply(best_position(state, generator, _MAX_ERROR, weights))
