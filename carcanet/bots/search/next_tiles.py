"""Looking beyond the present tile: at what the next player could do with each tile, and the bot itself.

So a bot sees what a turn gives away and what it sets up, where the judge has only the odds of such things.
Effort is counted in steps. A step is one tile laid and judged.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from heapq import nlargest
from itertools import accumulate
from typing import NamedTuple

from carcanet.bots.judging.chances import doubt, odds_of, winning_chances
from carcanet.bots.judging.distinct_moves import LEAST_TURNS
from carcanet.bots.judging.judge import Judge, Position, lead
from carcanet.bots.search.options import Option, glance, likeliest, play_through, shortlist
from carcanet.bots.weights import ONE, Weights
from carcanet.engine import PASS, Move, State
from carcanet.engine.chance import Generator
from carcanet.engine.grid import AROUND, BESIDE, Cell
from carcanet.engine.shapes import FITTING_TURNS
from carcanet.engine.tiles import FIELD, Design

# Away from the new tile, replies are sought only in so many cells, and so many are tried after each turn.
_FAR_CELLS, _FAR_REPLIES = 22, 2
# About how many steps each turn takes for each tile, and ranking the far replies.
_STEPS_A_TURN, _STEPS_FAR = 15, 30
# What the next tile does beyond what the judge expected, the tiles after it may do again. So it counts for
# this much more while the game has long to go.
_RECURS = 600
# A sample of so many tiles is trusted by half, against the judge. It takes one for every so many designs.
_HALF_TRUST, _DESIGNS_FOR_ONE = 3, 10
# Chances are in so many parts.
CERTAIN = ONE * ONE


class Effort(NamedTuple):
    steps: int
    ways: int
    """How many of the ways to lay the tile that look best are played through."""
    actions: int
    """With how many actions each."""
    turns: int
    """How many of those turns are searched at most."""
    margin: int
    """And how far behind the best they may be judged."""


class Outlook(NamedTuple):
    option: Option
    values: list[int]
    """The score that each player can expect."""
    chances: list[int]
    """Each one's chance of winning, in parts of CERTAIN."""

    def merit(self, player: int) -> int:
        """To a player who plays to win. Points decide once the winner is plain."""
        return self.chances[player] + lead(self.values, player)


def mean(weighted: Sequence[tuple[int, list[int]]]) -> list[int]:
    total = sum([weight for weight, _ in weighted])
    return [
        sum([weight * row[seat] for weight, row in weighted]) // total for seat in range(len(weighted[0][1]))
    ]


def candidates(judge: Judge, state: State, effort: Effort) -> list[Option]:
    """The whole turns that are worth searching, the best first."""
    decision = state.decision
    assert decision is not None
    if decision.kind == "tile":
        leads = glance(judge, state)
        best = max(leads.values())
        moves = likeliest(state, leads, effort.ways)
        if not state.rules.setup.expansions:
            # The glance has missed nothing.
            moves = [way for way in moves if leads[way] >= best - effort.margin]
    else:
        moves = shortlist(judge, state, decision)
    options = nlargest(effort.turns, play_through(judge, state, moves, effort.actions), key=lambda o: o.value)
    return [option for option in options if option.value >= options[0].value - effort.margin]


def foresee(
    judge: Judge, state: State, options: Sequence[Option], steps: int, generator: Generator
) -> list[Outlook]:
    """How each option stands after the next tiles. All meet the same ones."""
    assert state.decision is not None
    me = state.decision.player
    assert me is not None
    forecasts = [_Forecast(judge, state, option, me) for option in options]
    going_on = [forecast for forecast in forecasts if forecast.position is not None]
    samples = steps // (_STEPS_FAR + _STEPS_A_TURN * len(going_on)) if going_on and judge.odds.left else 0
    tiles, trust = _next_tiles(state, samples, generator)
    if tiles:
        now = judge.present
        cells = _busiest(now)
        players = sorted({player for forecast in going_on for player in forecast.players})
        for design, weight in tiles.items():
            then = judge.after_drawing(design)
            far = _far_replies(now.judged_by(then), design, cells, players)
            for forecast in going_on:
                forecast.add(then, design, weight, far)
    return [forecast.outlook(trust) for forecast in forecasts]


def as_judged(judge: Judge, state: State) -> Outlook:
    """How a state stands, with no search."""
    return _Forecast(judge, state, Option(PASS, judge.lead(state, 0), state), 0).outlook(0)


class _Forecast:
    """What the tiles so far have shown of one option."""

    def __init__(self, judge: Judge, before: State, option: Option, me: int) -> None:
        self._judge, self._option, self._me, state = judge, option, me, option.state
        self.position = Position(judge, state) if state.decision else None
        # By each tile's weight: the values and the stake after the first reply, and what the second gains.
        self._firsts: list[tuple[int, list[int], int]] = []
        self._seconds = [0] * state.players
        if self.position is None:
            return
        first = self.position.next_player
        second = me if first != me else (me + 1) % state.players
        self.players = (first, second) if judge.odds.left > (second - first) % state.players else (first,)
        self._second_to_draw = judge.values(self.position.sums, second)
        self._near = _changed_cells(before, self.position)

    def add(self, then: Judge, design: Design, weight: int, far: dict[int, list[Move]]) -> None:
        assert self.position is not None
        position, near = self.position.judged_by(then), self._near
        ways = _ways(position, design, near)
        for player in self.players:
            ways += [way for way in far[player] if way.cell not in near and way not in ways][:_FAR_REPLIES]
        sketches = [position.sketch(way, design) for way in ways]
        for player in self.players:
            # A tile that fits nowhere is put away, and the player draws again.
            replies = [sketch.best_with_stake(player) for sketch in sketches]
            _, values, stake = (
                max(replies) if replies else (0, then.values(position.sums, player), position.stake)
            )
            if player == self.players[0]:
                self._firsts.append((weight, values, stake))
            else:
                for seat, value in enumerate(values):
                    self._seconds[seat] += weight * (value - self._second_to_draw[seat])

    def outlook(self, trust: int) -> Outlook:
        position, option, me, weights = self.position, self._option, self._me, self._judge.odds.weights
        if position is None:
            values = [ONE * score for score in option.state.scores]
            # The option's value may be a mean over dice, of which its state is only one outcome.
            if luck := option.value - lead(values, me):
                values[me] += luck
                return Outlook(option, values, self._chances(values, weights.at(0), luck * luck // ONE))
            return Outlook(option, values, [ONE * share for share in winning_chances(option.state)])
        firsts, expected, chances = self._firsts or [(1, position.values, position.stake)], [], []
        later = [gain // sum([weight for weight, _, _ in firsts]) for gain in self._seconds]
        # One tile later, which is a share of a turn for each player.
        weights = weights.at(max(0, weights.turns - ONE // option.state.players))
        recurring = ONE + _RECURS * weights.turns // (weights.turns + 5 * ONE)
        for weight, reached, stake in firsts:
            values = [
                now + ((then - now) * recurring + gain * ONE) * trust // ONE**2
                for now, then, gain in zip(position.values, reached, later, strict=True)
            ]
            # As above, for dice.
            values[me] += option.value - lead(position.values, me)
            expected.append((weight, values))
            chances.append((weight, self._chances(values, weights, stake)))
        return Outlook(option, mean(expected), mean(chances))

    def _chances(self, values: list[int], weights: Weights, stake: int) -> list[int]:
        odds = odds_of(values, doubt(weights, stake, self._judge.odds.expansions))
        return [CERTAIN * one // sum(odds) for one in odds]


def _next_tiles(state: State, samples: int, generator: Generator) -> tuple[dict[Design, int], int]:
    """Tiles that could come next with their weights, and how far to trust them.

    If there are too many, some are taken at even spaces, so that a few are a fair picture of all.
    """
    if not samples or not (piles := state.open_piles()):
        return {}, 0
    draws, weights = state.deck.odds(piles)
    odds = dict(zip((state.rules.designs[draw.what] for draw in draws), weights, strict=True))
    # Sorted by their sides, tiles that play alike lie together whichever box they come from.
    designs = sorted(odds, key=lambda design: (min(map(design.turned_sides, range(4))), design.id))
    if len(designs) <= samples:
        return {design: odds[design] for design in designs}, ONE
    totals = list(accumulate(odds[design] for design in designs))
    start = generator.below(totals[-1])
    found = Counter(
        designs[bisect_right(totals, (start + n * totals[-1]) // samples)] for n in range(samples)
    )
    return found, ONE * samples // (samples + max(_HALF_TRUST, len(designs) // _DESIGNS_FOR_ONE))


def _busiest(position: Position) -> list[Cell]:
    """The empty cells where a tile is likeliest to matter."""
    heat = dict.fromkeys(sorted(position.needs), 0)
    for plot, prospect in position.rated.items():
        worth = prospect.value + 2 * ONE if plot.followers else prospect.loose * 2 + plot.full // 4
        for cell in plot.gaps:
            if cell in heat:
                heat[cell] += worth // len(plot.gaps)
            for other in BESIDE[cell] if plot.followers and plot.kind != FIELD else ():
                if other in heat:
                    heat[other] += worth // (4 * len(plot.gaps))
    for join in position.joins:
        for cell in join.one.gaps.keys() & join.other.gaps.keys() & heat.keys():
            heat[cell] += 2 * (max(join.gains) - min(join.gains))
    return nlargest(_FAR_CELLS, heat, key=heat.__getitem__)


def _changed_cells(before: State, position: Position) -> list[Cell]:
    """The empty cells where a tile would do something else than before the turn."""
    state = position.state
    cells = {
        cell
        for cell in reversed(state.board.tiles)
        if cell not in before.board.tiles or cell == before.new_cell
    }
    near = {other for cell in cells for other in (cell, *AROUND[cell])}
    spots = [spot for cell in cells for spot in state.board.spots(cell)]
    spots += [piece.spot for piece in state.pieces if piece not in before.pieces]
    for feature in map(state.board.feature, spots):
        if feature.kind != FIELD and feature.open_ends:
            near.update(position.layout.plot(feature).gaps)
    for join in position.joins:
        if any(piece not in before.pieces for piece in (*join.one.followers, *join.other.followers)):
            near.update(join.one.gaps.keys() & join.other.gaps.keys())
    return sorted(near)


def _far_replies(
    position: Position, design: Design, cells: list[Cell], players: list[int]
) -> dict[int, list[Move]]:
    """Each player's ways to lay a tile, the best first. Away from the new tile, all options share them."""
    sketches = {way: position.sketch(way, design) for way in _ways(position, design, cells)}
    return {
        player: sorted(sketches, key=lambda way: -sketches[way].best_for(player)[0]) for player in players
    }


def _ways(position: Position, design: Design, cells: Iterable[Cell]) -> list[Move]:
    needs, fitting, distinct = position.needs, FITTING_TURNS[design], LEAST_TURNS[design]
    return [
        Move("tile", "", cell, None, turns)
        for cell in cells
        if cell in needs
        for turns in fitting[needs[cell]]
        if turns in distinct
    ]
