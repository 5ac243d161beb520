"""One computer's links to the others of an event: who gets in, whom to dial, and passing messages on."""

from collections.abc import Iterable
from typing import Protocol

from carcanet.event.core.log import EventLog
from carcanet.event.core.plan import MAX_ENTRANTS
from carcanet.event.network.copying import Copying
from carcanet.event.network.messages import Entries, Has, Message, Unwrapper, parcels
from protocol import limits
from protocol.effects import Effect
from protocol.links.connections import Link, Links
from protocol.links.mesh import Mesh
from protocol.local import Local
from protocol.problems import Problem, problem
from protocol.wire import messages as wire
from protocol.wire.addresses import Address, is_shareable
from protocol.wire.codec import Malformed
from protocol.wire.keys import Identity, is_signed

# Longer than at a table: nobody waits on a link, and replaying a round's records keeps an organiser busy.
SILENCE_SECONDS = 10.0
# With the organiser away, each computer keeps a link to so many others, so that all have the latest copy.
_STAND_BY_LINKS = 2
_MAX_LINKS = MAX_ENTRANTS + limits.MAX_SPECTATORS
WRONG_PASSPHRASE, CROWDED = "passphrase-wrong", "crowded"


class Listener(Protocol):
    def keep(self, log: EventLog, ousted: EventLog | None) -> None:
        """The log has changed. None of that has been sent yet."""

    def welcome(self, link: Link) -> None:
        """A new neighbour has been sent what it lacked of the log."""

    def receive(self, link: Link, message: Message, cargo: bytes) -> None: ...

    def turned_away(self, reason: str) -> None: ...


class EventSwitchboard:
    """Driven like a peer's `Switchboard`. `passkey` is the stretched passphrase, which both ends prove."""

    def __init__(
        self,
        local: Local,
        version: wire.Version,
        event: bytes,
        log: EventLog | None,
        passkey: Identity | None,
        listener: Listener,
    ) -> None:
        self.key, self.clock = local.key, local.clock
        # Where we listen.
        self.hosts: tuple[str, ...] = ()
        self.port = 0
        self.links = Links(local, version, self._hello, self._on_closed)
        self.mesh = Mesh(local, self.links)
        self.copying = Copying(event, log, local.clock, self.send, self._keep)
        # Where the organiser is said to be, the latest first.
        self.hints: tuple[Address, ...] = ()
        # Whether to dial every computer of the event, as the organiser's does.
        self.seeks_everyone = False
        self._local, self._event, self._passkey, self._listener = local, event, passkey, listener
        self._unwrappers: dict[Link, Unwrapper] = {}
        self._members: list[bytes] = []
        self._introduced: set[Link] = set()
        self._briefed: set[Link] = set()
        self._next_beat = self._next_hint = 0.0
        self._told: Has | None = None
        self._left = False
        self._note_members()

    @property
    def log(self) -> EventLog | None:
        return self.copying.log

    @property
    def organising(self) -> bool:
        return self.log is not None and self.log.state.organiser_key == self.key

    @property
    def to_organiser(self) -> Link | None:
        return self.links.to(self.log.state.organiser_key) if self.log else None

    def seek(self, addresses: Iterable[Address]) -> None:
        self.hints = tuple(dict.fromkeys([*addresses, *self.hints]))[: limits.MAX_ADDRESSES_SOUGHT]

    def send(self, link: Link, message: Message, cargo: bytes = b"") -> None:
        for parcel in parcels(message, cargo):
            self.links.send(link, parcel)

    def broadcast(self, message: Message) -> None:
        for parcel in parcels(message):
            self.links.broadcast(parcel)

    # For a `Node`

    def take_effects(self) -> list[Effect]:
        return self._local.outbox.take()

    def tick(self, now: float, date: float | None = None) -> None:
        if self.clock.advance(now):
            self.links.close_unadmitted()
        if self._left:
            return
        self.links.close_overdue(SILENCE_SECONDS)
        if self.clock.now >= self._next_beat or self._told != self.copying.has:
            self._next_beat, self._told = self.clock.now + 2 * limits.HEARTBEAT_SECONDS, self.copying.has
            self.broadcast(self._told)
        self._introduce()
        self.mesh.dial(self._wanted())
        if not (self.organising or self.to_organiser) and self.clock.now >= self._next_hint:
            self._next_hint = self.clock.now + limits.REDIAL_SECONDS
            for address in self.hints:
                self.links.dial(address, None)

    def accepted(self, host: str) -> int:
        link = self.links.accept(host)
        if self._left:
            self.links.close(link, "left", bye="left")
        return link.id

    def connected(self, link_id: int, host: str) -> None:
        if link := self.links.all.get(link_id):
            self.links.greet(link, host)

    def closed(self, link_id: int, reason: str) -> None:
        if link := self.links.all.get(link_id):
            self.links.close(link, reason)

    def received(self, link_id: int, data: bytes) -> None:
        """Never raises for what `data` holds: another computer's fault costs that link and nothing else."""
        if link := self.links.all.get(link_id):
            try:
                for message in self.links.read(link, data):
                    self._handle(link, message)
            except Malformed as error:
                found = problem("bad-message", who=link.place, detail=error)
                self._local.outbox.report_once(found)
                self.links.close(link, found, bye="fault")

    def leave(self) -> None:
        self._left = True
        self.broadcast(self.copying.has)
        for link in list(self.links.all.values()):
            self.links.close(link, "left", bye="left")

    # Its own work

    def _handle(self, link: Link, message: wire.Message) -> None:
        if isinstance(message, wire.Proof):
            if link.target:
                self._ask_in(link)
        elif not link.admitted:
            if not isinstance(message, wire.Join):
                raise Malformed("a message before joining")
            self._let_in(link, message)
        elif isinstance(message, wire.Whereabouts):
            if link.key in self._members and message.key in self._members and message.key != self.key:
                self.mesh.hear(link, message, in_play=True)
        elif not isinstance(message, wire.Parcel):
            raise Malformed("a message that has no place in an event")
        elif whole := self._unwrappers[link].add(message):
            self._read(link, *whole)

    def _read(self, link: Link, message: Message, cargo: bytes) -> None:
        if isinstance(message, Has):
            self.copying.hear(link, message)
            if link not in self._briefed:
                # Only now, as it heeds no address of a computer that its log does not have.
                self._briefed.add(link)
                self.mesh.tell(link)
                self._listener.welcome(link)
        elif isinstance(message, Entries):
            self.copying.take(message.start, cargo)
        else:
            self._listener.receive(link, message, cargo)

    def _ask_in(self, link: Link) -> None:
        """Each end signs for its own direction, so that neither can hand the other's proof back."""
        signed = ("event passphrase", bool(link.target), link.greeting)
        proof = self._passkey.sign(*signed) if self._passkey else None
        self.links.send(link, wire.Join("Entrant", False, proof))

    def _let_in(self, link: Link, join: wire.Join) -> None:
        signed = ("event passphrase", not link.target, link.greeting)
        if self._passkey and not (join.unlock and is_signed(self._passkey.key, join.unlock, *signed)):
            self.links.close(link, WRONG_PASSPHRASE, bye=WRONG_PASSPHRASE)
            if link.key in self._members:
                # They have been let in before, so it may be ours that is wrong.
                self._listener.turned_away(WRONG_PASSPHRASE)
        elif link.key not in self._members and len(self.links.admitted()) >= _MAX_LINKS:
            self.links.close(link, CROWDED, bye=CROWDED)
        elif self.links.admit(link):
            self._unwrappers[link] = Unwrapper()
            if not link.target:
                self._ask_in(link)
            self.send(link, self.copying.has)
            self._introduce()

    def _keep(self, log: EventLog, ousted: EventLog | None) -> None:
        self._note_members()
        self._listener.keep(log, ousted)

    def _note_members(self) -> None:
        if self.log:
            state = self.log.state
            keys = (state.organiser_key, *(entrant.key for entrant in state.entrants.values()))
            self._members = sorted({key for key in keys if key})

    def _introduce(self) -> None:
        """Note where each new neighbour is. The organiser tells the others."""
        for link in self.links.admitted():
            if link.key in self._members and link not in self._introduced:
                self._introduced.add(link)
                self.mesh.meet(link)
                if self.organising:
                    places = tuple(
                        each for each in self.mesh.addresses_of(link.key) if is_shareable(each.host)
                    )
                    self.links.broadcast(wire.Whereabouts(link.key, places), but=link)

    def _wanted(self) -> list[bytes]:
        if not self.log:
            return []
        state = self.log.state
        if self.organising or self.seeks_everyone:
            return self._members
        tables = [keys for table in state.playing if self.key in (keys := table.keys)]
        wanted = [state.organiser_key, *(key for keys in tables for key in keys)]
        if not self.to_organiser:
            others = [key for key in self._members if key not in (self.key, state.organiser_key)]
            wanted += sorted(others, key=lambda key: (key < self.key, key))[:_STAND_BY_LINKS]
        return wanted

    def _hello(self, link_key: bytes) -> wire.Hello:
        salt = self._event if self._passkey else None
        return wire.Hello(self._event, self.key, link_key, self.hosts, self.port, salt)

    def _on_closed(self, link: Link, why: str | Problem) -> None:
        self._unwrappers.pop(link, None)
        self._introduced.discard(link)
        self._briefed.discard(link)
        self.copying.forget(link)
        if link.target and link.bye and link.bye.reason in (WRONG_PASSPHRASE, CROWDED):
            self._listener.turned_away(link.bye.reason)
