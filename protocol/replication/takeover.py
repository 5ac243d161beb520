"""Whose seats this peer would give to a bot, and how far the others agree."""

from dataclasses import dataclass
from typing import Any

from protocol.local import Clock
from protocol.replication.log import Log
from protocol.replication.presence import Presence
from protocol.wire.chapters import Wish


@dataclass(frozen=True)
class Consent:
    """How far those who would stay have agreed to a bot for one absent holder. All are keys."""

    agreed: tuple[bytes, ...]
    needed: tuple[bytes, ...]


class Takeover:
    """Its methods take the log, which another branch may replace at any time."""

    def __init__(self, clock: Clock, presence: Presence) -> None:
        self._clock = clock
        self._presence = presence
        # The absent holders that our own player would give a bot, and ourselves if we are handing over.
        self._offers: set[int] = set()
        # Those that we would without having been asked.
        self._unasked: set[int] = set()
        # Those for whom our player has taken that back, until they return.
        self._waited_for: set[int] = set()
        self._absent_since: dict[int, float] = {}

    @property
    def handing_over(self) -> bool:
        return self._presence.me in self._offers

    def offer(self, player: int) -> None:
        self._offers.add(player)

    def withdraw(self, player: int) -> None:
        self._offers.discard(player)
        self._waited_for |= self._unasked & {player}
        self._unasked.discard(player)

    def withdraw_for_others(self) -> None:
        self._offers &= {self._presence.me}

    def count_absence_from(self, log: Log[Any], start: float) -> None:
        self._absent_since = dict.fromkeys(log.holder_of, start)

    def review(self, log: Log[Any], patience: float | None, *, go_along: bool) -> None:
        """Agree for holders absent for `patience` seconds. With `go_along`, also if another player has."""
        now, absent = self._clock.now, self.absent(log)
        self._absent_since = {player: self._absent_since.get(player, now) for player in absent}
        self._offers &= {*absent, self._presence.me}
        self._unasked = set()
        # A minority that took over unasked would only start a game that is later set aside.
        if absent and patience is not None and len(absent) <= len(self.voters(log)):
            self._unasked = {player for player in absent if now - self._absent_since[player] >= patience}
        if absent and go_along:
            self._unasked |= absent & {
                bot for wish in self._presence.wishes(log).values() for bot in wish.bots
            }
        self._waited_for &= absent
        self._unasked -= self._waited_for

    def absent(self, log: Log[Any]) -> set[int]:
        return set(log.holder_of) - self._presence.players()

    def wishes(self, log: Log[Any], *, hearsay: bool = True) -> dict[int, Wish]:
        """Everyone's, with ours."""
        found, me = self._presence.wishes(log, hearsay=hearsay), self._presence.me
        bots = self._offers | self._unasked
        if me is not None and (bots or me not in log.holder_of):
            found[me] = Wish(me, log.chapter_hash, tuple(sorted(bots)))
        return found

    def voters(self, log: Log[Any]) -> set[int]:
        """The holders who are present, and those who have come back for their seats."""
        asking = {player for player, wish in self.wishes(log).items() if player not in wish.bots}
        return self._presence.players() & {*log.holder_of, *asking}

    def staying(self, log: Log[Any]) -> set[int]:
        """Those who would hold seats in the next chapter, and so must agree to any bot."""
        return self.voters(log) - {player for player, wish in self.wishes(log).items() if player in wish.bots}

    def consent(self, log: Log[Any]) -> dict[int, Consent]:
        """For each absent holder."""
        if not (absent := self.absent(log)):
            return {}
        keys, wishes, staying = log.opening.terms.keys, self.wishes(log), sorted(self.staying(log))
        found = {}
        for holder in sorted(absent):
            agreed = [player for player in staying if player in wishes and holder in wishes[player].bots]
            needed = [player for player in staying if player not in agreed]
            found[holder] = Consent(tuple(keys[p] for p in agreed), tuple(keys[p] for p in needed))
        return found

    def next_holders(self, log: Log[Any]) -> tuple[int, ...] | None:
        """Who would move for whom in the next chapter. None if nobody stays, or not all agree."""
        stay = self.staying(log)
        if not stay or any(consent.needed for consent in self.consent(log).values()):
            return None
        return tuple(
            player if player in stay else holder if holder in stay else min(stay)
            for player, holder in enumerate(log.holder_of)
        )
