"""A series of games between bots, with the seats rotated, on as many processes as asked."""

import os
import time
import traceback
from collections.abc import Generator
from dataclasses import dataclass
from typing import NamedTuple

from carcanet.bots import BotError
from carcanet.bots.selfplay import BotGame, series_seed
from carcanet.cli.jobs import in_order
from carcanet.engine import Move, Setup
from protocol.loading import describe_error


class Outcome(NamedTuple):
    number: int
    scores: list[int]
    """In the order of the series' levels, not of the seats."""
    digest: bytes
    moves: list[Move]
    """Empty unless the series keeps them."""
    worker: int
    seconds: float


class Failure(NamedTuple):
    """A game that ended because a bot gave no legal move."""

    number: int
    moves: list[Move]
    """Those before it."""
    luck: int
    """The state of the generator that the bot was given."""
    sentence: str
    traceback: str
    """Empty unless it raised."""


@dataclass(frozen=True)
class Series:
    setup: Setup
    levels: tuple[str, ...]
    seed: int
    keeps_moves: bool = False
    games_a_deal: int = 1

    def seating(self, number: int) -> list[int]:
        """For each seat of a game, which of the levels plays it."""
        return [(seat + number) % len(self.levels) for seat in range(len(self.levels))]

    def deal(self, number: int) -> int:
        return number // self.games_a_deal

    def game_seed(self, number: int) -> bytes:
        return series_seed(self.seed, self.deal(number))

    def play(self, number: int) -> Outcome | Failure:
        start, seating = time.perf_counter(), self.seating(number)
        levels = [self.levels[bot] for bot in seating]
        table = BotGame(self.setup, levels, self.game_seed(number))
        while decision := table.game.decision:
            luck = table.generator.state
            try:
                move = table.choose()
            except Exception as error:
                return Failure(number, table.moves, luck, *_explained(error, levels[decision.player or 0]))
            table.play(move)
        scores = [score for _, score in sorted(zip(seating, table.game.scores, strict=True))]
        digest, kept = table.game.digest(), table.moves if self.keeps_moves else []
        return Outcome(number, scores, digest, kept, os.getpid(), time.perf_counter() - start)

    def outcomes(self, games: int, jobs: int) -> Generator[Outcome | Failure, None, None]:
        """In the order of their numbers, however many jobs play them."""
        return in_order(self.play, range(games), jobs)


def _explained(error: Exception, level: str) -> tuple[str, str]:
    """A sentence and a traceback, as text, since not every exception can leave its process."""
    if not isinstance(error, BotError):
        return f"The bot '{level}' raised {describe_error(error)}.", "".join(
            traceback.format_exception(error)
        )
    if (cause := error.__cause__) is None:
        return str(error), ""
    # The first frame is our own call of the bot.
    frames = cause.__traceback__ and cause.__traceback__.tb_next
    return str(error), "".join(traceback.format_exception(type(cause), cause, frames))
