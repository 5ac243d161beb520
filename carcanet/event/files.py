"""An event's file: a header and its log. Beside it, a folder has the records that this computer has seen."""

import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from carcanet.event.core.log import EventLog, entries_in
from carcanet.event.core.rounds import Pairing
from carcanet.event.core.state import EventState
from carcanet.event.problems import EventError, problem
from carcanet.records import SUFFIX as RECORD_SUFFIX
from carcanet.records import RecordError
from carcanet.records.files import GrowingFile, free_name, read_bytes, write_whole
from protocol.problems import Problem
from protocol.wire.codec import Malformed, Truncated, decode, encode, end_of_value

FORMAT_VERSION = 1
SUFFIX = ".carcanet-event"
_MAGIC = "carcanet-event"
_HEADER = encode([_MAGIC, FORMAT_VERSION])
# How an entry ends and the next begins: a signature, and an array of three whose first is a short text.
_NEXT_ENTRY = re.compile(rb"\x58\x40.{64}\x83[\x64-\x6a][a-z-]{4}", re.DOTALL)


@dataclass(frozen=True)
class Stored:
    log: EventLog
    data: bytes
    # Set if the file ends in the middle of an entry, as after a kill or a copy that was cut off.
    torn: Problem | None = None


def read_event(path: Path) -> Stored:
    """Checks every signature. Raises ProblemError, and never changes the file."""
    try:
        data = read_bytes(path)
    except RecordError as error:
        if error.problem.code == "not-a-record":
            raise EventError("not-an-event", path=path) from error
        raise
    offset, log = _after_header(data, path), None
    try:
        for entry in entries_in(data, offset):
            if log:
                log.append(entry)
            else:
                log = EventLog(entry)
            offset += len(entry)
    except Malformed as error:
        if not (log and _is_torn(data[offset:])):
            raise EventError("event-damaged", path=path, number=len(log.entries) if log else 0) from error
        return Stored(log, data, problem("event-torn", path=path, number=len(log.entries)))
    if not log:
        raise EventError("event-damaged", path=path, number=0)
    return Stored(log, data)


def _after_header(data: bytes, path: Path) -> int:
    with suppress(Malformed):
        match decode(data[: end_of_value(data)]):
            case [magic, int(version), *_] if magic == _MAGIC and version != FORMAT_VERSION:
                raise EventError("event-format", path=path, theirs=version, ours=FORMAT_VERSION)
    if not data.startswith(_HEADER):
        raise EventError("not-an-event", path=path)
    return len(_HEADER)


def _is_torn(rest: bytes) -> bool:
    """A damaged length also makes an entry run off the end, but others follow it."""
    try:
        # A power cut can leave zeros in place of the last write.
        end_of_value(rest.rstrip(b"\0"))
    except Malformed as error:
        return isinstance(error, Truncated) and not _NEXT_ENTRY.search(rest)
    return False


def name_aside(path: Path) -> Path:
    return free_name(path.with_name(f"{path.stem}.aside-{number}{path.suffix}") for number in count(1))


class EventFile:
    """What cannot be written is kept in memory, and `save` is called again until it can."""

    def __init__(self, path: Path, stored: Stored | None) -> None:
        self.path = path
        self.unsaved: Problem | None = None
        self._file = GrowingFile(path, stored.data if stored and stored.torn else b"")
        self._content = b""
        self._replaced = False
        # Records and logs set aside that are still to be written.
        self._pending: dict[Path, bytes] = {}

    def keep(self, log: EventLog) -> None:
        self._content = _HEADER + b"".join(log.entries)
        self.save()

    def set_aside(self, ousted: EventLog | None) -> Path:
        """That log, or with None the damaged file, before a `keep` of one that does not follow from it."""
        aside = name_aside(self.path)
        with suppress(RecordError):
            self._pending[aside] = _HEADER + b"".join(ousted.entries) if ousted else read_bytes(self.path)
        self._replaced = True
        return aside

    def keep_record(self, state: EventState, table: Pairing, record: bytes) -> None:
        self._pending[self.record_path(state, table)] = record
        self.save()

    def record(self, state: EventState, table: Pairing) -> bytes | None:
        path = self.record_path(state, table)
        with suppress(RecordError):
            return self._pending.get(path) or read_bytes(path)
        return None

    def record_path(self, state: EventState, table: Pairing) -> Path:
        name = f"round-{table.round}-table-{table.number}-{state.game_at(table)[:4].hex()}{RECORD_SUFFIX}"
        return self.path.with_name(f"{self.path.stem}-games") / name

    def save(self) -> None:
        try:
            for path in list(self._pending):
                write_whole(path, self._pending[path])
                del self._pending[path]
            if self._replaced:
                self._file.close()
                write_whole(self.path, self._content)
                self._replaced = False
            if self._content:
                self._file.save(self._content)
        except RecordError as error:
            self.unsaved = problem("event-unsaved", reason=error.problem)
        else:
            self.unsaved = None

    def close(self) -> None:
        self.save()
        self._file.close()
