"""Each player's chance of winning, from what anybody at the table could know."""

from collections.abc import Sequence
from math import isqrt

from carcanet.bots.features.leads import Teams
from carcanet.bots.judging.cells import busiest_cells, estimates_at, open_squares
from carcanet.bots.judging.judge import Judge
from carcanet.bots.weights import ONE, Weights, weight
from carcanet.engine import State
from carcanet.engine.teams import winners

# The doubt is how far a lead may still move. Its square, in thousandths of a square point, adds up from: a
# constant; an amount for each turn left, which grows with each expansion; an extra amount for the game's last
# few turns; and a share of the variance of the features on the board. Each player beyond the second adds a
# share of all that.
DOUBTS = _ALWAYS, _EACH_TURN, _EACH_EXPANSION, _LAST_TURNS, _AT_STAKE, _EACH_PLAYER = (
    weight("doubt.always", 500),
    weight("doubt.each turn", 4000),
    weight("doubt.each expansion", 2500),
    weight("doubt.last turns", 5000),
    weight("doubt.at stake", 300),
    weight("doubt.each player", 100),
)
_FEW_TURNS = 3 * ONE
# With more empty cells than this, a drawn tile is tried only at the busiest.
_MANY_CELLS = 50
# The scale of the odds. It is large, so that a big lead still differs from a bigger one.
_FINE = 1 << 30


def winning_chances(state: State) -> list[int]:
    """For each player, in thousandths. Partners count as one in the 1000. A tied game is shared."""
    teams = Teams(state)
    if state.decision is None:
        won = winners(state.rules.setup, state.scores)
        return teams.for_players(shares([int(team[0] in won) for team in teams.members]))
    judge = Judge(state)
    return chances_from(judge, *expectations(judge))


def expectations(judge: Judge) -> tuple[list[int], int]:
    """The final scores that the players can expect, with any drawn tile laid at its best, and the stake."""
    position, state = judge.present, judge.present.state
    if (design := state.drawn) is not None:
        cells = (
            open_squares(position) if len(state.board.frontier) <= _MANY_CELLS else busiest_cells(position)
        )
        if estimates := estimates_at(position.estimator(judge.rater), design, cells).values():
            return max(estimate.best_for(state.active) for estimate in estimates)[1:]
    return position.values, position.stake


def chances_from(judge: Judge, values: Sequence[int], stake: int) -> list[int]:
    teams = judge.teams
    unsure = doubt(judge.odds.weights, stake, judge.odds.players, judge.odds.expansions)
    return teams.for_players(shares(odds_of(teams.totals(values), unsure)))


def doubt(weights: Weights, stake: int, players: int, expansions: int) -> int:
    """The lead, in thousandths of a point, that makes a player's odds e times a rival's."""
    turns = weights.turns
    late = weights[_LAST_TURNS] * turns // (turns + _FEW_TURNS)
    each_turn = weights[_EACH_TURN] + weights[_EACH_EXPANSION] * expansions
    square = weights[_ALWAYS] + late + (each_turn * turns + weights[_AT_STAKE] * max(0, stake)) // ONE
    return isqrt(square * (ONE + weights[_EACH_PLAYER] * (players - 2))) + 1


def odds_of(values: Sequence[int], doubt: int) -> list[int]:
    """Numbers in the proportions of the players' chances, from the final scores that they can expect."""
    best = max(values)
    return [_falling(best - value, doubt) for value in values]


def shares(odds: Sequence[int]) -> list[int]:
    """Thousandths in these proportions. What rounding leaves over goes to the largest."""
    parts = [ONE * one // sum(odds) for one in odds]
    parts[odds.index(max(odds))] += ONE - sum(parts)
    return parts


def _falling(gap: int, doubt: int) -> int:
    """Very nearly exp(-gap / doubt), in parts of _FINE."""
    odds = _FINE * 64 * doubt // (64 * doubt + gap)
    for _ in range(6):
        odds = odds * odds // _FINE
    return odds
