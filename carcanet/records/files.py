"""Reading and durably appending to the files that records and keys are kept in."""

import errno
import os
import sys
from contextlib import suppress
from io import FileIO
from pathlib import Path

from carcanet.records.format import MAX_RECORD_BYTES, RecordError
from protocol.problems import reason_for
from protocol.storage.disk import sync_directory


def read_bytes(path: Path) -> bytes:
    try:
        if path.exists() and (not path.is_file() or path.stat().st_size > MAX_RECORD_BYTES):
            raise RecordError("not-a-record", path=path)
        with path.open("rb") as file:
            return file.read(MAX_RECORD_BYTES)
    except OSError as error:
        raise RecordError("record-unreadable", path=path, reason=reason_for(error)) from error


def unwritable(path: Path, error: OSError) -> RecordError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return RecordError("disk-full", path=path)
    return RecordError("record-unwritable", path=path, reason=reason_for(error))


class Appender:
    """Every method but `close` may raise RecordError."""

    def __init__(self, path: Path, whole_bytes: int | None = None, *, private: bool = False) -> None:
        """Start a new or empty file; or go on after its first `whole_bytes`, cutting off a torn write."""
        self.path = path
        self._private = private
        self._unwritten = bytearray()
        mode = 0o600 if private else 0o666
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            # Exclusive where it can be, so that of two peers given one path, only one gets it.
            how = "ab" if path.exists() else "xb"
            self._file = FileIO(path, how, opener=lambda name, flags: os.open(name, flags, mode))
            if whole_bytes is not None:
                self._file.truncate(whole_bytes)
        except OSError as error:
            raise unwritable(path, error) from error
        sync_directory(path.parent)

    def add(self, data: bytes) -> None:
        """Returns once `data` is on disk. What a failed call left unwritten goes first in the next."""
        self._unwritten += data
        try:
            while self._unwritten:
                del self._unwritten[: self._file.write(self._unwritten)]
            os.fsync(self._file.fileno())
        except OSError as error:
            raise unwritable(self.path, error) from error
        if sys.platform == "darwin" and self._private:
            import fcntl

            # There, fsync stops at the drive's cache. Only a key's journal is worth the wait for more.
            with suppress(OSError):
                fcntl.fcntl(self._file, fcntl.F_FULLFSYNC)

    def close(self) -> None:
        with suppress(OSError):
            self._file.close()
