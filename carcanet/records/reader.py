"""Reading a record means replaying it: every signature, move and digest is checked."""

import os
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from carcanet.engine import RULES_VERSION, Game, Move, Setup
from carcanet.records.files import read_bytes
from carcanet.records.format import FORMAT_VERSION, MAGIC, Header, RecordError, header
from carcanet.records.match import Match, Turn, rules
from carcanet.records.position import GamePosition, position_of
from carcanet.records.result import Placing, result_of
from carcanet.records.story import ChangeView, Credit, changes_of, credit_of, hints_of
from carcanet.records.text.files import is_text_game, read_text_game
from protocol.problems import Problem
from protocol.replication.log import Log
from protocol.replication.so_far import GameSoFar
from protocol.storage import items
from protocol.storage.items import STEP_START, Damaged, Replayed, is_torn, items_in, read_log
from protocol.wire.chapters import SEAT, TAKE_BACK, Change, Chapter
from protocol.wire.codec import Malformed, decode, end_of_value
from protocol.wire.entries import Entry
from protocol.wire.schema import unpack
from protocol.wire.terms import Opening, Seat, Terms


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
    # One for each of `history`.
    credits: list[Credit]
    # What the table agreed to, in order.
    changes: list[ChangeView]
    # For each seat: the turns in which it took a hint, and all the seconds that it took.
    hints: list[int]
    thinking: list[float]
    # In order of play. None unless the game is over after `history`.
    result: tuple[Placing, ...] | None
    terms: Terms

    @property
    def seed(self) -> bytes | None:
        """With the set-up and `moves` it gives the game, unless that was reshuffled or its draws dictated.

        A sealed game has none.
        """
        return self.position.seed

    @property
    def moves(self) -> list[Move]:
        return [turn.move for turn in self.history]

    @property
    def moves_by_others(self) -> frozenset[int]:
        """Where in `history` a bot chose for a person, or somebody who had the seat earlier."""
        return frozenset(
            index
            for index, (turn, credit) in enumerate(zip(self.history, self.credits, strict=True))
            if not credit.is_own(self.seats[turn.seat])
        )


class Skimmed(NamedTuple):
    """What a record says of itself, none of it verified."""

    opening: Opening
    moves: int
    # In order of play, with any latecomers in theirs.
    seats: tuple[Seat, ...]
    date: int | None


def read_record(path: Path, to: int | None = None) -> Record:
    """Replay `path`, or only its first `to` moves. Raises RecordError, and never changes the file."""
    played = replay(data := read_bytes(path), path, to)
    log, position = played.log, position_of(played.log, played.evidence)
    match = log.match
    if to is not None and played.whole_bytes < len(data):
        # What was drawn later comes again in a game carried on from here.
        later = _sound_part(data, path).position
        position = replace(position, played=replace(position.played, draws=later.draws), cut_from=later)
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
        [credit_of(log, index) for index in range(len(match.history))],
        changes_of(log),
        hints_of(log),
        [log.thinking_ms[place] / 1000 for place in range(len(log.seats))],
        result_of(log) if match is log.match and not played.stopped else None,
        log.opening.terms,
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
        except RecordError:
            record = read_record(path, _sound_part(read_bytes(path), path).moves)
        if not record.result:
            return record.position
    return None


def _sound_part(data: bytes, path: Path) -> Log[Match]:
    """The log as far as any damage."""
    try:
        return replay(data, path).log
    except RecordError as error:
        if not (number := error.problem.params.get("number")):
            raise
        return replay(data, path, int(number) - 1).log


def skim_record(path: Path) -> Skimmed:
    """Replays nothing. Raises RecordError."""
    data = read_bytes(path)
    opening, end = _read_opening(data, path)
    moves, seats = len(opening.terms.position.moves) if opening.terms.position else 0, opening.seating
    date, last_entry = opening.terms.date, None
    with suppress(Malformed):
        while start := STEP_START.match(data, end):
            offset, end = end, end_of_value(data, end)
            if start["entry"]:
                moves, last_entry = moves + 1, offset
            elif start["chapter"] and (made := _change_at(data, offset)):
                moves = made.number if made.kind == TAKE_BACK else moves
                given = made.number if made.kind == SEAT else None
                seats = tuple(
                    replace(s, key=made.key, name=made.name or s.name, bot=None) if s.id == given else s
                    for s in seats
                )
    with suppress(Malformed):
        if last_entry and isinstance(entry := next(items_in(data, last_entry))[0], Entry):
            date = entry.date or date
    return Skimmed(opening, moves, seats, date)


def _change_at(data: bytes, offset: int) -> Change | None:
    chapter = next(items_in(data, offset))[0]
    return chapter.proposal.change if isinstance(chapter, Chapter) else None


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
