"""Writing a tuner's result, so that an interrupted run leaves the last whole one.

`carcanet.records.files` does the same with installed packages, but `tune_bots.py` runs on a bare Python.
"""

import os
import sys
from pathlib import Path


def write_whole(path: Path, text: str) -> None:
    draft = path.with_suffix(f".{os.getpid()}.new")
    try:
        draft.write_text(text, "utf-8")
        draft.replace(path)
    except OSError as error:
        sys.exit(f"Cannot write {path}: {error.strerror}")
