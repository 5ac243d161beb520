"""The logs of one game that a peer has seen besides its own, and which of them all goes on."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any, Generic

from protocol import limits
from protocol.problems import Problem, problem
from protocol.replication.log import Log, Mover
from protocol.rules import M
from protocol.wire.chapters import LAST_ROUND, TAKE_BACK, Change, Chapter
from protocol.wire.entries import Draw, Entry
from protocol.wire.terms import Seat


def outranks(one: Log[Any], other: Log[Any]) -> bool:
    return one.rank > other.rank


@dataclass(frozen=True)
class SinceSplit:
    """What has been played on one of two branches since they parted, and still stands."""

    movers: tuple[Mover, ...]
    # The people who moved there, in order of play.
    people: tuple[Seat, ...]
    # What the table agreed to there, but for taking back what was played there too.
    changes: tuple[Change, ...]
    has_chapters: bool
    has_draws: bool

    @classmethod
    def of(cls, log: Log[Any], shared_length: int, shared_moves: int) -> "SinceSplit":
        steps = log.steps[shared_length - 1 :]
        movers = tuple(log.movers[e.hash] for e in log.entries if log.positions[e.hash] >= shared_length)
        people = dict.fromkeys(each.person for each in sorted(movers, key=lambda each: each.place))
        proposals = [step.proposal for step in steps if isinstance(step, Chapter)]
        changes = tuple(
            change
            for change in (proposal.change for proposal in proposals)
            if change
            and (change.kind != TAKE_BACK or change.number < shared_moves)
            and (change.kind != LAST_ROUND or log.so_far.last_round is not None)
        )
        has_draws = any(isinstance(step, Draw) and step.secret and step.commitment for step in steps)
        return cls(movers, tuple(filter(None, people)), changes, bool(proposals), has_draws)

    @property
    def moves(self) -> int:
        return len(self.movers)

    @property
    def peoples_moves(self) -> int:
        return sum(each.person is not None for each in self.movers)

    @property
    def turns(self) -> int:
        """Stretches of moves by one person, with nobody else's in between."""
        return sum(seat is not None for seat, _ in groupby(each.person for each in self.movers))


@dataclass(frozen=True)
class Split:
    # The last move that both branches have.
    move: int
    ours: SinceSplit
    theirs: SinceSplit

    @classmethod
    def between(cls, ours: Log[M], theirs: Log[M]) -> "Split":
        shared = ours.shared_length(theirs)
        move = ours.earlier_moves
        for step in ours.steps[: shared - 1]:
            if isinstance(step, Entry):
                move = step.number
            elif isinstance(step, Chapter) and (change := step.proposal.change) and change.kind == TAKE_BACK:
                move = change.number
        return cls(move, SinceSplit.of(ours, shared, move), SinceSplit.of(theirs, shared, move))

    @property
    def undoes_play(self) -> bool:
        """Whether ours is more than bots' moves, or than the last turn of a player who was cut off."""
        ours = self.ours
        return ours.turns > 1 or bool(ours.turns and ours.has_chapters) or bool(ours.changes)

    def losses(self, key: bytes) -> list[Problem]:
        """What the peer `key` is told on leaving our branch."""
        ours, found = self.ours, []
        if own := sum(each.author == key and each.person is not None for each in ours.movers):
            found.append(problem("moves-set-aside", count=own, number=self.move))
        elif ours.moves:
            found.append(problem("branch-set-aside", count=ours.moves, number=self.move))
        elif ours.has_draws:
            found.append(problem("draw-set-aside", number=self.move))
        return [*found, problem("agreement-set-aside", number=self.move)] if ours.changes else found


class Branches(Generic[M]):
    """None of them is a beginning of another, or of our log."""

    def __init__(self) -> None:
        self.logs: list[Log[M]] = []

    def holding(self, item: bytes | None) -> Log[M] | None:
        return next((log for log in self.logs if item in log.positions), None)

    def add(self, branch: Log[M]) -> None:
        self.logs.append(branch)
        if len(self.logs) > limits.MAX_BRANCHES:
            self.logs.remove(min(self.logs, key=lambda log: log.rank))

    def exchange(self, followed: Log[M], left: Log[M]) -> None:
        """Others may still be on the log that we leave, and may yet take it further."""
        self.logs[self.logs.index(followed)] = left

    def best_above(self, ours: Log[M]) -> Log[M] | None:
        best = ours
        for log in self.logs:
            if outranks(log, best):
                best = log
        return None if best is ours else best
