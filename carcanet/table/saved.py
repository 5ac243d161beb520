"""The games that this home can go on with."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import islice
from pathlib import Path

from carcanet.records import RecordError
from carcanet.records.files import read_bytes, unwritable
from carcanet.records.keys import Journal
from carcanet.records.match import Match
from carcanet.records.reader import is_lost, replay, skim_record
from carcanet.table.keyfile import KeyFile, game_of, in_use, key_path, key_paths, peek
from protocol.problems import Problem
from protocol.storage.items import Replayed
from protocol.wire.terms import Terms


@dataclass(frozen=True)
class UnfinishedGame:
    name: str
    # In order of play.
    players: tuple[str, ...]
    moves: int
    # The last move, in local time.
    when: datetime
    path: Path
    local: bool
    # The game's id, as in `FoundGame`, and the names of the seats that this key is for.
    game: bytes = b""
    mine: tuple[str, ...] = ()
    # Why the record cannot be read, if so. Its name, players and moves are then not known.
    problem: Problem | None = None


@dataclass(frozen=True)
class SavedGame:
    """A record and its key, which is locked until closed."""

    path: Path
    # None for a game that is over or stopped, and so needs none.
    key: KeyFile | None
    # All that the file holds. If it is lost, nothing was `played`, and the others must send it again.
    data: bytes
    played: Replayed[Match] | None
    # The head of the log as it was read.
    head: bytes = b""

    @property
    def journal(self) -> Journal | None:
        return self.key.journal if self.key else None

    @property
    def whole(self) -> bytes:
        return self.data[: self.played.whole_bytes] if self.played else b""


def unfinished_games(most: int | None = None) -> list[UnfinishedGame]:
    """Newest first: those whose key is in this home, and that nothing is playing now. Replays nothing.

    With `most`, only so many are read: those whose keys were used last.
    """
    found = islice(_games(key_paths(), listed_only=True), most)
    return sorted(found, key=lambda game: game.when, reverse=True)


def own_game(game: bytes, player: str = "") -> UnfinishedGame | None:
    """The saved game with this id in which this home has a seat. Of several seats, the one of `player`."""
    found = list(_games(key_paths(game), listed_only=False))
    named = [each for each in found if player in each.mine]
    return next((fitting[0] for fitting in (named, found) if len(fitting) == 1), None)


def forget_game(path: Path) -> None:
    """Drop a game from `unfinished_games`. It can still be resumed by its path. Raises ProblemError."""
    for key in key_paths():
        if key == path or _is_for(key, path):
            _unlist(key)


def open_game(path: Path, player: str) -> SavedGame:
    """Lock the key and replay the record. Raises RecordError, and changes no file."""
    if is_lost(path) and (found := next((key for key in key_paths() if _is_for(key, path)), None)):
        if not peek(found).place.port:
            raise RecordError("record-lost", path=path)
        data = read_bytes(path) if path.exists() else b""
        return SavedGame(path, KeyFile(found), data, None)
    found = _find_key(path, skim_record(path)[0].terms, player)
    # Locked before the record is read, or its last user could still be adding to it.
    key = KeyFile(found) if found else None
    try:
        played = replay(data := read_bytes(path), path)
        if not key and played.log.next_author and not played.stopped:
            raise RecordError("key-missing", path=path)
    except RecordError:
        if key:
            key.close()
        raise
    return SavedGame(path, key, data, played, played.log.head)


def _games(keys: Iterable[Path], *, listed_only: bool) -> Iterator[UnfinishedGame]:
    for key in keys:
        # It may be deleted as we look.
        with suppress(OSError):
            if game := _describe(key, listed_only):
                yield game


def _describe(key: Path, listed_only: bool) -> UnfinishedGame | None:
    unknown = UnfinishedGame("", (), 0, _changed(key), key, False, game_of(key))
    try:
        journal = peek(key)
    except RecordError as error:
        return None if in_use(key) else replace(unknown, problem=error.problem)
    if (listed_only and not journal.place.listed) or in_use(key):
        return None
    path = Path(os.fsdecode(journal.place.record))
    unknown = replace(unknown, path=path, local=not journal.place.port)
    try:
        opening, moves = skim_record(path)
        if opening.terms.game != unknown.game:
            raise RecordError("record-replaced", path=path)
    except RecordError as error:
        return replace(
            unknown, problem=(RecordError("record-lost", path=path) if is_lost(path) else error).problem
        )
    return replace(
        unknown,
        name=opening.terms.name,
        players=tuple(seat.name for seat in opening.seating),
        moves=moves,
        when=_changed(path),
        mine=tuple(seat.name for seat in opening.seating if seat.key == journal.identity.key),
    )


def _changed(path: Path) -> datetime:
    return datetime.fromtimestamp(path.stat().st_mtime)


def _unlist(key: Path) -> None:
    try:
        file = KeyFile(key)
    except RecordError as error:
        if error.problem.code not in ("key-damaged", "key-format", "not-a-record"):
            raise
        # Nothing can be added to it, so it gets a name under which it is not looked at.
        try:
            key.rename(key.with_suffix(".key-unlisted"))
        except OSError as cause:
            raise unwritable(key, cause) from cause
        return
    try:
        assert file.journal
        file.add(replace(file.journal.place, listed=False))
        file.save()
    finally:
        file.close()


def _find_key(path: Path, terms: Terms, player: str) -> Path | None:
    """Peers that share a home write identical records, so a key is matched by where its record was."""
    keys = [key for each in terms.keys if os.path.exists(key := key_path(terms.game, each))]
    named = [key_path(terms.game, seat.key) for seat in terms.seats if seat.name == player]
    for fitting in ([key for key in keys if _is_for(key, path)], [key for key in keys if key in named], keys):
        if len(fitting) == 1:
            return fitting[0]
    if keys:
        raise RecordError("key-ambiguous", path=path)
    return None


def _is_for(key: Path, record: Path) -> bool:
    try:
        return Path(os.fsdecode(peek(key).place.record)) == record.resolve()
    except RecordError:
        return False
