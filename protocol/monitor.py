"""Watching a peer's messages as they pass. Only reading them costs anything."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from protocol import limits
from protocol.links.connections import Link
from protocol.peer import Peer
from protocol.wire.chapters import Chapter, Vote
from protocol.wire.entries import Draw, Entry, Signed
from protocol.wire.messages import Bye, Desync, Fork, Heartbeat, Message, Ping, Pong, Version, kind_of


@dataclass(frozen=True)
class Passage:
    """One message in or out. Its texts are plain: never show them as markup."""

    number: int
    outgoing: bool
    # A player's name, or else an address.
    peer: str
    kind: str
    summary: str
    # True for pings and pongs too: all that passes while nothing happens.
    heartbeat: bool


@dataclass(frozen=True)
class SyncRow:
    """How far one peer's log has got, as far as we know."""

    name: str
    ours: bool
    linked: bool
    # The opening, entries and chapters. None, like `chapter`, without a heartbeat from that peer.
    length: int | None
    chapter: int | None
    # Of the state at that length. None before the first move, or where our log does not reach.
    digest: bytes | None
    round_trip_ms: float | None


def summary(message: Message) -> str:
    match message:
        case Entry():
            return f"{message.number}. {message.move} = {message.digest[:4].hex()}"
        case Draw():
            return f"after move {message.number} = {message.digest[:4].hex()}"
        case Heartbeat():
            return f"chapter {message.chapter}, length {message.length}"
        case Vote(proposal) | Chapter(proposal):
            return f"chapter {proposal.number}, holders {proposal.holders}, signers {proposal.signers}"
        case Desync(entry, digest):
            return f"move {entry.number}: {digest[:4].hex()} instead of {entry.digest[:4].hex()}"
        case Fork(Entry() as first, Entry() as second):
            return f"move {first.number}: '{first.move}' and '{second.move}'"
        case Bye(reason):
            return reason
        case Version():
            return str(message)
    return ""


class Monitor:
    def __init__(self, peer: Peer[Any], clock: Callable[[], float]) -> None:
        self._peer = peer
        self._clock = clock
        self._count = 0
        # Apart, so that a quiet minute's heartbeats do not push the last moves out.
        self._kept: dict[bool, deque[tuple[int, bool, bytes, str, Message]]] = {
            routine: deque(maxlen=limits.MAX_TRAFFIC) for routine in (False, True)
        }
        self._ping = Ping(0)
        self._pinged: float | None = None
        self._round_trips: dict[int, float] = {}
        peer.links.tap = self._note

    def ping(self) -> None:
        """Time every link afresh, unless that was done within the last `PING_SECONDS`."""
        links, now = self._peer.links, self._clock()
        if self._pinged is None or now - self._pinged >= limits.PING_SECONDS:
            self._round_trips = {link: ms for link, ms in self._round_trips.items() if link in links.all}
            self._ping, self._pinged = Ping(self._ping.number + 1), now
            links.broadcast(self._ping)

    def traffic(self) -> list[Passage]:
        """The latest messages, oldest first."""
        kept = sorted((*row, routine) for routine, rows in self._kept.items() for row in rows)
        return [
            Passage(number, outgoing, self._name(key, place), kind_of(message), summary(message), routine)
            for number, outgoing, key, place, message, routine in kept
        ]

    def rows(self) -> list[SyncRow]:
        """Ourselves, the other players, and the spectators linked to us. Empty until the game starts."""
        peer, links = self._peer, self._peer.links
        if not peer.sync:
            return []
        log = peer.sync.log
        name = self._name(peer.key, peer.switchboard.hosts[0] if peer.switchboard.hosts else "")
        rows = [SyncRow(name, True, True, len(log), log.chapter, self._digest(peer.key, log.head), None)]
        for key in dict.fromkeys([*log.terms.keys, *(link.key for link in links.admitted())]):
            if key != peer.key:
                rows.append(self._row(key, links.to(key)))
        return rows

    def _row(self, key: bytes, link: Link | None) -> SyncRow:
        name = self._name(key, link.place if link else "")
        if not link or not (beat := link.heartbeat):
            return SyncRow(name, False, link is not None, None, None, None, None)
        digest = self._digest(key, beat.head)
        return SyncRow(name, False, True, beat.length, beat.chapter, digest, self._round_trips.get(link.id))

    def _digest(self, key: bytes, head: bytes | None) -> bytes | None:
        sync = self._peer.sync
        assert sync
        if isinstance(notice := sync.replica.evidence, Desync):
            # A peer that disagrees has made a move that its log does not hold.
            if key == notice.key:
                return notice.digest
            if head == notice.entry.hash:
                return notice.entry.digest
        steps = sync.log.steps[: sync.log.positions.get(head or b"", 0)]
        return next((step.digest for step in reversed(steps) if isinstance(step, Signed)), None)

    def _name(self, key: bytes, place: str) -> str:
        terms = self._peer.terms
        return terms.names_of(key) if terms and key in terms.keys else place

    def _note(self, outgoing: bool, link: Link, message: Message) -> None:
        self._count += 1
        routine = isinstance(message, Heartbeat | Ping | Pong)
        self._kept[routine].append((self._count, outgoing, link.key, link.host, message))
        answered = not outgoing and isinstance(message, Pong) and message.number == self._ping.number
        if answered and self._pinged is not None:
            self._round_trips[link.id] = 1000 * (self._clock() - self._pinged)
