"""Numbered pieces of work, on as many processes as asked."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import suppress
from typing import TypeVar

from carcanet.cli.output import CommandError

T = TypeVar("T")

# A worker takes numbers in batches, or quick ones would cost more to hand out than to do. Small batches
# keep the progress bar moving and let the workers finish together.
_BATCHES_PER_JOB = 100
_MAX_BATCH = 50
# How many wait for each worker: enough that one slow batch leaves no other worker idle.
_BATCHES_AHEAD = 16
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
    """The result for each number. Closing the generator ends the workers, and a worker's death ends it."""
    jobs = min(jobs, len(numbers))
    if jobs == 1:
        yield from map(work, numbers)
        return
    batch = max(1, min(_MAX_BATCH, len(numbers) // (jobs * _BATCHES_PER_JOB)))
    others = set(multiprocessing.active_children())
    waiting: deque[Future[list[T]]] = deque()
    # Spawned on every system, since Windows cannot fork.
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker) as pool:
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


def _start_worker() -> None:
    # Ctrl-C is for the parent, which ends its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    """A worker whose parent was killed would wait for work for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
