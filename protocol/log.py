"""The signed, hash-chained log of one game, and the match that follows from it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any, Generic

from protocol.chapters import Chapter
from protocol.codec import Malformed
from protocol.keys import Identity, hash_of, is_signed
from protocol.limits import MAX_MOVE_CHARS, MAX_SEATS
from protocol.passphrase import Lock
from protocol.rules import M, Rules
from protocol.schema import Count, Fingerprint, GameId, Hash, Key, MoveText, Name, Signature, sized
from protocol.text import is_plain


@dataclass(frozen=True)
class Seat:
    id: Count
    key: Key
    name: Name
    colour: Name
    bot: Name | None


@dataclass(frozen=True)
class Terms:
    """What the players agree to before the seed is drawn."""

    game: GameId
    name: Name
    fingerprint: Fingerprint
    setup: dict[str, Any]
    seats: Annotated[tuple[Seat, ...], sized(0, MAX_SEATS)]
    # Counts the tries at starting, so that nothing from an aborted one fits the next.
    attempt: Count = 0
    # A peer that holds every seat has nobody to cheat, and may dictate the seed and the seating.
    fixed_seed: Annotated[bytes, sized(0, 256)] | None = None
    lock: Lock | None = None

    @cached_property
    def keys(self) -> tuple[bytes, ...]:
        """The peers that hold seats, in order of first appearance."""
        return tuple(dict.fromkeys(seat.key for seat in self.seats))

    def names_of(self, *keys: bytes) -> str:
        """The first seat's name of each of these peers."""
        first = {seat.key: seat.name for seat in reversed(self.seats)}
        return ", ".join(first[key] for key in keys)

    def check(self, rules: Rules[M]) -> None:
        colours = {seat.colour for seat in self.seats}
        if not colours <= set(rules.colours) or len(self.seats) > rules.max_seats:
            raise Malformed("seats that this game does not have")
        if not len(self.seats) == len(colours) == len({seat.id for seat in self.seats}):
            raise Malformed("two seats that are alike")
        if self.fixed_seed is not None and len(self.keys) > 1:
            raise Malformed("a fixed seed for several peers")
        try:
            rules.check_setup(self.setup)
        except ValueError as error:
            raise Malformed(f"a set-up that cannot be played ({str(error)[:200]})") from error


@dataclass(frozen=True)
class Opening:
    """Entry 0. `secrets` and `signatures` follow the order of `terms.keys`."""

    terms: Terms
    secrets: Annotated[tuple[Hash, ...], sized(1, MAX_SEATS)]
    signatures: Annotated[tuple[Signature, ...], sized(1, MAX_SEATS)]

    @cached_property
    def hash(self) -> bytes:
        return opening_hash(self.terms, self.secrets)

    @property
    def seed(self) -> bytes:
        fixed = self.terms.fixed_seed
        return hash_of("seed", self.hash) if fixed is None else fixed

    @property
    def seating(self) -> tuple[Seat, ...]:
        """The seats in order of play."""
        if self.terms.fixed_seed is not None:
            return self.terms.seats
        seed = self.seed
        return tuple(sorted(self.terms.seats, key=lambda seat: hash_of("seating", seed, seat.id)))

    def check(self, rules: Rules[M]) -> None:
        terms = self.terms
        if not len(terms.keys) == len(self.secrets) == len(self.signatures):
            raise Malformed("an opening that not every player took part in")
        signed = zip(terms.keys, self.signatures, strict=True)
        if not all(is_signed(key, signature, "seal", self.hash) for key, signature in signed):
            raise Malformed("an opening with a false signature")
        terms.check(rules)
        if len(terms.seats) < rules.min_seats:
            raise Malformed("an opening with too few seats")


def opening_hash(terms: Terms, secrets: tuple[bytes, ...]) -> bytes:
    # Without the signatures: a signer can make many valid ones, and so could steer the seed.
    return hash_of("opening", terms, secrets)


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


class Illegal(Malformed):
    """A rightly signed entry whose move the rules refuse. The match is untouched."""


class Diverged(Malformed):
    """A legal entry whose digest differs. The match has made the move, and the log has not taken it."""


class Log(Generic[M]):
    """Only ever holds steps that it has checked. Its length counts them and the opening."""

    def __init__(self, rules: Rules[M], opening: Opening) -> None:
        terms = opening.terms
        opening.check(rules)
        self.opening = opening
        self.seats = opening.seating
        self.match = rules.new_match(terms.setup, len(self.seats), opening.seed)
        self._rules = rules
        # The current chapter's number and hash, and in it the player that moves for each player.
        self.chapter = 0
        self.era = opening.hash
        self.movers = tuple(range(len(terms.keys)))
        # The key that moves for each seat.
        self.holders = tuple(seat.key for seat in self.seats)
        # Position n holds `steps[n - 1]`, whose hash is `hashes[n]`.
        self.steps: list[Step] = []
        self.hashes = [self.era]
        self.positions = {self.era: 0}
        # Move n is `entries[n - 1]`, signed by `authors[n - 1]`.
        self.entries: list[Entry] = []
        self.authors: list[bytes] = []

    def __len__(self) -> int:
        return len(self.hashes)

    @property
    def head(self) -> bytes:
        return self.hashes[-1]

    @property
    def next_author(self) -> bytes | None:
        seat = self.match.decider()
        return None if seat is None else self.holders[seat]

    def follows(self, entry: Entry) -> bool:
        """Whether `entry` claims the next position of this very log."""
        position = (self.opening.terms.game, self.chapter, len(self.entries) + 1, self.head)
        return (entry.game, entry.chapter, entry.number, entry.previous) == position

    def up_to(self, head: bytes) -> "Log[M]":
        """A new log, and a new match, that end at the hash `head`."""
        log = Log(self._rules, self.opening)
        for step in self.steps[: self.positions[head]]:
            if isinstance(step, Chapter):
                log._open(step)
            else:
                log.match.apply(step.move)
                log._add(step, self.authors[len(log.entries)])
        return log

    def append(self, step: Step) -> None:
        """Check someone's step, and make its move or its change of seats."""
        if isinstance(step, Entry):
            self._move(step)
            return
        proposal = step.proposal
        if (proposal.parent, proposal.previous) != (self.era, self.head) or proposal.number <= self.chapter:
            raise Malformed("a chapter that does not follow the one before")
        if self.next_author is None:
            raise Malformed("a chapter after the end of the game")
        step.check(self.opening.terms.keys)
        self._open(step)

    def _move(self, entry: Entry) -> None:
        author = self.next_author
        if not self.follows(entry):
            raise Malformed("a move that does not follow the one before")
        if author is None:
            raise Malformed("a move after the end of the game")
        if not entry.is_signed_by(author):
            raise Malformed("a move not signed by the player whose turn it is")
        try:
            self.match.apply(entry.move)
        except ValueError as error:
            raise Illegal(str(error)) from error
        if self.match.digest() != entry.digest:
            raise Diverged("a move that leads to a different state here")
        self._add(entry, author)

    def sign(self, identity: Identity, move: str) -> Entry:
        """Make a move of our own. ValueError if it is illegal or not ours to make."""
        if self.next_author != identity.key:
            raise ValueError("it is not this peer's turn")
        if not (0 < len(move) <= MAX_MOVE_CHARS and is_plain(move)):
            raise ValueError("the other peers would not accept that text as a move")
        self.match.apply(move)
        game = self.opening.terms.game
        draft = Entry(game, self.chapter, len(self.entries) + 1, self.head, move, self.match.digest(), b"")
        entry = replace(draft, signature=identity.sign("move", draft.hash))
        self._add(entry, identity.key)
        return entry

    def _add(self, entry: Entry, author: bytes) -> None:
        self.entries.append(entry)
        self.authors.append(author)
        self._chain(entry)

    def _open(self, chapter: Chapter) -> None:
        keys = self.opening.terms.keys
        self.chapter, self.era, self.movers = chapter.proposal.number, chapter.hash, chapter.proposal.holders
        self.holders = tuple(keys[self.movers[keys.index(seat.key)]] for seat in self.seats)
        self._chain(chapter)

    def _chain(self, step: Step) -> None:
        self.positions[step.hash] = len(self.hashes)
        self.steps.append(step)
        self.hashes.append(step.hash)
