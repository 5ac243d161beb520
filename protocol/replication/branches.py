"""Two logs of one game that part at a chapter: which one everybody follows, and what that costs."""

from collections import deque
from dataclasses import dataclass
from typing import Any

from protocol.limits import MAX_CHAPTERS_LEFT
from protocol.replication.log import Log
from protocol.rules import M
from protocol.wire.chapters import Chapter
from protocol.wire.entries import Entry, Step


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
        ours = self.opponent(log)
        return ours is None or self.chapter.proposal.beats(ours.proposal)

    def needs_consent(self, log: Log[Any]) -> bool:
        """Whether following it undoes real play, rather than the last moves of a player who was cut off."""
        if not (lost := self.lost(log)):
            return False
        keys, signers = log.opening.terms.keys, set(self.chapter.proposal.signers)
        authors = {keys.index(author) for author in log.authors[-len(lost) :]}
        return bool(self.opponent(log) or authors & signers or not signers & set(log.movers))

    def graft(self, log: Log[M]) -> Log[M]:
        """A new log that follows this branch. Malformed if it does not hold up."""
        grafted = log.up_to(self.root)
        for entry in self.entries:
            grafted.append(entry)
        grafted.append(self.chapter)
        return grafted

    def opponent(self, log: Log[Any]) -> Chapter | None:
        return next((step for step in self.displaced(log) if isinstance(step, Chapter)), None)


class ChaptersLeft:
    """Chapters that we followed and then left.

    Three can beat one another in a ring, and peers would chase each other round it. A ring always passes
    through a superseded chapter, so we answer that with the one that superseded it, instead of following it.
    """

    def __init__(self) -> None:
        # Each with the entries between its parent and itself, and the objections made with it so far.
        self._left: deque[tuple[Chapter, list[Step], set[tuple[bytes, bytes]]]] = deque(
            maxlen=MAX_CHAPTERS_LEFT
        )

    def note(self, log: Log[Any], winner: Branch) -> None:
        if chapter := winner.opponent(log):
            start, end = log.positions[chapter.proposal.parent], log.positions[chapter.hash]
            self._left.append((chapter, log.steps[start:end], set()))

    def objection(self, log: Log[Any], branch: Branch, sender: bytes) -> list[Step]:
        """The steps to send `sender`, if any. Once only, so that one who insists is followed after all."""
        for chapter, steps, made in self._left:
            if (
                chapter.proposal.supersedes(branch.chapter.proposal)
                and (sender, branch.chapter.hash) not in made
            ):
                made.add((sender, branch.chapter.hash))
                shared = set(log.hashes[: log.positions[branch.root] + 1])
                return [step for step in steps if step.hash not in shared]
        return []
