"""A review in other processes, where it cannot hold up a window or a table."""

from concurrent.futures import BrokenExecutor
from contextlib import closing, suppress
from threading import Event, Thread

from carcanet.coach.examiners import processes_for
from carcanet.coach.results import Review
from carcanet.coach.reviewing import review_in_steps
from carcanet.records import Record


class ReviewFailed(Exception):
    """The processes could not be started, or one ended early."""


class BackgroundReview:
    def __init__(self, record: Record, first: int = 0) -> None:
        """It begins with the player `first`."""
        self._so_far: Review | None = None
        self._told: Review | None = None
        self._stopped = Event()
        self.thread = Thread(target=self._hand_out, args=(record, first), daemon=True)
        """It ends after the processes have."""
        self.thread.start()

    def latest(self) -> Review | None:
        """The review so far, if it has come on since the last call. Never waits. Raises ReviewFailed."""
        ended, so_far = not self.thread.is_alive(), self._so_far
        if so_far is not self._told:
            self._told = so_far
            return so_far
        if ended:
            raise ReviewFailed
        return None

    def stop(self) -> None:
        """Never waits."""
        self._stopped.set()

    def _hand_out(self, record: Record, first: int) -> None:
        position, by_others = record.position, record.moves_by_others
        steps = review_in_steps(position, first=first, processes=processes_for(position), by_others=by_others)
        # A pool refuses work with a RuntimeError once the program is ending.
        with suppress(BrokenExecutor, OSError, RuntimeError), closing(steps):
            for so_far in steps:
                if self._stopped.is_set():
                    return
                self._so_far = so_far
