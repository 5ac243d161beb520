"""The hard bot: of the few ways that it judges best, the one that a few of the next tiles favour."""

from carcanet.bots.judging.judge import Judge, lead
from carcanet.bots.levels.medium import best_position
from carcanet.bots.search.next_tiles import Effort, candidates, foresee
from carcanet.bots.search.options import best_of
from carcanet.engine import Move, State
from carcanet.engine.chance import Generator

_EFFORT = Effort(steps=700, ways=4, actions=1, turns=4, margin=2000)


def best_after_search(state: State, generator: Generator) -> Move:
    decision = state.decision
    assert decision is not None
    if decision.kind != "tile" or len(decision.moves) == 1:
        return best_position(state, generator, slip=0)
    judge = Judge(state)
    options = candidates(judge, state, _EFFORT)
    if len(options) > 1:
        outlooks = foresee(judge, state, options, _EFFORT.steps, generator)
        options = [one.option._replace(value=lead(one.values, state.active)) for one in outlooks]
    return best_of(options, generator)
