"""What players do between moves, which changes nothing in the game: breaks, nudges and pointing."""

from dataclasses import dataclass

from protocol import limits
from protocol.links.stances import Stances
from protocol.local import Clock
from protocol.wire.stances import Stance


@dataclass(frozen=True)
class Gesture:
    """The latest of its kind. `count` goes up with each."""

    count: int = 0
    key: bytes = b""
    place: str | None = None


class Gestures:
    def __init__(self, clock: Clock, stances: Stances) -> None:
        self.nudge = self.pointing = Gesture()
        self._clock = clock
        self._stances = stances
        self._nudged_at = -limits.NUDGE_SECONDS
        self._began = clock.now

    def break_called_by(self, players: tuple[bytes, ...]) -> bytes | None:
        if not self._stances.all:
            return None
        count, key = self._breaks(players)
        return key if count % 2 else None

    def set_break(self, players: tuple[bytes, ...], wanted: bool) -> None:
        if (count := self._breaks(players)[0]) % 2 != wanted:
            self._stances.change(breaks=count + 1)

    def send_nudge(self) -> bool:
        """False if the table was nudged only a moment ago."""
        if sent := self._note_nudge(self._stances.own.key):
            self._stances.change(nudges=(self._stances.own.nudges + 1) % limits.MAX_COUNT)
        return sent

    def point(self, place: str) -> None:
        self._stances.change(place=place, pointings=(self._stances.own.pointings + 1) % limits.MAX_COUNT)
        self.pointing = Gesture(self.pointing.count + 1, self._stances.own.key, place)

    def hear(self, before: Stance, now: Stance, players: tuple[bytes, ...]) -> None:
        # What reaches a peer as it arrives was done before it came.
        if now.key not in players or (
            not before.serial and self._clock.now - self._began < limits.HEARTBEAT_SECONDS
        ):
            return
        if now.nudges != before.nudges:
            self._note_nudge(now.key)
        if now.pointings != before.pointings and now.place:
            self.pointing = Gesture(self.pointing.count + 1, now.key, now.place)

    def _note_nudge(self, key: bytes) -> bool:
        if self._clock.now - self._nudged_at < limits.NUDGE_SECONDS:
            return False
        self._nudged_at, self.nudge = self._clock.now, Gesture(self.nudge.count + 1, key)
        return True

    def _breaks(self, players: tuple[bytes, ...]) -> tuple[int, bytes]:
        # The highest that can be sent is odd, and a break there could never be ended.
        return max((min(self._stances.of(key).breaks, limits.MAX_COUNT - 1), key) for key in players)
