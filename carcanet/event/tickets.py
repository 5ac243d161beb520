"""A ticket is one computer's private part in an event: its key, and where its copy and the others are."""

import os
import secrets
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Annotated

import filelock

from carcanet.event.problems import EventError
from carcanet.records import RecordError
from carcanet.records.files import read_bytes, unwritable, write_whole
from carcanet.table.files.phonefile import SavedPhones
from carcanet.table.home import home
from protocol.wire.codec import Malformed, decode, encode
from protocol.wire.keys import Identity
from protocol.wire.messages import Item, Note, Whereabouts
from protocol.wire.schema import Count, GameId, Hash, Name, Port, pack, unpack

_FORMAT_VERSION = 1
# Long enough to outlast another program's look at the list of events.
_LOCK_SECONDS = 0.5
# So that the largest field's ticket stays within what the codec reads.
_ADDRESSES_KEPT = 4


@dataclass(frozen=True)
class Ticket:
    event: GameId
    # Who is at this computer's own screen.
    player: Name
    # Of the event's file: absolute, in the file system's encoding.
    file: Annotated[bytes, lambda path: b"\0" not in path]
    secret: Hash
    # The stretched passphrase, if the event has one.
    passkey: Hash | None = None
    port: Port = 0
    # The address by which we came, as typed.
    came_by: str = ""
    whereabouts: tuple[Whereabouts, ...] = ()
    # Whether the start screen offers it.
    listed: bool = True
    # Whether the passphrase is known to be the event's.
    proved: bool = False
    phones: SavedPhones | None = None
    format: Count = _FORMAT_VERSION

    @classmethod
    def new(cls, event: bytes, player: str, file: Path, passkey: Identity | None) -> "Ticket":
        secret = secrets.token_bytes(32)
        return cls(event, player, os.fsencode(file.resolve()), secret, passkey.secret if passkey else None)

    @cached_property
    def identity(self) -> Identity:
        return Identity(self.secret)

    @property
    def event_file(self) -> Path:
        return Path(os.fsdecode(self.file))

    @property
    def path(self) -> Path:
        return folder() / f"{self.event.hex()}-{self.identity.key[:8].hex()}.ticket"

    @property
    def in_use(self) -> bool:
        try:
            _lock(self, 0).release()
        except EventError:
            return True
        return False


def folder() -> Path:
    return home() / "events"


def tickets(event: bytes = b"") -> Iterator[Ticket]:
    """This home's, for one event or for all, the last used first. Damaged ones are passed over."""
    found = []
    for path in folder().glob(f"{event.hex()}*.ticket"):
        # It may be deleted as we look.
        with suppress(OSError):
            found.append((-path.stat().st_mtime, path))
    for _, path in sorted(found):
        with suppress(RecordError, Malformed):
            if (ticket := unpack(Ticket, decode(read_bytes(path)))).format == _FORMAT_VERSION:
                yield ticket


def _lock(ticket: Ticket, seconds: float) -> filelock.BaseFileLock:
    lock = filelock.FileLock(ticket.path.with_suffix(".lock"), thread_local=False)
    try:
        lock.acquire(seconds)
    except filelock.Timeout as error:
        raise EventError("event-in-use") from error
    except OSError as error:
        raise unwritable(ticket.path, error) from error
    return lock


class HeldTicket:
    """A ticket that no other program can use until it is closed. It is also the `Store` of a node."""

    def __init__(self, ticket: Ticket) -> None:
        """Raises ProblemError."""
        self.ticket = ticket
        self._lock = _lock(ticket, _LOCK_SECONDS)
        try:
            write_whole(ticket.path, encode(pack(ticket)), private=True)
        except RecordError:
            self._lock.release()
            raise

    def change(self, ticket: Ticket) -> None:
        if ticket != self.ticket:
            self.ticket = ticket
            # The key is on disk already. The rest only makes coming back quicker.
            with suppress(RecordError):
                write_whole(ticket.path, encode(pack(ticket)), private=True)

    def remember(self, notes: Sequence[Note]) -> None:
        book = {
            each.key: each for each in (*self.ticket.whereabouts, *notes) if isinstance(each, Whereabouts)
        }
        kept = (Whereabouts(key, each.addresses[:_ADDRESSES_KEPT]) for key, each in book.items())
        self.change(replace(self.ticket, whereabouts=tuple(kept)))

    def write(self, items: Sequence[Item]) -> None:
        raise NotImplementedError("an event's links carry no game")

    rewrite = write

    def close(self, *, delete: bool = False) -> None:
        self._lock.release()
        for path in (self.ticket.path, Path(self._lock.lock_file)) if delete else ():
            with suppress(OSError):
                path.unlink()
