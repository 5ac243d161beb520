"""Points, each with its arithmetic."""

from typing import NamedTuple

from carcanet.engine.grid import Spot

# An award's occasion.
COMPLETED, IN_PLAY, FINAL = "completed", "in play", "final"
# Points that one player hands over or receives. No expansion routes or answers them.
PAYMENT = "payment"
MAIN_COUNTER = "counter"
# The score track is a loop.
TRACK_SPACES = 50


class Reason(NamedTuple):
    """One term of an award: `times` of `what` at `each` points, or, without `times`, `each` outright."""

    what: str
    times: int | None
    each: int

    @property
    def points(self) -> int:
        return self.each if self.times is None else self.times * self.each

    def __str__(self) -> str:
        if self.times is None:
            return f"{self.what} {self.each:+}"
        return f"{self.what} {self.times} x {self.each}"


def total(reasons: list[Reason] | tuple[Reason, ...]) -> int:
    return sum([reason.points for reason in reasons])


class Award(NamedTuple):
    player: int
    source: str
    """What it is for: a kind of feature, or something that an expansion names."""
    reasons: tuple[Reason, ...]
    occasion: str = IN_PLAY
    spot: Spot | None = None
    """The lowest spot of the feature that it is for, if any."""
    counter: str = MAIN_COUNTER
    """Once paid, the counter that it moved."""

    @property
    def points(self) -> int:
        return total(self.reasons)

    def __str__(self) -> str:
        place = "" if self.spot is None else f" at {self.spot}"
        return f"{self.points} for {self.source}{place} ({', '.join(map(str, self.reasons))})"
