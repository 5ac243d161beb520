"""How long the turn under way has taken. The log has the time of each move made, and this adds the next's."""

from typing import Any

from protocol import limits
from protocol.links.connections import Link, Links
from protocol.local import Local
from protocol.replication.replica import Replica
from protocol.wire.messages import Heartbeat


class TurnTimer:
    """A turn is all the moves that one seat makes in a row, unless the rules say that a new one starts."""

    def __init__(self, local: Local, links: Links, replica: Replica[Any]) -> None:
        self._key, self._clock = local.key, local.clock
        self._links = links
        self._replica = replica
        self._read_at = local.clock.now
        self._timing: object = None
        # Seconds on the step under way: as its author counts them, and since we last saw that peer arrive.
        self._spent = self._waited = 0.0
        self.follow()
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
            self._timing, self._spent, self._waited, self._is_newcomer = timing, 0.0, 0.0, False

    def tick(self, *, running: bool, author_is_here: bool) -> None:
        passed, self._read_at = self._clock.now - self._read_at, self._clock.now
        if not author_is_here:
            self._waited = 0.0
        elif running:
            self._waited += passed
            self._spent += 0.0 if self._replica.log.draw_due else passed

    def hear(self, player: Link, beat: Heartbeat) -> None:
        log, author = self._replica.log, self._replica.log.next_author
        if beat.head != log.head or beat.spent_ms is None or author is None:
            return
        theirs = beat.spent_ms / 1000
        if author == self._key:
            if self._is_newcomer:
                allowed = self._allowed()
                most = theirs if allowed is None else allowed - limits.RESUMED_TURN_SECONDS
                self._spent, self._is_newcomer = max(self._spent, min(theirs, most)), False
            return
        knows_better = player.key == author or (theirs > self._spent and not self._links.to(author))
        if knows_better and abs(theirs - self._spent) > limits.TIMER_DRIFT_SECONDS:
            self._spent = theirs

    def _allowed(self) -> float | None:
        """For the move under way."""
        log = self._replica.log
        if log.terms.clock is None:
            return None
        return max(0.0, log.terms.clock - sum(entry.took_ms for entry in log.turn) / 1000)
