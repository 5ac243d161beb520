"""Reading a record means replaying it: every signature, move and digest is checked."""

import os
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from carcanet.engine import RULES_VERSION, Game, Move, Setup
from carcanet.records.files import read_bytes
from carcanet.records.format import FORMAT_VERSION, MAGIC, Header, RecordError, header
from carcanet.records.match import Match, Turn, rules
from carcanet.records.position import GamePosition, position_of
from carcanet.records.text.files import is_text_game, read_text_game
from protocol.problems import Problem
from protocol.replication.so_far import GameSoFar
from protocol.storage import items
from protocol.storage.items import CHAPTER_START, ENTRY_START, Damaged, Replayed, is_torn, items_in, read_log
from protocol.wire.chapters import SEAT, TAKE_BACK, Chapter
from protocol.wire.codec import Malformed, decode, end_of_value
from protocol.wire.entries import Entry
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

    @property
    def seed(self) -> bytes:
        """With the set-up and `moves` it gives the game, unless that was reshuffled or its draws dictated."""
        return self.position.seed

    @property
    def moves(self) -> list[Move]:
        return [turn.move for turn in self.history]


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
    """The game in `path`, a record or a text game, after `at` moves or at its end. Raises RecordError."""
    if is_text_game(data := read_bytes(path)):
        position = read_text_game(path, data)
        moves, position = position.moves, position if at is None else position.at(at)
    else:
        record = read_record(path, at)
        moves, position = len(record.history), record.position
    if at is not None and at > moves:
        raise RecordError("record-short", path=path, count=moves)
    return position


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
    opening, moves, _ = skim_seats(path)
    return opening, moves


def skim_seats(path: Path) -> tuple[Opening, int, tuple[Seat, ...]]:
    """The same, and the seats in order of play, with any latecomers in theirs."""
    data = read_bytes(path)
    opening, end = _read_opening(data, path)
    moves, seats = len(opening.terms.position.moves) if opening.terms.position else 0, opening.seating
    with suppress(Malformed):
        while data.startswith((ENTRY_START, CHAPTER_START), end):
            offset, end = end, end_of_value(data, end)
            if data.startswith(ENTRY_START, offset):
                moves += 1
            elif isinstance(chapter := next(items_in(data, offset))[0], Chapter) and (
                made := chapter.proposal.change
            ):
                moves = made.number if made.kind == TAKE_BACK else moves
                given = made.number if made.kind == SEAT else None
                seats = tuple(
                    replace(s, key=made.key, name=made.name or s.name, bot=None) if s.id == given else s
                    for s in seats
                )
    return opening, moves, seats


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


def read_so_far(data: bytes, path: Path) -> GameSoFar:
    """The moves as signed, whether or not they replay here. Raises RecordError."""
    try:
        return items.read_so_far(rules(), data, _read_header(path, data)[1])
    except Damaged as error:
        raise _refusal(data, path, error) from error


def read_entries(data: bytes, path: Path) -> tuple[Opening, list[Entry]]:
    return _read_opening(data, path)[0], read_so_far(data, path).entries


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
