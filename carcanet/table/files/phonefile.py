"""The phones at a table, kept beside its key, so that a resumed game knows them again."""

from dataclasses import dataclass
from pathlib import Path

from carcanet.records import RecordError
from carcanet.records.files import read_bytes, write_whole
from protocol.wire.codec import Malformed, decode, encode
from protocol.wire.schema import Count, pack, unpack

PHONES_FORMAT = 1


@dataclass(frozen=True)
class SavedPhone:
    token: str
    host: str
    name: str
    seat: Count | None
    taken_over: bool


@dataclass(frozen=True)
class SavedPhones:
    version: Count
    port: Count
    phones: tuple[SavedPhone, ...]


def phones_path(key: Path) -> Path:
    return key.with_suffix(".phones")


def save_phones(key: Path, saved: SavedPhones) -> None:
    """Raises RecordError."""
    write_whole(phones_path(key), encode(pack(saved)), private=True)


def load_phones(key: Path) -> SavedPhones | None:
    """None if the table never had one. Raises RecordError."""
    path = phones_path(key)
    if not path.exists():
        return None
    try:
        return unpack(SavedPhones, decode(read_bytes(path)))
    except Malformed as error:
        raise RecordError("record-unreadable", path=path, reason=error) from error
