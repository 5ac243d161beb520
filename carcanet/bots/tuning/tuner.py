"""Rounds of self-play, after each of which the weights are fitted again."""

import hashlib
from collections import deque
from collections.abc import Iterator, Sequence
from math import isqrt
from typing import NamedTuple

from carcanet.bots.advice import adviser
from carcanet.bots.judging.chances import DOUBTS, doubt, odds_of, shares
from carcanet.bots.judging.judge import Judge
from carcanet.bots.levels.medium import best_position
from carcanet.bots.tuning.fitting import Fit, Judgement
from carcanet.bots.tuning.slopes import TracedTally, TracedWeights, plain
from carcanet.bots.weights import DECLARED, ONE, Table, Weights
from carcanet.engine import Generator, Setup
from carcanet.engine.base_game import DRAW_TILE
from carcanet.expansions import new_state

# The bots misjudge by this much, so that they also meet what they would not have chosen.
_MAX_ERROR = 700
# The chance of winning is fitted to the latest so many positions, taking one in every few.
_FORECASTS, _EVERY = 8000, 9
_STEPS = 3


class TrainingGame(NamedTuple):
    setup: Setup
    players: int


class Round(NamedTuple):
    table: Table
    surprise: float
    """The root of the mean square of a judgement's change from one to the next, in points."""
    error: float
    """The same for how far it was from the result."""


class _Forecast(NamedTuple):
    values: list[int]
    turns: int
    stake: int
    expansions: int
    shares: list[int]
    """Of the win, as it turned out."""


def tune(kinds: Sequence[TrainingGame], seed: int, games: int, table: Table) -> Iterator[Round]:
    """Plays `games` games a round, of each kind in turn, for as long as it is asked.

    It starts from `table`, and leans to the guesses where the games say little.
    """
    for game in kinds:
        # An expansion's weights are declared as its advice is loaded.
        adviser(new_state(*game).rules)
    fit = Fit([weight for weight in DECLARED.values() if weight not in DOUBTS], table)
    doubts = {weight.name: list(table.get(weight.name, weight.guess)) for weight in DOUBTS}
    forecasts: deque[_Forecast] = deque(maxlen=_FORECASTS)
    played = 0
    while True:
        weights, surprises, errors, count = Weights(fit.table), 0, 0, 0
        # Later rounds count for more, since their bots play better.
        fit.fade((2 * played + games) / (2 * played + 2 * games))
        for number in range(played, played + games):
            entropy = hashlib.sha256(f"carcanet tuning {seed} {number}".encode()).digest()
            judgements, margin = _play(kinds[number % len(kinds)], entropy, weights, fit, forecasts)
            fit.add_game(judgements, margin)
            leads = [judgement.lead for judgement in judgements]
            surprises += sum((then - now) ** 2 for now, then in zip(leads, [*leads[1:], margin], strict=True))
            errors += sum((margin - now) ** 2 for now in leads)
            count += len(leads)
        played += games
        fit.solve(surprise := isqrt(surprises // count))
        doubts = _fit_doubts(doubts, forecasts)
        yield Round({**table, **fit.table, **doubts}, surprise / ONE, isqrt(errors // count) / ONE)


def _play(
    game: TrainingGame, entropy: bytes, weights: Weights, fit: Fit, forecasts: deque[_Forecast]
) -> tuple[list[Judgement], int]:
    """One seat's lead before each draw, and at the end."""
    state, generator = new_state(*game), Generator.from_seed(entropy)
    seat, judgements, seen = generator.below(game.players), [], []
    while (decision := state.decision) is not None:
        if decision.kind == DRAW_TILE.name:
            traced = TracedWeights(weights.table)
            position = Judge(state, traced, TracedTally(game.players)).present
            ahead = _over_the_mean(position.values, seat)
            judgements.append(Judgement(plain(ahead), traced.slopes(ahead, fit.places)))
            if not generator.below(_EVERY):
                seen.append(
                    (list(map(plain, position.values)), position.rater.odds.turns, plain(position.stake))
                )
        if decision.player is None:
            state.roll(generator)
        else:
            state.apply(best_position(state, generator, _MAX_ERROR, weights))
    won = shares([int(score == max(state.scores)) for score in state.scores])
    forecasts.extend(_Forecast(*one, len(game.setup.expansions), won) for one in seen)
    return judgements, _over_the_mean([ONE * score for score in state.scores], seat)


def _over_the_mean(values: list[int], seat: int) -> int:
    return values[seat] - (sum(values) - values[seat]) // (len(values) - 1)


def _fit_doubts(doubts: dict[str, list[int]], forecasts: Sequence[_Forecast]) -> dict[str, list[int]]:
    """Moves each a step up or down, if that makes the forecasts better, and does so a few times."""
    for name in [*doubts] * _STEPS:
        (number,) = doubts[name]
        tried = [{**doubts, name: [step]} for step in (number, number * 6 // 7, number * 7 // 6 + 1)]
        doubts = min(tried, key=lambda table: _misses(Weights(table), forecasts))
    return doubts


def _misses(weights: Weights, forecasts: Sequence[_Forecast]) -> int:
    """Brier's score: the squares of what the chances were wrong by."""
    misses = 0
    for values, turns, stake, expansions, won in forecasts:
        chances = shares(odds_of(values, doubt(weights.at(turns), stake, expansions)))
        for chance, share in zip(chances, won, strict=True):
            misses += (chance - share) * (chance - share)
    return misses
