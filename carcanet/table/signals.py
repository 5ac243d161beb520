"""Passing word between trio and callers that share its thread but are outside its tasks."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress

import trio


class Subscribers:
    def __init__(self) -> None:
        self._callbacks: list[Callable[[], None]] = []

    def add(self, callback: Callable[[], None]) -> Callable[[], None]:
        self._callbacks.append(callback)

        def remove() -> None:
            with suppress(ValueError):
                self._callbacks.remove(callback)

        return remove

    def notify(self) -> None:
        for callback in list(self._callbacks):
            # An earlier callback may have removed this one.
            if callback in self._callbacks:
                callback()


class Inbox:
    """Jobs posted at any time, even before trio runs, and taken in order by one task."""

    def __init__(self) -> None:
        self._jobs: deque[Callable[[], None]] = deque()
        self._token: trio.lowlevel.TrioToken | None = None
        self._wake = trio.Event()

    def post(self, job: Callable[[], None]) -> None:
        self._jobs.append(job)
        if self._token:
            with suppress(trio.RunFinishedError):
                self._token.run_sync_soon(lambda: self._wake.set())

    async def take(self) -> Callable[[], None]:
        self._token = trio.lowlevel.current_trio_token()
        while not self._jobs:
            await self._wake.wait()
            self._wake = trio.Event()
        return self._jobs.popleft()
