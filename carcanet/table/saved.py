"""The games that this home can go on with."""

import os
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from carcanet.records import RecordError
from carcanet.records.reader import skim_record
from carcanet.table.keyfile import KeyFile, in_use, key_path, key_paths, peek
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


def unfinished_games() -> list[UnfinishedGame]:
    """Newest first: those whose key is in this home, and that nothing is playing now. Replays nothing."""
    games = []
    for key in key_paths():
        with suppress(RecordError, OSError):
            place = peek(key).place
            path = Path(os.fsdecode(place.record))
            if place.listed and not in_use(key):
                opening, moves = skim_record(path)
                if key in _keys_of(opening.terms):
                    players = tuple(seat.name for seat in opening.seating)
                    when = datetime.fromtimestamp(path.stat().st_mtime)
                    games.append(
                        UnfinishedGame(opening.terms.name, players, moves, when, path, not place.port)
                    )
    return sorted(games, key=lambda game: game.when, reverse=True)


def forget_game(path: Path) -> None:
    """Drop a game from `unfinished_games`. It can still be resumed by its path. Raises ProblemError."""
    for key in key_paths():
        if _is_for(key, path):
            file = KeyFile(key)
            try:
                assert file.journal
                file.add(replace(file.journal.place, listed=False))
            finally:
                file.close()


def find_key(path: Path, terms: Terms, player: str) -> Path | None:
    """Peers that share a home write identical records, so a key is matched by where its record was."""
    keys = _keys_of(terms)
    named = [key_path(terms.game, seat.key) for seat in terms.seats if seat.name == player]
    for fitting in ([key for key in keys if _is_for(key, path)], [key for key in keys if key in named], keys):
        if len(fitting) == 1:
            return fitting[0]
    if keys:
        raise RecordError("key-ambiguous", path=path)
    return None


def _keys_of(terms: Terms) -> list[Path]:
    return [path for key in terms.keys if os.path.exists(path := key_path(terms.game, key))]


def _is_for(key: Path, record: Path) -> bool:
    try:
        return Path(os.fsdecode(peek(key).place.record)) == record.resolve()
    except RecordError:
        return False
