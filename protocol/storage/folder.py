"""A ready-made `Store` for a game with no file format of its own: one peer's game in one folder."""

import os
import secrets
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Self

import filelock

from protocol.disk import put_in_place, retry_while_busy, sync_file
from protocol.peer import Saved
from protocol.replication.log import Diverged, Illegal
from protocol.rules import M, Rules
from protocol.storage.items import Damaged, encode_items, read_log, read_notes
from protocol.wire.codec import Malformed, decode, encode
from protocol.wire.keys import Identity
from protocol.wire.messages import Item, Note

FOLDER_FORMAT = 1
RECORD_NAME, REPORT_NAME = "record", "desync.json"
_MAGIC = "lockstep-folder"
_OF_THE_KEY = ("key", "journal")


class Folder:
    """Holds `key`, `journal` and `record`, and is locked until closed.

    Any method may raise OSError, or Malformed for a damaged file, which is left alone.
    """

    def __init__(self, path: Path) -> None:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._path = path
        # Two programs with one key could sign two moves.
        self._lock = filelock.FileLock(path / "lock", thread_local=False)
        self._lock.acquire(0)
        try:
            if not (path / "key").exists():
                self._replace("key", encode([_MAGIC, FOLDER_FORMAT, secrets.token_bytes(32)]))
            match decode(self._read("key")):
                case [magic, version, bytes(secret)] if (magic, version) == (_MAGIC, FOLDER_FORMAT):
                    self.identity = Identity(secret)
                case _:
                    raise Malformed(f"a key that is not in folder format {FOLDER_FORMAT}")
        except BaseException:
            self._lock.release()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._lock.release()

    def load(self, rules: Rules[M]) -> Saved[M] | None:
        """The game to resume, if one has started here. Torn last writes are cut off."""
        if not (record := self._read("record")):
            return None
        try:
            played, journal = read_log(rules, record), self._read("journal")
        except Damaged as error:
            if isinstance(error.__cause__, Diverged | Illegal):
                hint = f"{error} as move {error.number}, so the game has changed or is not deterministic"
                raise Damaged(Malformed(hint), error.offset, error.number) from error
            raise
        notes, whole = read_notes(journal, self.identity.key)
        self._replace("record", record[: played.whole_bytes])
        self._replace("journal", journal[:whole])
        return Saved(played.log, played.evidence, notes)

    def remember(self, notes: Sequence[Note]) -> None:
        self._append("journal", encode_items(notes))

    def write(self, items: Sequence[Item]) -> None:
        self._append("record", encode_items(items))

    def rewrite(self, items: Sequence[Item]) -> None:
        aside = next(name for number in count(1) if not (self._path / (name := f"aside-{number}")).exists())
        self._replace(aside, self._read("record"))
        self._replace("record", encode_items(items))

    def save_report(self, report: bytes) -> Path:
        """One from before a restart is kept, as it has the state that went wrong."""
        if not (path := self._path / REPORT_NAME).exists():
            self._replace(REPORT_NAME, report)
        return path

    def _read(self, name: str) -> bytes:
        return (self._path / name).read_bytes() if (self._path / name).exists() else b""

    def _append(self, name: str, data: bytes) -> None:
        if (self._path / name).exists():
            self._put(name, "ab", data, for_a_key=name in _OF_THE_KEY)
        else:
            self._replace(name, data)

    def _replace(self, name: str, data: bytes) -> None:
        self._put("draft", "wb", data, for_a_key=name in _OF_THE_KEY)
        put_in_place(self._path / "draft", self._path / name)

    def _put(self, name: str, mode: str, data: bytes, *, for_a_key: bool) -> None:
        with open(self._path / name, mode, opener=_open_privately) as file:
            file.write(data)
            file.flush()
            sync_file(file.fileno(), for_a_key=for_a_key)


def _open_privately(path: str, flags: int) -> int:
    return retry_while_busy(lambda: os.open(path, flags, 0o600))
