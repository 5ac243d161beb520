"""The medium bot: the move that leaves the position that it judges best. It looks at no later tile."""

from collections.abc import Sequence
from functools import partial
from heapq import nlargest
from typing import NamedTuple

from carcanet.bots.advice import adviser
from carcanet.bots.judge import Judge, Position, lead
from carcanet.bots.odds import ONE
from carcanet.bots.turn import Lookahead, distinct_ways, one_for_each_feature
from carcanet.engine import Decision, Move, State
from carcanet.engine.chance import Generator
from carcanet.engine.figures import Piece
from carcanet.engine.tiles import SITES

# How many of the ways that look best at a glance are played through the rest of the tile.
_WAYS = 3
# It misjudges each way by up to this much. That makes it less predictable, and a step short of the hard bot.
_SLIP = ONE
# How many features are tried for a follower. An expansion may offer hundreds.
_FEATURES = 3
# Enough for an action, a die that it rolls, and a choice after that.
_DEPTH = 2


class Option(NamedTuple):
    move: Move
    value: int
    state: State
    """At the end of the tile, if it goes on as the bot expects."""


def best_position(state: State, generator: Generator) -> Move:
    decision = state.decision
    assert decision is not None
    if len(decision.moves) == 1:
        return decision.moves[0]
    if decide := adviser(state.rules).decides.get(decision.kind):
        return decide(state)
    judge = Judge(state)
    if decision.kind != "tile":
        return best_of(play_through(judge, state, _shortlist(judge, state, decision)), generator)
    leads = glance(judge, state)
    slips = {way: generator.below(2 * _SLIP + 1) - _SLIP for way in leads}
    judged = play_through(judge, state, nlargest(_WAYS, leads, key=lambda way: leads[way] + slips[way]))
    return best_of([option._replace(value=option.value + slips[option.move]) for option in judged], generator)


def best_of(judged: Sequence[Option], generator: Generator) -> Move:
    best = max(option.value for option in judged)
    return generator.choice([option.move for option in judged if option.value == best])


def glance(judge: Judge, state: State) -> dict[Move, int]:
    """Each way to lay the drawn tile, with the lead that it seems to give."""
    decision, design = state.decision, state.drawn
    assert decision is not None
    assert design is not None
    ways = distinct_ways(design, decision.moves)
    return {way: judge.sketch(state, way, design).best_for(state.active)[0] for way in ways}


def play_through(judge: Judge, state: State, moves: Sequence[Move]) -> list[Option]:
    """Follows each move through the rest of the tile, with all that the expansions make of it."""
    assert state.decision is not None
    me, lookahead = state.decision.player, Lookahead(judge.lead, partial(_shortlist, judge))
    assert me is not None
    return [Option(move, *lookahead.follow(state, move, me, _DEPTH)) for move in moves]


def _shortlist(judge: Judge, state: State, decision: Decision) -> list[Move]:
    moves = one_for_each_feature(state, decision.moves)
    for narrow in adviser(state.rules).shortlists:
        moves = narrow(state, decision, moves)
    # Only an action, or a decision that offers some of its moves, declares no verbs.
    if state.rules.decisions[decision.kind].verbs:
        return moves
    puts = {
        move: feature
        for move in moves
        if move.verb == "place" and move.what in state.rules.strengths
        if (feature := state.board.feature(move.spot)).kind not in SITES
    }
    pieces = {feature: Piece(move.spot, state.active, move.what) for move, feature in puts.items()}
    if len(pieces) <= _FEATURES:
        return moves
    position = Position(judge, state)
    best = sorted(pieces, key=lambda f: -lead(position.with_follower(pieces[f], f), state.active))[:_FEATURES]
    return [move for move in moves if move not in puts or puts[move] in best]
