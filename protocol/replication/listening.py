"""Listen first: a peer that resumes or wakes may have been left behind, and finds out before it acts."""

from collections.abc import Callable

from protocol import limits
from protocol.links.connections import Link, Links
from protocol.local import Clock
from protocol.wire.messages import Ping


class Listening:
    def __init__(self, clock: Clock, links: Links) -> None:
        self._clock = clock
        self._links = links
        self.since: float | None = None
        # What these links deliver may have waited in a socket while we slept, until they answer this ping.
        self._unproved: set[Link] = set()
        # Counts down, away from the numbers of a monitor's pings.
        self._ping = limits.MAX_COUNT
        self._heads: dict[bytes, bytes] = {}

    def __bool__(self) -> bool:
        return self.since is not None

    def begin(self) -> None:
        self.since, self._heads = self._clock.now, {}
        self._unproved, self._ping = set(self._links.admitted()), self._ping - 1
        self._links.broadcast(Ping(self._ping))

    def end(self) -> None:
        self.since, self._heads, self._unproved = None, {}, set()

    def hear_pong(self, link: Link, number: int) -> None:
        if number == self._ping:
            self._unproved.discard(link)

    def hear_head(self, player: Link, head: bytes | None) -> None:
        if self and head and player not in self._unproved:
            self._heads[player.key] = head

    def end_if_compared(self, is_known: Callable[[bytes], bool]) -> None:
        """We have compared logs with a player once we hold all that it has."""
        if any(map(is_known, self._heads.values())):
            self.end()
