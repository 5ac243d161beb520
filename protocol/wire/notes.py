"""What a peer keeps beside its key, and never sends, so that a restart does not forget it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from protocol.wire.schema import Count, Hash
from protocol.wire.statuses import WatcherKeys

N = TypeVar("N")


@dataclass(frozen=True)
class BreakCalled:
    """Our `Status.breaks`, each time that it changes."""

    count: Count


@dataclass(frozen=True)
class HintTaken:
    # The hash of the last move that stood, or of the opening.
    after: Hash


@dataclass(frozen=True)
class TimeSpent:
    """So far, on our move `after` that one."""

    after: Hash
    ms: Count


@dataclass(frozen=True)
class DoorList:
    let_in: WatcherKeys
    sent_out: WatcherKeys


@dataclass(frozen=True)
class NobodyToAsk:
    """Whether every other player was unattended when last heard of."""

    is_so: bool


@dataclass(frozen=True)
class SeatAsked:
    """From here on the key may be given a seat at any moment, so it has to be kept."""

    seat: Count


@dataclass(frozen=True)
class Resigned:
    seat: Count


def latest(notes: Sequence[object], kind: type[N]) -> N | None:
    """For the kinds of which each note replaces the one before."""
    return next((note for note in reversed(notes) if isinstance(note, kind)), None)
