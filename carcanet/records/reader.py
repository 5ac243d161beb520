"""Reading a record means replaying it: every signature, move and digest is checked."""

import os
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from carcanet.engine import RULES_VERSION, Game, Setup
from carcanet.records.files import read_bytes
from carcanet.records.format import FORMAT_VERSION, MAGIC, Header, RecordError, header
from carcanet.records.match import Match, Turn, rules
from carcanet.records.position import GamePosition, position_of
from protocol.problems import Problem
from protocol.storage.items import CHAPTER_START, ENTRY_START, Damaged, Replayed, is_torn, items_in, read_log
from protocol.wire.chapters import Chapter
from protocol.wire.codec import Malformed, decode, end_of_value
from protocol.wire.entries import Entry
from protocol.wire.messages import Desync
from protocol.wire.schema import unpack
from protocol.wire.terms import Opening, Seat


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
    # After `history`, or in a stopped game after the last move that nobody disputes.
    position: GamePosition


def read_record(path: Path, to: int | None = None) -> Record:
    """Replay `path`, or only its first `to` moves. Raises RecordError, and never changes the file."""
    played = replay(read_bytes(path), path, to)
    log, position = played.log, position_of(played.log, played.evidence)
    match = log.match
    if to is not None and to < log.moves:
        # Among the moves of the game that this one was carried on from.
        position = position.at(to)
        match = position.match()
    return Record(
        position.name,
        position.setup,
        log.seats,
        match.history,
        match.game,
        played.stopped,
        played.torn_bytes,
        position,
    )


def read_position(path: Path, at: int | None = None) -> GamePosition:
    """The game in `path` after `at` moves, or at its end. Raises RecordError."""
    record = read_record(path, at)
    if at is not None and at > len(record.history):
        raise RecordError("record-short", path=path, count=len(record.history))
    return record.position


def salvage_position(path: Path) -> GamePosition | None:
    """The latest position in a record that may be damaged, unless the game was over by then."""
    with suppress(RecordError):
        try:
            record = read_record(path)
        except RecordError as error:
            if not (number := error.problem.params.get("number")):
                raise
            record = read_record(path, int(number) - 1)
        if record.game.decision or record.stopped:
            return record.position
    return None


def skim_record(path: Path) -> tuple[Opening, int]:
    """The opening and the number of moves, none of it verified. Raises RecordError."""
    data = read_bytes(path)
    opening, end = _read_opening(data, path)
    moves = len(opening.terms.position.moves) if opening.terms.position else 0
    with suppress(Malformed):
        while data.startswith((ENTRY_START, CHAPTER_START), end):
            offset, end = end, end_of_value(data, end)
            moves += data.startswith(ENTRY_START, offset)
    return opening, moves


def is_lost(path: Path) -> bool:
    """Whether the file is missing, or holds only a torn beginning of a header and an opening."""
    if not os.path.lexists(path):
        return True
    try:
        data = read_bytes(path)
        if header().startswith(data.rstrip(b"\0")):
            return True
        with suppress(RecordError):
            # A whole one may end in a zero, and so look like what a power cut leaves.
            _read_opening(data, path)
            return False
        return is_torn(data, _read_header(path, data)[1])
    except RecordError:
        return False


def read_entries(data: bytes, path: Path) -> tuple[Opening, list[Entry]]:
    """The moves as signed, whether or not they replay here.

    One that is only in a desync notice comes last, with the digest that the notice gives.
    """
    opening, offset = _read_opening(data, path)
    try:
        opening.check(rules())
    except Malformed as error:
        raise _refusal(data, path, Damaged(error, _read_header(path, data)[1])) from error
    keys, head = opening.terms.keys, opening.hash
    entries: list[Entry] = []
    try:
        for item, end in items_in(data, offset):
            step = item.entry if isinstance(item, Desync) and item.entry.previous == head else item
            if isinstance(step, Entry | Chapter):
                if step.previous != head or (
                    isinstance(step, Entry) and not any(map(step.is_signed_by, keys))
                ):
                    raise Malformed("a move that is out of place, or that no player signed")
                head = step.hash
            if isinstance(step, Entry):
                entries.append(replace(step, digest=item.digest) if isinstance(item, Desync) else step)
            offset = end
    except Malformed as error:
        if not is_torn(data, offset):
            raise _refusal(
                data, path, Damaged(error, offset, len(opening.start.moves) + len(entries) + 1)
            ) from error
    return opening, entries


def replay(data: bytes, path: Path, to: int | None = None) -> Replayed[Match]:
    """Reads no file: `path` is only named in the RecordError."""
    try:
        return read_log(rules(), data, _read_header(path, data)[1], to)
    except Damaged as error:
        raise _refusal(data, path, error) from error


def _read_opening(data: bytes, path: Path) -> tuple[Opening, int]:
    offset = _read_header(path, data)[1]
    try:
        opening, end = next(items_in(data, offset), (None, offset))
        if not isinstance(opening, Opening):
            raise Malformed("no opening")
    except Malformed as error:
        raise _refusal(data, path, Damaged(error, offset)) from error
    return opening, end


def _refusal(data: bytes, path: Path, damage: Damaged) -> RecordError:
    written = _read_header(path, data)[0]
    if written.rules > RULES_VERSION:
        return RecordError(
            "record-rules", path=path, theirs=written.rules, ours=RULES_VERSION, release=written.release
        )
    return RecordError("record-damaged", path=path, number=damage.number, offset=damage.offset, detail=damage)


def _read_header(path: Path, data: bytes) -> tuple[Header, int]:
    try:
        end = end_of_value(data)
        value = decode(data[:end])
        if not isinstance(value, list) or value[:1] != [MAGIC]:
            raise RecordError("not-a-record", path=path)
        # Before the rest, whose shape a later format may change.
        if len(value) > 1 and type(value[1]) is int and not 1 <= value[1] <= FORMAT_VERSION:
            raise RecordError("record-format", path=path, theirs=value[1], ours=FORMAT_VERSION)
        return unpack(Header, value), end
    except Malformed as error:
        raise RecordError("not-a-record", path=path) from error
