"""One peer's connections: who is at the other end of each, and whether it is alive and well behaved."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count

from protocol import limits
from protocol.effects import Close, Dial, Send
from protocol.links.rates import Allowance
from protocol.local import Local
from protocol.problems import TIMED_OUT, Problem, problem
from protocol.wire.addresses import Address
from protocol.wire.cipher import Cipher, KeyExchange
from protocol.wire.codec import Decoder, Malformed
from protocol.wire.keys import hash_of, is_signed
from protocol.wire.messages import (
    Bye,
    Heartbeat,
    Hello,
    Join,
    Message,
    Proof,
    Version,
    Wait,
    Welcome,
    from_body,
)
from protocol.wire.terms import Terms
from protocol.wire.text import plain


@dataclass(eq=False)
class Link:
    id: int
    # Where we dialled, and whom we expect there. Both are None on a link that we accepted.
    target: Address | None
    expected: bytes | None
    opened: float
    heard: float
    # The other end's IP address, once connected.
    host: str = ""
    decoder: Decoder = field(default_factory=Decoder)
    allowance: Allowance = field(
        default_factory=lambda: Allowance(limits.MESSAGE_BURST, limits.MESSAGES_PER_SECOND)
    )
    # Our half of the greeting, and then theirs.
    exchange: KeyExchange | None = None
    own_hello: Hello | None = None
    version: Version | None = None
    hello: Hello | None = None
    greeted: float = 0.0
    # Set once both have said hello. `greeting` is the hash of all that was said unencrypted.
    incoming: Cipher | None = None
    outgoing: Cipher | None = None
    greeting: bytes = b""
    # Set once proved.
    key: bytes = b""
    admitted: bool = False
    heartbeat: Heartbeat | None = None
    # What the other end asked for, if it was the one to dial.
    join: Join | None = None
    # We dialled to watch, and it has told us to wait for a player's yes.
    keeps_us_waiting: bool = False
    # Its last words, if it said any.
    bye: Bye | None = None

    @property
    def place(self) -> str:
        return str(self.target or self.host)

    def name_in(self, terms: Terms | None) -> str:
        """The player's name, or else the address."""
        return terms.names_of(self.key) if terms and self.key in terms.keys else self.place


class Links:
    """`hello` makes our greeting from a link's key. `on_closed` is told of each link that ends, and why."""

    def __init__(
        self,
        local: Local,
        version: Version,
        hello: Callable[[bytes], Hello],
        on_closed: Callable[[Link, str | Problem], None],
    ) -> None:
        self.version = version
        self.all: dict[int, Link] = {}
        # Shown every message, and whether it is outgoing.
        self.tap: Callable[[bool, Link, Message], None] | None = None
        self._local, self._clock, self._outbox = local, local.clock, local.outbox
        self._hello = hello
        self._on_closed = on_closed
        self._admitted: dict[bytes, Link] = {}
        self._callers: dict[str, Allowance] = {}
        self._ids = count(1)

    def admitted(self) -> list[Link]:
        return list(self._admitted.values())

    def to(self, key: bytes) -> Link | None:
        return self._admitted.get(key)

    def send(self, link: Link, message: Message) -> None:
        if link.id in self.all:
            self._outbox.add(Send(link.id, message, link.outgoing))
            if self.tap:
                self.tap(True, link, message)

    def broadcast(self, message: Message, *, but: Link | None = None) -> None:
        for link in self.admitted():
            if link is not but:
                self.send(link, message)

    def dial(self, address: Address, expected: bytes | None) -> None:
        if not any((link.target, link.expected) == (address, expected) for link in self.all.values()):
            self._outbox.add(Dial(self._open(address, expected).id, address))

    def accept(self, host: str) -> Link:
        link = self._open(None, None)
        calls = self._callers.pop(host, None) or Allowance(limits.CALL_BURST, limits.CALLS_PER_SECOND)
        self._callers[host] = calls
        if len(self._callers) > limits.MAX_CALLERS:
            del self._callers[next(iter(self._callers))]
        if not calls.spend(self._clock.now):
            self.close(link, "too many connections")
            return link
        self.greet(link, host)
        strangers = [other for other in self.all.values() if not other.admitted and not other.target]
        if len(strangers) > limits.MAX_STRANGERS:
            self.close(oldest_from_busiest(strangers), "too many connections")
        return link

    def greet(self, link: Link, host: str) -> None:
        link.host, link.exchange = host, KeyExchange(hash_of("link key", self._local.entropy, link.id))
        link.own_hello = self._hello(link.exchange.public)
        self.send(link, self.version)
        self.send(link, link.own_hello)

    def close(self, link: Link, why: str | Problem, *, bye: str | None = None, detail: str = "") -> None:
        if link.id in self.all:
            if bye and link.outgoing:
                self.send(link, Bye(bye, plain(detail)[: limits.MAX_DETAIL_CHARS]))
            del self.all[link.id]
            if link.admitted:
                del self._admitted[link.key]
            self._outbox.add(Close(link.id))
            self._on_closed(link, why)

    def admit(self, link: Link) -> bool:
        """Make `link` the one link to its peer, unless another has the better claim."""
        old = self.to(link.key)
        if (
            old
            and bool(old.target) != bool(link.target)
            and self._clock.now - old.opened < limits.CROSSED_SECONDS
        ):
            # Both ends must keep the same one: that which the lower key dialled.
            we_are_lower = self._local.key < link.key
            if bool(old.target) == we_are_lower:
                self.close(link, "duplicate")
                return False
        link.admitted, self._admitted[link.key] = True, link
        if old:
            old.admitted = False
            self.close(old, "replaced")
        return True

    def close_overdue(self, silence: float) -> None:
        for link in list(self.all.values()):
            if link.admitted or link.join:
                overdue = self._clock.now - link.heard > silence
            else:
                overdue = self._clock.now - link.opened > (
                    limits.HANDSHAKE_SECONDS if link.host else limits.CONNECT_SECONDS
                )
            if overdue:
                self.close(link, TIMED_OUT)

    def close_unadmitted(self) -> None:
        """After a sleep, a handshake that waited in its socket proves nothing about the present."""
        for link in list(self.all.values()):
            if not link.admitted:
                self.close(link, TIMED_OUT)

    def read(self, link: Link, data: bytes) -> Iterator[Message]:
        """Do the handshake, and yield the rest: a valid `Proof`, and all that follows it."""
        if not link.allowance.spend(self._clock.now, len(data) / limits.BYTES_PER_TOKEN):
            raise Malformed("too many messages")
        for body in link.decoder.bodies(data):
            link.heard = self._clock.now
            if not link.allowance.spend(self._clock.now):
                raise Malformed("too many messages")
            message = from_body(link.incoming.decrypt(body) if link.incoming else body)
            if message is None and link.key:
                continue
            if message is None:
                raise Malformed("a message before its greeting")
            if self.tap:
                self.tap(False, link, message)
            if link.key and isinstance(message, Version | Hello | Proof):
                raise Malformed("a second greeting")
            if isinstance(message, Heartbeat) and link.admitted:
                link.heartbeat = message
            if isinstance(message, Wait | Welcome):
                link.keeps_us_waiting = isinstance(message, Wait)
            if isinstance(message, Bye) and link.incoming:
                link.bye = message
                self.close(link, message.reason)
            elif link.key or self._shake_hands(link, message):
                yield message
            if link.id not in self.all:
                return

    def _open(self, target: Address | None, expected: bytes | None) -> Link:
        number = next(self._ids)
        self.all[number] = Link(number, target, expected, opened=self._clock.now, heard=self._clock.now)
        return self.all[number]

    def _shake_hands(self, link: Link, message: Message) -> bool:
        if isinstance(message, Version) and not link.version:
            link.version = message
            if not message.suits(self.version):
                self.close(link, _other_version(link.place, message, self.version))
        elif isinstance(message, Hello) and link.version and not link.hello:
            self._answer(link, message)
        elif isinstance(message, Proof) and link.hello:
            if not is_signed(link.hello.key, message.signature, "link", not link.target, link.greeting):
                raise Malformed("a false proof of its key")
            link.key = link.hello.key
            return True
        else:
            raise Malformed("a message before its greeting")
        return False

    def _is_being_dialled(self, link: Link) -> bool:
        """Only briefly, or a stranger could keep us from a player by claiming its key and stalling."""
        return link.target is not None and self._clock.now - link.greeted < limits.UNPROVED_SECONDS

    def _answer(self, link: Link, hello: Hello) -> None:
        assert link.exchange
        dialled = link.target is not None
        link.incoming, link.outgoing = link.exchange.ciphers(hello.link_key, dialled=dialled)
        ours, theirs = (self.version, link.own_hello), (link.version, hello)
        link.greeting = hash_of("greeting", *((ours, theirs) if dialled else (theirs, ours)))
        game = self._hello(link.exchange.public).game
        other_game = game and hello.game and hello.game != game
        if other_game or hello.key == self._local.key or link.expected not in (None, hello.key):
            self.close(link, "other-game", bye="other-game")
        elif link.target and any(
            other.hello and other.hello.key == hello.key and (other.admitted or self._is_being_dialled(other))
            for other in self.all.values()
        ):
            # All of a peer's addresses are dialled at once. The dialler picks one, by proving itself there.
            self.close(link, "duplicate")
        else:
            link.hello, link.greeted = hello, self._clock.now
            self.send(link, Proof(self._local.identity.sign("link", dialled, link.greeting)))


def oldest_from_busiest(links: list[Link]) -> Link:
    """The one to make room, so that one machine's flood cannot push out another's link."""
    hosts = [link.host for link in links]
    return max(links, key=lambda link: hosts.count(link.host))


def _other_version(who: str, theirs: Version, ours: Version) -> Problem:
    code = "other-version"
    if theirs.program == ours.program and theirs.protocol != ours.protocol:
        code = "they-must-update" if theirs.protocol < ours.protocol else "we-must-update"
    return problem(code, who=who, theirs=theirs, ours=ours)
