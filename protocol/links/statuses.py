"""Passing every peer's latest status round the table."""

from dataclasses import replace
from typing import Any

from protocol import limits
from protocol.links.connections import Link, Links
from protocol.local import Local
from protocol.wire.codec import Malformed
from protocol.wire.statuses import Status


class Statuses:
    """Each is sent at most once a tick, so a flood of changes stops at the peer that it reaches."""

    def __init__(self, local: Local, links: Links, game: bytes) -> None:
        self.own = Status(local.key)
        # By key, our own among them once we have taken one.
        self.all: dict[bytes, Status] = {}
        self._local = local
        self._links = links
        self._game = game
        self._unsent: set[bytes] = set()

    def of(self, key: bytes) -> Status:
        return self.all.get(key) or Status(key)

    def change(self, **changes: Any) -> None:
        if any(getattr(self.own, name) != value for name, value in changes.items()):
            self._publish(replace(self.own, **changes), self.own.serial + 1)

    def announce(self) -> None:
        """Have a status, even with nothing to say."""
        if self.own.key not in self.all:
            self._publish(self.own, 1)

    def hear(self, status: Status, players: tuple[bytes, ...]) -> Status | None:
        """Returns the one that it replaces, if it is news."""
        known = self.of(status.key)
        is_own = status.key == self._local.key
        if status == known or status.serial < known.serial + (not is_own):
            return None
        if not status.is_genuine(self._game):
            raise Malformed("a status with a false signature")
        if is_own:
            # From before a restart. The others will heed only a higher serial, and a break goes on.
            kept = replace(self.own, breaks=max(self.own.breaks, status.breaks))
            self._publish(replace(kept, nudges=status.nudges, pointings=status.pointings), status.serial + 1)
            return None
        self.all[status.key] = status
        self._unsent.add(status.key)
        watching = [key for key in self.all if key not in (*players, self._local.key)]
        for key in watching[: -limits.MAX_SPECTATORS]:
            del self.all[key]
        return known

    def welcome(self, link: Link) -> None:
        for status in self.all.values():
            self._links.send(link, status)

    def send_news(self) -> None:
        for key in sorted(self._unsent & self.all.keys()):
            self._links.broadcast(self.all[key])
        self._unsent.clear()

    def _publish(self, status: Status, serial: int) -> None:
        unsigned = replace(status, serial=min(serial, limits.MAX_COUNT)).unsigned
        self.own = replace(unsigned, signature=self._local.identity.sign("status", self._game, unsigned))
        self.all[self.own.key] = self.own
        self._unsent.add(self.own.key)
