"""The hard bot: of the ways to lay a tile that it judges best, the one that fares best against the next tile.

It samples the unseen tiles. For each, and each of its own ways, it finds the best that the next player could
do with that tile, and the best that it could do itself. So it sees what it gives away, and what it sets up.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from carcanet.bots.judge import Judge, Position, lead
from carcanet.bots.medium import Option, best_of, best_position, options
from carcanet.bots.odds import ONE
from carcanet.bots.turn import distinct_ways
from carcanet.engine import Move, State
from carcanet.engine.chance import Generator
from carcanet.engine.grid import AROUND
from carcanet.engine.tiles import Design

# It searches so many ways, less those that are judged this far behind the best.
_WAYS, _MARGIN = 6, 4 * ONE
# A step is one tile laid and judged. It samples as many tiles as these are likely to pay for.
_STEPS = 700
_MOST_SAMPLES = 12


def best_after_search(state: State, generator: Generator) -> Move:
    decision = state.decision
    assert decision is not None
    if decision.kind != "tile" or len(decision.moves) == 1:
        return best_position(state, generator)
    judge = Judge(state)
    judged = options(judge, state, _WAYS)
    best = max(option.value for option in judged)
    judged = [option for option in judged if option.value >= best - _MARGIN]
    if len(judged) == 1 or any(option.state.decision is None for option in judged):
        return best_of(judged, generator)
    samples = min(_MOST_SAMPLES, _STEPS // (len(state.board.frontier) + _WAYS * len(judged)) + 1)
    tiles = _sample(state, samples, generator)
    gains = [0] * len(judged)
    for design, count in tiles.items():
        for index, gain in enumerate(_gains(judge, state, judged, design)):
            gains[index] += gain * count
    searched = [o._replace(value=o.value + gain // samples) for o, gain in zip(judged, gains, strict=True)]
    return best_of(searched, generator)


def _sample(state: State, samples: int, generator: Generator) -> Counter[Design]:
    """Tiles that could come next, evenly spaced so that a few are a fair picture of all."""
    piles = state.open_piles()
    if not piles:
        return Counter()
    draws, weights = state.deck.odds(piles)
    # Sorted by their sides, tiles that play alike lie together whichever box they come from.
    ranked = sorted(
        zip((state.rules.designs[d.what] for d in draws), weights, strict=True),
        key=lambda pair: pair[0].sides,
    )
    designs, totals = [design for design, _ in ranked], list(accumulate(weight for _, weight in ranked))
    start = generator.below(totals[-1])
    return Counter(designs[bisect_right(totals, (start + n * totals[-1]) // samples)] for n in range(samples))


def _gains(judge: Judge, state: State, judged: Sequence[Option], design: Design) -> list[int]:
    """For each option, what this tile would bring the bot, less what it would bring the next player."""
    me, rival = state.in_turn_order()[:2]
    # Away from the new tile the options have the same replies, so those are ranked only once.
    elsewhere = {}
    for way in distinct_ways(design, state.board.tile_moves(design)):
        position = judge.sketch(state, way, design)
        elsewhere[way] = position.best_lead(me), position.best_lead(rival)
    ranked = [sorted(elsewhere, key=lambda way: -elsewhere[way][who]) for who in (0, 1)]
    gains = []
    for option in judged:
        cell = option.move.cell
        assert cell is not None
        near = {cell, *AROUND[cell]}
        far = [next((way for way in ways if way.cell not in near), None) for ways in ranked]
        ways = distinct_ways(design, option.state.board.tile_moves(design))
        positions = [judge.sketch(option.state, w, design) for w in ways if w.cell in near or w in far]
        before = Position(judge, option.state).values
        mine, theirs = (
            max((p.best_lead(who) for p in positions), default=lead(before, who)) - lead(before, who)
            for who in (me, rival)
        )
        gains.append(mine - theirs)
    return gains
