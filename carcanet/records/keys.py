"""The bytes of a key file: one game's private key, and a journal of all that it has signed."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from carcanet.records.format import RecordError
from protocol.storage.items import is_torn, read_note
from protocol.wire.codec import Malformed, decode, encode, end_of_value
from protocol.wire.keys import Identity
from protocol.wire.messages import KINDS, Note, to_data
from protocol.wire.schema import Count, Hash, Port, pack, unpack

KEY_FORMAT_VERSION = 1
_MAGIC = "carcanet-key"
_NOTES = [[name] for name, kind in KINDS.items() if issubclass(kind, Note)]


@dataclass(frozen=True)
class _Header:
    magic: str
    format: Count
    secret: Hash


@dataclass(frozen=True)
class Place:
    """Where the key's record is. The last one in the file counts."""

    # Absolute, in the file system's encoding.
    record: Annotated[bytes, lambda path: b"\0" not in path]
    # The port that we listened on, or 0 in a local game.
    port: Port
    # Whether the game is offered for resuming.
    listed: bool


@dataclass(frozen=True)
class Journal:
    identity: Identity
    place: Place
    notes: list[Note]
    # How much of the file is whole. Any more is a torn write.
    whole_bytes: int


def key_header(identity: Identity) -> bytes:
    return encode(pack(_Header(_MAGIC, KEY_FORMAT_VERSION, identity.secret)))


def encode_note(note: Note | Place) -> bytes:
    return encode(["place", *pack(note)] if isinstance(note, Place) else to_data(note))


def parse_key(data: bytes, path: Path, *, verify: bool = True) -> Journal:
    """Raises RecordError, which names `path`. Without `verify`, it gives the last place before any damage."""
    identity, place, offset = None, None, 0
    notes: list[Note] = []
    try:
        while offset < len(data):
            end = end_of_value(data, offset)
            value = decode(data[offset:end])
            if identity is None:
                identity = _read_header(value, path)
            elif isinstance(value, list) and value[:1] == ["place"]:
                place = unpack(Place, value[1:])
            elif verify:
                notes.append(read_note(value, identity.key))
            elif not isinstance(value, list) or value[:1] not in _NOTES:
                raise Malformed("no note")
            offset = end
    except Malformed as error:
        if verify and not is_torn(data, offset):
            raise RecordError("key-damaged", path=path, offset=offset) from error
    if identity is None or place is None:
        raise RecordError("key-damaged", path=path, offset=offset)
    return Journal(identity, place, notes, offset)


def _read_header(value: object, path: Path) -> Identity:
    if not isinstance(value, list) or value[:1] != [_MAGIC]:
        raise Malformed("no header")
    if len(value) > 1 and type(value[1]) is int and value[1] != KEY_FORMAT_VERSION:
        raise RecordError("key-format", path=path, theirs=value[1], ours=KEY_FORMAT_VERSION)
    return Identity(unpack(_Header, value).secret)
