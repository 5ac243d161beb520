"""What every store needs from the file system, on each kind of computer."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

# Short in all, since the caller may be a window.
_PAUSES_SECONDS = (0.01, 0.03, 0.06, 0.15)


def retry_while_busy(action: Callable[[], T]) -> T:
    """On Windows, a virus scanner or a backup holds a file for a moment after each change."""
    for pause in _PAUSES_SECONDS:
        try:
            return action()
        except PermissionError:
            time.sleep(pause)
    return action()


def sync_file(descriptor: int, *, for_a_key: bool) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin" and for_a_key:
        import fcntl

        # There, fsync stops at the drive's cache. Only a key and its journal are worth the wait for more.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def put_in_place(draft: Path, path: Path) -> None:
    """In one step, which a power cut does not undo."""
    retry_while_busy(lambda: os.replace(draft, path))
    sync_directory(path.parent)


def sync_directory(path: Path) -> None:
    """Make a new file's name survive a power cut. Windows cannot open a directory, and has no need."""
    with suppress(OSError):
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
