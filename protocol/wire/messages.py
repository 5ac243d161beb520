"""Everything that peers say to each other. A message is the array [kind, field, field, ...]."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

from protocol.limits import MAX_ADDRESSES, MAX_REMEMBERED_BYTES, MAX_SEATS, REMEMBERED_RESULTS
from protocol.wire.addresses import Address, Host
from protocol.wire.chapters import Chapter, Vote, Wish
from protocol.wire.codec import Malformed, decode, encode
from protocol.wire.entries import Draw, Entry
from protocol.wire.notes import BreakCalled, DoorList, HintTaken, NobodyToAsk, Resigned, SeatAsked, TimeSpent
from protocol.wire.passphrase import Lock
from protocol.wire.schema import (
    ChatText,
    Count,
    Detail,
    Fingerprint,
    GameId,
    Hash,
    Key,
    Name,
    Port,
    Salt,
    Signature,
    pack,
    sized,
    unpack,
)
from protocol.wire.statuses import Status, Watchers
from protocol.wire.terms import Opening, Terms

PROTOCOL_VERSION = 2


@dataclass(frozen=True)
class Version:
    """The same in every version of the protocol, so that any two peers can name their difference."""

    protocol: Count
    program: Name
    release: Name
    fingerprint: Fingerprint

    def suits(self, other: "Version") -> bool:
        ours = (self.protocol, self.program, self.fingerprint)
        return ours == (other.protocol, other.program, other.fingerprint)

    def __str__(self) -> str:
        return f"{self.program} {self.release} (protocol {self.protocol}, rules {self.fingerprint[:4].hex()})"


@dataclass(frozen=True)
class Hello:
    game: GameId | None
    key: Key
    # The public half of an X25519 key made for this link. All that follows `hello` is encrypted.
    link_key: Key
    hosts: Annotated[tuple[Host, ...], sized(0, MAX_ADDRESSES)]
    port: Port
    # Set if newcomers need a passphrase.
    salt: Salt | None = None


@dataclass(frozen=True)
class Proof:
    signature: Signature


@dataclass(frozen=True)
class Join:
    """Asks to be let in under `name`."""

    name: Name
    wants_seat: bool
    # Proof of the passphrase.
    unlock: Signature | None = None
    # From a peer that is in the game already: its own fingerprint of the set-up.
    fingerprint: Fingerprint | None = None
    # From a latecomer: the chapters that gave out seats, for a player who has not seen them.
    seatings: Annotated[tuple[Chapter, ...], sized(0, MAX_SEATS)] = ()


@dataclass(frozen=True)
class Wait:
    """Repeated to a watcher until some player lets it in."""


@dataclass(frozen=True)
class Welcome:
    """To whoever is let into a game under way. The fingerprint is the sender's own, of the set-up."""

    lock: Lock | None
    fingerprint: Fingerprint


@dataclass(frozen=True)
class Bye:
    reason: Name
    # What one end lacks, if that is the reason.
    detail: Detail = ""


@dataclass(frozen=True)
class Lobby:
    terms: Terms
    capacity: Count
    starting: bool
    lock: Lock | None = None
    watchers: Watchers = ()


@dataclass(frozen=True)
class AddSeat:
    name: Name
    bot: Name | None


@dataclass(frozen=True)
class EditSeat:
    id: Count
    name: Name | None
    colour: Name | None


@dataclass(frozen=True)
class RemoveSeat:
    id: Count


@dataclass(frozen=True)
class Denied:
    reason: Name


@dataclass(frozen=True)
class Commit:
    attempt: Count
    key: Key
    commitment: Hash
    signature: Signature


@dataclass(frozen=True)
class Reveal:
    attempt: Count
    key: Key
    secret: Hash


@dataclass(frozen=True)
class Seal:
    attempt: Count
    key: Key
    signature: Signature


@dataclass(frozen=True)
class Abort:
    missing: Annotated[tuple[Key, ...], sized(1, MAX_SEATS)]


@dataclass(frozen=True)
class Whereabouts:
    key: Key
    addresses: Annotated[tuple[Address, ...], sized(0, MAX_ADDRESSES)]


@dataclass(frozen=True)
class Heartbeat:
    chapter: Count
    length: Count
    head: Hash | None
    # The peers that the sender has a link to, as positions in `Terms.keys`.
    linked: Annotated[tuple[Count, ...], sized(0, MAX_SEATS)]
    # Its own and theirs.
    wishes: Annotated[tuple[Wish, ...], sized(0, MAX_SEATS)] = ()
    # The time taken so far over the move under way, if the sender knows it.
    spent_ms: Count | None = None


@dataclass(frozen=True)
class Ping:
    """Answered at once by a `Pong` of the same number. It times a link, or shows that it outlived a sleep."""

    number: Count


@dataclass(frozen=True)
class Pong:
    number: Count


@dataclass(frozen=True)
class Chat:
    key: Key
    nonce: Salt
    name: Name
    text: ChatText
    signature: Signature


@dataclass(frozen=True)
class Parcel:
    """A piece of what the computers of an event tell each other."""

    data: bytes
    more: bool


@dataclass(frozen=True)
class Desync:
    """The peer `key` made `entry`'s move or draw, and got `digest` instead."""

    entry: Entry | Draw
    digest: Hash
    key: Key
    signature: Signature


@dataclass(frozen=True)
class Fork:
    """Two entries for one position, which need no other signature than their author's."""

    first: Entry | Draw
    second: Entry | Draw


SeatRequest = AddSeat | EditSeat | RemoveSeat
Share = Commit | Reveal | Seal
# What goes into a record, as well as over the wire.
Item = Opening | Entry | Draw | Chapter | Desync | Fork
# What goes into a key file: all that the key must not sign otherwise, and all that a restart must not forget.
Note = (Entry | Draw | Vote) | (
    Whereabouts | Lock | BreakCalled | HintTaken | TimeSpent | DoorList | NobodyToAsk | SeatAsked | Resigned
)
Message = (
    (Version | Hello | Proof | Join | Wait | Welcome | Bye)
    | (Lobby | SeatRequest | Denied | Share | Abort)
    | (Whereabouts | Heartbeat | Ping | Pong | Item | Vote | Chat | Status | Parcel | Note)
)

KINDS: dict[str, type[Message]] = {
    "version": Version,
    "hello": Hello,
    "proof": Proof,
    "join": Join,
    "wait": Wait,
    "welcome": Welcome,
    "bye": Bye,
    "lobby": Lobby,
    "add-seat": AddSeat,
    "edit-seat": EditSeat,
    "remove-seat": RemoveSeat,
    "denied": Denied,
    "commit": Commit,
    "reveal": Reveal,
    "seal": Seal,
    "abort": Abort,
    "whereabouts": Whereabouts,
    "heartbeat": Heartbeat,
    "ping": Ping,
    "pong": Pong,
    "opening": Opening,
    "entry": Entry,
    "draw": Draw,
    "vote": Vote,
    "chapter": Chapter,
    "chat": Chat,
    "status": Status,
    "parcel": Parcel,
    "desync": Desync,
    "fork": Fork,
    "lock": Lock,
    "break": BreakCalled,
    "hint": HintTaken,
    "time": TimeSpent,
    "door": DoorList,
    "nobody-to-ask": NobodyToAsk,
    "seat-asked": SeatAsked,
    "resigned": Resigned,
}
_NAMES = {kind: name for name, kind in KINDS.items()}


def kind_of(message: Message) -> str:
    return _NAMES[type(message)]


def to_data(message: Message) -> list[object]:
    return [_NAMES[type(message)], *pack(message)]


def from_data(data: object, *, allow_extra: bool = True) -> Message | None:
    """None for a kind that we do not know. That, and extra fields, leave room for later releases."""
    if type(data) is not list or not data or type(data[0]) is not str:
        raise Malformed("something that is not a message")
    kind = KINDS.get(data[0])
    return None if kind is None else unpack(kind, data[1:], allow_extra=allow_extra)


def to_body(message: Message) -> bytes:
    # These two hold a set-up, which cannot be a cache's key.
    return encode(to_data(message)) if isinstance(message, Lobby | Opening) else _cached_body(message)


def from_body(body: bytes) -> Message | None:
    """The message in one frame."""
    return _cached_message(body) if len(body) <= MAX_REMEMBERED_BYTES else from_data(decode(body))


# Most messages repeat: one goes out on every link, and may come in on several.
@lru_cache(REMEMBERED_RESULTS)
def _cached_body(message: Message) -> bytes:
    return encode(to_data(message))


@lru_cache(REMEMBERED_RESULTS)
def _cached_message(body: bytes) -> Message | None:
    return from_data(decode(body))
