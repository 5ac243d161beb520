"""Writing records. Nothing here ever loses a whole move that a file holds."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from carcanet.engine import Move, Setup
from carcanet.expansions import setup_fingerprint
from carcanet.records.dictation import to_seed
from carcanet.records.files import Appender, unwritable
from carcanet.records.format import RecordError, encode_record
from carcanet.records.match import COLOURS, rules
from carcanet.records.position import GamePosition
from protocol.replication.log import Log
from protocol.storage.items import encode_items
from protocol.wire.keys import Identity, hash_of
from protocol.wire.messages import Item
from protocol.wire.position import Deal, FormerSeat, Position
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
        if whole_bytes is None and self.length:
            # Another writer came and went since the check.
            self.close()
            raise RecordError("record-exists", path=path)

    def append(self, items: Iterable[Item]) -> None:
        self.add(encode_items(items) if self.length else encode_record(list(items)))


def save_game(path: Path, setup: Setup, names: Sequence[str], seed: bytes, moves: Iterable[Move]) -> None:
    """Record a game that had no lobby: `new_game(setup, len(names), seed)` and then `moves`.

    The key is derived from the seed, so the same game always gives the same bytes, and its signatures
    guard against damage only. Raises RecordError if `path` holds anything or cannot be written.
    """
    seats = (FormerSeat(tidy_name(name) or COLOURS[n], COLOURS[n], None) for n, name in enumerate(names))
    deal = Deal(to_seed(seed, ()), tuple(map(str, moves)))
    save_position(path, GamePosition("Self-play", setup, Position(tuple(seats), (deal,))))


def had_no_table(opening: Opening) -> bool:
    """Whether `save_position` wrote it, whose key is there for all to see."""
    return opening.terms.keys == (Identity(opening.secrets[0]).key,)


def save_position(path: Path, position: GamePosition) -> None:
    """Record the game that leads to `position`, as `save_game` does. Raises RecordError."""
    (first, *later), setup = position.played.deals, position.setup
    secret = hash_of("throw-away", first.seed)
    identity = Identity(secret)
    seats = tuple(Seat(n, identity.key, s.name, s.colour, s.bot) for n, s in enumerate(position.seats))
    game, fingerprint = hash_of("game", secret)[:16], setup_fingerprint(setup)
    terms = Terms(game, position.name, fingerprint, dict(setup.to_data()), seats, fixed_seed=first.seed)
    terms = replace(terms, sealed=position.played.is_sealed, date=position.date)
    moves = position.played.deals[-1].moves
    last_round = position.played.last_round
    if later or first.seed != position.seed or last_round is not None:
        # A position holds any reshuffle, draw or last round. The moves after them all are signed.
        moves = moves[max(0, (last_round or 0) - (position.moves - len(moves))) :]
        start = position.played.at(position.moves - len(moves))
        if not start.fits:
            raise RecordError("text-too-long", path=path)
        terms = replace(terms, position=start)
    opening = Opening(terms, (secret,), (identity.sign("seal", opening_hash(terms, (secret,))),))
    log = Log(rules(), opening)
    entries = [log.sign(identity, move) for move in moves]
    writer = RecordWriter(path)
    try:
        writer.append([opening, *entries])
    finally:
        writer.close()
