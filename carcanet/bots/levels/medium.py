"""The medium bot: the move that leaves the position that it judges best. It looks at no later tile.

The levels below it choose in the same way, and misjudge each move by more.
"""

from carcanet.bots.advice import adviser
from carcanet.bots.judging.judge import Judge
from carcanet.bots.search.collector import collector_paused
from carcanet.bots.search.options import best_looking_ways, best_of, estimated_leads, play_through, shortlist
from carcanet.bots.search.picks import best_pick
from carcanet.bots.weights import ONE, Weights
from carcanet.engine import Move, State
from carcanet.engine.base_game import LAY_TILE
from carcanet.engine.chance import Generator

# It misjudges each way to lay a tile by up to this much, in thousandths of a point.
MAX_ERROR = 2 * ONE
# With expansions an estimate can miss something, so this many of the best ways are played through.
_WAYS = 2


@collector_paused()
def best_position(
    state: State, generator: Generator, max_error: int = MAX_ERROR, weights: Weights | None = None
) -> Move:
    """It misjudges each way to lay a tile by up to `max_error`, and other moves by a quarter of that."""
    decision = state.decision
    assert decision is not None
    if len(decision.moves) == 1:
        return decision.moves[0]
    if decide := adviser(state.rules).decides.get(decision.kind):
        return decide(state)
    if state.rules.decisions[decision.kind].picks_tile:

        def worth(laying: State) -> int:
            leads = estimated_leads(Judge(laying, weights), laying).values()
            return max(leads) + generator.below(2 * max_error + 1)

        return best_pick(state, worth, generator)
    judge = Judge(state, weights)
    if decision.kind == LAY_TILE.name:
        leads = estimated_leads(judge, state)
        errors = {way: generator.below(2 * max_error + 1) - max_error for way in leads}
        leads = {way: value + errors[way] for way, value in leads.items()}
        moves = best_looking_ways(state, leads, _WAYS if judge.odds.expansions else 1)
    else:
        moves = shortlist(judge, state, decision)
        errors = {move: (generator.below(2 * max_error + 1) - max_error) // 4 for move in moves}
    if len(moves) == 1:
        return moves[0]
    judged = play_through(judge, state, moves)
    return best_of(
        [option._replace(value=option.value + errors[option.move]) for option in judged], generator
    )
