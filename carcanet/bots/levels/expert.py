"""The expert bot: the whole turn that gives it the best chance of winning, after the tiles that could come.

Since a chance rises ever more slowly with a lead, it plays safely when ahead and boldly when behind.
"""

from heapq import nlargest

from carcanet.bots.advice import adviser
from carcanet.bots.judging.judge import Judge
from carcanet.bots.search.collector import collector_paused
from carcanet.bots.search.next_tiles import Effort, Outlook, as_judged, candidates, mean, search_next_tiles
from carcanet.bots.search.options import Option, best_of
from carcanet.bots.search.picks import best_pick
from carcanet.engine import Move, State
from carcanet.engine.base_game import DRAW_TILE, LAY_TILE
from carcanet.engine.chance import Generator

_EFFORT = Effort(steps=8000, ways=20, actions=2, turns=20, margin=2500)
# A step costs more with expansions, and so does finding the turns to search.
_EFFORT_WITH_EXPANSIONS = Effort(steps=4000, ways=8, actions=2, turns=8, margin=2500)
# For each tile that it could pick from a hand.
_PICK = Effort(steps=1200, ways=6, actions=2, turns=6, margin=2500)
# With at most _ENDGAME designs unseen, the next player's reply to each of the best _FINALISTS is searched.
# A game with a limit on its tiles ends with too many unseen for that.
_ENDGAME, _FINALISTS = 4, 3
_REPLY = Effort(steps=400, ways=3, actions=1, turns=3, margin=2500)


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
    effort = _EFFORT_WITH_EXPANSIONS if judge.odds.expansions else _EFFORT
    options = candidates(judge, state, effort)
    if len({option.move for option in options}) == 1:
        return options[0].move
    percent = adviser(state.rules).next_tile_effort.get(decision.kind, 0)
    outlooks = search_next_tiles(judge, state, options, effort.steps * percent // 100, generator)
    if len(state.deck.unseen) <= _ENDGAME and percent:
        finalists = nlargest(_FINALISTS, outlooks, key=lambda outlook: outlook.merit(judge.teams, me))
        if all(_leads_to_a_draw(judge, outlook.option, me) for outlook in finalists):
            outlooks = [_after_the_reply(outlook.option, generator) for outlook in finalists]
    return best_of(
        [outlook.option._replace(value=outlook.merit(judge.teams, me)) for outlook in outlooks], generator
    )


def _best_merit(state: State, generator: Generator) -> int:
    judge = Judge(state)
    outlooks = search_next_tiles(judge, state, candidates(judge, state, _PICK), _PICK.steps, generator)
    return max(outlook.merit(judge.teams, state.active) for outlook in outlooks)


def _leads_to_a_draw(judge: Judge, option: Option, me: int) -> bool:
    """Whether the next tile is drawn straight after it. A die on the way would make its value a mean."""
    then = option.state.decision
    return then is not None and then.kind == DRAW_TILE.name and judge.lead(option.state, me) == option.value


def _after_the_reply(option: Option, generator: Generator) -> Outlook:
    """The mean over the next tile, if whoever draws it searches as the expert does."""
    draw, replies = option.state.decision, []
    assert draw is not None
    for tile, weight in zip(draw.moves, draw.weights, strict=True):
        state = option.state.copy()
        state.apply(tile)
        judge, player = Judge(state), state.active
        if state.decision is not None and state.decision.kind == LAY_TILE.name:
            outlooks = search_next_tiles(
                judge, state, candidates(judge, state, _REPLY), _REPLY.steps, generator
            )
        else:
            # The tile fits nowhere.
            outlooks = [as_judged(judge, state)]
        replies.append((weight, max(outlooks, key=lambda outlook: outlook.merit(judge.teams, player))))
    values = mean([(weight, reply.values) for weight, reply in replies])
    return Outlook(option, values, mean([(weight, reply.chances) for weight, reply in replies]))
