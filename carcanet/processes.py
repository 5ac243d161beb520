"""Processes to share out work, which never outlive the one that started them."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor

# Windows cannot wait on more processes than this.
MAX_JOBS = 60


def cores() -> int:
    # A process may be confined to fewer cores than the computer has.
    allowed = getattr(os, "sched_getaffinity", None)
    return min(MAX_JOBS, len(allowed(0)) if allowed else os.cpu_count() or 1)


def workers(count: int, prepare: Callable[[], None] | None = None) -> ProcessPoolExecutor:
    """Each calls `prepare` before it takes any work."""
    # Spawned on every system, since Windows cannot fork and Qt does not survive it.
    return ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start, (prepare,))


def _start(prepare: Callable[[], None] | None) -> None:
    # Ctrl-C is for the parent, which ends its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    if prepare:
        prepare()


def _leave_with_parent() -> None:
    """A worker whose parent was killed would wait for work for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
