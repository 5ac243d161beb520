"""Whose part of a sealed draw is due, and whether it holds up.

A draw's seed is a hash of two secrets, given in this order:

1. The witness commits to its secret. It does so with each draw for the next, so this step is needed only
   once in a chapter.
2. The mover gives a fresh secret, as a rule with the move. It knows nothing of the witness's.
3. The witness gives the secret that it committed to before it could know the mover's.

With one holder there is no witness, and the second step is the whole draw.
"""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from protocol.wire.codec import Malformed
from protocol.wire.entries import Draw
from protocol.wire.keys import Identity, hash_of


class Part(Enum):
    COMMITMENT = auto()
    MOVERS_SECRET = auto()
    WITNESSES_SECRET = auto()


class Due(NamedTuple):
    part: Part
    author: bytes
    # There is no witness.
    alone: bool = False


class _Commitment(NamedTuple):
    value: bytes
    # The head of the log when it was made. Its secret is bound to that, and so serves on no other branch.
    after: bytes


def witness_of(holders: Sequence[bytes], place: int) -> bytes | None:
    """The next holder round the table who is another peer. There is no second choice."""
    round_the_table = (*holders[place:], *holders[:place])
    return next((holder for holder in round_the_table if holder != holders[place]), None)


def movers_secret(entropy: bytes, head: bytes) -> bytes:
    # A peer's entropy is in no file, so not even a copy of its home folder foretells this.
    return hash_of("mover", entropy, head)


def witnesses_secret(identity: Identity, after: bytes) -> bytes:
    # From the key, so that a witness that resumes can give it.
    return hash_of("witness", identity.secret, after)


def commitment_to(key: bytes, secret: bytes) -> bytes:
    return hash_of("sealed", key, secret)


def seed_of(movers: bytes, witnesses: bytes | None) -> bytes:
    return hash_of("draw seed", movers, witnesses)


class Sealing:
    def __init__(self) -> None:
        self._commitments: dict[bytes, _Commitment] = {}
        self._movers_secret: bytes | None = None
        self._given: set[bytes] = set()

    def new_chapter(self) -> None:
        """All secrets are new, so what another branch has revealed is worth nothing here."""
        self._commitments, self._movers_secret = {}, None

    def due(self, holders: Sequence[bytes], place: int) -> Due:
        """For the draw after a move by the seat at `place`."""
        if (witness := witness_of(holders, place)) is None:
            return Due(Part.MOVERS_SECRET, holders[place], alone=True)
        if witness not in self._commitments:
            return Due(Part.COMMITMENT, witness)
        if self._movers_secret is None:
            return Due(Part.MOVERS_SECRET, holders[place])
        return Due(Part.WITNESSES_SECRET, witness)

    def witnesses_part(self, identity: Identity, head: bytes) -> tuple[bytes | None, bytes]:
        """The secret that is due from us, if one is, and the commitment to our next."""
        earlier = self._commitments.get(identity.key)
        secret = witnesses_secret(identity, earlier.after) if earlier else None
        return secret, commitment_to(identity.key, witnesses_secret(identity, head))

    def check(self, due: Due, draw: Draw) -> None:
        wanted = (due.part is not Part.COMMITMENT, due.part is not Part.MOVERS_SECRET)
        if (draw.secret is not None, draw.commitment is not None) != wanted:
            raise Malformed("a part of a draw that is not the one due")
        self.check_unused(draw.secret)
        if draw.secret and due.part is Part.WITNESSES_SECRET:
            self._check_committed(due.author, draw.secret)

    def check_unused(self, secret: bytes | None) -> None:
        if secret in self._given:
            raise Malformed("a secret that has served for a draw already")

    def take(self, due: Due, secret: bytes | None, commitment: bytes | None, head: bytes) -> bytes | None:
        """Returns the draw's seed, if that part completes it."""
        if commitment:
            self._commitments[due.author] = _Commitment(commitment, head)
        if secret is None:
            return None
        self._given.add(secret)
        if due.alone:
            return seed_of(secret, None)
        movers, self._movers_secret = self._movers_secret, None if self._movers_secret else secret
        return seed_of(movers, secret) if movers else None

    def _check_committed(self, witness: bytes, secret: bytes) -> None:
        if commitment_to(witness, secret) != self._commitments[witness].value:
            raise Malformed("a secret other than the one committed to")
