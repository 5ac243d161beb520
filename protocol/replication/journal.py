"""What our own key has signed."""

from collections.abc import Sequence
from typing import Any

from protocol.effects import Remember
from protocol.local import Outbox
from protocol.replication.log import Log
from protocol.wire.chapters import Vote
from protocol.wire.entries import Entry
from protocol.wire.messages import Note


class Journal:
    def __init__(self, outbox: Outbox, notes: Sequence[Note]) -> None:
        self._outbox = outbox
        self._entries = {note.previous: note for note in notes if isinstance(note, Entry)}
        signed = [note for note in notes if isinstance(note, Entry | Vote)]
        # The head of our log when we last signed anything, until we know that we have got that far again.
        self._reached = None
        if signed:
            last = signed[-1]
            self._reached = last.previous if isinstance(last, Entry) else last.proposal.previous

    def entry_after(self, head: bytes) -> Entry | None:
        return self._entries.get(head)

    def add(self, entry: Entry) -> None:
        assert entry.previous not in self._entries
        self._entries[entry.previous] = entry
        self._outbox.add(Remember(entry))
        self.accept_record()

    def accept_record(self) -> None:
        """Our log is the one to go on from, whatever we signed before."""
        self._reached = None

    def is_ahead_of(self, log: Log[Any]) -> bool:
        """Whether the record is known to be an old copy."""
        return self._reached is not None and self._reached not in log.positions
