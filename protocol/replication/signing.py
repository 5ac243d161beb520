"""Adding our own steps to the log: moves, parts of draws, and whatever our key has signed there before."""

from collections.abc import Sequence
from typing import Any

from protocol.effects import Remember
from protocol.links.statuses import Statuses
from protocol.local import Local
from protocol.replication import sealing
from protocol.replication.journal import Journal
from protocol.replication.replica import Replica
from protocol.replication.turn_timer import TurnTimer
from protocol.wire.entries import BOT, CLOCK, HINT, PERSON
from protocol.wire.messages import Note
from protocol.wire.notes import HintTaken


class Signing:
    """`Sync` decides when."""

    def __init__(
        self,
        local: Local,
        replica: Replica[Any],
        journal: Journal,
        statuses: Statuses,
        timer: TurnTimer,
        notes: Sequence[Note],
    ) -> None:
        self._local = local
        self._replica = replica
        self._journal = journal
        self._statuses = statuses
        self._timer = timer
        self._hints = {note.after for note in notes if isinstance(note, HintTaken)}

    def note_hint(self) -> None:
        """The rest of this turn is marked as played after a hint, a restart notwithstanding."""
        log = self._replica.log
        if log.next_author == self._local.key and log.last_move not in self._hints:
            self._hints.add(log.last_move)
            self._local.outbox.add(Remember(HintTaken(log.last_move)))

    def move(self, move: str, *, by_bot: bool, in_time: bool = False) -> None:
        entry = self._replica.log.sign(
            self._local.identity,
            move,
            chooser=self._chooser(by_bot=by_bot, in_time=in_time),
            took_ms=self._timer.spent_ms,
            date=self._local.clock.date,
            secret=self._fresh_secret(),
        )
        self._journal.add(entry)
        self._replica.publish(entry)

    def draw_if_due(self) -> None:
        log = self._replica.log
        if (due := log.draw_due) and due.author == self._local.key:
            draw = log.sign_draw(self._local.identity, self._fresh_secret())
            # A witness's part follows from its key and the log, so it cannot come out otherwise next time.
            if due.part is sealing.Part.MOVERS_SECRET:
                self._journal.add(draw)
            self._replica.publish(draw)

    def repeat(self) -> None:
        """Where our key has signed before, as after a crash or with an old save, make that very step."""
        replica = self._replica
        while not replica.stopped and (step := self._journal.step_after(replica.log.head)):
            replica.add_own(step)

    def _chooser(self, *, by_bot: bool, in_time: bool) -> str:
        log = self._replica.log
        if log.decider is None or not log.is_own(log.decider, self._local.key) or self._statuses.own.away:
            return BOT
        if self._timer.left == 0 and not in_time:
            return CLOCK
        if by_bot:
            return BOT
        hinted = log.last_move in self._hints or any(entry.chooser == HINT for entry in log.turn)
        return HINT if hinted else PERSON

    def _fresh_secret(self) -> bytes:
        return sealing.movers_secret(self._local.entropy, self._replica.log.head)
