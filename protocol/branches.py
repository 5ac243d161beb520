"""Two logs of one game that part at a chapter: which one everybody follows, and what that costs."""

from dataclasses import dataclass
from typing import Any

from protocol.chapters import Chapter
from protocol.log import Entry, Log, Step
from protocol.rules import M


@dataclass(frozen=True)
class Branch:
    """Steps that leave our log, up to their first chapter."""

    entries: tuple[Entry, ...]
    chapter: Chapter

    @property
    def root(self) -> bytes:
        """The hash of the last item that both logs have."""
        return self.entries[0].previous if self.entries else self.chapter.previous

    def displaced(self, log: Log[Any]) -> list[Step]:
        return log.steps[log.positions[self.root] :]

    def lost(self, log: Log[Any]) -> list[Entry]:
        return [step for step in self.displaced(log) if isinstance(step, Entry)]

    def wins(self, log: Log[Any]) -> bool:
        if self.root not in log.positions or self.chapter.hash in log.positions:
            return False
        ours = self._opponent(log)
        return ours is None or self.chapter.proposal.beats(ours.proposal)

    def needs_consent(self, log: Log[Any]) -> bool:
        """Whether following it undoes real play, rather than the last moves of a player who was cut off."""
        if not (lost := self.lost(log)):
            return False
        keys, signers = log.opening.terms.keys, set(self.chapter.proposal.signers)
        authors = {keys.index(author) for author in log.authors[-len(lost) :]}
        return bool(self._opponent(log) or authors & signers or not signers & set(log.movers))

    def graft(self, log: Log[M]) -> Log[M]:
        """A new log that follows this branch. Malformed if it does not hold up."""
        grafted = log.up_to(self.root)
        for entry in self.entries:
            grafted.append(entry)
        grafted.append(self.chapter)
        return grafted

    def _opponent(self, log: Log[Any]) -> Chapter | None:
        return next((step for step in self.displaced(log) if isinstance(step, Chapter)), None)
