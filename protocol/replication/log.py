"""The signed, hash-chained log of one game, and the match that follows from it."""

from dataclasses import replace
from typing import Generic, NamedTuple

from protocol.limits import MAX_MOVE_CHARS
from protocol.replication.course import Course
from protocol.rules import M, Rules
from protocol.wire.chapters import LAST_ROUND, SEAT, TAKE_BACK, Change, Chapter
from protocol.wire.codec import Malformed
from protocol.wire.entries import Entry, Step
from protocol.wire.keys import Identity
from protocol.wire.position import Position
from protocol.wire.terms import Opening, Seat, Terms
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


class Mover(NamedTuple):
    author: bytes
    # The seat, if a person made the move in their own.
    person: Seat | None


class Log(Generic[M]):
    """Only ever holds steps that it has checked. Its length counts them and the opening."""

    def __init__(self, rules: Rules[M], opening: Opening) -> None:
        opening.check(rules)
        self.opening = opening
        self.course = Course(opening)
        # A take-back replaces it.
        self.match = opening.start.match(rules, opening.terms.setup)
        self.rules = rules
        # The current chapter, and who moves for whom in it: by place in `terms.keys`, and as each seat's key.
        self.chapter = 0
        self.chapter_hash = opening.hash
        self.holder_of = tuple(range(len(opening.terms.keys)))
        self.holders = tuple(seat.key for seat in self.seats)
        # Position n holds `steps[n - 1]`, whose hash is `hashes[n]`.
        self.steps: list[Step] = []
        self.hashes = [opening.hash]
        self.positions = {opening.hash: 0}
        # By hash, for every entry, even one that was taken back.
        self.movers: dict[bytes, Mover] = {}
        self._peoples_moves = 0

    def __len__(self) -> int:
        return len(self.hashes)

    @property
    def head(self) -> bytes:
        return self.hashes[-1]

    @property
    def terms(self) -> Terms:
        return self.course.terms

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.course.seats

    @property
    def entries(self) -> list[Entry]:
        """The moves that stand."""
        return self.course.entries

    @property
    def authors(self) -> list[bytes]:
        """The key that signed each of `entries`."""
        return [self.movers[entry.hash].author for entry in self.entries]

    @property
    def earlier_moves(self) -> int:
        return self.course.earlier_moves

    @property
    def moves(self) -> int:
        return self.course.moves

    @property
    def rank(self) -> Rank:
        """Moves that were taken back count too, or a take-back would put a log below its own beginning."""
        moves = len(self.movers)
        return Rank(self._peoples_moves, moves, len(self.steps) - moves, -int.from_bytes(self.head))

    @property
    def position(self) -> Position:
        """The game as it stands, for a new one to start from."""
        return self.course.position

    @property
    def next_author(self) -> bytes | None:
        seat = self.match.decider()
        return None if seat is None else self.holders[seat]

    def allows(self, change: Change, holder_of: tuple[int, ...]) -> bool:
        rules = self.rules
        if (
            change.kind == TAKE_BACK
            and rules.allows_take_backs
            and not rules.allows_take_backs(self.terms.setup)
        ):
            return False
        return (change.kind != LAST_ROUND or rules.call_last_round is not None) and self.course.allows(
            change, holder_of
        )

    def follows(self, entry: Entry) -> bool:
        """Whether `entry` claims the next position of this very log."""
        expected = (self.opening.terms.game, self.chapter, self.moves + 1, self.head)
        return (entry.game, entry.chapter, entry.number, entry.previous) == expected

    def shared_length(self, other: "Log[M]") -> int:
        """The length of the beginning that both have."""
        return sum(ours == theirs for ours, theirs in zip(self.hashes, other.hashes, strict=False))

    def up_to(self, head: bytes) -> "Log[M]":
        """A new log, and a new match, that end at the hash `head`."""
        log = Log(self.rules, self.opening)
        for step in self.steps[: self.positions[head]]:
            if isinstance(step, Chapter):
                log._open(step)
            else:
                seat = log.match.decider()
                log._apply(step.move)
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
        step.check(self.terms.keys)
        if proposal.change and not self.allows(proposal.change, proposal.holders):
            raise Malformed("a change that this game does not allow")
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
            self._apply(entry.move)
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
        self._apply(move)
        draft = Entry(game, self.chapter, self.moves + 1, self.head, move, self.match.digest(), b"")
        entry = replace(draft, signature=identity.sign("move", draft.hash))
        self._add(entry, seat)
        return entry

    def _apply(self, move: str) -> None:
        # Only now, so that the match still has the digest of the last entry until the next is made.
        if self.moves == self.course.last_round and self.rules.call_last_round:
            self.rules.call_last_round(self.match)
        self.match.apply(move)

    def _add(self, entry: Entry, decider: int | None) -> None:
        assert decider is not None
        seat, author = self.seats[decider], self.holders[decider]
        by_person = author == seat.key and not seat.bot
        self.course.entries.append(entry)
        self.movers[entry.hash] = Mover(author, seat if by_person else None)
        self._peoples_moves += by_person
        self._chain(entry)

    def _open(self, chapter: Chapter) -> None:
        self.chapter, self.chapter_hash = chapter.proposal.number, chapter.hash
        holder_of = list(chapter.proposal.holders)
        if change := chapter.proposal.change:
            given = self.course.seat(change.number) if change.kind == SEAT else None
            self.course.make(change)
            if given:
                # Its bot goes on until the latecomer asks for the seat, like any player who returns.
                new = self.terms.keys.index(change.key)
                holder_of[new : new + 1] = [holder_of[self.terms.keys.index(given.key)]]
            elif change.kind == TAKE_BACK:
                self.match = self.position.match(self.rules, self.terms.setup)
        keys = self.terms.keys
        self.holder_of = tuple(holder_of)
        self.holders = tuple(keys[self.holder_of[keys.index(seat.key)]] for seat in self.seats)
        self._chain(chapter)

    def _chain(self, step: Step) -> None:
        self.positions[step.hash] = len(self.hashes)
        self.steps.append(step)
        self.hashes.append(step.hash)
