"""A review in a process of its own, where it cannot hold up a window or a table."""

import multiprocessing
import signal
from collections.abc import Callable
from contextlib import suppress

from carcanet.coach.reviewing import Review, review_in_steps
from carcanet.records import GamePosition


class ReviewFailed(Exception):
    """The process could not be started, or ended early."""


class BackgroundReview:
    def __init__(self, position: GamePosition, first: int = 0) -> None:
        """It begins with the player `first`. Raises ReviewFailed."""
        # Spawned on every system, since Windows cannot fork and Qt does not survive it.
        context = multiprocessing.get_context("spawn")
        try:
            self._news, sender = context.Pipe(duplex=False)
            with sender:
                self.process = context.Process(target=_work, args=(position, first, sender.send), daemon=True)
                self.process.start()
        except OSError as error:
            raise ReviewFailed from error

    def latest(self) -> Review | None:
        """The review so far, if it has come on since the last call. Never waits. Raises ReviewFailed."""
        found: Review | None = None
        # On Windows the pipe stays open if the process ends before it has taken its end over.
        ended = not self.process.is_alive()
        try:
            while self._news.poll():
                found = self._news.recv()
        except (EOFError, OSError) as error:
            if found is None:
                raise ReviewFailed from error
        if ended and found is None:
            raise ReviewFailed
        return found

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self._news.close()


def _work(position: GamePosition, first: int, send: Callable[[Review], None]) -> None:
    # Ctrl-C is for the process that started this one.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Nobody is listening any more.
    with suppress(OSError):
        for so_far in review_in_steps(position, first=first):
            send(so_far)
