"""Passing every peer's latest stance round the table."""

from dataclasses import replace
from typing import Any

from protocol import limits
from protocol.links.connections import Link, Links
from protocol.local import Local
from protocol.wire.codec import Malformed
from protocol.wire.stances import Stance


class Stances:
    """Each is sent at most once a tick, so a flood of changes stops at the peer that it reaches."""

    def __init__(self, local: Local, links: Links, game: bytes) -> None:
        self.own = Stance(local.key)
        # By key, our own among them once we have taken one.
        self.all: dict[bytes, Stance] = {}
        self._local = local
        self._links = links
        self._game = game
        self._unsent: set[bytes] = set()

    def of(self, key: bytes) -> Stance:
        return self.all.get(key) or Stance(key)

    def change(self, **changes: Any) -> None:
        if (wanted := replace(self.own, **changes)) != self.own:
            self._publish(wanted, self.own.serial + 1)

    def hear(self, stance: Stance, players: tuple[bytes, ...]) -> Stance | None:
        """Returns the one that it replaces, if it is news."""
        known = self.of(stance.key)
        is_own = stance.key == self._local.key
        if stance == known or stance.serial < known.serial + (not is_own):
            return None
        if not stance.is_genuine(self._game):
            raise Malformed("a stance with a false signature")
        if is_own:
            # From before a restart. The others will heed only a higher serial, and a break goes on.
            kept = replace(self.own, breaks=max(self.own.breaks, stance.breaks))
            self._publish(replace(kept, nudges=stance.nudges, pointings=stance.pointings), stance.serial + 1)
            return None
        self.all[stance.key] = stance
        self._unsent.add(stance.key)
        watching = [key for key in self.all if key not in (*players, self._local.key)]
        for key in watching[: -limits.MAX_SPECTATORS]:
            del self.all[key]
        return known

    def welcome(self, link: Link) -> None:
        for stance in self.all.values():
            self._links.send(link, stance)

    def send_news(self) -> None:
        for key in sorted(self._unsent & self.all.keys()):
            self._links.broadcast(self.all[key])
        self._unsent.clear()

    def _publish(self, stance: Stance, serial: int) -> None:
        unsigned = replace(stance, serial=min(serial, limits.MAX_COUNT)).unsigned
        self.own = replace(unsigned, signature=self._local.identity.sign("stance", self._game, unsigned))
        self.all[self.own.key] = self.own
        self._unsent.add(self.own.key)
