"""The steps of a log that one player signs: a move, and a part of a sealed draw."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated

from protocol.wire.chapters import Chapter
from protocol.wire.keys import hash_of, is_signed
from protocol.wire.schema import ADDED, Count, GameId, Hash, MoveText, Signature

# Who chose a move: the seat's person, that person after a hint, a bot, or a bot because the time was up.
CHOOSERS = ("person", "hint", "bot", "clock")
PERSON, HINT, BOT, CLOCK = CHOOSERS


@dataclass(frozen=True)
class Entry:
    game: GameId
    chapter: Count
    number: Count
    previous: Hash
    move: MoveText
    digest: Hash
    signature: Signature
    chooser: Annotated[str, CHOOSERS.__contains__] | None = field(default=None, metadata=ADDED)
    # The time that its author took, and when that ended, in seconds since 1970 by the author's calendar.
    took_ms: Count = field(default=0, metadata=ADDED)
    date: Count | None = field(default=None, metadata=ADDED)
    # The mover's half of the draw that the move leads to.
    secret: Hash | None = field(default=None, metadata=ADDED)

    @cached_property
    def hash(self) -> bytes:
        added = (self.chooser, self.took_ms, self.date, self.secret)
        first = (self.game, self.chapter, self.number, self.previous, self.move, self.digest)
        return hash_of("entry", *first, *(added if added != (None, 0, None, None) else ()))

    def is_signed_by(self, key: bytes) -> bool:
        return is_signed(key, self.signature, "move", self.hash)


@dataclass(frozen=True)
class Draw:
    """One peer's part in the draw that follows move `number`. `replication.sealing` says whose is due."""

    game: GameId
    chapter: Count
    number: Count
    previous: Hash
    secret: Hash | None
    # To the secret that a witness will give next.
    commitment: Hash | None
    digest: Hash
    signature: Signature

    @cached_property
    def hash(self) -> bytes:
        place = (self.game, self.chapter, self.number, self.previous)
        return hash_of("draw", *place, self.secret, self.commitment, self.digest)

    def is_signed_by(self, key: bytes) -> bool:
        return is_signed(key, self.signature, "move", self.hash)


Signed = Entry | Draw
# What follows the opening in a log. Each names the hash of the one before.
Step = Signed | Chapter
