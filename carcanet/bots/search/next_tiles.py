"""Searching beyond the present tile: what the next player, and the bot itself, could do with the next one.

This shows what a turn gives away and what it prepares. The judge alone knows only the odds of such things.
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
from carcanet.bots.search.options import Option, best_looking_ways, estimated_leads, play_through, shortlist
from carcanet.bots.weights import ONE, Weights
from carcanet.engine import PASS, Move, State
from carcanet.engine.base_game import LAY_TILE
from carcanet.engine.chance import Generator
from carcanet.engine.grid import AROUND, BESIDE, Cell
from carcanet.engine.shapes import FITTING_TURNS
from carcanet.engine.tiles import FIELD, Design

# A reply is a way to lay the next tile. All replies near the turn's own tile are tried. Far ones are sought
# only in the busiest cells, this many.
_FAR_CELLS = 22
# How many of a player's best far replies are tried after each turn.
_FAR_REPLIES_TRIED = 2
# Sampling one next tile costs about this many steps: for each turn searched, and once for the far replies.
_STEPS_PER_TURN, _STEPS_FOR_FAR_REPLIES = 15, 30
# A chance that the search finds for the next tile is often there for later tiles too. So early in the game
# its gain or loss counts for up to this much more, in thousandths.
_EXTRA_WEIGHT = 600
# A small sample of next tiles may be lucky, so its result is blended with the judge's own value. The two
# count equally at a sample of this size, or of one tile for every _DESIGNS_PER_SAMPLE designs if larger.
_HALF_TRUSTED_SAMPLE = 3
_DESIGNS_PER_SAMPLE = 10
# A certain win. Chances here are in millionths, so that two close turns still differ.
CERTAIN = ONE * ONE


class Effort(NamedTuple):
    steps: int
    """The budget for the search among next tiles, in tiles laid and judged."""
    ways: int
    """How many of the ways to lay the tile that look best are played through."""
    actions: int
    """How many actions are tried after each of those."""
    turns: int
    """How many of those turns are searched at most."""
    margin: int
    """A turn that is judged further behind the best than this, in thousandths of a point, is dropped."""


class Outlook(NamedTuple):
    option: Option
    values: list[int]
    """The score that each player can expect."""
    chances: list[int]
    """Each one's chance of winning, in parts of CERTAIN."""

    def merit(self, player: int) -> int:
        """How good it is for a player: the chance of winning, or the lead once that hardly moves."""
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
    if decision.kind == LAY_TILE.name:
        leads = estimated_leads(judge, state)
        best = max(leads.values())
        moves = best_looking_ways(state, leads, effort.ways)
        if not state.rules.setup.expansions:
            # Without expansions the estimates leave nothing out, so ways far behind need no closer look.
            moves = [way for way in moves if leads[way] >= best - effort.margin]
    else:
        moves = shortlist(judge, state, decision)
    options = nlargest(effort.turns, play_through(judge, state, moves, effort.actions), key=lambda o: o.value)
    return [option for option in options if option.value >= options[0].value - effort.margin]


def search_next_tiles(
    judge: Judge, state: State, options: Sequence[Option], steps: int, generator: Generator
) -> list[Outlook]:
    """How each option stands after the next tiles. All options are tried against the same tiles."""
    assert state.decision is not None
    me = state.decision.player
    assert me is not None
    forecasts = [_Forecast(judge, state, option, me) for option in options]
    going_on = [forecast for forecast in forecasts if forecast.position is not None]
    samples = (
        steps // (_STEPS_FOR_FAR_REPLIES + _STEPS_PER_TURN * len(going_on))
        if going_on and judge.odds.left
        else 0
    )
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
    """How one option has fared against the next tiles that have been tried so far."""

    def __init__(self, judge: Judge, before: State, option: Option, me: int) -> None:
        self._judge, self._option, self._me, state = judge, option, me, option.state
        self.position = Position(judge, state) if state.decision else None
        # For each tile tried: its weight, and the values and the stake if the next player lays it.
        self._firsts: list[tuple[int, list[int], int]] = []
        # What each seat gains if the second of `players` lays it instead, as a weighted sum over the tiles.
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
            ways += [way for way in far[player] if way.cell not in near and way not in ways][
                :_FAR_REPLIES_TRIED
            ]
        estimates = [position.estimate(way, design) for way in ways]
        for player in self.players:
            # A tile that fits nowhere is put away, and the player draws again.
            replies = [estimate.best_with_stake(player) for estimate in estimates]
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
        recurring = ONE + _EXTRA_WEIGHT * weights.turns // (weights.turns + 5 * ONE)
        for weight, reached, stake in firsts:
            values = [
                now + ((then - now) * recurring + gain * ONE) * trust // ONE**2
                for now, then, gain in zip(position.values, reached, later, strict=True)
            ]
            # Here too the option's value may be a mean over dice.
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
    return found, ONE * samples // (samples + max(_HALF_TRUSTED_SAMPLE, len(designs) // _DESIGNS_PER_SAMPLE))


def _busiest(position: Position) -> list[Cell]:
    """The empty cells where a tile is likeliest to matter."""
    heat = dict.fromkeys(sorted(position.needs), 0)
    for profile, prospect in position.rated.items():
        worth = prospect.value + 2 * ONE if profile.followers else prospect.loose * 2 + profile.full // 4
        for cell in profile.gaps:
            if cell in heat:
                heat[cell] += worth // len(profile.gaps)
            for other in BESIDE[cell] if profile.followers and profile.kind != FIELD else ():
                if other in heat:
                    heat[other] += worth // (4 * len(profile.gaps))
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
            near.update(position.layout.profile(feature).gaps)
    for join in position.joins:
        if any(piece not in before.pieces for piece in (*join.one.followers, *join.other.followers)):
            near.update(join.one.gaps.keys() & join.other.gaps.keys())
    return sorted(near)


def _far_replies(
    position: Position, design: Design, cells: list[Cell], players: list[int]
) -> dict[int, list[Move]]:
    """Each player's ways to lay a tile, the best first. Away from the new tile, all options share them."""
    estimates = {way: position.estimate(way, design) for way in _ways(position, design, cells)}
    return {
        player: sorted(estimates, key=lambda way: -estimates[way].best_for(player)[0]) for player in players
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
