"""One peer's connections: who is at the other end of each, and whether it is alive and well behaved."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count

from protocol import limits
from protocol.effects import Close, Dial, Effect, Report, Send
from protocol.links.rates import Allowance
from protocol.problems import TIMED_OUT, Problem, problem
from protocol.wire.addresses import Address
from protocol.wire.codec import Decoder, Malformed
from protocol.wire.entries import Entry, Step
from protocol.wire.keys import Identity, hash_of, is_signed
from protocol.wire.messages import Bye, Heartbeat, Hello, Message, Proof, Version, from_body


@dataclass(eq=False)
class Link:
    id: int
    # Where we dialled, and whom we expect there. Both are None on a link that we accepted.
    target: Address | None
    expected: bytes | None
    nonce: bytes
    opened: float
    heard: float
    # The other end's IP address, once connected.
    host: str = ""
    decoder: Decoder = field(default_factory=Decoder)
    allowance: Allowance = field(
        default_factory=lambda: Allowance(limits.MESSAGE_BURST, limits.MESSAGES_PER_SECOND)
    )
    requests: Allowance = field(
        default_factory=lambda: Allowance(limits.SEAT_REQUEST_BURST, limits.SEAT_REQUESTS_PER_SECOND)
    )
    resends: Allowance = field(
        default_factory=lambda: Allowance(limits.RESEND_BURST, limits.RESENDS_PER_SECOND)
    )
    version: Version | None = None
    hello: Hello | None = None
    # Set once proved.
    key: bytes = b""
    admitted: bool = False
    heartbeat: Heartbeat | None = None
    # Catching up has sent the log up to this length, with no gaps.
    sent: int = 0
    # The length that its heartbeats show, and when that was last all that could be expected.
    acknowledged: int = 0
    progressed: float = 0.0
    # The chapter in which we showed it our whole log, because its own had parted from ours.
    shown: bytes | None = None
    # The last head that it showed and our log lacked, and since when.
    strange_head: bytes | None = None
    strange_since: float = 0.0
    # Steps that came before their turn, by the hash that they follow.
    early: dict[bytes, Step] = field(default_factory=dict)
    # Entries that lead away from our log, perhaps to a better chapter.
    rival: list[Entry] = field(default_factory=list)

    @property
    def place(self) -> str:
        return str(self.target or self.host)


class Links:
    def __init__(self, version: Version, identity: Identity, entropy: bytes) -> None:
        self.version = version
        self.identity = identity
        # Seconds awake, which is all the time that the core knows.
        self.now = 0.0
        self.effects: list[Effect] = []
        self.all: dict[int, Link] = {}
        self.game: bytes | None = None
        self.hosts: tuple[str, ...] = ()
        self.port = 0
        self.salt: bytes | None = None
        self._admitted: dict[bytes, Link] = {}
        self._callers: dict[str, Allowance] = {}
        # Told of every link that ends, with a reason or the problem that ended it.
        self.on_closed: Callable[[Link, str | Problem], None] = lambda link, why: None
        # Shown every message, and whether it is outgoing.
        self.tap: Callable[[bool, Link, Message], None] | None = None
        self._entropy = entropy
        self._ids = count(1)
        self._reported: dict[str, float] = {}

    def admitted(self) -> list[Link]:
        return list(self._admitted.values())

    def to(self, key: bytes) -> Link | None:
        return self._admitted.get(key)

    def send(self, link: Link, message: Message) -> None:
        if link.id in self.all:
            self.effects.append(Send(link.id, message))
            if self.tap:
                self.tap(True, link, message)

    def broadcast(self, message: Message, *, but: Link | None = None) -> None:
        for link in self.admitted():
            if link is not but:
                self.send(link, message)

    def report(self, found: Problem) -> None:
        self.effects.append(Report(found))

    def report_once(self, found: Problem) -> None:
        """For what another machine can cause again and again."""
        if found.sentence not in self._reported:
            if len(self._reported) >= limits.MAX_RECENT_PROBLEMS:
                return
            self.report(found)
        self._reported[found.sentence] = self.now

    def dial(self, address: Address, expected: bytes | None) -> None:
        if not any((link.target, link.expected) == (address, expected) for link in self.all.values()):
            self.effects.append(Dial(self._open(address, expected).id, address))

    def accept(self, host: str) -> Link:
        link = self._open(None, None)
        calls = self._callers.pop(host, None) or Allowance(limits.CALL_BURST, limits.CALLS_PER_SECOND)
        self._callers[host] = calls
        if len(self._callers) > limits.MAX_CALLERS:
            del self._callers[next(iter(self._callers))]
        if not calls.spend(self.now):
            self.close(link, "too many connections")
            return link
        self.greet(link, host)
        strangers = [other for other in self.all.values() if not other.admitted and not other.target]
        if len(strangers) > limits.MAX_STRANGERS:
            # From the address that has the most, so that one machine cannot push out another's handshake.
            hosts = [other.host for other in strangers]
            self.close(max(strangers, key=lambda other: hosts.count(other.host)), "too many connections")
        return link

    def greet(self, link: Link, host: str) -> None:
        link.host = host
        self.send(link, self.version)
        self.send(link, Hello(self.game, self.identity.key, link.nonce, self.hosts, self.port, self.salt))

    def close(self, link: Link, why: str | Problem, *, bye: str | None = None) -> None:
        if link.id in self.all:
            if bye and link.host:
                self.send(link, Bye(bye))
            del self.all[link.id]
            if link.admitted:
                del self._admitted[link.key]
            self.effects.append(Close(link.id))
            self.on_closed(link, why)

    def admit(self, link: Link) -> bool:
        """Make `link` the one link to its peer, unless another has the better claim."""
        old = self.to(link.key)
        if old and bool(old.target) != bool(link.target) and self.now - old.opened < limits.CROSSED_SECONDS:
            # Both ends must keep the same one: that which the lower key dialled.
            we_are_lower = self.identity.key < link.key
            if bool(old.target) == we_are_lower:
                self.close(link, "duplicate")
                return False
        link.admitted, self._admitted[link.key] = True, link
        if old:
            old.admitted = False
            self.close(old, "replaced")
        return True

    def tick(self, elapsed: float, silence: float) -> None:
        self.now += elapsed
        self._reported = {
            sentence: at for sentence, at in self._reported.items() if self.now - at < limits.REPEAT_SECONDS
        }
        for link in list(self.all.values()):
            if link.admitted:
                overdue = self.now - link.heard > silence
            else:
                overdue = self.now - link.opened > (
                    limits.HANDSHAKE_SECONDS if link.host else limits.CONNECT_SECONDS
                )
            if overdue:
                self.close(link, TIMED_OUT)

    def read(self, link: Link, data: bytes) -> Iterator[Message]:
        """Do the handshake, and yield the rest: `Bye`, a valid `Proof`, and all that follows it."""
        if not link.allowance.spend(self.now, len(data) / limits.BYTES_PER_TOKEN):
            raise Malformed("too many messages")
        for body in link.decoder.bodies(data):
            link.heard = self.now
            if not link.allowance.spend(self.now):
                raise Malformed("too many messages")
            message = from_body(body)
            if message is None:
                continue
            if self.tap:
                self.tap(False, link, message)
            if link.key and isinstance(message, Version | Hello | Proof):
                raise Malformed("a second greeting")
            if link.key or isinstance(message, Bye) or self._shake_hands(link, message):
                yield message
            if link.id not in self.all:
                return

    def _open(self, target: Address | None, expected: bytes | None) -> Link:
        number = next(self._ids)
        nonce = hash_of("nonce", self._entropy, number)
        self.all[number] = Link(number, target, expected, nonce, opened=self.now, heard=self.now)
        return self.all[number]

    def _shake_hands(self, link: Link, message: Message) -> bool:
        if isinstance(message, Version) and not link.version:
            link.version = message
            if not message.suits(self.version):
                self.close(link, problem("other-version", who=link.place, theirs=message, ours=self.version))
        elif isinstance(message, Hello) and link.version and not link.hello:
            self._answer(link, message)
        elif isinstance(message, Proof) and link.hello:
            theirs = (not link.target, link.hello.key, link.hello.nonce, self.identity.key, link.nonce)
            if not is_signed(link.hello.key, message.signature, "link", *theirs):
                raise Malformed("a false proof of its key")
            link.key = link.hello.key
            return True
        else:
            raise Malformed("a message before its greeting")
        return False

    def _answer(self, link: Link, hello: Hello) -> None:
        other_game = self.game and hello.game and hello.game != self.game
        if other_game or hello.key == self.identity.key or link.expected not in (None, hello.key):
            self.close(link, "other-game", bye="other-game")
        elif link.target and any(
            (other.target or other.admitted) and other.hello and other.hello.key == hello.key
            for other in self.all.values()
        ):
            # All of a peer's addresses are dialled at once. The dialler picks one, by proving itself there.
            self.close(link, "duplicate")
        else:
            link.hello = hello
            ours = (bool(link.target), self.identity.key, link.nonce, hello.key, hello.nonce)
            self.send(link, Proof(self.identity.sign("link", *ours)))
