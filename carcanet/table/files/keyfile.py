"""Key files in the home folder. A key is used only while its lock is held, so never by two programs."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import filelock

from carcanet.records import RecordError
from carcanet.records.files import GrowingFile, read_bytes, unwritable, write_whole
from carcanet.records.keys import Journal, Place, encode_note, key_header, parse_key
from carcanet.table.home import home
from protocol.wire.keys import Identity
from protocol.wire.messages import Note

# Long enough to outlast another program's look at the list of games.
_LOCK_SECONDS = 0.5


def key_path(game: bytes, key: bytes) -> Path:
    return home() / "keys" / f"{game.hex()}-{key[:8].hex()}.key"


def game_of(key: Path) -> bytes:
    """The id of the game that a key file is named after, or nothing."""
    try:
        return bytes.fromhex(key.stem.partition("-")[0])
    except ValueError:
        return b""


def key_paths(game: bytes = b"") -> Iterator[Path]:
    """Of one game or of all, the last used first. A home may have thousands, so this reads none."""
    found = []
    with suppress(OSError), os.scandir(home() / "keys") as entries:
        for entry in entries:
            if entry.name.endswith(".key") and entry.name.startswith(game.hex()):
                # It may be deleted as we look.
                with suppress(OSError):
                    # An empty one never held a key.
                    if (status := entry.stat()).st_size:
                        found.append((-status.st_mtime, entry.path))
    paths = (Path(path) for _, path in sorted(found))
    return (path for path in paths if game_of(path) and game in (b"", game_of(path)))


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
    def __init__(self, path: Path, identity: Identity | None = None) -> None:
        """Open the key file at `path`, which may raise RecordError; or with an `identity`, begin one."""
        self.path = path
        self._lock: filelock.BaseFileLock | None = None
        # As it was when opened.
        self.journal: Journal | None = None
        if identity:
            self._content, self._file = key_header(identity), GrowingFile(path, private=True)
            return
        self._lock = _lock(path, _LOCK_SECONDS)
        try:
            self.journal = parse_key(data := read_bytes(path), path)
        except RecordError:
            self._lock.release()
            raise
        self._content, self._file = data[: self.journal.whole_bytes], GrowingFile(path, data, private=True)

    def add(self, *notes: Note | Place) -> None:
        self._content += b"".join(map(encode_note, notes))

    def save(self) -> None:
        """Raises RecordError. What it could not write is kept for the next call."""
        if self._lock and not self._file.is_intact() and not Path(self._lock.lock_file).exists():
            # The folder was emptied or replaced, and a lock on a file that is gone keeps nobody out.
            self._lock.release()
            self._lock = None
        self._lock = self._lock or _lock(self.path, 0)
        if not self._file.is_intact() and not os.path.lexists(self.path):
            # In one step, so that a kill leaves no key file without its key.
            write_whole(self.path, self._content, private=True)
        self._file.save(self._content)

    def close(self, *, delete: bool = False) -> None:
        self._file.close()
        if delete:
            with suppress(OSError):
                self.path.unlink()
        if self._lock:
            self._lock.release()
            self._lock = None
        for suffix in (".lock", ".chat", ".phones") if delete else ():
            with suppress(OSError):
                self.path.with_suffix(suffix).unlink()
