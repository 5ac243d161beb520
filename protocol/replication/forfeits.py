"""Giving up a seat's game, by resigning or by running out of time. It needs nobody's yes, only a chapter."""

from collections.abc import Sequence
from typing import Any

from protocol.effects import Remember
from protocol.links.statuses import Statuses
from protocol.local import Local
from protocol.replication.replica import Replica
from protocol.replication.takeover import Takeover
from protocol.replication.turn_timer import TurnTimer
from protocol.wire.chapters import FORFEITS, OUT_OF_TIME, RESIGN, Change
from protocol.wire.messages import Note
from protocol.wire.notes import Resigned


class Forfeits:
    def __init__(
        self,
        local: Local,
        replica: Replica[Any],
        statuses: Statuses,
        takeover: Takeover,
        timer: TurnTimer,
        notes: Sequence[Note],
    ) -> None:
        self._key, self._outbox = local.key, local.outbox
        self._replica = replica
        self._statuses = statuses
        self._takeover = takeover
        self._timer = timer
        # They hold for good, so they are made again after a restart and on any other branch.
        self._resignations = [Change(RESIGN, local.key, n.seat) for n in notes if isinstance(n, Resigned)]

    @property
    def due(self) -> Change | None:
        """The next that a player who can vote wants in the log. All peers take them in the same order."""
        log = self._replica.log
        for player, key in enumerate(log.terms.keys):
            status = self._statuses.all.get(key)
            change = self._own() if key == self._key else status.forfeit if status else None
            is_theirs = change and change.kind in FORFEITS and change.key == key
            if (
                change
                and is_theirs
                and log.allows(change, log.holder_of)
                and player in self._takeover.voters()
            ):
                return change
        return None

    def resign(self, seat_id: int) -> None:
        """One of our people's seats."""
        log, change = self._replica.log, Change(RESIGN, self._key, seat_id)
        if self._replica.under_way and log.allows(change, log.holder_of) and change not in self._resignations:
            self._resignations.append(change)
            self._outbox.add(Remember(Resigned(seat_id)))
            self.review()

    def review(self) -> None:
        if (own := self._own()) != self._statuses.own.forfeit:
            self._statuses.change(forfeit=own)

    def _own(self) -> Change | None:
        log = self._replica.log
        if log.decider is not None and log.next_author == self._key and self._timer.loses:
            return Change(OUT_OF_TIME, self._key, log.seats[log.decider].id)
        return next((change for change in self._resignations if log.allows(change, log.holder_of)), None)
