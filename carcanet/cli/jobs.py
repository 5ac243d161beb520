"""Numbered pieces of work, on as many processes as asked."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Generator
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")

# A worker takes numbers in batches, or quick ones would cost more to hand out than to do. Small batches
# keep the progress bar moving and let the workers finish together.
_BATCHES_PER_JOB = 100
_MAX_BATCH = 50
# Windows cannot wait on more processes than this.
MAX_JOBS = 60
_BAR_WIDTH = 30


def cores() -> int:
    # A process may be confined to fewer cores than the computer has.
    allowed = getattr(os, "sched_getaffinity", None)
    return min(MAX_JOBS, len(allowed(0)) if allowed else os.cpu_count() or 1)


class Progress:
    """A bar on standard error, if that is a terminal."""

    def __init__(self, games: int, unit: str = "games") -> None:
        self._games, self._unit = games, unit
        self.show(0)

    def show(self, done: int) -> None:
        self._draw(self._bar(done))

    def close(self) -> None:
        """Wipes it, until the next `show`."""
        self._draw(" " * len(self._bar(self._games)))

    def _bar(self, done: int) -> str:
        count = f"{done}%" if self._unit == "%" else f"{done}/{self._games} {self._unit}"
        return f"[{'#' * (_BAR_WIDTH * done // self._games):.<{_BAR_WIDTH}}] {count}"

    @staticmethod
    def _draw(line: str) -> None:
        with suppress(OSError, ValueError):
            if sys.stderr and sys.stderr.isatty():
                print(line, end="\r", file=sys.stderr, flush=True)


def in_order(work: Callable[[int], T], numbers: range, jobs: int) -> Generator[T, None, None]:
    """The result for each number. Closing the generator ends the workers."""
    jobs = min(jobs, len(numbers))
    if jobs == 1:
        yield from map(work, numbers)
        return
    batch = max(1, min(_MAX_BATCH, len(numbers) // (jobs * _BATCHES_PER_JOB)))
    # Spawned on every system, since Windows cannot fork. Ctrl-C is for this process, which ends them.
    context = multiprocessing.get_context("spawn")
    with context.Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(work, numbers, batch)
