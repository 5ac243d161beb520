"""Searching beyond the present tile: what the next player, and the bot itself, could do with the next one.

This shows what a turn gives away and what it prepares. The judge alone knows only the odds of such things.
Effort is counted in steps. A step is one tile laid and judged.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Sequence
from heapq import nlargest
from itertools import accumulate
from typing import NamedTuple

from carcanet.bots.features.estimates import Outcome
from carcanet.bots.features.leads import Teams
from carcanet.bots.judging.cells import busiest_cells
from carcanet.bots.judging.chances import doubt, odds_of, winning_chances
from carcanet.bots.judging.judge import Judge
from carcanet.bots.search.options import (
    PROMISING,
    Option,
    best_looking_ways,
    estimated_leads,
    play_through,
    shortlist,
)
from carcanet.bots.search.replies import FarReplies, Replies
from carcanet.bots.weights import ONE, Weights
from carcanet.engine import PASS, Move, State
from carcanet.engine.base_game import LAY_TILE
from carcanet.engine.chance import Generator
from carcanet.engine.tiles import Design

# Sampling one next tile costs about this many steps: for each turn searched, and once for the far replies.
_STEPS_PER_TURN, _STEPS_FOR_FAR_REPLIES = 15, 30
# A chance that the search finds for the next tile is often there for later tiles too. So early in the game
# its gain or loss counts for up to this much more, in thousandths.
_EXTRA_WEIGHT = 600
# A small sample of next tiles may be lucky, so its result is blended with the judge's own value. The two
# count equally at a sample of this size, or of one tile for every _DESIGNS_PER_SAMPLE designs if larger.
_HALF_TRUSTED_SAMPLE = 3
_DESIGNS_PER_SAMPLE = 10
# The share of its gain that a tile counts for while it is kept in hand. In full, it would be kept for ever.
_TILE_KEPT = 400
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
    promising: int = PROMISING
    """How many more ways are played through for each expansion that finds some promising."""


class Outlook(NamedTuple):
    option: Option
    values: list[int]
    """The score that each player can expect."""
    chances: list[int]
    """Each one's chance of winning, in parts of CERTAIN."""

    def merit(self, teams: Teams, player: int) -> int:
        """How good it is for a player: the chance of winning, or the lead once that hardly moves."""
        return self.chances[player] + teams.lead(self.values, player)


class _Sample(NamedTuple):
    """Tiles that could come next."""

    weights: dict[Design, int]
    trust: int
    """In thousandths."""


_NO_SAMPLE = _Sample({}, 0)


def mean(weighted: Sequence[tuple[int, list[int]]]) -> list[int]:
    total = sum([weight for weight, _ in weighted])
    return [
        sum([weight * row[seat] for weight, row in weighted]) // total for seat in range(len(weighted[0][1]))
    ]


def candidates(judge: Judge, state: State, effort: Effort, also: Sequence[Move] = ()) -> list[Option]:
    """The whole turns that are worth searching, the best first. Those that begin with `also` get a chance."""
    decision = state.decision
    assert decision is not None
    if decision.kind == LAY_TILE.name:
        leads = estimated_leads(judge, state)
        best = max(leads.values())
        moves = best_looking_ways(state, leads, effort.ways, effort.promising)
        if not judge.odds.expansions:
            # Without expansions the estimates leave nothing out, so ways far behind need no closer look.
            moves = [way for way in moves if leads[way] >= best - effort.margin]
    else:
        moves = shortlist(judge, state, decision)
    moves += [move for move in also if move not in moves]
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
    if not (steps and going_on and judge.odds.left):
        return [forecast.outlook(_NO_SAMPLE) for forecast in forecasts]
    sample = _next_tiles(
        state, steps // (_STEPS_FOR_FAR_REPLIES + _STEPS_PER_TURN * len(going_on)), generator
    )
    now, cells = judge.present, busiest_cells(judge.present)
    for design in dict.fromkeys(design for forecast in going_on for design in forecast.tiles(sample)):
        far = FarReplies(now.estimator(judge.after_drawing(design)), design, cells)
        for forecast in going_on:
            forecast.add(far, sample)
    return [forecast.outlook(sample) for forecast in forecasts]


def as_judged(judge: Judge, state: State) -> Outlook:
    """How a state stands, with no search."""
    return _Forecast(judge, state, Option(PASS, judge.lead(state, 0), state), 0).outlook(_NO_SAMPLE)


class _Forecast:
    """How one option has fared against the next tiles that have been tried so far."""

    def __init__(self, judge: Judge, before: State, option: Option, me: int) -> None:
        self._judge, self._option, self._me, state = judge, option, me, option.state
        self.position = judge.later(state) if state.decision else None
        self._outcomes: dict[int, dict[Design, Outcome]] = {}
        """For the next player and then for one more, what they would make of each tile."""
        if self.position is None:
            return
        first = self.position.next_player
        second = me if first != me else (me + 1) % state.players
        self._outcomes[first] = {}
        if judge.odds.left > (second - first) % state.players:
            self._outcomes[second] = {}
        self._replies = Replies(before, self.position)

    def tiles(self, sample: _Sample) -> list[Design]:
        return [design for player in self._outcomes for design in self._tiles_of(player, sample)]

    def add(self, far: FarReplies, sample: _Sample) -> None:
        if players := [player for player in self._outcomes if far.design in self._tiles_of(player, sample)]:
            # Where only some tiles are tried, more of them are worth more than exactness.
            outcomes = self._replies.best(far, players, roughly=0 < sample.trust < ONE)
            for player, outcome in zip(players, outcomes, strict=True):
                self._outcomes[player][far.design] = outcome

    def outlook(self, sample: _Sample) -> Outlook:
        position, option, me, weights = self.position, self._option, self._me, self._judge.odds.weights
        if position is None:
            values = [ONE * score for score in option.state.scores]
            # The option's value may be a mean over dice, of which its state is only one outcome.
            if luck := option.value - self._judge.teams.lead(values, me):
                values[me] += luck
                return Outlook(option, values, self._chances(values, weights.at(0), luck * luck // ONE))
            return Outlook(option, values, [ONE * share for share in winning_chances(option.state)])
        first, *others = self._outcomes
        firsts, trust = self._draws(first, sample)
        later = [0] * option.state.players
        for second in others:
            seconds, its_trust = self._draws(second, sample)
            reached = mean([(weight, values) for weight, (_, values, _) in seconds])
            to_draw = self._judge.rater.values(position.sums, second)
            later = [(then - now) * its_trust for now, then in zip(to_draw, reached, strict=True)]
        # One tile later, which is a share of a turn for each player.
        weights = weights.at(max(0, weights.turns - ONE // option.state.players))
        extra = 0 if option.state.hand(first) else _EXTRA_WEIGHT
        recurring = ONE + extra * weights.turns // (weights.turns + 5 * ONE)
        # Here too the option's value may be a mean over dice.
        luck, expected, chances = option.value - self._judge.teams.lead(position.values, me), [], []
        for weight, (_, reached, stake) in firsts:
            values = [
                now + ((then - now) * recurring * trust + gain * ONE) // ONE**2
                for now, then, gain in zip(position.values, reached, later, strict=True)
            ]
            values[me] += luck
            expected.append((weight, values))
            chances.append((weight, self._chances(values, weights, stake)))
        return Outlook(option, mean(expected), mean(chances))

    def _tiles_of(self, player: int, sample: _Sample) -> Collection[Design]:
        return self._option.state.hand(player) or sample.weights

    def _draws(self, player: int, sample: _Sample) -> tuple[list[tuple[int, Outcome]], int]:
        """What a player's next tile could lead to, with weights, and how far to trust that."""
        assert self.position is not None
        if not (outcomes := self._outcomes[player]):
            return [(1, (0, self.position.values, self.position.stake))], 0
        if self._option.state.hand(player):
            return [(1, max(outcomes.values()))], ONE if player == self.position.next_player else _TILE_KEPT
        return [(sample.weights[design], outcome) for design, outcome in outcomes.items()], sample.trust

    def _chances(self, values: list[int], weights: Weights, stake: int) -> list[int]:
        teams = self._judge.teams
        odds = odds_of(teams.totals(values), doubt(weights, stake, self._judge.odds.expansions))
        return teams.for_players([CERTAIN * one // sum(odds) for one in odds])


def _next_tiles(state: State, samples: int, generator: Generator) -> _Sample:
    """If there are too many, some are taken at even spaces, so that a few are a fair picture of all."""
    if not samples or not (piles := state.open_piles()):
        return _NO_SAMPLE
    draws, weights = state.deck.odds(piles)
    odds = dict(zip((state.rules.designs[draw.what] for draw in draws), weights, strict=True))
    # Sorted by their sides, tiles that play alike lie together whichever box they come from.
    designs = sorted(odds, key=lambda design: (min(map(design.turned_sides, range(4))), design.id))
    if len(designs) <= samples:
        return _Sample({design: odds[design] for design in designs}, ONE)
    totals = list(accumulate(odds[design] for design in designs))
    start = generator.below(totals[-1])
    found = Counter(
        designs[bisect_right(totals, (start + n * totals[-1]) // samples)] for n in range(samples)
    )
    half_trusted = max(_HALF_TRUSTED_SAMPLE, len(designs) // _DESIGNS_PER_SAMPLE)
    return _Sample(found, ONE * samples // (samples + half_trusted))
