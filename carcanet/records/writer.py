"""Writing records. Nothing here ever overwrites or shortens a file."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from carcanet.engine import Move, Setup
from carcanet.records.format import RecordError, header
from carcanet.records.match import COLOURS, rules
from protocol.codec import encode
from protocol.keys import Identity, hash_of
from protocol.log import Log, Opening, Seat, Terms, opening_hash
from protocol.messages import Item, to_data
from protocol.problems import reason_for
from protocol.text import tidy_name


def check_free(path: Path) -> None:
    """Refuse, before a game begins, a path that a `RecordWriter` would refuse."""
    try:
        if path.exists() and (not path.is_file() or path.stat().st_size):
            raise RecordError("record-exists", path=path)
        nearest = next(place for place in (path, *path.absolute().parents) if place.exists())
    except OSError as error:
        raise RecordError("record-unwritable", path=path, reason=reason_for(error)) from error
    if not os.access(nearest, os.W_OK) or not (nearest == path or nearest.is_dir()):
        raise RecordError("record-unwritable", path=path, reason=f"{nearest} cannot be written to")


class RecordWriter:
    """Starts a record in a file that is new or empty."""

    def __init__(self, path: Path) -> None:
        self.path = path
        check_free(path)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            # Exclusive where it can be, so that of two peers given one path, only one gets it.
            self._file = path.open("ab" if path.exists() else "xb", buffering=0)
        except OSError as error:
            raise RecordError("record-unwritable", path=path, reason=reason_for(error)) from error
        self._unwritten = bytearray(header())
        _sync_directory(path.parent)

    def append(self, items: Iterable[Item]) -> None:
        """Returns once `items` are on disk. What a failed call left unwritten goes first in the next."""
        for item in items:
            self._unwritten += encode(to_data(item))
        try:
            while self._unwritten:
                del self._unwritten[: self._file.write(self._unwritten)]
            os.fsync(self._file.fileno())
        except OSError as error:
            raise RecordError("record-unwritable", path=self.path, reason=reason_for(error)) from error

    def close(self) -> None:
        with suppress(OSError):
            self._file.close()


def _sync_directory(path: Path) -> None:
    """Make a new file's name survive a power cut. Windows cannot open a directory, and has no need."""
    with suppress(OSError):
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def save_game(path: Path, setup: Setup, names: Sequence[str], seed: bytes, moves: Iterable[Move]) -> None:
    """Record a game that had no lobby: `new_game(setup, len(names), seed)` and then `moves`.

    The key is derived from the seed, so the same game always gives the same bytes, and its signatures
    guard against damage only. Raises RecordError if `path` holds anything or cannot be written.
    """
    secret = hash_of("throw-away", seed)
    identity = Identity(secret)
    seats = tuple(
        Seat(number, identity.key, tidy_name(name) or COLOURS[number], COLOURS[number], None)
        for number, name in enumerate(names)
    )
    game = hash_of("game", secret)[:16]
    terms = Terms(game, "Self-play", rules().fingerprint, dict(setup.to_data()), seats, fixed_seed=seed)
    opening = Opening(terms, (secret,), (identity.sign("seal", opening_hash(terms, (secret,))),))
    log = Log(rules(), opening)
    entries = [log.sign(identity, str(move)) for move in moves]
    writer = RecordWriter(path)
    try:
        writer.append([opening, *entries])
    finally:
        writer.close()
