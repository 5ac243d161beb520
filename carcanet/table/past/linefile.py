"""A file of JSON values, each on a line with its checksum, so that damage costs only the lines it touches."""

import json
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from carcanet.records import RecordError
from carcanet.records.files import write_whole

# About 50,000 games' summaries.
MAX_LINE_FILE_BYTES = 128 * 2**20


class LineFile:
    """Lines of another `edition` read as damaged. A disk that fails is not reported."""

    def __init__(self, path: Path, edition: str = "") -> None:
        self._path = path
        self._edition = zlib.crc32(edition.encode())
        # At the last `read`, sound or not.
        self.lines = 0

    def read(self) -> list[Any]:
        values, lines = [], []
        with suppress(OSError):
            if self._path.is_file():
                with self._path.open("rb") as file:
                    lines = [line for line in file.read(MAX_LINE_FILE_BYTES).split(b"\n") if line]
        for line in lines:
            check, _, text = line.partition(b" ")
            if check == self._check(text):
                with suppress(ValueError, RecursionError):
                    values.append(json.loads(text))
        self.lines = len(lines)
        return values

    def add(self, value: object) -> None:
        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._path.open("ab") as file:
                file.write(self._line(value))

    def replace(self, values: Iterable[object]) -> None:
        with suppress(RecordError):
            write_whole(self._path, b"".join(map(self._line, values)))

    def _line(self, value: object) -> bytes:
        text = json.dumps(value, separators=(",", ":")).encode()
        # The break comes first, to end whatever a crash left half written.
        return b"\n" + self._check(text) + b" " + text

    def _check(self, text: bytes) -> bytes:
        return b"%08x" % zlib.crc32(text, self._edition)
