"""Telling what a run of the simulator came to."""

import hashlib
from collections import Counter
from collections.abc import Iterator

from protocol.simulation import Outcome

MAX_SEEDS = 10_000_000
# Failures shown in full, and the lines of timeline for each.
_DETAILED = 3
_TAIL_LINES = 40


class Tally:
    """`command` is the one that runs this simulation, without its choice of seeds."""

    def __init__(self, command: str, *, timeline: bool) -> None:
        self.seeds = 0
        self.failures: list[int] = []
        self._command = command
        self._timeline = timeline
        self._times: Counter[str] = Counter()
        self._in_seeds: Counter[str] = Counter()
        self._digest = hashlib.sha256()

    def add(self, outcome: Outcome) -> list[str]:
        """Returns what there is to say of it at once."""
        self.seeds += 1
        self._times.update(outcome.reached)
        self._in_seeds.update(outcome.reached.keys())
        self._digest.update(outcome.digest)
        if outcome.failure:
            self.failures.append(outcome.seed)
        in_detail = outcome.failure and len(self.failures) <= _DETAILED
        events = outcome.timeline if self._timeline else outcome.timeline[-_TAIL_LINES:] if in_detail else []
        heading = f"Seed {outcome.seed}, the last {len(events)} of {len(outcome.timeline)} events:"
        lines = [heading, *events] if events else []
        if outcome.failure:
            lines.append(f"Seed {outcome.seed} failed: {outcome.failure}.")
            lines.append(f"Repeat it with: {self._command} --first {outcome.seed} --seeds 1 --timeline")
        return lines

    def lines(self, first: int, game: str, seconds: float) -> Iterator[str]:
        yield f"{'Reached':38}{'Seeds':>8}{'Times':>10}"
        for path in sorted(self._times):
            yield f"{path:38}{self._in_seeds[path]:8}{self._times[path]:10}"
        yield f"Seeds: {self.seeds} from {first} ({game}) in {seconds:.1f} s. Failures: {len(self.failures)}"
        yield f"Digest: {self._digest.hexdigest()}"

    def as_json(self, seconds: float) -> dict[str, object]:
        return {
            "seeds": self.seeds,
            "failures": self.failures,
            "digest": self._digest.hexdigest(),
            "seconds": seconds,
            "reached": dict(sorted(self._in_seeds.items())),
        }
