"""The signed, hash-chained log of one game, and the match that follows from it."""

from dataclasses import replace
from typing import Generic

from protocol.limits import MAX_MOVE_CHARS
from protocol.rules import M, Rules
from protocol.wire.chapters import Chapter
from protocol.wire.codec import Malformed
from protocol.wire.entries import Entry, Step
from protocol.wire.keys import Identity
from protocol.wire.terms import Opening
from protocol.wire.text import is_plain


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
