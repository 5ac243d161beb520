"""The medium bot: the move that leaves the position that it judges best. It looks at no later tile.

The levels below it choose in the same way, and misjudge each move by more.
"""

from carcanet.bots.advice import adviser
from carcanet.bots.judging.judge import Judge
from carcanet.bots.search.options import best_of, glance, likeliest, play_through, shortlist
from carcanet.bots.weights import ONE, Weights
from carcanet.engine import Move, State
from carcanet.engine.chance import Generator

# It misjudges each way to lay a tile by up to this much.
SLIP = 2 * ONE
# How many of the ways that look best at a glance are played through, where an expansion may have a say.
_WAYS = 2


def best_position(
    state: State, generator: Generator, slip: int = SLIP, weights: Weights | None = None
) -> Move:
    """It misjudges each way to lay a tile by up to `slip`, and any other move by up to a quarter of that."""
    decision = state.decision
    assert decision is not None
    if len(decision.moves) == 1:
        return decision.moves[0]
    if decide := adviser(state.rules).decides.get(decision.kind):
        return decide(state)
    judge = Judge(state, weights)
    if decision.kind == "tile":
        leads = glance(judge, state)
        slips = {way: generator.below(2 * slip + 1) - slip for way in leads}
        leads = {way: value + slips[way] for way, value in leads.items()}
        moves = likeliest(state, leads, _WAYS if state.rules.setup.expansions else 1)
    else:
        moves = shortlist(judge, state, decision)
        slips = {move: (generator.below(2 * slip + 1) - slip) // 4 for move in moves}
    if len(moves) == 1:
        return moves[0]
    judged = play_through(judge, state, moves)
    return best_of([option._replace(value=option.value + slips[option.move]) for option in judged], generator)
