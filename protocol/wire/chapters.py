"""A chapter changes who moves for whom, and may make one other change that the table has agreed to.

Players are named by their places in `Terms.keys`.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated

from protocol.limits import MAX_SEATS
from protocol.wire.codec import Malformed
from protocol.wire.keys import hash_of, is_signed
from protocol.wire.schema import ADDED, Count, GameId, Hash, Key, Name, Signature, sized

Players = Annotated[tuple[Count, ...], sized(0, MAX_SEATS)]
# The kinds of change. The last is only ever asked for: the peer that it concerns makes it, with no chapter.
TAKE_BACK, LAST_ROUND, SEAT, AWAY = "take-back", "last-round", "seat", "away"
# Two more, by which a seat gives up its game.
FORFEITS = RESIGN, OUT_OF_TIME = "resign", "time"


@dataclass(frozen=True)
class Change:
    kind: Name
    # Who asked for it.
    key: Key
    # The moves that a take-back leaves standing, or the id of the seat concerned.
    number: Count = 0
    # What a latecomer is called.
    name: Name | None = None


@dataclass(frozen=True)
class Proposal:
    number: Count
    # The hashes of the chapter that this one ends (or of the opening), and of the last item in it.
    parent: Hash
    previous: Hash
    # For each player, the player that moves for its seats.
    holders: Players
    signers: Players
    change: Change | None = field(default=None, metadata=ADDED)
    # With a change that gives a seat. The latecomer shows it at the door, and a rematch has the same keys.
    game: GameId | None = field(default=None, metadata=ADDED)

    @cached_property
    def hash(self) -> bytes:
        return hash_of("chapter", self)

    def check(self, players: int) -> None:
        holders, signers = self.holders, self.signers
        in_order = list(signers) == sorted(set(signers) & set(range(players)))
        if len(holders) != players or not in_order or not set(holders) <= set(signers):
            raise Malformed("a chapter that leaves out a player who stays")
        if any(holders[holder] != holder for holder in holders):
            raise Malformed("a chapter with a stand-in that has no seat of its own")

    def is_signed_by(self, key: bytes, signature: bytes) -> bool:
        return is_signed(key, signature, "vote", self.hash)


@dataclass(frozen=True)
class Vote:
    proposal: Proposal
    player: Count
    signature: Signature


@dataclass(frozen=True)
class Chapter:
    """A proposal that all its signers have signed, in their order."""

    proposal: Proposal
    signatures: Annotated[tuple[Signature, ...], sized(1, MAX_SEATS)]

    @property
    def hash(self) -> bytes:
        return self.proposal.hash

    @property
    def previous(self) -> bytes:
        return self.proposal.previous

    def check(self, keys: tuple[bytes, ...]) -> None:
        proposal = self.proposal
        proposal.check(len(keys))
        if len(self.signatures) != len(proposal.signers) or not all(
            proposal.is_signed_by(keys[signer], signature)
            for signer, signature in zip(proposal.signers, self.signatures, strict=True)
        ):
            raise Malformed("a chapter that not all its signers have signed")
        change = proposal.change
        if change and change.kind in FORFEITS and change.key not in (keys[each] for each in proposal.signers):
            raise Malformed("a forfeit that its player has not signed")


@dataclass(frozen=True)
class Wish:
    """What `player` would sign to end `chapter`. It needs no signature, as only votes bind."""

    player: Count
    chapter: Hash
    # Those whose seats it would give to a bot. Naming itself, it hands over; otherwise it wants its seats.
    bots: Players
