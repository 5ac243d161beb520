"""Which players are at the table, and what they wish. Players are named by their places in `Terms.keys`."""

from typing import Any

from protocol import limits
from protocol.links.connections import Link, Links
from protocol.local import Local
from protocol.replication.replica import Replica
from protocol.wire.chapters import Wish


class Presence:
    def __init__(self, local: Local, links: Links, replica: Replica[Any]) -> None:
        self._key, self._clock = local.key, local.clock
        self._links = links
        self._replica = replica
        # One who has let a turn or a draw run far over its time, and so counts as absent.
        self._overdue: set[int] = set()
        # Neighbours who stay on another branch. They cannot move or vote in ours, so they count as absent.
        self._elsewhere: set[int] = set()
        self._apart_since: dict[int, float] = {}

    @property
    def keys(self) -> tuple[bytes, ...]:
        return self._replica.log.terms.keys

    @property
    def me(self) -> int | None:
        """None for a spectator, and for a player whose seat has gone to a latecomer."""
        return self.keys.index(self._key) if self._key in self._replica.log.so_far.owners else None

    @property
    def here(self) -> set[bytes]:
        """The keys of `players`."""
        return {self.keys[player] for player in self.players()}

    @property
    def elsewhere(self) -> set[bytes]:
        """The keys of those that are connected, and stay on another branch."""
        return {self.keys[player] for player in self._elsewhere}

    def is_overdue(self, key: bytes) -> bool:
        return key in self.keys and self.keys.index(key) in self._overdue

    def set_overdue(self, key: bytes | None) -> None:
        self._overdue = {self.keys.index(key)} if key else set()

    def review(self) -> None:
        log, branches = self._replica.log, self._replica.branches
        now, before, self._apart_since = self._clock.now, self._apart_since, {}
        for player, key in enumerate(self.keys):
            link = self._links.to(key)
            head = link.heartbeat.head if link and link.heartbeat else None
            if head and head not in log.positions and (player in before or branches.holding(head)):
                self._apart_since[player] = before.get(player, now)
        self._elsewhere = {
            player for player, since in self._apart_since.items() if now - since >= limits.ELSEWHERE_SECONDS
        }

    def neighbours(self) -> dict[int, Link]:
        """The players that we have a link to, and that are in our game."""
        linked = ((player, self._links.to(key)) for player, key in enumerate(self.keys))
        apart = self._elsewhere | self._overdue
        return {player: link for player, link in linked if link and player not in apart}

    def players(self) -> set[int]:
        """Ourselves, our neighbours and theirs."""
        neighbours, me, count = self.neighbours(), self.me, len(self.keys)
        found = set(neighbours) if me is None else {me, *neighbours}
        if len(found) == count:
            return found
        for link in neighbours.values():
            found.update(link.heartbeat.linked if link.heartbeat else ())
        return found.intersection(range(count)) - self._elsewhere - self._overdue

    def wishes(self, *, hearsay: bool = True) -> dict[int, Wish]:
        """Our neighbours', and with `hearsay` those that they pass on for players we cannot reach."""
        found, chapter = {}, self._replica.log.chapter_hash
        beats = {player: link.heartbeat for player, link in self.neighbours().items() if link.heartbeat}
        for sender, beat in beats.items():
            for wish in beat.wishes:
                passed_on = hearsay and wish.player in beat.linked and wish.player not in (self.me, *beats)
                if wish.chapter == chapter and (wish.player == sender or passed_on):
                    found[wish.player] = wish
        return found
