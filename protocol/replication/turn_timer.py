"""How long the turn under way has taken. The log has the time of each move made, and this adds the next's.

Only the count of the peer that moves goes into the log, so a rival cannot run down the time of one
who is there.
"""

import math
from collections import defaultdict
from collections.abc import Sequence, Set
from typing import Any, NamedTuple

from protocol import limits
from protocol.effects import Remember
from protocol.links.connections import Link, Links
from protocol.local import Local
from protocol.problems import problem
from protocol.replication.replica import Replica
from protocol.wire.entries import Entry
from protocol.wire.messages import Heartbeat, Note
from protocol.wire.notes import TimeSpent, latest


class _Step(NamedTuple):
    """The one that is being timed."""

    after: bytes
    author: bytes | None
    draw: object
    decider: int | None


class TurnTimer:
    """A turn is all the moves that one seat makes in a row, unless the rules say that a new one starts."""

    def __init__(self, local: Local, links: Links, replica: Replica[Any], notes: Sequence[Note]) -> None:
        self._key, self._clock, self._outbox = local.key, local.clock, local.outbox
        self._links = links
        self._replica = replica
        self._read_at = local.clock.now
        self._step = _Step(b"", None, None, None)
        # Seconds on the step under way: as its author counts them, and since we last saw that peer arrive.
        self._spent = self._waited = 0.0
        # By place, the wait for an absent person. Their bank pays for it if a stand-in takes the seat.
        self._missed = defaultdict[int, float](float)
        # Whether anyone had a request meanwhile. It may have held up the mover, and not us.
        self._saw_request = False
        self._author_is_here = True
        self._noted = 0.0
        self._last_note: TimeSpent | None = None
        self.follow()
        self._last_note = last = latest(notes, TimeSpent)
        if last and last.after == replica.log.last_move and replica.log.next_author == local.key:
            self._go_on_from(last.ms / 1000)
        # Until the log moves on, the others may know more of this move's time than we do.
        self._is_newcomer = True

    @property
    def spent_ms(self) -> int:
        return min(round(1000 * self._spent), limits.MAX_COUNT)

    @property
    def left(self) -> float | None:
        """By the turn's clock or the bank, whichever has less. None with neither."""
        allowed = self._allowed()
        return None if allowed is None else max(0.0, allowed - self.spent_ms / 1000)

    @property
    def loses(self) -> bool:
        """The deciding seat's bank is empty, at a table where that loses the game."""
        return self._replica.log.loses_on_time(self.spent_ms)

    @property
    def banks(self) -> list[float | None]:
        """The seconds that each seat has left, in order of play. None for one without a bank."""
        log, found = self._replica.log, list[float | None]()
        for place in range(len(log.seats)):
            used = self.spent_ms / 1000 if place == log.decider else 0.0
            found.append(None if (ms := log.bank_ms(place)) is None else max(0.0, ms / 1000 - used))
        return found

    @property
    def overdue(self) -> bool:
        """The step's author should long since have made it, with no person's help."""
        if self._replica.log.draw_due:
            return self._waited > limits.DRAW_SECONDS
        allowed = self._allowed()
        return allowed is not None and self._waited > allowed + limits.OVERDUE_SECONDS

    @property
    def waited_out(self) -> list[int]:
        """The places of absent people who would lose on time as soon as a bot had their seats."""
        log, banks = self._replica.log, self.banks
        place = self._awaited() if log.terms.is_strictly_timed and not self._author_is_here else None
        return [place] if place is not None and (banks[place] or 0.0) <= self._missed.get(place, 0.0) else []

    @property
    def thinking(self) -> list[float]:
        """The seconds that each seat has taken, in order of play."""
        log = self._replica.log
        return [
            log.thinking_ms[place] / 1000 + (self._spent if place == log.decider else 0.0)
            for place in range(len(log.seats))
        ]

    def note_request(self) -> None:
        self._saw_request = True

    def check(self, entry: Entry) -> None:
        """The log's newest, before `follow`. Nobody can prove its time, but we can say what we saw."""
        log, stated = self._replica.log, entry.took_ms / 1000
        mover = log.movers[entry.hash]
        doubt = limits.UNDERSTATED_SECONDS + (limits.REQUEST_SECONDS if self._saw_request else 0.0)
        if log.bank_ms(mover.place) is not None and self._waited - stated > doubt:
            who, ours = log.terms.names_of(mover.author), round(self._waited)
            self._outbox.report(problem("time-understated", who=who, theirs=round(stated), ours=ours))

    def follow(self) -> None:
        """The log has changed."""
        log = self._replica.log
        if (step := _Step(log.last_move, log.next_author, log.draw_due, log.decider)) != self._step:
            self._spent = self._carried_over(step)
            self._step, self._is_newcomer, self._saw_request = step, False, False
            self._waited = self._noted = 0.0
            # After a take-back, the first try's time must not come back with a restart.
            if (last := self._last_note) and last.ms and last.after == log.last_move:
                self._note()

    def tick(self, here: Set[bytes], *, running: bool, on_break: bool) -> None:
        """`here` has the keys of the players who are."""
        log = self._replica.log
        passed, self._read_at = self._clock.now - self._read_at, self._clock.now
        for place in [place for place in self._missed if log.seats[place].key in here]:
            del self._missed[place]
        self._author_is_here = log.next_author in here
        if not self._author_is_here:
            self._waited, awaited = 0.0, self._awaited() if running and not on_break else None
            if awaited is not None and awaited == log.decider and log.terms.is_strictly_timed:
                self._spent += passed
            elif awaited is not None:
                self._missed[awaited] += passed
        elif running:
            self._waited += passed
            self._spent += 0.0 if log.draw_due else passed
        # A hold-up is noted at once, since a break is when people close their laptops.
        unnoted = self._spent - self._noted
        is_due = unnoted >= (self._note_step if running else limits.TIMER_DRIFT_SECONDS)
        if log.next_author == self._key and (is_due or (unnoted > 0 and self.loses)):
            self._note()

    def hear(self, player: Link, beat: Heartbeat, *, returning: bool) -> None:
        """We are `returning` after a sleep or a restart, until we have caught up."""
        log, author = self._replica.log, self._replica.log.next_author
        if beat.head != log.head or beat.spent_ms is None or author is None:
            return
        theirs = beat.spent_ms / 1000
        if author == self._key:
            if returning and log.terms.is_strictly_timed and self._bank() is not None:
                self._spent = max(self._spent, min(theirs, self._since_our_last_move()))
            elif self._is_newcomer:
                self._is_newcomer = False
                self._go_on_from(self._credible(theirs))
            return
        knows_better = player.key == author or (theirs > self._spent and not self._links.to(author))
        if knows_better and abs(theirs - self._spent) > limits.TIMER_DRIFT_SECONDS:
            self._spent = theirs

    @property
    def _note_step(self) -> float:
        return max(limits.NOTE_TIME_SECONDS, self._noted / 10)

    def _carried_over(self, step: _Step) -> float:
        """A turn's clock starts afresh for a new holder, but a bank stays charged."""
        log, place = self._replica.log, step.decider
        if place is None or log.bank_ms(place) is None:
            return 0.0
        is_same_move = (step.after, place) == (self._step.after, self._step.decider)
        missed, stands_in = self._missed.pop(place, 0.0), step.author != log.seats[place].key
        return (max(self._spent, self._waited) if is_same_move else 0.0) + (missed if stands_in else 0.0)

    def _awaited(self) -> int | None:
        """The place of the person who holds up the game: at a draw, that computer's next to play."""
        log = self._replica.log
        if log.next_author is None:
            return None
        first = log.movers[log.last_move].place + 1 if log.decider is None else log.decider
        places = [(first + step) % len(log.seats) for step in range(len(log.seats) if log.draw_due else 1)]
        timed = (place for place in places if log.bank_ms(place) is not None)
        return next((place for place in timed if log.seats[place].key == log.next_author), None)

    def _since_our_last_move(self) -> float:
        """By our own calendar. However long a rival says that it has waited, it cannot have been longer."""
        log, now = self._replica.log, self._clock.date
        own = (entry.date for entry in reversed(log.entries) if log.signers[entry.hash] == self._key)
        then = next(own, log.terms.date)
        return math.inf if now is None or then is None else now - then

    def _credible(self, theirs: float) -> float:
        """A rival's word makes up for what our last note missed. It takes no more of a bank, nor its end."""
        if (bank := self._bank()) is None:
            return theirs
        return min(theirs, self._noted + self._note_step, bank - limits.RESUMED_TURN_SECONDS)

    def _note(self) -> None:
        self._noted, self._last_note = self._spent, TimeSpent(self._replica.log.last_move, self.spent_ms)
        self._outbox.add(Remember(self._last_note))

    def _go_on_from(self, spent: float) -> None:
        """After a restart."""
        allowed = self._by_the_clock()
        most = spent if allowed is None else allowed - limits.RESUMED_TURN_SECONDS
        self._spent = self._noted = max(self._spent, min(spent, most))

    def _allowed(self) -> float | None:
        """For the move under way."""
        return min((each for each in (self._by_the_clock(), self._bank()) if each is not None), default=None)

    def _bank(self) -> float | None:
        log = self._replica.log
        return None if log.decider is None or (ms := log.bank_ms(log.decider)) is None else ms / 1000

    def _by_the_clock(self) -> float | None:
        log = self._replica.log
        if log.terms.clock is None or log.draw_due:
            return log.terms.clock
        return max(0.0, log.terms.clock - sum(entry.took_ms for entry in log.turn) / 1000)
