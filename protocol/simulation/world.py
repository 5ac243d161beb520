"""What all parts of one simulation share: the game, the clock, the dice and the timeline."""

from collections import Counter
from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count
from typing import Any

from protocol.subject import Dice, Subject


class Violation(Exception):
    """The protocol has broken one of its promises."""


class World:
    def __init__(self, subject: Subject[Any], seed: int) -> None:
        self.subject = subject
        self.dice = Dice(seed)
        self.now = 0.0
        # Whether the faults have stopped for good.
        self.calm = False
        self.reached: Counter[str] = Counter()
        self.timeline: list[tuple[float, str]] = []
        self._queue: list[tuple[float, int, Callable[..., None], tuple[Any, ...]]] = []
        self._order = count()

    def at(self, time: float, action: Callable[..., None], *arguments: Any) -> None:
        heappush(self._queue, (time, next(self._order), action, arguments))

    def after(self, seconds: float, action: Callable[..., None], *arguments: Any) -> None:
        self.at(self.now + seconds, action, *arguments)

    def step(self) -> None:
        self.now, _, action, arguments = heappop(self._queue)
        action(*arguments)

    def note(self, line: str, path: str | None = None) -> None:
        """Add to the timeline, and count the fault or recovery `path` as reached."""
        self.timeline.append((self.now, line))
        if path:
            self.reached[path] += 1
