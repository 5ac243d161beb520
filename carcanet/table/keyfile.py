"""Key files in the home folder. A key is used only while its lock is held, so never by two programs."""

from contextlib import suppress
from pathlib import Path

import filelock

from carcanet.records import RecordError
from carcanet.records.files import Appender, read_bytes, unwritable
from carcanet.records.keys import Journal, Place, encode_note, key_header, parse_key
from carcanet.table.home import home
from protocol.wire.keys import Identity
from protocol.wire.messages import Note

# Long enough to outlast another program's look at the list of games.
_LOCK_SECONDS = 0.5


def key_path(game: bytes, key: bytes) -> Path:
    return home() / "keys" / f"{game.hex()}-{key[:8].hex()}.key"


def key_paths() -> list[Path]:
    try:
        return sorted((home() / "keys").glob("*.key"))
    except OSError:
        return []


def peek(path: Path) -> Journal:
    """Without the lock, and without the notes."""
    return parse_key(read_bytes(path), path, verify=False)


def in_use(path: Path) -> bool:
    try:
        _lock(path, 0).release()
    except RecordError as error:
        return error.problem.code == "key-in-use"
    return False


def _lock(path: Path, seconds: float) -> filelock.BaseFileLock:
    """The system lets go of it when its holder dies, however that happens."""
    lock = filelock.FileLock(path.with_suffix(".lock"), thread_local=False)
    try:
        lock.acquire(seconds)
    except filelock.Timeout as error:
        raise RecordError("key-in-use") from error
    except OSError as error:
        raise unwritable(path, error) from error
    return lock


class KeyFile:
    """Opens the key file at `path`, or with an `identity` starts one. Raises RecordError."""

    def __init__(self, path: Path, identity: Identity | None = None) -> None:
        self._lock = _lock(path, _LOCK_SECONDS)
        try:
            # As it was when opened.
            self.journal = None if identity else parse_key(read_bytes(path), path)
            self._file = Appender(path, self.journal.whole_bytes if self.journal else None, private=True)
        except RecordError:
            self._lock.release()
            raise
        self._header = key_header(identity) if identity else b""

    def add(self, *notes: Note | Place) -> None:
        header, self._header = self._header, b""
        self._file.add(header + b"".join(map(encode_note, notes)))

    def close(self, *, delete: bool = False) -> None:
        self._file.close()
        if delete:
            with suppress(OSError):
                self._file.path.unlink()
        self._lock.release()
        if delete:
            with suppress(OSError):
                self._file.path.with_suffix(".lock").unlink()
