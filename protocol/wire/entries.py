"""A signed move."""

from dataclasses import dataclass
from functools import cached_property

from protocol.wire.chapters import Chapter
from protocol.wire.keys import hash_of, is_signed
from protocol.wire.schema import Count, GameId, Hash, MoveText, Signature


@dataclass(frozen=True)
class Entry:
    game: GameId
    chapter: Count
    number: Count
    previous: Hash
    move: MoveText
    digest: Hash
    signature: Signature

    @cached_property
    def hash(self) -> bytes:
        return hash_of("entry", self.game, self.chapter, self.number, self.previous, self.move, self.digest)

    def is_signed_by(self, key: bytes) -> bool:
        return is_signed(key, self.signature, "move", self.hash)


# What follows the opening in a log. Each names the hash of the one before.
Step = Entry | Chapter
