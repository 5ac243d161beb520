"""What all the parts of one peer share."""

from dataclasses import dataclass, field

from protocol import limits
from protocol.effects import Effect, Report
from protocol.problems import Problem
from protocol.wire.keys import Identity


class Clock:
    """Seconds awake, which is all the time that a peer knows. So a sleeper does not blame the others."""

    def __init__(self) -> None:
        self.now = 0.0
        # The calendar's last reading, in seconds since 1970. It is only ever written down.
        self.date: int | None = None
        self._last_reading: float | None = None

    def advance(self, reading: float) -> bool:
        """Take the reading of a real clock, which may jump either way. True if we have been asleep."""
        elapsed = 0.0 if self._last_reading is None else reading - self._last_reading
        self._last_reading = reading
        self.now += min(max(elapsed, 0.0), limits.MAX_TICK_SECONDS)
        return elapsed > limits.SLEEP_SECONDS


class Outbox:
    """The effects that wait to be carried out, in order."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._effects: list[Effect] = []
        self._reported: dict[str, float] = {}

    def add(self, effect: Effect) -> None:
        self._effects.append(effect)

    def take(self) -> list[Effect]:
        effects, self._effects = self._effects, []
        return effects

    def report(self, found: Problem) -> None:
        self.add(Report(found))

    def report_once(self, found: Problem) -> None:
        """For what another machine can cause again and again."""
        now = self._clock.now
        self._reported = {said: at for said, at in self._reported.items() if now - at < limits.REPEAT_SECONDS}
        if found.sentence not in self._reported:
            if len(self._reported) >= limits.MAX_RECENT_PROBLEMS:
                return
            self.report(found)
        self._reported[found.sentence] = now


@dataclass
class Local:
    identity: Identity
    # 32 secret bytes, never to be used for another run.
    entropy: bytes
    clock: Clock = field(default_factory=Clock)

    def __post_init__(self) -> None:
        self.key = self.identity.key
        self.outbox = Outbox(self.clock)
