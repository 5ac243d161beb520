"""A message is the CBOR array [kind, fields], and then any bytes that it carries. It travels in parcels."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any

from protocol.wire.codec import Malformed, decode, encode, end_of_value
from protocol.wire.messages import Parcel
from protocol.wire.schema import Count, GameId, Hash, Key, Name, Port, between, pack, unpack

_PARCEL_BYTES = 32 * 1024
# Room for the longest record or log, within what a link may have queued.
MAX_MESSAGE_BYTES = 1536 * 1024


@dataclass(frozen=True)
class Has:
    """The rank of the sender's log. It is also the heartbeat."""

    results: Count
    rounds: Count
    times_carried_on: Count
    entries: Count
    head: Hash | None


@dataclass(frozen=True)
class Entries:
    """Carries all of the sender's log after its first `start` entries."""

    start: Count


@dataclass(frozen=True)
class Wish:
    """To the organiser: someone at the sender's computer enters or returns, or else leaves."""

    name: Name
    to_play: bool


@dataclass(frozen=True)
class Finished:
    """To the organiser. Carries the table's record, whose head is given to spare a second replay."""

    round: Count
    table: Count
    head: Hash


@dataclass(frozen=True)
class Refused:
    """The organiser's answer to a wish or a record: the code of a problem, and its fields."""

    code: Name
    params: dict[str, Any]
    # Whose wish it was, if it was one.
    name: Name | None


@dataclass(frozen=True)
class Seated:
    """Where the computer `key` listens for one table's game. The organiser passes it on."""

    game: GameId
    key: Key
    port: Port
    # How much of it has been played, in steps. None until it has started.
    percent: Annotated[int, between(0, 100)] | None


Message = Has | Entries | Wish | Finished | Refused | Seated
_KINDS: dict[str, type[Message]] = {
    "has": Has,
    "entries": Entries,
    "sign-up": Wish,
    "finished": Finished,
    "refused": Refused,
    "seated": Seated,
}
_NAMES = {kind: name for name, kind in _KINDS.items()}


def parcels(message: Message, cargo: bytes = b"") -> Iterator[Parcel]:
    data = encode([_NAMES[type(message)], pack(message)]) + cargo
    for start in range(0, len(data), _PARCEL_BYTES):
        yield Parcel(data[start : start + _PARCEL_BYTES], start + _PARCEL_BYTES < len(data))


class Unwrapper:
    """Puts one link's parcels together again."""

    def __init__(self) -> None:
        self._data = bytearray()

    def add(self, parcel: Parcel) -> tuple[Message, bytes] | None:
        """A message and its cargo, once it is whole. Raises Malformed."""
        self._data += parcel.data
        if len(self._data) > MAX_MESSAGE_BYTES:
            raise Malformed(f"a message of more than {MAX_MESSAGE_BYTES} bytes")
        if parcel.more:
            return None
        data, self._data = bytes(self._data), bytearray()
        end = end_of_value(data)
        match decode(data[:end]):
            case [str(kind), fields] if kind in _KINDS:
                return unpack(_KINDS[kind], fields), data[end:]
        raise Malformed("something that is no message of an event")
