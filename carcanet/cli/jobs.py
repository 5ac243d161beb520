"""Numbered pieces of work, on as many processes as asked."""

import multiprocessing
import sys
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from typing import TypeVar

from carcanet.cli.output import CommandError
from carcanet.processes import MAX_JOBS as MAX_JOBS
from carcanet.processes import cores as cores
from carcanet.processes import workers

T = TypeVar("T")

# A worker takes numbers in batches, or quick ones would cost more to hand out than to do. Small batches
# keep the progress bar moving and let the workers finish together.
_BATCHES_PER_JOB = 100
_MAX_BATCH = 50
# How many wait for each worker: enough that one slow batch leaves no other worker idle.
_BATCHES_AHEAD = 16
_BAR_WIDTH = 30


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
    """The result for each number. Closing the generator ends the workers, and a worker's death ends it."""
    jobs = min(jobs, len(numbers))
    if jobs == 1:
        yield from map(work, numbers)
        return
    batch = max(1, min(_MAX_BATCH, len(numbers) // (jobs * _BATCHES_PER_JOB)))
    others = set(multiprocessing.active_children())
    waiting: deque[Future[list[T]]] = deque()
    with workers(jobs) as pool:
        try:
            for first in range(0, len(numbers), batch):
                waiting.append(pool.submit(_do_batch, work, numbers[first : first + batch]))
                if len(waiting) > jobs * _BATCHES_AHEAD:
                    yield from waiting.popleft().result()
            while waiting:
                yield from waiting.popleft().result()
        except BrokenProcessPool as error:
            raise CommandError(
                "A worker process died: it crashed, ran out of memory or was killed. "
                "With --jobs 1 the work is done in this process, in order.",
                code="worker-died",
            ) from error
        except BaseException:
            # The pool itself would wait for all that it has been given.
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            raise


def _do_batch(work: Callable[[int], T], numbers: range) -> list[T]:
    return list(map(work, numbers))
