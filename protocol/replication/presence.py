"""Which players are at the table, and what they wish. Players are named by their places in `Terms.keys`."""

from typing import Any

from protocol import limits
from protocol.links.connections import Link, Links
from protocol.local import Local
from protocol.replication.branches import Branches
from protocol.replication.log import Log
from protocol.wire.chapters import Wish


class Presence:
    def __init__(self, local: Local, links: Links, log: Log[Any]) -> None:
        self._clock = local.clock
        self._links = links
        self._key = local.key
        self._keys: tuple[bytes, ...] = ()
        # None for a spectator, and for a player whose seat has gone to a latecomer.
        self.me: int | None = None
        # One who has let a turn run far over the clock. It counts as absent until somebody has moved.
        self.overdue: set[int] = set()
        # Neighbours who stay on another branch. They cannot move or vote in ours, so they count as absent.
        self.elsewhere: set[int] = set()
        self._apart_since: dict[int, float] = {}
        self.follow(log)

    def follow(self, log: Log[Any]) -> None:
        """The seats may have other owners now."""
        self._keys = log.terms.keys
        self.me = self._keys.index(self._key) if self._key in log.course.owners else None

    def review(self, log: Log[Any], branches: Branches[Any]) -> None:
        now, before, self._apart_since = self._clock.now, self._apart_since, {}
        for player, key in enumerate(self._keys):
            link = self._links.to(key)
            head = link.heartbeat.head if link and link.heartbeat else None
            if head and head not in log.positions and (player in before or branches.holding(head)):
                self._apart_since[player] = before.get(player, now)
        self.elsewhere = {
            player for player, since in self._apart_since.items() if now - since >= limits.ELSEWHERE_SECONDS
        }

    def neighbours(self) -> dict[int, Link]:
        """The players that we have a link to, and that are in our game."""
        linked = ((player, self._links.to(key)) for player, key in enumerate(self._keys))
        apart = self.elsewhere | self.overdue
        return {player: link for player, link in linked if link and player not in apart}

    def players(self) -> set[int]:
        """Ourselves, our neighbours and theirs."""
        neighbours = self.neighbours()
        found = set(neighbours) if self.me is None else {self.me, *neighbours}
        if len(found) == len(self._keys):
            return found
        for link in neighbours.values():
            found.update(link.heartbeat.linked if link.heartbeat else ())
        return found.intersection(range(len(self._keys))) - self.elsewhere - self.overdue

    def wishes(self, log: Log[Any], *, hearsay: bool = True) -> dict[int, Wish]:
        """Our neighbours', and with `hearsay` those that they pass on for players we cannot reach."""
        found = {}
        beats = {player: link.heartbeat for player, link in self.neighbours().items() if link.heartbeat}
        for sender, beat in beats.items():
            for wish in beat.wishes:
                passed_on = hearsay and wish.player in beat.linked and wish.player not in (self.me, *beats)
                if wish.chapter == log.chapter_hash and (wish.player == sender or passed_on):
                    found[wish.player] = wish
        return found
