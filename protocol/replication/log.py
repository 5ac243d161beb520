"""The signed, hash-chained log of one game, and the match that follows from it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Generic, NamedTuple

from protocol.limits import MAX_COUNT, MAX_MOVE_CHARS
from protocol.replication.banks import Banks
from protocol.replication.playthrough import Playthrough
from protocol.replication.rank import PeoplesMoves, Rank
from protocol.replication.sealing import Due, Part, Sealing
from protocol.replication.so_far import GameSoFar
from protocol.rules import M, Rules
from protocol.wire.chapters import FORFEITS, LAST_ROUND, OUT_OF_TIME, SEAT, TAKE_BACK, Change, Chapter
from protocol.wire.codec import Malformed
from protocol.wire.entries import BOT, HINT, PERSON, Draw, Entry, Signed, Step
from protocol.wire.keys import Identity
from protocol.wire.position import Position
from protocol.wire.terms import Opening, Seat, Terms
from protocol.wire.text import is_plain


class Illegal(Malformed):
    """A rightly signed entry whose move the rules refuse. The match is untouched."""


class Diverged(Malformed):
    """A legal step whose digest differs. The match has taken it, and the log has not."""


class Mover(NamedTuple):
    author: bytes
    # The seat as it was then, and its place in the order of play.
    seat: Seat
    place: int
    # One of `entries.CHOOSERS`.
    chooser: str

    @property
    def person(self) -> Seat | None:
        """The seat, if its own person chose the move."""
        return self.seat if self.chooser in (PERSON, HINT) else None


class LeftOut(NamedTuple):
    """A chapter took a holder's seats without its signature."""

    chapter: bytes
    key: bytes
    signers: tuple[bytes, ...]
    moves: int


class Log(Generic[M]):
    """Only ever holds steps that it has checked. Its length counts them and the opening."""

    def __init__(self, rules: Rules[M], opening: Opening) -> None:
        opening.check(rules)
        self.rules, self.opening = rules, opening
        self.so_far = GameSoFar(rules, opening)
        # The current chapter, and who moves for whom in it: by place in `terms.keys`, and as each seat's key.
        self.chapter = 0
        self.chapter_hash = opening.hash
        self.holder_of = tuple(range(len(opening.terms.keys)))
        self.holders = tuple(seat.key for seat in self.seats)
        # Position n holds `steps[n - 1]`, whose hash is `hashes[n]`.
        self.steps: list[Step] = []
        self.hashes = [opening.hash]
        self.positions = {opening.hash: 0}
        # By hash, for every entry, even one that was taken back; and who signed each entry or draw.
        self.movers: dict[bytes, Mover] = {}
        self.signers: dict[bytes, bytes] = {}
        # The moves so far of the turn under way.
        self.turn: list[Entry] = []
        # For each place, taken back or not: the turns in which it took a hint, and all its time.
        self.hints: Counter[int] = Counter()
        self.thinking_ms: Counter[int] = Counter()
        self.left_out: list[LeftOut] = []
        self._played = Playthrough(rules, opening, self.so_far)
        self._sealing = Sealing()
        self._people = PeoplesMoves()
        self._banks = Banks(opening.terms.bank, len(self.seats))
        # Each by its place and its first move's number, so that one played again counts once.
        self._hinted_turns: set[tuple[int, int]] = set()
        # What the game waits for: a part of a draw, or else a move by that place. Once it is over, neither.
        self.draw_due: Due | None = None
        self.decider: int | None = None
        self.next_author: bytes | None = None
        self._look_ahead()

    def __len__(self) -> int:
        return len(self.hashes)

    @property
    def match(self) -> M:
        """A take-back replaces it."""
        return self._played.match

    @property
    def head(self) -> bytes:
        return self.hashes[-1]

    @property
    def terms(self) -> Terms:
        return self.so_far.terms

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.so_far.seats

    @property
    def entries(self) -> list[Entry]:
        """The moves that stand."""
        return self.so_far.entries

    @property
    def authors(self) -> list[bytes]:
        """The key that signed each of `entries`."""
        return [self.signers[entry.hash] for entry in self.entries]

    @property
    def earlier_moves(self) -> int:
        return self.so_far.earlier_moves

    @property
    def moves(self) -> int:
        return self.so_far.moves

    @property
    def last_move(self) -> bytes:
        """The hash of the last that stands, or of the opening. A change of seats leaves it alone."""
        return self.entries[-1].hash if self.entries else self.opening.hash

    @property
    def rank(self) -> Rank:
        signed, people = len(self.signers), self._people
        lengths = (signed, len(self.steps) - signed)
        return Rank(
            self._is_conceded_by_all(), people.most, people.made, *lengths, -int.from_bytes(self.head)
        )

    @property
    def position(self) -> Position:
        """The game as it stands, for a new one to start from."""
        return self.so_far.position

    @property
    def has_take_backs(self) -> bool:
        return self.rules.allows_take_backs is None or self.rules.allows_take_backs(self.terms.setup)

    def is_own(self, place: int, author: bytes) -> bool:
        """Whether a person can choose its move: no stand-in signs it, and no bot has the seat."""
        seat = self.seats[place]
        return author == seat.key and not seat.bot and place not in self.so_far.forfeits

    def bank_ms(self, place: int) -> int | None:
        """What is left before the move under way. Only a person who is still in the game has a bank."""
        is_timed = self.terms.bank and not (self.seats[place].bot or place in self.so_far.forfeits)
        return self._banks.left_ms[place] if is_timed else None

    def loses_on_time(self, took_ms: int) -> bool:
        """Whether the deciding seat does, by taking so long over its move."""
        place = self.decider
        left = self.bank_ms(place) if self.terms.is_strictly_timed and place is not None else None
        return left is not None and took_ms >= left

    def allows(self, change: Change, holder_of: tuple[int, ...]) -> bool:
        """Whether the rules do. Whose yes it takes is another matter."""
        if change.kind in FORFEITS and self.next_author is None:
            return False
        if change.kind == OUT_OF_TIME and not self._keeps_time_of(change.key, change.number):
            return False
        if change.kind == TAKE_BACK and not self.has_take_backs:
            return False
        if change.kind == LAST_ROUND and self.rules.call_last_round is None:
            return False
        return self.so_far.allows(change, holder_of)

    def undone_by(self, change: Change) -> list[Entry]:
        """The moves of people that `change` would take back."""
        undone = self.entries[change.number - self.earlier_moves :] if change.kind == TAKE_BACK else ()
        return [entry for entry in undone if self.movers[entry.hash].person]

    def can_make(self, change: Change, holder_of: tuple[int, ...]) -> bool:
        """Whether a chapter with these holders can. All whose own moves it undoes must be among them."""
        holders = {self.terms.keys[holder] for holder in holder_of}
        # An entry with no `chooser` is from a stored game, whose take-backs did not need that.
        return self.allows(change, holder_of) and all(
            self.signers[entry.hash] in holders for entry in self.undone_by(change) if entry.chooser
        )

    def follows(self, step: Signed) -> bool:
        """Whether `step` claims the next position of this very log."""
        expected = (self.opening.terms.game, self.chapter, self.moves + isinstance(step, Entry), self.head)
        return (step.game, step.chapter, step.number, step.previous) == expected

    def shared_length(self, other: "Log[M]") -> int:
        """The length of the beginning that both have."""
        return sum(ours == theirs for ours, theirs in zip(self.hashes, other.hashes, strict=False))

    def up_to(self, head: bytes) -> "Log[M]":
        """A new log, and a new match, that end at the hash `head`."""
        log = Log(self.rules, self.opening)
        for step in self.steps[: self.positions[head]]:
            log.append_unchecked(step)
        return log

    def append(self, step: Step) -> None:
        """Check someone's step, and make its move, its draw or its change of seats."""
        if isinstance(step, Chapter):
            self._check_chapter(step)
            self._open(step)
            return
        self._check_signed(step)
        add = self.try_out(step)
        if self.match.digest() != step.digest:
            raise Diverged("a move that leads to a different state here")
        add(step)

    def append_unchecked(self, step: Step) -> None:
        """One that has been checked before. Illegal if the rules refuse it all the same."""
        if isinstance(step, Chapter):
            self._open(step)
        else:
            self.try_out(step)(step)

    def try_out(self, step: Signed) -> Callable[[Signed], None]:
        """Let the match take `step`. Returns what then adds it to the log."""
        if isinstance(step, Draw):
            return self._draw(step.secret, step.commitment)
        try:
            return self._move(step.move, step.secret)[0]
        except ValueError as error:
            raise Illegal(str(error)) from error

    def sign(
        self,
        identity: Identity,
        move: str,
        *,
        chooser: str | None = None,
        took_ms: int = 0,
        date: int | None = None,
        secret: bytes | None = None,
    ) -> Entry:
        """Make a move of our own. ValueError if it is illegal or not ours to make.

        `secret` is 32 bytes that nobody could foresee. They are given only if a draw needs them.
        """
        if self.next_author != identity.key or self.draw_due:
            raise ValueError("it is not this peer's turn")
        if not (0 < len(move) <= MAX_MOVE_CHARS and is_plain(move)):
            raise ValueError("the other peers would not accept that text as a move")
        if self.loses_on_time(took_ms):
            raise ValueError("the time bank is empty")
        add, secret = self._move(move, secret)
        place = (self.opening.terms.game, self.chapter, self.moves + 1, self.head)
        draft = Entry(*place, move, self.match.digest(), b"", chooser, took_ms, date, secret)
        add(entry := replace(draft, signature=identity.sign("move", draft.hash)))
        return entry

    def sign_draw(self, identity: Identity, fresh: bytes) -> Draw:
        """Give the part of a draw that is due from us. `fresh` is as the `secret` of a move."""
        due = self.draw_due
        assert due
        assert due.author == identity.key
        as_witness = due.part is not Part.MOVERS_SECRET
        secret, commitment = (
            self._sealing.witnesses_part(identity, self.head) if as_witness else (fresh, None)
        )
        add = self._draw(secret, commitment)
        place = (self.opening.terms.game, self.chapter, self.moves, self.head)
        draft = Draw(*place, secret, commitment, self.match.digest(), b"")
        add(draw := replace(draft, signature=identity.sign("move", draft.hash)))
        return draw

    def _is_conceded_by_all(self) -> bool:
        """Of the players, only those who had given up before may be missing from the last chapter."""
        if not (self.so_far.conceded and isinstance(last := self.steps[-1], Chapter)):
            return False
        earlier = list(self.so_far.forfeits)[:-1]
        playing = {seat.key for place, seat in enumerate(self.seats) if place not in earlier}
        return playing <= {self.terms.keys[signer] for signer in last.proposal.signers}

    def _keeps_time_of(self, key: bytes, seat_id: int) -> bool:
        """Only the peer that moves for a seat can say that it has lost on time, and only on its turn."""
        is_due = self.decider is not None and self.seats[self.decider].id == seat_id
        return is_due and key == self.next_author and self.loses_on_time(MAX_COUNT)

    def _check_signed(self, step: Signed) -> None:
        author, due = self.next_author, self.draw_due
        if not self.follows(step):
            raise Malformed("a move that does not follow the one before")
        if author is None:
            raise Malformed("a move after the end of the game")
        if isinstance(step, Draw) != bool(due):
            raise Malformed("a move in place of a draw" if due else "a draw where none is due")
        if not step.is_signed_by(author):
            whose = "a draw not signed by the peer whose part is due"
            raise Malformed(whose if due else "a move not signed by the player whose turn it is")
        if isinstance(step, Entry) and self.loses_on_time(step.took_ms):
            raise Malformed("a move made with an empty time bank")
        if due and isinstance(step, Draw):
            self._sealing.check(due, step)
        else:
            self._sealing.check_unused(step.secret)

    def _check_chapter(self, chapter: Chapter) -> None:
        proposal, keys, due = chapter.proposal, self.terms.keys, self.draw_due
        follows = (proposal.parent, proposal.previous) == (self.chapter_hash, self.head)
        if not follows or proposal.number <= self.chapter:
            raise Malformed("a chapter that does not follow the one before")
        if self.next_author is None:
            raise Malformed("a chapter after the end of the game")
        chapter.check(keys)
        if not {keys[signer] for signer in proposal.signers} <= self.so_far.owners:
            raise Malformed("a chapter signed by a player who has no seat")
        if due and keys.index(due.author) in proposal.signers:
            # Or a witness who dislikes a result could have it drawn again, and keep its seat.
            raise Malformed("a chapter signed by a peer that owes its part of a draw")
        if proposal.change and not self.can_make(proposal.change, proposal.holders):
            raise Malformed("a change that this game does not allow, or that lacks a player's yes")

    def _move(self, move: str, secret: bytes | None) -> tuple[Callable[[Signed], None], bytes | None]:
        """Also returns `secret`, if a draw has taken it."""
        if (place := self.decider) is None:
            raise ValueError("no move is due")
        starts_turn = self.rules.starts_turn
        begins_turn = starts_turn(self.match) if starts_turn else not self.turn
        self._played.move(move)
        if begins_turn:
            self._banks.begin_turn(place, self.moves + 1)
        due = self._sealing.due(self.holders, place) if self._played.waits_for_draw else None
        if due and due.part is Part.MOVERS_SECRET:
            self._give(due, secret, None)
        else:
            secret = None
        return lambda entry: self._add(entry, self.holders[place], place), secret

    def _draw(self, secret: bytes | None, commitment: bytes | None) -> Callable[[Signed], None]:
        if not (due := self.draw_due):
            raise Illegal("no draw is due")
        self._give(due, secret, commitment)
        return lambda draw: self._add(draw, due.author, self.movers[self.last_move].place)

    def _give(self, due: Due, secret: bytes | None, commitment: bytes | None) -> None:
        if seed := self._sealing.take(due, secret, commitment, self.head):
            self._played.draw(seed)

    def _add(self, step: Signed, author: bytes, place: int) -> None:
        if isinstance(step, Entry):
            seat = self.seats[place]
            mover = Mover(
                author, seat, place, (step.chooser or PERSON) if self.is_own(place, author) else BOT
            )
            self.movers[step.hash] = mover
            if mover.person:
                self._people.add()
            self.thinking_ms[place] += step.took_ms
            if not seat.bot:
                self._banks.charge(place, step.took_ms)
            self.turn.append(step)
            if mover.chooser == HINT and (turn := (place, self.turn[0].number)) not in self._hinted_turns:
                self._hinted_turns.add(turn)
                self.hints[place] += 1
        self.so_far.add(step)
        self.signers[step.hash] = author
        self._chain(step)
        starts_turn = self.rules.starts_turn
        if not self.draw_due and (self.decider != place or (starts_turn and starts_turn(self.match))):
            self.turn = []
            if self.bank_ms(place) is not None:
                self._banks.end_turn()

    def _open(self, chapter: Chapter) -> None:
        self.chapter, self.chapter_hash = chapter.proposal.number, chapter.hash
        holder_of = list(chapter.proposal.holders)
        if change := chapter.proposal.change:
            given = self.so_far.seat(change.number) if change.kind == SEAT else None
            is_latecomer = change.key not in self.so_far.owners
            self._people.take_back(len(self.undone_by(change)))
            self.so_far.make(change)
            if given:
                place = [seat.id for seat in self.seats].index(given.id)
                del self.hints[place], self.thinking_ms[place]
                if is_latecomer:
                    # Its bot goes on until the latecomer asks for the seat, like any player who returns.
                    new = self.terms.keys.index(change.key)
                    holder_of[new : new + 1] = [holder_of[self.terms.keys.index(given.key)]]
            elif change.kind == TAKE_BACK:
                self._played.take_back()
                self.turn = []
        keys, before = self.terms.keys, self.holders
        self.holder_of = tuple(holder_of)
        self.holders = tuple(keys[self.holder_of[keys.index(seat.key)]] for seat in self.seats)
        if self.turn and before[place := self.movers[self.last_move].place] != self.holders[place]:
            self.turn = []
        if len(chapter.proposal.signers) > 1:
            self._people.meet()
        self._played.change_holders(set(before), set(self.holders))
        signers = tuple(keys[signer] for signer in chapter.proposal.signers)
        for key in (key for key in keys if key in before and key not in signers):
            self.left_out.append(LeftOut(chapter.hash, key, signers, self.moves))
        self._sealing.new_chapter()
        self._chain(chapter)

    def _chain(self, step: Step) -> None:
        self.positions[step.hash] = len(self.hashes)
        self.steps.append(step)
        self.hashes.append(step.hash)
        self._look_ahead()

    def _look_ahead(self) -> None:
        if self.so_far.conceded:
            self.draw_due = self.decider = self.next_author = None
        elif self._played.waits_for_draw:
            self.draw_due = self._sealing.due(self.holders, self.movers[self.last_move].place)
            self.decider, self.next_author = None, self.draw_due.author
        else:
            self.draw_due, self.decider = None, self.match.decider()
            self.next_author = None if self.decider is None else self.holders[self.decider]
