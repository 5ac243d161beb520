"""How long each seat takes. Every peer counts by itself, while it is awake and play is not held up."""

from collections import defaultdict
from typing import Any

from protocol import limits
from protocol.local import Clock
from protocol.replication.log import Log


class TurnClock:
    """A turn is all the moves that one seat makes in a row, unless the rules say that a new one starts."""

    def __init__(self, clock: Clock, log: Log[Any]) -> None:
        # Seconds, by place in the order of play.
        self.thinking: dict[int, float] = defaultdict(float)
        self._clock = clock
        self._limit = log.terms.clock
        self._read_at = clock.now
        self._seat = log.match.decider()
        self._used = 0.0

    @property
    def left(self) -> float | None:
        """None at a table that has no clock."""
        return None if self._limit is None else max(0.0, self._limit - self._used)

    @property
    def overdue(self) -> bool:
        """A bot on the seat's own computer should long since have finished the turn."""
        return self._limit is not None and self._used > self._limit + limits.OVERDUE_SECONDS

    def follow(self, log: Log[Any], *, afresh: bool) -> None:
        if afresh or log.match.decider() != self._seat:
            self._seat, self._used = log.match.decider(), 0.0

    def tick(self, *, running: bool) -> None:
        passed, self._read_at = self._clock.now - self._read_at, self._clock.now
        if running and self._seat is not None:
            self._used += passed
            self.thinking[self._seat] += passed
