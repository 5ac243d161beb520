"""How one turn fares against the tiles that could come next, as they are tried one by one."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from carcanet.bots.features.estimates import Outcome
from carcanet.bots.features.leads import Teams
from carcanet.bots.judging.chances import doubt, odds_of, winning_chances
from carcanet.bots.judging.judge import Judge
from carcanet.bots.search.options import Option
from carcanet.bots.search.replies import FarReplies, Replies
from carcanet.bots.search.tile_samples import Sample
from carcanet.bots.weights import ONE, Weights
from carcanet.engine import State
from carcanet.engine.tiles import Design

# A chance that the search finds for the next tile is often there for later tiles too. So early in the game
# its gain or loss counts for up to this much more, in thousandths.
_EXTRA_WEIGHT = 600
# The share of its gain that a tile counts for while it is kept in hand. In full, it would be kept for ever.
_TILE_KEPT = 400
# A second opinion foresees about this share of what trying every tile finds, so it is not counted twice.
# With expansions only a sample is tried, which is trusted less as it is.
_FORESEEN = 250
# A certain win. Chances here are in millionths, so that two close turns still differ.
CERTAIN = ONE * ONE


class Standing(NamedTuple):
    values: list[int]
    """The score that each player can expect."""
    chances: list[int]
    """Each one's chance of winning, in parts of CERTAIN."""

    def merit(self, teams: Teams, player: int) -> int:
        """How good it is for a player: the chance of winning, or the lead once that hardly moves."""
        return self.chances[player] + teams.lead(self.values, player)


class Outlook(NamedTuple):
    option: Option
    standing: Standing
    by_tile: Mapping[Design | None, Standing]
    """What `standing` is the mean of."""


def mean(weighted: Sequence[tuple[int, list[int]]]) -> list[int]:
    total = sum([weight for weight, _ in weighted])
    return [
        sum([weight * row[seat] for weight, row in weighted]) // total for seat in range(len(weighted[0][1]))
    ]


def mean_standing(weighted: Sequence[tuple[int, Standing]]) -> Standing:
    values = mean([(weight, standing.values) for weight, standing in weighted])
    return Standing(values, mean([(weight, standing.chances) for weight, standing in weighted]))


class Forecast:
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

    def tiles(self, sample: Sample) -> list[Design]:
        return [design for player in self._outcomes for design in self._tiles_of(player, sample)]

    def add(self, far: FarReplies, sample: Sample) -> None:
        if players := [player for player in self._outcomes if far.design in self._tiles_of(player, sample)]:
            # Where only some tiles are tried, more of them are worth more than exactness.
            outcomes = self._replies.best(far, players, roughly=0 < sample.trust < ONE)
            for player, outcome in zip(players, outcomes, strict=True):
                self._outcomes[player][far.design] = outcome

    def outlook(self, sample: Sample) -> Outlook:
        position, option, me = self.position, self._option, self._me
        if position is None:
            return Outlook(option, self._at_the_end(), {})
        first, *others = self._outcomes
        firsts, trust = self._draws(first, sample)
        later = [0] * option.state.players
        for second in others:
            seconds, its_trust = self._draws(second, sample)
            reached = mean([(weight, values) for weight, (_, values, _) in seconds.values()])
            to_draw = self._judge.rater.values(position.sums, second)
            later = [(then - now) * its_trust for now, then in zip(to_draw, reached, strict=True)]
        # One tile later, which is a share of a turn for each player.
        weights = self._judge.odds.weights.at(max(0, self._judge.odds.turns - ONE // option.state.players))
        extra = 0 if option.state.hand(first) else _EXTRA_WEIGHT
        recurring = ONE + extra * weights.turns // (weights.turns + 5 * ONE)
        unseen, by_tile = self._unseen(position.values), {}
        for design, (_, (_, reached, stake)) in firsts.items():
            values = [
                now + ((then - now) * recurring * trust + gain * ONE) // ONE**2
                for now, then, gain in zip(position.values, reached, later, strict=True)
            ]
            values[me] += unseen
            by_tile[design] = self._standing(values, weights, stake)
        weighted = [(firsts[design][0], standing) for design, standing in by_tile.items()]
        return Outlook(option, mean_standing(weighted), by_tile)

    def _unseen(self, values: list[int]) -> int:
        """What the option's value has beyond its state's: a second opinion, or a mean over other dice."""
        return self._option.value - self._judge.teams.lead(values, self._me)

    def _at_the_end(self) -> Standing:
        state = self._option.state
        values = [ONE * score for score in state.scores]
        if luck := self._unseen(values):
            values[self._me] += luck
            return self._standing(values, self._judge.odds.weights.at(0), luck * luck // ONE)
        return Standing(values, [ONE * share for share in winning_chances(state)])

    def _tiles_of(self, player: int, sample: Sample) -> Collection[Design]:
        return self._option.state.hand(player) or sample.weights

    def _draws(self, player: int, sample: Sample) -> tuple[dict[Design | None, tuple[int, Outcome]], int]:
        """What a player's next tile could lead to, with weights, and how far to trust that."""
        assert self.position is not None
        if not (outcomes := self._outcomes[player]):
            return {None: (1, (0, self.position.values, self.position.stake))}, 0
        if self._option.state.hand(player):
            trust = ONE if player == self.position.next_player else _TILE_KEPT
            return {None: (1, max(outcomes.values()))}, trust
        foreseen = 0 if self._judge.odds.expansions else _FORESEEN * self._option.heed // ONE
        trust = min(sample.trust, ONE - foreseen)
        return {design: (sample.weights[design], one) for design, one in outcomes.items()}, trust

    def _standing(self, values: list[int], weights: Weights, stake: int) -> Standing:
        teams, judged = self._judge.teams, self._judge.odds
        odds = odds_of(teams.totals(values), doubt(weights, stake, judged.players, judged.expansions))
        return Standing(values, teams.for_players([CERTAIN * one // sum(odds) for one in odds]))
