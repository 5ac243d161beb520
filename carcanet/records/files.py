"""Reading and durably writing the files that records and keys are kept in."""

import errno
import os
import sys
from collections.abc import Iterable
from contextlib import closing, suppress
from io import FileIO
from itertools import count
from pathlib import Path

from carcanet.records.format import MAX_RECORD_BYTES, RecordError
from protocol.disk import put_in_place, sync_directory, sync_file
from protocol.problems import reason_for

# Windows's error for a lock that another holds.
_LOCK_VIOLATION = 33


def read_bytes(path: Path, most: int = MAX_RECORD_BYTES) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise RecordError("not-a-record", path=path)
        if path.stat().st_size > most:
            raise RecordError("file-too-large", path=path, most=most // 2**20)
        with path.open("rb") as file:
            return file.read(most)
    except OSError as error:
        raise RecordError("record-unreadable", path=path, reason=reason_for(error)) from error


def unwritable(path: Path, error: OSError) -> RecordError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return RecordError("disk-full", path=path)
    return RecordError("record-unwritable", path=path, reason=reason_for(error))


class Appender:
    """Holds its file against other writers until closed. All but `close` may raise RecordError."""

    def __init__(self, path: Path, whole_bytes: int | None = None, *, private: bool = False) -> None:
        """Start a file or go on at its end; or after its first `whole_bytes`, cutting off a torn write."""
        self.path = path
        self._private = private
        self._unwritten = bytearray()
        mode = 0o600 if private else 0o666
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._file = FileIO(path, "ab", opener=lambda name, flags: os.open(name, flags, mode))
        except OSError as error:
            raise unwritable(path, error) from error
        try:
            if not _hold(self._file):
                self.close()
                raise RecordError("record-in-use", path=path)
            self._status = os.fstat(self._file.fileno())
        except OSError as error:
            self.close()
            raise unwritable(path, error) from error
        self._written = self._status.st_size
        if whole_bytes is not None:
            self.cut(whole_bytes)
        sync_directory(path.parent)

    def cut(self, length: int) -> None:
        try:
            self._written = self._file.truncate(length)
        except OSError as error:
            self.close()
            raise unwritable(self.path, error) from error

    @property
    def length(self) -> int:
        """With what is still to be written."""
        return self._written + len(self._unwritten)

    def is_intact(self) -> bool:
        """False once something else has deleted, moved, replaced, cut or lengthened the file."""
        try:
            now = self.path.stat()
        except OSError:
            return False
        return os.path.samestat(now, self._status) and now.st_size == self._written

    def add(self, data: bytes) -> None:
        """Returns once `data` is on disk. What a failed call left unwritten goes first in the next."""
        self._unwritten += data
        try:
            while self._unwritten:
                written = self._file.write(self._unwritten)
                self._written += written
                del self._unwritten[:written]
            sync_file(self._file.fileno(), for_a_key=self._private)
        except OSError as error:
            raise unwritable(self.path, error) from error

    def close(self) -> None:
        with suppress(OSError):
            self._file.close()


def _hold(file: FileIO) -> bool:
    """False if another writer has it. A file system without locks is no reason not to save."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        # There, a lock also keeps readers out. So it is on a byte that no record reaches.
        # Not `msvcrt.locking`, whose error does not always tell a held lock from a drive without locks.
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(file.fileno()))
        locked = ctypes.WinDLL("kernel32", use_last_error=True).LockFile(
            handle, 2 * MAX_RECORD_BYTES, 0, 1, 0
        )
        return bool(locked) or ctypes.get_last_error() != _LOCK_VIOLATION
    import fcntl

    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return error.errno not in (errno.EAGAIN, errno.EACCES)
    return True


def free_name(names: Iterable[Path]) -> Path:
    return next(name for name in names if not os.path.lexists(name))


def write_whole(path: Path, data: bytes, *, private: bool = False) -> None:
    """A crash leaves what `path` held before, or all of `data`. Raises RecordError."""
    draft = free_name(path.with_name(f"{path.name}.new-{number}") for number in count(1))
    try:
        with closing(Appender(draft, private=private)) as file:
            file.add(data)
        put_in_place(draft, path)
    except (OSError, RecordError) as error:
        with suppress(OSError):
            draft.unlink()
        cause = error if isinstance(error, OSError) else error.__cause__
        raise (unwritable(path, cause) if isinstance(cause, OSError) else error) from None


class GrowingFile:
    """A file that is kept equal to some bytes which only grow, whatever befalls it in between."""

    def __init__(self, path: Path, torn: bytes = b"", *, private: bool = False) -> None:
        """`torn` is all that the file was found to hold, if that ended in a torn write."""
        self.path = path
        self._torn = torn
        self._private = private
        self._file: Appender | None = None
        self._synced = False

    @property
    def is_open(self) -> bool:
        return self._file is not None

    def is_intact(self) -> bool:
        return self._file is not None and self._file.is_intact()

    def save(self, content: bytes) -> None:
        """Raises RecordError. A file that holds anything but a beginning of `content` is left alone."""
        if not (self._file and self._file.is_intact()):
            self.close()
            self._file, self._synced = self._open(content), False
        if not self._synced or self._file.length < len(content):
            self._synced = False
            self._file.add(content[self._file.length :])
            self._synced = True

    def close(self) -> None:
        if self._file:
            self._file.close()
        self._file = None

    def _open(self, content: bytes) -> Appender:
        if os.path.exists(self.path) and not os.path.isfile(self.path):
            raise RecordError("record-exists", path=self.path)
        file = Appender(self.path, private=self._private)
        try:
            found = read_bytes(self.path) if file.length <= MAX_RECORD_BYTES else None
            if found and found == self._torn:
                pairs = enumerate(zip(found, content, strict=False))
                file.cut(next((at for at, (old, new) in pairs if old != new), min(len(found), len(content))))
            elif found is None or not content.startswith(found):
                raise RecordError("record-exists", path=self.path)
        except RecordError:
            file.close()
            raise
        return file
