"""The medium bot: the move that leaves the position that it judges best."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from carcanet.bots.judge import Judge, Position, lead
from carcanet.bots.turn import Lookahead, distinct_ways, one_for_each_feature
from carcanet.engine import Decision, Move, State
from carcanet.engine.chance import Generator
from carcanet.engine.figures import Piece

# How many of the ways that look best at a glance are played through the rest of the tile.
_WAYS = 3
# How many features are tried for a follower. A portal offers hundreds.
_FEATURES = 3
# Enough for an action, a flight's die and the landing.
_DEPTH = 2


class Option(NamedTuple):
    move: Move
    value: int
    state: State
    """At the end of the tile, if it goes on as the bot expects."""


def best_position(state: State, generator: Generator) -> Move:
    assert state.decision is not None
    if len(state.decision.moves) == 1:
        return state.decision.moves[0]
    return best_of(options(Judge(state), state, _WAYS), generator)


def best_of(judged: Sequence[Option], generator: Generator) -> Move:
    best = max(option.value for option in judged)
    return generator.choice([option.move for option in judged if option.value == best])


def options(judge: Judge, state: State, ways: int) -> list[Option]:
    """The moves worth trying, each played through the rest of the tile. For a tile, at most `ways`."""
    decision = state.decision
    assert decision is not None
    assert decision.player is not None
    me, lookahead = decision.player, Lookahead(judge.lead, partial(_shortlist, judge))
    if decision.kind == "tile" and (design := state.drawn) is not None:
        moves = distinct_ways(design, decision.moves)
        moves = sorted(moves, key=lambda way: -judge.sketch(state, way, design).best_lead(me))[:ways]
    else:
        moves = _shortlist(judge, state, decision)
    return [Option(move, *lookahead.follow(state, move, me, _DEPTH)) for move in moves]


def _shortlist(judge: Judge, state: State, decision: Decision) -> list[Move]:
    moves = one_for_each_feature(state, decision.moves)
    if decision.kind == "wizard":
        held = state.occupied()
        spare = [move for move in moves if state.board.feature(move.spot) not in held]
        return [move for move in moves if move not in spare[1:]]
    if decision.kind != "action":
        return moves
    homes = {piece.spot.cell for piece in state.followers(state.active)}
    moves = [move for move in moves if move.verb != "fairy" or move.cell in homes]
    puts = {
        move: state.board.feature(move.spot)
        for move in moves
        if move.verb == "place" and move.what in state.rules.strengths
    }
    pieces = {feature: Piece(move.spot, state.active, move.what) for move, feature in puts.items()}
    if len(pieces) <= _FEATURES:
        return moves
    position = Position(judge, state)
    best = sorted(pieces, key=lambda f: -lead(position.with_follower(pieces[f], f), state.active))[:_FEATURES]
    return [move for move in moves if move not in puts or puts[move] in best]
