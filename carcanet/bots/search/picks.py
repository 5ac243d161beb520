"""Choosing among tiles, as from a hand: the one with which the best turn can be played."""

from collections.abc import Callable

from carcanet.engine import Move, State
from carcanet.engine.aids import about_to_lay
from carcanet.engine.base_game import LAY_TILE
from carcanet.engine.chance import Generator


def after_picking(state: State, pick: Move) -> State | None:
    """Where the tile is to be laid, without what may come in between. None if it fits nowhere."""
    assert state.decision is not None
    assert state.decision.player is not None
    me, design, after = state.decision.player, state.rules.designs[pick.what], state.copy()
    after.apply(pick)
    if after.drawn is design and after.decision is not None and after.decision.kind == LAY_TILE.name:
        return after
    return about_to_lay(after, me, design)


def best_pick(state: State, worth: Callable[[State], int], generator: Generator) -> Move:
    """`worth` values a state in which the tile is to be laid."""
    assert state.decision is not None
    worths = {pick: worth(laying) for pick in state.decision.moves if (laying := after_picking(state, pick))}
    best = max(worths.values(), default=0)
    return generator.choice([pick for pick in worths if worths[pick] == best] or state.decision.moves)
