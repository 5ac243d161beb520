"""What every store needs from the file system."""

import os
from contextlib import suppress
from pathlib import Path


def sync_directory(path: Path) -> None:
    """Make a new file's name survive a power cut. Windows cannot open a directory, and has no need."""
    with suppress(OSError):
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
