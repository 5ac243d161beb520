"""Finding the few moves that are worth trying, and playing each through the rest of the tile."""

from collections.abc import Sequence
from functools import partial
from heapq import nlargest
from typing import NamedTuple

from carcanet.bots.advice import adviser
from carcanet.bots.features.squares import SQUARE
from carcanet.bots.judging.distinct_moves import distinct_ways, one_for_each_feature
from carcanet.bots.judging.judge import Judge, Position
from carcanet.bots.search.lookahead import Lookahead
from carcanet.engine import Decision, Move, State
from carcanet.engine.base_game import lay_tile
from carcanet.engine.chance import Generator
from carcanet.engine.figures import Piece
from carcanet.engine.tiles import FIELD, SITES

# How many further ways to lay a tile are played through, for each expansion that finds some promising.
PROMISING = 2
# How many features are tried for a follower. An expansion may offer hundreds.
_FEATURES = 3


class Option(NamedTuple):
    move: Move
    value: int
    state: State
    """At the end of the tile, if it goes on as the bot expects."""
    moves: tuple[Move, ...] = ()
    """The moves that it expects from all players until then, or until a die or a draw."""
    by_chance: bool = False
    """Whether `value` is a mean over a die or a token, of which `state` is only one outcome."""
    heed: int = 0
    """How far `value` heeds a second opinion, in thousandths."""


def best_of(judged: Sequence[Option], generator: Generator) -> Move:
    best = max(option.value for option in judged)
    return generator.choice([option.move for option in judged if option.value == best])


def estimated_leads(judge: Judge, state: State) -> dict[Move, int]:
    """Each way to lay the drawn tile, with the lead that it seems to give."""
    decision, design = state.decision, state.drawn
    assert decision is not None
    assert design is not None
    position, leads = judge.present, {}
    matching = decision.moves if state.rules.plain else set(state.board.tile_moves(design))
    for way in distinct_ways(design, decision.moves):
        if state.rules.plain or way in matching:
            leads[way] = position.estimate(way, design).best_for(state.active)[0]
        elif not leads or _helps_own_feature(position, way):
            # It fits only by an expansion's rule, which an estimate cannot follow.
            after = state.copy()
            lay_tile(after, design, way)
            leads[way] = judge.lead(after, state.active)
    return leads


def _helps_own_feature(position: Position, way: Move) -> bool:
    assert way.cell is not None
    mine = position.state.active
    here = position.layout.at.get(SQUARE[way.cell], ())
    return any(p.holders and mine in p.holders.owners and p.kind != FIELD for p in here)


def best_looking_ways(state: State, leads: dict[Move, int], count: int, more: int = PROMISING) -> list[Move]:
    """The ways that look best, and the best of those in which an expansion sees more than the estimate."""
    ways = nlargest(count, leads, key=leads.__getitem__)
    for promising in adviser(state.rules).promising:
        others = [way for way in leads if way not in ways and promising(state, way)]
        ways += nlargest(more, others, key=leads.__getitem__)
    return ways


def lookahead(judge: Judge) -> Lookahead:
    return Lookahead(judge.lead, partial(shortlist, judge))


def play_through(judge: Judge, state: State, moves: Sequence[Move], actions: int = 1) -> list[Option]:
    """Follows each move through the rest of the tile, once with each of the best so many actions."""
    assert state.decision is not None
    me, ahead = state.decision.player, lookahead(judge)
    assert me is not None
    return [
        Option(move, then.value, then.state, then.moves, then.by_chance)
        for move in moves
        for then in ahead.continuations(state, [move], me, actions)
    ]


def shortlist(judge: Judge, state: State, decision: Decision) -> list[Move]:
    """The moves that are worth trying."""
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
    if len(puts) <= _FEATURES:
        return moves
    pieces = {feature: Piece(move.spot, state.active, move.what) for move, feature in reversed(puts.items())}
    position, lead = judge.later(state), judge.teams.lead
    best = sorted(pieces, key=lambda f: -lead(position.with_follower(pieces[f], f), state.active))[:_FEATURES]
    # Where there are several kinds of follower, all are tried only on the two best features.
    return [
        move
        for move in moves
        if move not in puts
        or puts[move] in best[:2]
        or (puts[move] in best and move.what == pieces[puts[move]].figure)
    ]
