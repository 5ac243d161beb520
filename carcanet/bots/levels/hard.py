"""The hard bot: it tries its best few ways to lay the tile against a sample of the next tiles."""

from carcanet.bots.judging.judge import Judge, lead
from carcanet.bots.levels.medium import best_position
from carcanet.bots.search.next_tiles import Effort, candidates, search_next_tiles
from carcanet.bots.search.options import best_of
from carcanet.engine import Move, State
from carcanet.engine.base_game import LAY_TILE
from carcanet.engine.chance import Generator

_EFFORT = Effort(steps=700, ways=4, actions=1, turns=4, margin=2000)


def best_after_search(state: State, generator: Generator) -> Move:
    decision = state.decision
    assert decision is not None
    if decision.kind != LAY_TILE.name or len(decision.moves) == 1:
        return best_position(state, generator, max_error=0)
    judge = Judge(state)
    options = candidates(judge, state, _EFFORT)
    if len(options) > 1:
        outlooks = search_next_tiles(judge, state, options, _EFFORT.steps, generator)
        options = [one.option._replace(value=lead(one.values, state.active)) for one in outlooks]
    return best_of(options, generator)
