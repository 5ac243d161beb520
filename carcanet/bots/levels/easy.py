"""The easy bot: the move after which it would be furthest ahead if the game ended."""

from collections.abc import Hashable

from carcanet.bots.advice import adviser
from carcanet.bots.features.leads import Teams
from carcanet.bots.judging.distinct_moves import LEAST_TURNS
from carcanet.bots.levels.glance import eye_catching
from carcanet.bots.search.picks import best_pick
from carcanet.engine import Decision, Move, State
from carcanet.engine.awards import total
from carcanet.engine.base_game import LAY_TILE, TAKE_ACTION
from carcanet.engine.chance import Generator
from carcanet.engine.payout import CHOOSE_COUNTER
from carcanet.engine.scoring import scores_if_ended, worth

# Gains are in these parts of a point, so that an average over chance stays an integer.
_PARTS = 360
# How many of its own later decisions it follows; a chain of them could go on for long.
_MAX_DEPTH = 8


def best_immediate_gain(state: State, generator: Generator) -> Move:
    decision = state.decision
    assert decision is not None
    if len(decision.moves) == 1:
        return decision.moves[0]
    if decide := adviser(state.rules).decides.get(decision.kind):
        return decide(state)
    if state.rules.decisions[decision.kind].picks_tile:
        return best_pick(state, lambda laying: _best_gains(laying, generator)[0], generator)
    return generator.choice(_best_gains(state, generator)[1])


def _best_gains(state: State, generator: Generator) -> tuple[int, list[Move]]:
    """The most that a move gains, and the moves that gain it."""
    decision, advice = state.decision, adviser(state.rules)
    assert decision is not None
    assert decision.player is not None
    moves = [
        m for m in decision.moves if not any(test(state, m) for test in advice.foolish)
    ] or decision.moves
    likenesses = [_likeness(state, move) for move in moves]
    tried = list(dict(zip(likenesses, moves, strict=True)).values())
    if state.rules.setup.expansions:
        tried = eye_catching(state, tried, generator)
    gains = {
        _likeness(state, move): _gain(state, move, decision.player, _MAX_DEPTH, weigh_chance=True)
        for move in tried
    }
    best = max(gains.values())
    return best, [move for move, like in zip(moves, likenesses, strict=True) if gains.get(like) == best]


def _likeness(state: State, move: Move) -> Hashable:
    """Equal for moves that gain the same, of which an expansion can offer hundreds."""
    if move.verb == "tile" and state.drawn is not None:
        return move.cell, LEAST_TURNS[state.drawn][move.turns or 0]
    advice = adviser(state.rules)
    if move.verb in advice.puts:
        return move.what, state.board.feature(move.spot)
    if move.verb in advice.idle and advice.idle[move.verb](state, move):
        return move.verb
    return move


def _gain(before: State, move: Move, me: int, depth: int, weigh_chance: bool, more: int = 0) -> int:
    """The lead after a move and what follows from it on the same tile, given `more` points besides."""
    state = before.copy()
    state.apply(move)
    decision = state.decision
    if decision is None or depth == 0 or state.rules.decisions[decision.kind].picks_tile:
        return _lead(state, me, more)
    if decision.kind == LAY_TILE.name or decision.kind in adviser(state.rules).decides:
        return _lead(state, me, more)
    if decision.player is None:
        if not weigh_chance or decision.kind in adviser(state.rules).horizon:
            return _lead(state, me, more)
        gains = [_gain(state, outcome, me, depth - 1, False, more) for outcome in decision.moves]
        return sum(g * w for g, w in zip(gains, decision.weights, strict=True)) // sum(decision.weights)
    # Points still being paid count, whoever is choosing the counter.
    if decision.player != me and decision.kind != CHOOSE_COUNTER.name:
        return _lead(state, me, more)
    if decision.kind == TAKE_ACTION.name:
        return _best_action(state, decision, me, depth - 1)
    tried = decision.moves if decision.kind in adviser(state.rules).searched else decision.moves[:1]
    return max(_gain(state, later, me, depth - 1, False, more) for later in tried)


def _best_action(state: State, decision: Decision, me: int, depth: int) -> int:
    """Looking ahead, it weighs only passing, and where a follower could go on the new tile."""
    board, figure = state.board, state.spare_followers(me)[:1]
    gains, claimed = [], 0
    for move in decision.moves:
        if move.cell == state.new_cell and move.verb == "place" and move.what in figure:
            if board.is_complete(feature := board.feature(move.spot)):
                gains.append(_gain(state, move, me, depth, False))
            else:
                # Such a follower sets nothing off. It is as good as passing with the feature's worth in hand.
                claimed = max(claimed, total(worth(state, feature, me, completed=False)))
    return max([*gains, _gain(state, decision.moves[0], me, depth, False, claimed)])


def _lead(state: State, me: int, more: int) -> int:
    scores, teams = scores_if_ended(state), Teams(state)
    scores[me] += more
    totals = teams.totals([_PARTS * score for score in scores])
    return totals.pop(teams.of[me]) - max(totals)
