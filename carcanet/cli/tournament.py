"""A series of games between bots, with the seats rotated, on as many processes as asked."""

import hashlib
import os
import time
from collections import Counter
from collections.abc import Generator
from dataclasses import dataclass
from typing import NamedTuple

from carcanet.bots.selfplay import play_out, series_seed
from carcanet.cli.jobs import in_order
from carcanet.engine import Move, Setup


class Outcome(NamedTuple):
    number: int
    scores: list[int]
    """In the order of the series' levels, not of the seats."""
    digest: bytes
    moves: list[Move]
    """Empty unless the series keeps them."""
    worker: int
    seconds: float


@dataclass(frozen=True)
class Series:
    setup: Setup
    levels: tuple[str, ...]
    seed: int
    keeps_moves: bool = False

    def seating(self, number: int) -> list[int]:
        """For each seat of a game, which of the levels plays it."""
        return [(seat + number) % len(self.levels) for seat in range(len(self.levels))]

    def game_seed(self, number: int) -> bytes:
        return series_seed(self.seed, number)

    def play(self, number: int) -> Outcome:
        start, seating = time.perf_counter(), self.seating(number)
        game, moves = play_out(self.setup, [self.levels[bot] for bot in seating], self.game_seed(number))
        scores = [score for _, score in sorted(zip(seating, game.scores, strict=True))]
        digest, kept = game.digest(), moves if self.keeps_moves else []
        return Outcome(number, scores, digest, kept, os.getpid(), time.perf_counter() - start)

    def outcomes(self, games: int, jobs: int) -> Generator[Outcome, None, None]:
        """In the order of their numbers, however many jobs play them."""
        return in_order(self.play, range(games), jobs)


class Standings:
    """The outcomes so far. Lists are in the order of the series' levels."""

    def __init__(self, bots: int) -> None:
        self.games = 0
        self.wins = [0] * bots
        self.ties = 0
        """Games with a shared first place, which nobody wins."""
        self._points = [0] * bots
        self._hash = hashlib.sha256()
        self._busy: Counter[int] = Counter()

    def add(self, outcome: Outcome) -> None:
        self.games += 1
        best = max(outcome.scores)
        if outcome.scores.count(best) == 1:
            self.wins[outcome.scores.index(best)] += 1
        else:
            self.ties += 1
        self._points = [sum(pair) for pair in zip(self._points, outcome.scores, strict=True)]
        self._hash.update(outcome.digest)
        self._busy[outcome.worker] += round(outcome.seconds * 1e6)

    @property
    def mean_scores(self) -> list[float]:
        return [points / self.games for points in self._points]

    @property
    def digest(self) -> str:
        return self._hash.hexdigest()

    @property
    def seconds(self) -> float:
        """How long the busiest worker played, which leaves out start-up and saving."""
        return max(self._busy.values()) / 1e6


def win_interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a win rate. Unlike the usual one, it is sound near 0 and 1."""
    z = 1.96
    middle = wins + z * z / 2
    spread = z * (wins * (games - wins) / games + z * z / 4) ** 0.5
    return max(0.0, (middle - spread) / (games + z * z)), min(1.0, (middle + spread) / (games + z * z))
