"""Rounds of self-play, after each of which the weights are fitted again."""

import hashlib
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from math import isqrt
from typing import NamedTuple

from carcanet.bots.advice import adviser
from carcanet.bots.judging.chances import DOUBTS, shares
from carcanet.bots.judging.judge import Judge
from carcanet.bots.tuning.doubts import Rated, fit_doubts
from carcanet.bots.tuning.fitting import Fit, Judgement
from carcanet.bots.tuning.practice import before_each_draw
from carcanet.bots.tuning.slopes import TracedTally, TracedWeights, plain
from carcanet.bots.weights import BASE, CROWD, DECLARED, ONE, Table, Weight, Weights, mix_for
from carcanet.engine import Generator, Setup
from carcanet.expansions import new_state

# The chance of winning is fitted to the latest so many positions, taking one in every few.
_POSITIONS, _EVERY = 8000, 9


class TrainingGame(NamedTuple):
    setup: Setup
    players: int


class Round(NamedTuple):
    table: Table
    surprise: float
    """The root of the mean square of a judgement's change from one to the next, in points."""
    error: float
    """The same for how far it was from the result."""


def weights_of(kinds: Sequence[TrainingGame], only: Sequence[str]) -> list[Weight]:
    for game in kinds:
        # An expansion's weights are declared as its advice is loaded.
        adviser(new_state(*game).rules)
    return [weight for name, weight in DECLARED.items() if name.startswith(tuple(only) or "")]


def tune(
    kinds: Sequence[TrainingGame],
    seed: int,
    games: int,
    tables: Mapping[str, Table],
    name: str,
    only: Sequence[str] = (),
) -> Iterator[Round]:
    """Plays `games` games a round, of each kind in turn, for as long as it is asked.

    It goes on from the table of this `name`. With `only`, it fits just the weights whose names begin so.
    """
    wanted, table = weights_of(kinds, only), tables.get(name, {})
    # A crowd plays the same game, so what suits two players is the best guess.
    guesses = tables.get(BASE, {}) if name == CROWD else {}
    fit = Fit([weight for weight in wanted if weight not in DOUBTS], table, guesses)
    doubts: Table = {weight.name: {**guesses, **table}.get(weight.name, weight.guess) for weight in DOUBTS}
    positions: deque[Rated] = deque(maxlen=_POSITIONS)
    played = 0
    while True:
        surprises, errors, count, now = 0, 0, 0, {**tables, name: {**table, **fit.table}}
        # Later rounds count for more, since their bots play better.
        fit.fade((2 * played + games) / (2 * played + 2 * games))
        for number in range(played, played + games):
            entropy = hashlib.sha256(f"carcanet tuning {seed} {number}".encode()).digest()
            judgements, margin = _play(kinds[number % len(kinds)], entropy, now, name, fit, positions)
            fit.add_game(judgements, margin)
            leads = [judgement.lead for judgement in judgements]
            surprises += sum((then - now) ** 2 for now, then in zip(leads, [*leads[1:], margin], strict=True))
            errors += sum((margin - now) ** 2 for now in leads)
            count += len(leads)
        played += games
        fit.solve(surprise := isqrt(surprises // count))
        # A weight that counted for nothing in these games is left out, so that nothing is blended with it.
        table = {**table, **fit.evidenced}
        if any(weight in DOUBTS for weight in wanted):
            table = {**table, **(doubts := fit_doubts(doubts, tables, name, positions))}
        yield Round(table, surprise / ONE, isqrt(errors // count) / ONE)


def _play(
    game: TrainingGame,
    entropy: bytes,
    tables: Mapping[str, Table],
    name: str,
    fit: Fit,
    positions: deque[Rated],
) -> tuple[list[Judgement], int]:
    """One seat's lead before each draw, and at the end."""
    state, generator = new_state(*game), Generator.from_seed(entropy)
    mix, seat, judgements, seen = mix_for(state.rules, game.players), generator.below(game.players), [], []
    blended, base = mix.of(tables), tables.get(BASE, {})
    # An expansion's own weights are blended with nothing.
    counts = {weight: mix.share(name) / ONE if weight in base else 1.0 for weight in fit.places}
    for _ in before_each_draw(state, generator, Weights(blended)):
        traced = TracedWeights(blended, counts=counts)
        position = Judge(state, traced, TracedTally(game.players)).present
        ahead = _over_the_mean(position.values, seat)
        judgements.append(Judgement(plain(ahead), traced.slopes(ahead, fit.places)))
        if not generator.below(_EVERY):
            seen.append((list(map(plain, position.values)), position.rater.odds.turns, plain(position.stake)))
    won = shares([int(score == max(state.scores)) for score in state.scores])
    positions.extend(Rated(*one, len(game.setup.expansions), mix, won) for one in seen)
    return judgements, _over_the_mean([ONE * score for score in state.scores], seat)


def _over_the_mean(values: list[int], seat: int) -> int:
    return values[seat] - (sum(values) - values[seat]) // (len(values) - 1)
