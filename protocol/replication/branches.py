"""The logs of one game that a peer has seen besides its own, and which of them all goes on."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any, Generic

from protocol import limits
from protocol.replication.log import Log
from protocol.rules import M
from protocol.wire.entries import Entry
from protocol.wire.terms import Seat


def outranks(one: Log[Any], other: Log[Any]) -> bool:
    return one.rank > other.rank


@dataclass(frozen=True)
class Side:
    """What was played on one of two branches since they parted."""

    # The people who moved there, in order of play.
    people: tuple[Seat, ...]
    moves: int
    peoples_moves: int
    chapters: int
    # Stretches of moves by one person, with nobody else's in between.
    turns: int

    @classmethod
    def of(cls, log: Log[Any], shared_length: int) -> "Side":
        steps = log.steps[shared_length - 1 :]
        moves = sum(isinstance(step, Entry) for step in steps)
        movers = log.people[len(log.people) - moves :]
        moved, turns = list(filter(None, movers)), sum(seat is not None for seat, _ in groupby(movers))
        people = tuple(seat for seat in log.seats if seat in moved)
        return cls(people, moves, len(moved), len(steps) - moves, turns)


@dataclass(frozen=True)
class Split:
    # The last move that both branches have.
    move: int
    ours: Side
    theirs: Side

    @classmethod
    def between(cls, ours: Log[M], theirs: Log[M]) -> "Split":
        shared = ours.shared_length(theirs)
        side = Side.of(ours, shared)
        return cls(ours.moves - side.moves, side, Side.of(theirs, shared))

    @property
    def undoes_play(self) -> bool:
        """Whether ours is more than bots' moves, or than the last turn of a player who was cut off."""
        return self.ours.turns > 1 or bool(self.ours.turns and self.ours.chapters)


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
