"""Writing records. Nothing here ever loses a whole move that a file holds."""

import os
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from carcanet.engine import Move, Setup
from carcanet.records.files import Appender, read_bytes, unwritable
from carcanet.records.format import RecordError, header
from carcanet.records.match import COLOURS, rules
from protocol.replication.log import Log
from protocol.storage.disk import sync_directory
from protocol.storage.items import encode_items
from protocol.wire.keys import Identity, hash_of
from protocol.wire.messages import Item
from protocol.wire.terms import Opening, Seat, Terms, opening_hash
from protocol.wire.text import tidy_name


def check_free(path: Path) -> None:
    """Refuse, before a game begins, a path that a `RecordWriter` would refuse."""
    try:
        if path.exists() and (not path.is_file() or path.stat().st_size):
            raise RecordError("record-exists", path=path)
        nearest = next(place for place in (path, *path.absolute().parents) if place.exists())
    except OSError as error:
        raise unwritable(path, error) from error
    if not os.access(nearest, os.W_OK) or not (nearest == path or nearest.is_dir()):
        raise RecordError("record-unwritable", path=path, reason=f"{nearest} cannot be written to")


class RecordWriter(Appender):
    """Starts a record in a file that is new or empty, or goes on after a record's `whole_bytes`."""

    def __init__(self, path: Path, whole_bytes: int | None = None) -> None:
        if whole_bytes is None:
            check_free(path)
        super().__init__(path, whole_bytes)
        if whole_bytes is None:
            self._unwritten += header()

    def append(self, items: Iterable[Item]) -> None:
        self.add(encode_items(items))


def replace_record(old: RecordWriter, items: Iterable[Item]) -> RecordWriter:
    """Copy the record aside, then swap in one of `items`. A crash leaves the old one or the new one."""
    path = old.path.resolve()
    # Windows cannot replace a file that is open.
    old.close()
    asides = (path.with_name(f"{path.stem}.aside-{number}{path.suffix}") for number in count(1))
    aside = next(name for name in asides if not os.path.lexists(name))
    drafts = (path.with_name(f"{path.name}.new-{number}") for number in count(1))
    draft = next(name for name in drafts if not os.path.lexists(name))
    data = header() + encode_items(items)
    try:
        for target, content in ((aside, read_bytes(path)), (draft, data)):
            with closing(Appender(target)) as file:
                file.add(content)
        os.replace(draft, path)
    except (OSError, RecordError) as error:
        for target in (aside, draft):
            with suppress(OSError):
                target.unlink()
        raise (unwritable(path, error) if isinstance(error, OSError) else error) from None
    sync_directory(path.parent)
    return RecordWriter(old.path, len(data))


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
