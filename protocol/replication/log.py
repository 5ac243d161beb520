"""The signed, hash-chained log of one game, and the match that follows from it."""

from dataclasses import replace
from typing import Generic, NamedTuple

from protocol.limits import MAX_MOVE_CHARS
from protocol.rules import M, Rules
from protocol.wire.chapters import Chapter
from protocol.wire.codec import Malformed
from protocol.wire.entries import Entry, Step
from protocol.wire.keys import Identity
from protocol.wire.position import Position
from protocol.wire.terms import Opening, Seat
from protocol.wire.text import is_plain


class Illegal(Malformed):
    """A rightly signed entry whose move the rules refuse. The match is untouched."""


class Diverged(Malformed):
    """A legal entry whose digest differs. The match has made the move, and the log has not taken it."""


class Rank(NamedTuple):
    """Everybody follows the log with the highest. Each step raises it, so no log is below its beginning."""

    peoples_moves: int
    moves: int
    chapters: int
    # Negated, as the lower hash wins.
    head: int


class Log(Generic[M]):
    """Only ever holds steps that it has checked. Its length counts them and the opening."""

    def __init__(self, rules: Rules[M], opening: Opening) -> None:
        terms, start = opening.terms, opening.start
        opening.check(rules)
        self.opening = opening
        self.seats = opening.seating
        self.match = start.match(rules, terms.setup)
        self._rules = rules
        # A game that is carried on from a position goes on counting its moves.
        self.earlier_moves = len(start.moves)
        # The current chapter, and who moves for whom in it: by place in `terms.keys`, and as each seat's key.
        self.chapter = 0
        self.chapter_hash = opening.hash
        self.holder_of = tuple(range(len(terms.keys)))
        self.holders = tuple(seat.key for seat in self.seats)
        # Position n holds `steps[n - 1]`, whose hash is `hashes[n]`.
        self.steps: list[Step] = []
        self.hashes = [opening.hash]
        self.positions = {opening.hash: 0}
        # Each entry, the key that signed it, and the seat if a person made it in their own.
        self.entries: list[Entry] = []
        self.authors: list[bytes] = []
        self.people: list[Seat | None] = []
        self._peoples_moves = 0

    def __len__(self) -> int:
        return len(self.hashes)

    @property
    def head(self) -> bytes:
        return self.hashes[-1]

    @property
    def moves(self) -> int:
        return self.earlier_moves + len(self.entries)

    @property
    def rank(self) -> Rank:
        chapters = len(self.steps) - len(self.entries)
        return Rank(self._peoples_moves, len(self.entries), chapters, -int.from_bytes(self.head))

    @property
    def position(self) -> Position:
        """The game as it stands, for a new one to start from."""
        return self.opening.start.after([entry.move for entry in self.entries])

    @property
    def next_author(self) -> bytes | None:
        seat = self.match.decider()
        return None if seat is None else self.holders[seat]

    def follows(self, entry: Entry) -> bool:
        """Whether `entry` claims the next position of this very log."""
        expected = (self.opening.terms.game, self.chapter, self.moves + 1, self.head)
        return (entry.game, entry.chapter, entry.number, entry.previous) == expected

    def shared_length(self, other: "Log[M]") -> int:
        """The length of the beginning that both have."""
        return sum(ours == theirs for ours, theirs in zip(self.hashes, other.hashes, strict=False))

    def up_to(self, head: bytes) -> "Log[M]":
        """A new log, and a new match, that end at the hash `head`."""
        log = Log(self._rules, self.opening)
        for step in self.steps[: self.positions[head]]:
            if isinstance(step, Chapter):
                log._open(step)
            else:
                seat = log.match.decider()
                log.match.apply(step.move)
                log._add(step, seat)
        return log

    def append(self, step: Step) -> None:
        """Check someone's step, and make its move or its change of seats."""
        if isinstance(step, Entry):
            self._move(step)
            return
        proposal = step.proposal
        if (proposal.parent, proposal.previous) != (
            self.chapter_hash,
            self.head,
        ) or proposal.number <= self.chapter:
            raise Malformed("a chapter that does not follow the one before")
        if self.next_author is None:
            raise Malformed("a chapter after the end of the game")
        step.check(self.opening.terms.keys)
        self._open(step)

    def _move(self, entry: Entry) -> None:
        seat, author = self.match.decider(), self.next_author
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
        self._add(entry, seat)

    def sign(self, identity: Identity, move: str) -> Entry:
        """Make a move of our own. ValueError if it is illegal or not ours to make."""
        if self.next_author != identity.key:
            raise ValueError("it is not this peer's turn")
        if not (0 < len(move) <= MAX_MOVE_CHARS and is_plain(move)):
            raise ValueError("the other peers would not accept that text as a move")
        seat, game = self.match.decider(), self.opening.terms.game
        self.match.apply(move)
        draft = Entry(game, self.chapter, self.moves + 1, self.head, move, self.match.digest(), b"")
        entry = replace(draft, signature=identity.sign("move", draft.hash))
        self._add(entry, seat)
        return entry

    def _add(self, entry: Entry, decider: int | None) -> None:
        assert decider is not None
        seat, author = self.seats[decider], self.holders[decider]
        by_person = author == seat.key and not seat.bot
        self.entries.append(entry)
        self.authors.append(author)
        self.people.append(seat if by_person else None)
        self._peoples_moves += by_person
        self._chain(entry)

    def _open(self, chapter: Chapter) -> None:
        keys = self.opening.terms.keys
        self.chapter, self.chapter_hash = chapter.proposal.number, chapter.hash
        self.holder_of = chapter.proposal.holders
        self.holders = tuple(keys[self.holder_of[keys.index(seat.key)]] for seat in self.seats)
        self._chain(chapter)

    def _chain(self, step: Step) -> None:
        self.positions[step.hash] = len(self.hashes)
        self.steps.append(step)
        self.hashes.append(step.hash)
