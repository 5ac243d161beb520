"""Reading a record means replaying it: every signature, move and digest is checked."""

from dataclasses import dataclass
from pathlib import Path

from carcanet.engine import RULES_VERSION, Game, Setup
from carcanet.expansions import setup_from_data
from carcanet.records.format import FORMAT_VERSION, MAGIC, MAX_RECORD_BYTES, Header, RecordError
from carcanet.records.match import Match, Turn, rules
from protocol.codec import Malformed, Truncated, decode, encode, end_of_value
from protocol.log import Diverged, Entry, Illegal, Log, Opening, Seat
from protocol.messages import Desync, Fork, from_data
from protocol.problems import Problem, reason_for
from protocol.schema import unpack
from protocol.sync import judge

# How every entry begins: an array of eight, and its kind.
_ENTRY_START = encode(["entry", *range(7)])[:7]


@dataclass(frozen=True)
class Record:
    name: str
    setup: Setup
    # In order of play.
    seats: tuple[Seat, ...]
    history: list[Turn]
    # As it stands after `history`.
    game: Game
    # Why the peers stopped the game, if they did.
    stopped: Problem | None
    # The length of an unfinished last write, which was ignored.
    torn_bytes: int


def read_record(path: Path, to: int | None = None) -> Record:
    """Replay `path`, or only its first `to` moves. Raises RecordError, and never changes the file."""
    try:
        if path.exists() and not path.is_file():
            raise RecordError("not-a-record", path=path)
        with path.open("rb") as file:
            data = file.read(MAX_RECORD_BYTES + 1)
    except OSError as error:
        raise RecordError("record-unreadable", path=path, reason=reason_for(error)) from error
    header, offset = _read_header(path, data)
    log: Log[Match] | None = None
    stopped, torn = None, 0
    try:
        while log is None or (offset < len(data) and len(log.entries) != to):
            end = end_of_value(data, offset)
            item = from_data(decode(data[offset:end]), allow_extra=False)
            if log is None and isinstance(item, Opening):
                log = Log(rules(), item)
            elif log is not None and isinstance(item, Entry):
                log.append(item)
            elif log is not None and isinstance(item, Desync | Fork):
                stopped = judge(log, item)
            else:
                raise Malformed("an item that this version does not expect there")
            offset = end
    except Malformed as error:
        # An entry that got as far as the rules was rightly signed, and so was whole.
        if log is None or isinstance(error, Illegal | Diverged) or not _is_torn(data, offset):
            raise _refusal(path, header, 0 if log is None else len(log), offset, error) from error
        torn = len(data) - offset
    terms = log.opening.terms
    setup = setup_from_data(terms.setup)
    return Record(terms.name, setup, log.seats, log.match.history, log.match.game, stopped, torn)


def _refusal(path: Path, header: Header, number: int, offset: int, error: Malformed) -> RecordError:
    if header.rules != RULES_VERSION:
        return RecordError(
            "record-rules", path=path, theirs=header.rules, ours=RULES_VERSION, release=header.release
        )
    detail = f"an illegal move ({error})" if isinstance(error, Illegal) else error
    return RecordError("record-damaged", path=path, number=number, offset=offset, detail=detail)


def _read_header(path: Path, data: bytes) -> tuple[Header, int]:
    try:
        end = end_of_value(data)
        value = decode(data[:end])
        if len(data) > MAX_RECORD_BYTES or not isinstance(value, list) or value[:1] != [MAGIC]:
            raise RecordError("not-a-record", path=path)
        # Before the rest, whose shape a later format may change.
        if len(value) > 1 and type(value[1]) is int and value[1] != FORMAT_VERSION:
            raise RecordError("record-format", path=path, theirs=value[1], ours=FORMAT_VERSION)
        return unpack(Header, value), end
    except Malformed as error:
        raise RecordError("not-a-record", path=path) from error


def _is_torn(data: bytes, offset: int) -> bool:
    """Whether all from `offset` on is the start of one item, as a kill or a power cut leaves it."""
    if data.find(_ENTRY_START, offset + 1) >= 0:
        # A damaged length can also make an item seem to run off the end, but others follow it.
        return False
    tail = data[offset:]
    # Some file systems grow the file first, and a power cut then leaves zeros in place of the data.
    if tail.endswith(bytes(4)) or not any(tail):
        tail = tail.rstrip(b"\0")
    try:
        end_of_value(tail)
    except Malformed as error:
        return isinstance(error, Truncated)
    return False
