"""Where and how a table writes its record."""

import time
from collections.abc import Callable
from pathlib import Path

from carcanet.records import SUFFIX, RecordError
from carcanet.records.writer import RecordWriter
from carcanet.table.home import home
from protocol.messages import Item
from protocol.problems import Problem


class Autosave:
    """A disk that fails gives one warning and does not stop the game: the other peers have it too."""

    def __init__(self, chosen: Path | None, key: bytes, warn: Callable[[Problem], None]) -> None:
        self._chosen = chosen
        self._key = key
        self._warn = warn
        self._writer: RecordWriter | None = None
        self._began = False
        self._failing = False

    @property
    def path(self) -> Path | None:
        return self._writer.path if self._writer else None

    def write(self, items: list[Item]) -> None:
        if not self._began:
            self._began = True
            self._open()
        if self._writer:
            try:
                self._writer.append(items)
            except RecordError as error:
                if not self._failing:
                    self._warn(error.problem)
                self._failing = True
            else:
                self._failing = False

    def close(self) -> None:
        if self._writer:
            self._writer.close()

    def _open(self) -> None:
        # Named by time and key: never by what a user typed, and unlike any other peer's in this home.
        fallback = home() / "games" / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{self._key[:4].hex()}{SUFFIX}"
        for path in filter(None, (self._chosen, fallback)):
            try:
                self._writer = RecordWriter(path)
            except RecordError as error:
                self._warn(error.problem)
            else:
                return
