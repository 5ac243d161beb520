"""The games that this home can go on with."""

import glob
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import islice
from pathlib import Path

from carcanet.records import SUFFIX, RecordError
from carcanet.records.files import read_bytes, unwritable
from carcanet.records.keys import Journal
from carcanet.records.match import Match
from carcanet.records.reader import is_lost, replay, skim_record
from carcanet.table.files.keyfile import KeyFile, game_of, in_use, key_path, key_paths, peek
from carcanet.table.home import home
from protocol.problems import Problem
from protocol.storage.items import Replayed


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
    # Its key file. Given to `Table.resume` or `forget_game`, it means this game whatever `path` now holds.
    key: Path | None = None


@dataclass(frozen=True)
class SavedGame:
    """A record and its key, which is locked until closed."""

    path: Path
    # None for a game that is over or stopped, and so needs none.
    key: KeyFile | None
    # All that the file holds. If it is unusable, nothing was `played`, and the others must send it again.
    data: bytes
    played: Replayed[Match] | None
    # The head of the log as it was read.
    head: bytes = b""
    # What is wrong with a file that is there and cannot be gone on with. It is left alone.
    trouble: Problem | None = None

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
    """Drop a game from `unfinished_games`, by its record or its key. It can still be resumed by its path.

    Raises ProblemError.
    """
    keys = [path] if path in key_paths() else [key for key in key_paths() if _is_for(key, path)]
    with suppress(RecordError):
        game = skim_record(path).opening.terms.game
        keys = [key for key in keys if game_of(key) == game]
    for key in keys:
        _unlist(key)


def record_of(path: Path) -> Path:
    """The record that a key file is for, as far as can be told. Any other path is its own."""
    if not _is_key(path):
        return path
    try:
        return Path(os.fsdecode(peek(path).place.record))
    except RecordError:
        # An autosave's name ends with the beginnings of its game's id and of its key.
        game, _, key = path.stem.partition("-")
        return next((home() / "games").glob(f"*-{glob.escape(game[:4] + key[:6])}{SUFFIX}"), path)


def open_game(path: Path, player: str) -> SavedGame:
    """Lock the key and replay the record. Raises RecordError, and changes no file.

    Given the key, a networked game whose record is unusable is opened all the same, to be fetched again.
    """
    if _is_key(path):
        return _open_by_key(path)
    if is_lost(path) and (keys := [key for key in key_paths() if _is_for(key, path)]):
        return _open_by_key(max(keys, key=lambda key: (peek(key).place.listed, _changed(key))))
    found = _find_key(path, player)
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


def networked_key(record: Path) -> Path | None:
    """The key with which the game that was saved there can be fetched again from another player."""
    return next((key for key in key_paths() if _is_for(key, record) and peek(key).place.port), None)


def _open_by_key(found: Path) -> SavedGame:
    key = KeyFile(found)
    assert key.journal
    path = Path(os.fsdecode(key.journal.place.record))
    try:
        if is_lost(path):
            raise RecordError("record-lost", path=path)
        played = replay(data := read_bytes(path), path)
        if played.log.opening.terms.game != game_of(found):
            raise RecordError("record-replaced", path=path)
    except RecordError as error:
        # A record of a later release is sound, and would be no more use if it were fetched.
        if not key.journal.place.port or error.problem.code in ("record-format", "record-rules"):
            key.close()
            raise
        if error.problem.code == "record-lost":
            return SavedGame(path, key, read_bytes(path) if path.exists() else b"", None)
        return SavedGame(path, key, b"", None, trouble=error.problem)
    return SavedGame(path, key, data, played, played.log.head)


def _is_key(path: Path) -> bool:
    return path.suffix == ".key" and bool(game_of(path)) and path.exists()


def _games(keys: Iterable[Path], *, listed_only: bool) -> Iterator[UnfinishedGame]:
    for key in keys:
        # It may be deleted as we look.
        with suppress(OSError):
            if game := _describe(key, listed_only):
                yield game


def _describe(key: Path, listed_only: bool) -> UnfinishedGame | None:
    unknown = UnfinishedGame("", (), 0, _changed(key), key, False, game_of(key), key=key)
    try:
        journal = peek(key)
    except RecordError as error:
        return None if in_use(key) else replace(unknown, path=record_of(key), problem=error.problem)
    if (listed_only and not journal.place.listed) or in_use(key):
        return None
    path = Path(os.fsdecode(journal.place.record))
    unknown = replace(unknown, path=path, local=not journal.place.port)
    try:
        opening, moves, seats, date = skim_record(path)
        if opening.terms.game != unknown.game:
            raise RecordError("record-replaced", path=path)
    except RecordError as error:
        return replace(
            unknown, problem=(RecordError("record-lost", path=path) if is_lost(path) else error).problem
        )
    return replace(
        unknown,
        name=opening.terms.name,
        players=tuple(seat.name for seat in seats),
        moves=moves,
        when=_changed(path) if date is None else datetime.fromtimestamp(date),
        mine=tuple(seat.name for seat in seats if seat.key == journal.identity.key),
    )


def _changed(path: Path) -> datetime:
    return datetime.fromtimestamp(path.stat().st_mtime)


def _unlist(key: Path) -> None:
    try:
        file = KeyFile(key)
    except RecordError as error:
        if error.problem.code not in ("key-damaged", "key-format", "not-a-record", "file-too-large"):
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


def _find_key(path: Path, player: str) -> Path | None:
    """Peers that share a home write identical records, so a key is matched by where its record was."""
    opening, _, seats, _ = skim_record(path)
    game, seats = opening.terms.game, (*opening.terms.seats, *seats)
    keys = [key for key in key_paths() if game_of(key) == game]
    named = [key_path(game, seat.key) for seat in seats if seat.name == player]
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
