"""The hard bot: of the ways to lay a tile that it judges best, the one that fares best against the next tile.

It samples the unseen tiles. For each, and each of its own ways, it finds the best that the next player could
do with that tile, and the best that it could do itself. So it sees what it gives away, and what it sets up.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from heapq import nlargest
from itertools import accumulate

from carcanet.bots.judge import Judge, lead
from carcanet.bots.medium import Option, best_of, best_position, glance, play_through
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
# With so few tiles left, one less changes the odds, so they are worked out afresh for each sample.
_ENDGAME = 12


def best_after_search(state: State, generator: Generator) -> Move:
    decision = state.decision
    assert decision is not None
    if decision.kind != "tile" or len(decision.moves) == 1:
        return best_position(state, generator)
    judge = Judge(state)
    leads = glance(judge, state)
    judged = play_through(judge, state, nlargest(_WAYS, leads, key=leads.__getitem__))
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
    odds = dict(zip((state.rules.designs[draw.what] for draw in draws), weights, strict=True))
    designs = sorted(odds, key=lambda design: (design.sides, design.id))
    totals = list(accumulate(odds[design] for design in designs))
    start = generator.below(totals[-1])
    return Counter(designs[bisect_right(totals, (start + n * totals[-1]) // samples)] for n in range(samples))


def _gains(judge: Judge, state: State, judged: Sequence[Option], design: Design) -> list[int]:
    """For each option, how this tile would change the bot's lead in the next player's hands and its own."""
    me, rival = state.in_turn_order()[:2]
    # The bot has another turn only if the deck lasts that long.
    players = (rival, me) if state.tiles_left >= state.players else (rival,)
    then = judge
    if state.tiles_left <= _ENDGAME:
        emptier = state.copy()
        emptier.deck.take(design)
        then = Judge(emptier)
    # Away from the new tile the options have the same replies, so those are ranked only once.
    elsewhere = {way: then.sketch(state, way, design) for way in _ways(state, design)}
    ranked = [sorted(elsewhere, key=lambda way: -elsewhere[way].best_for(player)[0]) for player in players]
    gains = []
    for option in judged:
        assert option.move.cell is not None
        near = {option.move.cell, *AROUND[option.move.cell]}
        far = [next((way for way in ways if way.cell not in near), None) for ways in ranked]
        replies = [way for way in _ways(option.state, design) if way.cell in near or way in far]
        positions = [then.sketch(option.state, way, design) for way in replies]
        before = then.lead(option.state, me)
        gain = 0 if then is judge else before - judge.lead(option.state, me)
        for player in players if positions else ():
            _, values = max(position.best_for(player) for position in positions)
            gain += lead(values, me) - before
        gains.append(gain)
    return gains


def _ways(state: State, design: Design) -> list[Move]:
    return distinct_ways(design, state.board.tile_moves(design))
