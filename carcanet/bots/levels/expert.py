"""The expert bot: the whole turn that gives it the best chance of winning, after the tiles that could come.

Since a chance rises ever more slowly with a lead, it plays safely when ahead and boldly when behind.
"""

from typing import NamedTuple

from carcanet.bots.advice import adviser
from carcanet.bots.judging.judge import Judge
from carcanet.bots.search.candidates import Breadth, best_few, candidates, reconsidered
from carcanet.bots.search.collector import collector_paused
from carcanet.bots.search.ending import is_ending, played_out
from carcanet.bots.search.next_tiles import search_next_tiles
from carcanet.bots.search.options import best_of
from carcanet.bots.search.picks import best_pick
from carcanet.engine import Move, State
from carcanet.engine.chance import Generator


class _Effort(NamedTuple):
    breadth: Breadth
    """Of the turns that get a second opinion."""
    turns: int
    margin: int
    """These two narrow them again, for the search among the next tiles."""
    steps: int
    race: int


_BASE_GAME = _Effort(Breadth(ways=20, actions=2, turns=20, margin=3500), 12, 2200, steps=8000, race=1400)
# A step costs more with expansions, and so does finding the turns to search.
_WITH_EXPANSIONS = _Effort(Breadth(ways=8, actions=2, turns=12, margin=6000), 6, 4000, steps=4000, race=2000)
# For each tile that it could pick from a hand.
_PICKS, _PICK_STEPS = Breadth(ways=6, actions=2, turns=6, margin=2500), 1200


@collector_paused()
def likeliest_to_win(state: State, generator: Generator) -> Move:
    decision = state.decision
    assert decision is not None
    assert decision.player is not None
    if len(decision.moves) == 1:
        return decision.moves[0]
    if decide := adviser(state.rules).decides.get(decision.kind):
        return decide(state)
    if state.rules.decisions[decision.kind].picks_tile:
        return best_pick(state, lambda laying: _best_merit(laying, generator), generator)
    judge, me = Judge(state), decision.player
    effort = _WITH_EXPANSIONS if judge.odds.expansions else _BASE_GAME
    options = candidates(judge, state, effort.breadth)
    if len({option.move for option in options}) > 1:
        options = best_few(reconsidered(judge, options, me), effort.turns, effort.margin)
    if len({option.move for option in options}) == 1:
        return options[0].move
    steps = effort.steps * adviser(state.rules).next_tile_effort.get(decision.kind, 0) // 100
    outlooks = search_next_tiles(judge, state, options, steps, generator, effort.race)
    if steps and is_ending(judge, state):
        outlooks = played_out(judge, outlooks, me, generator)
    merits = [outlook.option._replace(value=outlook.standing.merit(judge.teams, me)) for outlook in outlooks]
    return best_of(merits, generator)


def _best_merit(state: State, generator: Generator) -> int:
    judge = Judge(state)
    options = reconsidered(judge, candidates(judge, state, _PICKS), state.active)
    outlooks = search_next_tiles(judge, state, options, _PICK_STEPS, generator)
    return max(outlook.standing.merit(judge.teams, state.active) for outlook in outlooks)
