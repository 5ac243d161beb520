"""Whose seats this peer would give to a bot, and how far the others agree."""

from dataclasses import dataclass
from typing import Any

from protocol import limits
from protocol.links.connections import Links
from protocol.local import Local
from protocol.replication.presence import Presence
from protocol.replication.replica import Replica
from protocol.wire.chapters import Wish


@dataclass(frozen=True)
class Consent:
    """How far those who would stay have agreed to a bot for one absent holder. All are keys."""

    agreed: tuple[bytes, ...]
    needed: tuple[bytes, ...]


class Takeover:
    """A player given as a number is a place in `Terms.keys`."""

    def __init__(self, local: Local, links: Links, replica: Replica[Any], presence: Presence) -> None:
        self._key, self._clock = local.key, local.clock
        self._links = links
        self._replica = replica
        self._presence = presence
        # The absent holders that our own player would give a bot, and ourselves if we are handing over.
        self._offers: set[int] = set()
        # Those that we would without having been asked.
        self._unasked: set[int] = set()
        # Those for whom our player has taken that back, until they return.
        self._waited_for: set[int] = set()
        self._absent_since: dict[int, float] = {}

    # For our player

    @property
    def awaited(self) -> dict[bytes, Consent]:
        """The holders that play is waiting for, and who has agreed to a bot for each."""
        consent = self._consent() if self._replica.under_way else {}
        return {self._presence.keys[player]: each for player, each in consent.items()}

    @property
    def returning(self) -> set[bytes]:
        """The players who hold no seat, and are here asking for theirs."""
        holder_of, keys = self._replica.log.holder_of, self._presence.keys
        if len(set(holder_of)) == len(keys):
            return set()
        return {keys[player] for player in self.staying().difference(holder_of)}

    @property
    def may_offer_bot(self) -> bool:
        """Whether our agreement counts: we hold seats or want ours back, and a holder is absent."""
        return bool(self.awaited) and self._presence.me in self.staying()

    @property
    def may_hand_over(self) -> bool:
        return self._replica.under_way and bool(self.staying() - {self._presence.me})

    @property
    def handing_over(self) -> bool:
        return bool(self._offers) and self._presence.me in self._offers

    @property
    def handed_over(self) -> bool:
        """Others hold our seats, and those whom we can hear know it."""
        log = self._replica.log
        beats = [link.heartbeat for link in self._links.admitted() if link.key in log.holders]
        return self._key not in log.holders and all(beat and beat.chapter >= log.chapter for beat in beats)

    def offer_bot(self, holder: bytes) -> None:
        if self.may_offer_bot and holder in self.awaited:
            self._offers.add(self._presence.keys.index(holder))

    def hand_over(self) -> None:
        if self._presence.me is not None and self.may_hand_over:
            self._offers.add(self._presence.me)

    def withdraw_offer(self, holder: bytes) -> None:
        if holder in self._presence.keys:
            player = self._presence.keys.index(holder)
            self._offers.discard(player)
            self._waited_for |= self._unasked & {player}
            self._unasked.discard(player)

    # For the other parts

    def withdraw_for_others(self) -> None:
        self._offers &= {self._presence.me}

    def count_absence_from(self, start: float) -> None:
        self._absent_since = dict.fromkeys(self._replica.log.holder_of, start)

    def review(self, after_seconds: float | None, *, go_along: bool) -> None:
        """Agree for holders who have been absent so long. With `go_along`, also if another player has."""
        now, absent = self._clock.now, self.absent()
        self._absent_since = {player: self._absent_since.get(player, now) for player in absent}
        self._offers &= {*absent, self._presence.me}
        self._unasked = set()
        # A minority that took over unasked would only start a game that is later set aside.
        if absent and len(absent) <= len(self.voters()):
            waited = {player: now - self._absent_since[player] for player in absent}
            self._unasked = {p for p in absent if after_seconds is not None and waited[p] >= after_seconds}
            self._unasked |= {p for p in self._given_up() & absent if waited[p] >= limits.GIVEN_UP_SECONDS}
        if absent and go_along:
            self._unasked |= absent & {bot for wish in self._presence.wishes().values() for bot in wish.bots}
        self._waited_for &= absent
        self._unasked -= self._waited_for

    def absent(self) -> set[int]:
        return set(self._replica.log.holder_of) - self._presence.players()

    def wishes(self, *, hearsay: bool = True) -> dict[int, Wish]:
        """Everyone's, with ours."""
        log, found, me = self._replica.log, self._presence.wishes(hearsay=hearsay), self._presence.me
        bots = self._offers | self._unasked
        if me is not None and (bots or me not in log.holder_of):
            found[me] = Wish(me, log.chapter_hash, tuple(sorted(bots)))
        return found

    def voters(self) -> set[int]:
        """The holders who are present, and those who have come back for their seats."""
        asking = {player for player, wish in self.wishes().items() if player not in wish.bots}
        return self._presence.players() & {*self._replica.log.holder_of, *asking}

    def staying(self) -> set[int]:
        """Those who would hold seats in the next chapter, and so must agree to any bot."""
        return self.voters() - {player for player, wish in self.wishes().items() if player in wish.bots}

    def next_holders(self) -> tuple[int, ...] | None:
        """Who would move for whom in the next chapter. None if nobody stays, or not all agree."""
        stay = self.staying()
        if not stay or any(consent.needed for consent in self._consent().values()):
            return None
        return tuple(
            player if player in stay else holder if holder in stay else min(stay)
            for player, holder in enumerate(self._replica.log.holder_of)
        )

    def _given_up(self) -> set[int]:
        """The players whose people have all given up. Only bots play there, so they may go home."""
        so_far = self._replica.log.so_far
        keys = {so_far.seats[place].key for place in so_far.forfeits} - {seat.key for seat in so_far.people}
        return set(map(self._presence.keys.index, keys))

    def _consent(self) -> dict[int, Consent]:
        if not (absent := self.absent()):
            return {}
        keys, wishes, staying = self._presence.keys, self.wishes(), sorted(self.staying())
        found = {}
        for holder in sorted(absent):
            agreed = [player for player in staying if player in wishes and holder in wishes[player].bots]
            needed = [player for player in staying if player not in agreed]
            found[holder] = Consent(tuple(keys[p] for p in agreed), tuple(keys[p] for p in needed))
        return found
