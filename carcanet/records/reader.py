"""Reading a record means replaying it: every signature, move and digest is checked."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from carcanet.engine import RULES_VERSION, Game, Setup
from carcanet.expansions import setup_from_data
from carcanet.records.files import read_bytes
from carcanet.records.format import ENTRY_START, FORMAT_VERSION, MAGIC, Header, RecordError, is_torn
from carcanet.records.match import Match, Turn, rules
from protocol.chapters import Chapter
from protocol.codec import Malformed, decode, end_of_value
from protocol.evidence import judge
from protocol.log import Diverged, Entry, Illegal, Log, Opening, Seat
from protocol.messages import Desync, Fork, from_data
from protocol.problems import Problem
from protocol.schema import unpack

_UNEXPECTED = "an item that this version does not expect there"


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


@dataclass(frozen=True)
class Replayed:
    """A record as the protocol takes it up again."""

    log: Log[Match]
    evidence: Desync | Fork | None
    stopped: Problem | None
    whole_bytes: int
    torn_bytes: int


def read_record(path: Path, to: int | None = None) -> Record:
    """Replay `path`, or only its first `to` moves. Raises RecordError, and never changes the file."""
    played = replay(read_bytes(path), path, to)
    log, terms = played.log, played.log.opening.terms
    setup = setup_from_data(terms.setup)
    return Record(
        terms.name, setup, log.seats, log.match.history, log.match.game, played.stopped, played.torn_bytes
    )


def skim_record(path: Path) -> tuple[Opening, int]:
    """The opening and the number of moves, none of it verified. Raises RecordError."""
    data = read_bytes(path)
    header, offset = _read_header(path, data)
    try:
        end = end_of_value(data, offset)
        opening = from_data(decode(data[offset:end]), allow_extra=False)
        if not isinstance(opening, Opening):
            raise Malformed(_UNEXPECTED)
    except Malformed as error:
        raise _refusal(path, header, 0, offset, error) from error
    moves = 0
    with suppress(Malformed):
        while end < len(data):
            offset, end = end, end_of_value(data, end)
            moves += data.startswith(ENTRY_START, offset)
    return opening, moves


def replay(data: bytes, path: Path, to: int | None = None) -> Replayed:
    """Reads no file: `path` is only named in the RecordError."""
    header, offset = _read_header(path, data)
    log: Log[Match] | None = None
    evidence, stopped, torn = None, None, 0
    try:
        while log is None or (offset < len(data) and len(log.entries) != to):
            end = end_of_value(data, offset)
            item = from_data(decode(data[offset:end]), allow_extra=False)
            if log is None and isinstance(item, Opening):
                log = Log(rules(), item)
            elif log is not None and isinstance(item, Entry | Chapter):
                log.append(item)
            elif log is not None and isinstance(item, Desync | Fork):
                evidence, stopped = item, judge(log, item)
            else:
                raise Malformed(_UNEXPECTED)
            offset = end
    except Malformed as error:
        # An entry that got as far as the rules was rightly signed, and so was whole.
        if log is None or isinstance(error, Illegal | Diverged) or not is_torn(data, offset):
            raise _refusal(path, header, 0 if log is None else len(log.entries) + 1, offset, error) from error
        torn = len(data) - offset
    return Replayed(log, evidence, stopped, offset, torn)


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
        if not isinstance(value, list) or value[:1] != [MAGIC]:
            raise RecordError("not-a-record", path=path)
        # Before the rest, whose shape a later format may change.
        if len(value) > 1 and type(value[1]) is int and value[1] != FORMAT_VERSION:
            raise RecordError("record-format", path=path, theirs=value[1], ours=FORMAT_VERSION)
        return unpack(Header, value), end
    except Malformed as error:
        raise RecordError("not-a-record", path=path) from error
