"""Numbered pieces of work, on as many processes as asked."""

import multiprocessing
import signal
from collections.abc import Callable, Generator
from typing import TypeVar

T = TypeVar("T")

# A worker takes numbers in batches, or quick ones would cost more to hand out than to do. Small batches
# keep the progress bar moving and let the workers finish together.
_BATCHES_PER_JOB = 100
_MAX_BATCH = 50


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
