"""Keeps this computer's log the same as its neighbours'. Whoever has the higher log sends it."""

from collections.abc import Callable
from dataclasses import astuple, dataclass, field

from carcanet.event.core.log import EventLog, entries_in
from carcanet.event.network.messages import Entries, Has, Message
from protocol import limits
from protocol.links.connections import Link
from protocol.links.rates import Allowance
from protocol.local import Clock
from protocol.wire.codec import Malformed

_NOTHING = Has(0, 0, 0, 0, None)


def _allowance() -> Allowance:
    return Allowance(limits.RESEND_BURST, limits.RESENDS_PER_SECOND)


@dataclass
class _Neighbour:
    # What it will have, once it has read all that we have sent.
    has: Has
    # A whole log costs much to send and to check, and one small message can ask for it.
    sending: Allowance = field(default_factory=_allowance)
    sent_at: float | None = None


class Copying:
    """`keep` is called with each new state of the log before any of it is sent, and with any log it ousts."""

    def __init__(
        self,
        event: bytes,
        log: EventLog | None,
        clock: Clock,
        send: Callable[[Link, Message, bytes], None],
        keep: Callable[[EventLog, EventLog | None], None],
    ) -> None:
        self.log = log
        self.has = Has(*log.rank) if log else _NOTHING
        self._event = event
        self._clock = clock
        self._send = send
        self._keep = keep
        self._neighbours: dict[Link, _Neighbour] = {}
        # The computers that have said that they have all of our log, whether or not they are still here.
        self.up_to_date: set[bytes] = set()

    def is_level_with(self, link: Link) -> bool:
        """It has told us that it has what we have."""
        known = self._neighbours.get(link)
        return known is not None and known.has == self.has and known.sent_at is None

    def forget(self, link: Link) -> None:
        self._neighbours.pop(link, None)

    def hear(self, link: Link, has: Has) -> None:
        known = self._neighbours.setdefault(link, _Neighbour(has))
        if has == self.has:
            self.up_to_date.add(link.key)
        on_the_way = known.sent_at is not None and self._clock.now - known.sent_at < limits.RESEND_SECONDS
        if not (on_the_way and _order(has) < _order(known.has)):
            known.has, known.sent_at = has, None
            self._supply(link, known, asked=True)

    def take(self, start: int, data: bytes) -> None:
        """Raises Malformed. Entries that do not join on to ours are dropped: our `has` will bring others."""
        entries, ours = list(entries_in(data)), self.log.entries if self.log else []
        shared = ours[start : start + len(entries)]
        if (
            self.log
            and start <= len(ours)
            and shared == entries[: len(shared)]
            and len(shared) < len(entries)
        ):
            self._extend(self.log, entries[len(shared) :], is_whole=start == 0)
        elif start == 0 and shared != entries:
            self._consider(EventLog.of(entries))

    def grew(self, ousted: EventLog | None = None) -> None:
        assert self.log
        self.has = Has(*self.log.rank)
        self.up_to_date = {link.key for link, known in self._neighbours.items() if known.has == self.has}
        self._keep(self.log, ousted)
        for link, known in self._neighbours.items():
            self._supply(link, known, asked=False)

    def _extend(self, log: EventLog, entries: list[bytes], *, is_whole: bool) -> None:
        before = log.head
        try:
            for entry in entries:
                log.append(entry)
        except Malformed:
            # Unless they come from the start, they may be for a log that we have just given up.
            if is_whole or log.head != before:
                raise
        finally:
            if log.head != before:
                self.grew()

    def _consider(self, other: EventLog) -> None:
        if other.state.id != self._event or (self.log and other.heads[0] != self.log.heads[0]):
            raise Malformed("the log of another event")
        if not self.log or other.rank > self.log.rank:
            ousted, self.log = self.log, other
            self.grew(ousted)

    def _supply(self, link: Link, known: _Neighbour, *, asked: bool) -> None:
        log, theirs = self.log, known.has
        if not log or _order(theirs) >= _order(self.has):
            return
        follows = 0 < theirs.entries <= len(log.heads) and log.heads[theirs.entries - 1] == theirs.head
        if (follows and not asked) or known.sending.spend(self._clock.now):
            start = theirs.entries if follows else 0
            self._send(link, Entries(start), b"".join(log.entries[start:]))
            known.has, known.sent_at = self.has, self._clock.now


def _order(has: Has) -> tuple[object, ...]:
    return *astuple(has)[:-1], has.head or b""
