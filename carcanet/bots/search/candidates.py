"""Choosing the whole turns that are worth searching."""

from collections.abc import Sequence
from heapq import nlargest
from typing import NamedTuple

from carcanet.bots.judging.judge import Judge
from carcanet.bots.opinion.network import has_opinion, second_opinion
from carcanet.bots.search.options import (
    PROMISING,
    Option,
    best_looking_ways,
    estimated_leads,
    play_through,
    shortlist,
)
from carcanet.bots.weights import ONE
from carcanet.engine import Move, State
from carcanet.engine.base_game import LAY_TILE

# The share of a second opinion that counts. The search that follows finds the rest by itself.
_OPINION = 800


class Breadth(NamedTuple):
    ways: int
    """How many of the ways to lay the tile that look best are played through."""
    actions: int
    """How many actions are tried after each of those."""
    turns: int
    """How many of those turns are kept at most."""
    margin: int
    """A turn that is judged further behind the best than this, in thousandths of a point, is dropped."""
    promising: int = PROMISING
    """How many more ways are played through for each expansion that finds some promising."""


def candidates(judge: Judge, state: State, breadth: Breadth, also: Sequence[Move] = ()) -> list[Option]:
    """The best first. Those that begin with `also` get a chance."""
    decision = state.decision
    assert decision is not None
    if decision.kind == LAY_TILE.name:
        leads = estimated_leads(judge, state)
        best = max(leads.values())
        moves = best_looking_ways(state, leads, breadth.ways, breadth.promising)
        if not judge.odds.expansions:
            # Without expansions the estimates leave nothing out, so ways far behind need no closer look.
            moves = [way for way in moves if leads[way] >= best - breadth.margin]
    else:
        moves = shortlist(judge, state, decision)
    moves += [move for move in also if move not in moves]
    return best_few(play_through(judge, state, moves, breadth.actions), breadth.turns, breadth.margin)


def best_few(options: Sequence[Option], count: int, margin: int) -> list[Option]:
    best = nlargest(count, options, key=lambda option: option.value)
    return [option for option in best if option.value >= best[0].value - margin]


def reconsidered(judge: Judge, options: Sequence[Option], me: int) -> list[Option]:
    """With a second opinion in their values, where there is one."""
    # A search sees the last two tiles for itself.
    left = judge.odds.left
    if left <= 2 or not has_opinion(judge.present.state):
        return list(options)
    heed = ONE * (left - 2) // left

    def again(option: Option) -> Option:
        opinion = second_opinion(judge.later(option.state), me) * _OPINION // ONE
        return option._replace(value=option.value + opinion * heed // ONE, heed=heed)

    return [again(option) if option.state.decision else option for option in options]
