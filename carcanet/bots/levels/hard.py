"""The hard bot: it tries its best few ways to lay the tile against a sample of the next tiles."""

from carcanet.bots.judging.judge import Judge
from carcanet.bots.levels.medium import best_position
from carcanet.bots.search.candidates import Breadth, candidates
from carcanet.bots.search.collector import collector_paused
from carcanet.bots.search.next_tiles import search_next_tiles
from carcanet.bots.search.options import Option, best_of
from carcanet.bots.search.picks import best_pick
from carcanet.engine import Move, State
from carcanet.engine.base_game import LAY_TILE
from carcanet.engine.chance import Generator

_BREADTH, _STEPS = Breadth(ways=4, actions=1, turns=4, margin=2000), 700


@collector_paused()
def best_after_search(state: State, generator: Generator) -> Move:
    decision = state.decision
    assert decision is not None
    if state.rules.decisions[decision.kind].picks_tile and len(decision.moves) > 1:
        return best_pick(
            state, lambda laying: max(o.value for o in _searched(laying, generator, 1)), generator
        )
    if decision.kind != LAY_TILE.name or len(decision.moves) == 1:
        return best_position(state, generator, max_error=0)
    return best_of(_searched(state, generator, 2), generator)


def _searched(state: State, generator: Generator, fewest: int) -> list[Option]:
    """The best turns. They are searched only if there are at least the `fewest`."""
    judge = Judge(state)
    options = candidates(judge, state, _BREADTH)
    if len(options) < fewest:
        return options
    outlooks = search_next_tiles(judge, state, options, _STEPS, generator)
    return [
        one.option._replace(value=judge.teams.lead(one.standing.values, state.active)) for one in outlooks
    ]
