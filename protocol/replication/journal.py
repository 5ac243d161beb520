"""What our own key has signed."""

from collections.abc import Sequence
from typing import Any

from protocol.effects import Remember
from protocol.local import Outbox
from protocol.replication.log import Log
from protocol.wire.chapters import Vote
from protocol.wire.entries import Signed
from protocol.wire.messages import Note


class Journal:
    def __init__(self, outbox: Outbox, notes: Sequence[Note]) -> None:
        self._outbox = outbox
        self._steps = {note.previous: note for note in notes if isinstance(note, Signed)}
        signed = [note for note in notes if isinstance(note, Signed | Vote)]
        # The head of our log when we last signed anything, until we know that we have got that far again.
        self._reached = None
        if signed:
            last = signed[-1]
            self._reached = last.previous if isinstance(last, Signed) else last.proposal.previous

    def step_after(self, head: bytes) -> Signed | None:
        return self._steps.get(head)

    def add(self, step: Signed) -> None:
        assert step.previous not in self._steps
        self._steps[step.previous] = step
        self._outbox.add(Remember(step))
        self.accept_record()

    def accept_record(self) -> None:
        """Our log is the one to go on from, whatever we signed before."""
        self._reached = None

    def is_ahead_of(self, log: Log[Any]) -> bool:
        """Whether the record is known to be an old copy."""
        return self._reached is not None and self._reached not in log.positions
