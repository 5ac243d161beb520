"""How long the turn under way has taken. The log has the time of each move made, and this adds the next's."""

from collections.abc import Sequence
from typing import Any

from protocol import limits
from protocol.effects import Remember
from protocol.links.connections import Link, Links
from protocol.local import Local
from protocol.replication.replica import Replica
from protocol.wire.messages import Heartbeat, Note
from protocol.wire.notes import TimeSpent, latest


class TurnTimer:
    """A turn is all the moves that one seat makes in a row, unless the rules say that a new one starts."""

    def __init__(self, local: Local, links: Links, replica: Replica[Any], notes: Sequence[Note]) -> None:
        self._key, self._clock, self._outbox = local.key, local.clock, local.outbox
        self._links = links
        self._replica = replica
        self._read_at = local.clock.now
        self._timing: object = None
        # Seconds on the step under way: as its author counts them, and since we last saw that peer arrive.
        self._spent = self._waited = 0.0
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
        """None at a table that has no clock."""
        allowed = self._allowed()
        return None if allowed is None else max(0.0, allowed - self._spent)

    @property
    def overdue(self) -> bool:
        """The step's author should long since have made it, with no person's help."""
        if self._replica.log.draw_due:
            return self._waited > limits.DRAW_SECONDS
        allowed = self._allowed()
        return allowed is not None and self._waited > allowed + limits.OVERDUE_SECONDS

    @property
    def thinking(self) -> list[float]:
        """The seconds that each seat has taken, in order of play."""
        log = self._replica.log
        return [
            log.thinking_ms[place] / 1000 + (self._spent if place == log.decider else 0.0)
            for place in range(len(log.seats))
        ]

    def follow(self) -> None:
        """The log has changed."""
        log = self._replica.log
        if (timing := (log.last_move, log.next_author, log.draw_due)) != self._timing:
            self._timing, self._is_newcomer = timing, False
            self._spent = self._waited = self._noted = 0.0
            # After a take-back, the first try's time must not come back with a restart.
            if (last := self._last_note) and last.ms and last.after == log.last_move:
                self._note()

    def tick(self, *, running: bool, author_is_here: bool) -> None:
        passed, self._read_at = self._clock.now - self._read_at, self._clock.now
        if not author_is_here:
            self._waited = 0.0
        elif running:
            self._waited += passed
            self._spent += 0.0 if self._replica.log.draw_due else passed
        # A hold-up is noted at once, since a break is when people close their laptops.
        step = max(limits.NOTE_TIME_SECONDS, self._noted / 10) if running else limits.TIMER_DRIFT_SECONDS
        if self._spent - self._noted >= step and self._replica.log.next_author == self._key:
            self._note()

    def hear(self, player: Link, beat: Heartbeat) -> None:
        log, author = self._replica.log, self._replica.log.next_author
        if beat.head != log.head or beat.spent_ms is None or author is None:
            return
        theirs = beat.spent_ms / 1000
        if author == self._key:
            if self._is_newcomer:
                self._is_newcomer = False
                self._go_on_from(theirs)
            return
        knows_better = player.key == author or (theirs > self._spent and not self._links.to(author))
        if knows_better and abs(theirs - self._spent) > limits.TIMER_DRIFT_SECONDS:
            self._spent = theirs

    def _note(self) -> None:
        self._noted, self._last_note = self._spent, TimeSpent(self._replica.log.last_move, self.spent_ms)
        self._outbox.add(Remember(self._last_note))

    def _go_on_from(self, spent: float) -> None:
        """After a restart."""
        allowed = self._allowed()
        most = spent if allowed is None else allowed - limits.RESUMED_TURN_SECONDS
        self._spent = self._noted = max(self._spent, min(spent, most))

    def _allowed(self) -> float | None:
        """For the move under way."""
        log = self._replica.log
        if log.terms.clock is None or log.draw_due:
            return log.terms.clock
        return max(0.0, log.terms.clock - sum(entry.took_ms for entry in log.turn) / 1000)
