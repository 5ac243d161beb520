"""What players do between moves, which changes nothing in the game: breaks, nudges, pointing and the like."""

from collections.abc import Sequence
from dataclasses import dataclass

from protocol import limits
from protocol.effects import Remember
from protocol.links.statuses import Statuses
from protocol.local import Local
from protocol.problems import problem
from protocol.replication.presence import Presence
from protocol.wire.messages import Note
from protocol.wire.notes import BreakCalled
from protocol.wire.statuses import Status
from protocol.wire.terms import Seat


@dataclass(frozen=True)
class Gesture:
    """The latest of its kind. `count` goes up with each."""

    count: int = 0
    key: bytes = b""
    place: str | None = None
    seat: int | None = None


class Talk:
    """A spectator can only ask for a rematch."""

    def __init__(self, local: Local, statuses: Statuses, presence: Presence, notes: Sequence[Note]) -> None:
        self.nudge = self.pointing = Gesture()
        self._clock, self._outbox = local.clock, local.outbox
        self._statuses = statuses
        self._presence = presence
        self._nudged_at = -limits.NUDGE_SECONDS
        self._began = local.clock.now
        statuses.change(breaks=max((n.count for n in notes if isinstance(n, BreakCalled)), default=0))

    @property
    def break_called_by(self) -> bytes | None:
        count, key = self._breaks()
        return key if count % 2 else None

    @property
    def break_seat(self) -> int | None:
        return self._statuses.of(self._breaks()[1]).break_seat

    @property
    def away(self) -> set[bytes]:
        """The players for whose people a bot on their own computer plays."""
        return {key for key, status in self._statuses.all.items() if status.away}

    def is_away(self, seat: Seat) -> bool:
        status = self._statuses.of(seat.key)
        return status.away or seat.id in status.away_seats

    @property
    def want_rematch(self) -> list[Status]:
        return [status for status in self._statuses.all.values() if status.rematch]

    def set_break(self, wanted: bool, seat: int | None = None) -> None:
        if self._is_playing and (count := self._breaks()[0]) % 2 != wanted:
            self._keep_breaks(count + 1, seat)

    def set_away(self, away: bool, seats: tuple[int, ...] = ()) -> None:
        """For all our people, or else for only those in `seats`."""
        self._statuses.change(away=away and self._is_playing, away_seats=seats)

    def ask_for_rematch(self, name: str | None) -> None:
        """`name` counts only for a spectator."""
        self._statuses.change(rematch=True, name=name)

    def send_nudge(self, seat: int | None = None) -> None:
        if not self._is_playing:
            return
        own = self._statuses.own
        if self._note_nudge(own.key, seat):
            self._statuses.change(nudges=(own.nudges + 1) % limits.MAX_COUNT, gesture_seat=seat)
        else:
            self._outbox.report(problem("nudge-too-soon"))

    def point(self, place: str, seat: int | None = None) -> None:
        if self._is_playing:
            own = self._statuses.own
            pointings = (own.pointings + 1) % limits.MAX_COUNT
            self._statuses.change(place=place, pointings=pointings, gesture_seat=seat)
            self.pointing = Gesture(self.pointing.count + 1, own.key, place, seat)

    def hear(self, before: Status, now: Status) -> None:
        if self._statuses.own.breaks % 2 and not self.break_called_by:
            # Another has ended our break. It must not be back if we resume without them.
            self._keep_breaks(self._breaks()[0])
        # What reaches a peer as it arrives was done before it came.
        if now.key not in self._presence.keys or (
            not before.serial and self._clock.now - self._began < limits.HEARTBEAT_SECONDS
        ):
            return
        if now.nudges > before.nudges:
            self._note_nudge(now.key, now.gesture_seat)
        if now.pointings > before.pointings and now.place:
            self.pointing = Gesture(self.pointing.count + 1, now.key, now.place, now.gesture_seat)

    @property
    def _is_playing(self) -> bool:
        return self._presence.me is not None

    def _keep_breaks(self, count: int, seat: int | None = None) -> None:
        self._outbox.add(Remember(BreakCalled(count)))
        self._statuses.change(breaks=count, break_seat=seat)

    def _note_nudge(self, key: bytes, seat: int | None) -> bool:
        if self._clock.now - self._nudged_at < limits.NUDGE_SECONDS:
            return False
        self._nudged_at, self.nudge = self._clock.now, Gesture(self.nudge.count + 1, key, seat=seat)
        return True

    def _breaks(self) -> tuple[int, bytes]:
        known = self._statuses.all
        # The highest that can be sent is odd, and a break there could never be ended.
        counts = ((min(known[k].breaks, limits.MAX_COUNT - 1), k) for k in self._presence.keys if k in known)
        return max(counts, default=(0, b""))
