"""The referee's stopwatch: nobody gives up a game without having resigned, or had all their time."""

from collections import defaultdict
from typing import Any, NamedTuple

from protocol import limits
from protocol.replication.log import Log
from protocol.simulation.machine import Machine
from protocol.simulation.network import Network
from protocol.simulation.world import Violation, World
from protocol.wire.chapters import FORFEITS, RESIGN, Change, Chapter
from protocol.wire.entries import Entry, Step

# A peer reads its clock only at its ticks, and a clock that jumps passes for one more.
_SLACK_SECONDS = 2 * limits.MAX_TICK_SECONDS


class _Books(NamedTuple):
    """As they stand after some step. Seats are named by their ids."""

    # When each seat's last move was first seen.
    moved_at: dict[int, float]
    forfeits: dict[int, str]


class Timekeeper:
    def __init__(self, world: World, network: Network) -> None:
        self._world = world
        self._network = network
        self._after: dict[bytes, _Books] = {}
        # By a computer and the last move: how long it has been awake with the next move to make.
        self._awake = defaultdict[tuple[Machine, bytes], float](float)
        # Those who have slept or restarted, and may since have been told how long the others waited.
        self._returned: set[Machine] = set()

    def saw_tick(self, machine: Machine, elapsed: float) -> None:
        if elapsed > limits.SLEEP_SECONDS:
            self._returned.add(machine)
        log = machine.peer.log if machine.peer else None
        if log and log.decider is not None and log.next_author == machine.identity.key:
            self._awake[machine, log.last_move] += min(max(elapsed, 0.0), limits.MAX_TICK_SECONDS)

    def saw_resume(self, machine: Machine) -> None:
        self._returned.add(machine)

    def has_given_up(self, seat_id: int, after: bytes) -> bool:
        return seat_id in self._books(after).forfeits

    def saw(self, log: Log[Any], step: Step) -> None:
        """For the first time."""
        books = self._books(step.previous)
        if isinstance(step, Entry):
            books = books._replace(
                moved_at={**books.moved_at, log.movers[step.hash].seat.id: self._world.now}
            )
        elif isinstance(step, Chapter) and (change := step.proposal.change) and change.kind in FORFEITS:
            self._check(log.up_to(step.previous), change, books)
            books = books._replace(forfeits={**books.forfeits, change.number: change.kind})
        self._after[step.hash] = books

    def check_end(self, machine: Machine, log: Log[Any]) -> None:
        found = [(log.seats[place].id, kind) for place, kind in log.so_far.forfeits.items()]
        if found != list(self._books(log.head).forfeits.items()):
            raise Violation(f"{machine.name} is wrong about who gave up")
        for _, kind in found:
            self._world.reached[f"ending with a forfeit: {kind}"] += 1

    def _books(self, after: bytes) -> _Books:
        return self._after.get(after, _Books({}, {}))

    def _check(self, log: Log[Any], change: Change, books: _Books) -> None:
        seat = log.so_far.seat(change.number)
        assert seat
        owner = next(each for each in self._network.machines if each.identity.key == seat.key)
        if change.kind == RESIGN:
            if seat.id not in owner.player.resigned:
                raise Violation(f"the log says that {seat.name} resigned, who never did")
            return
        left = (log.bank_ms(log.seats.index(seat)) or 0) / 1000
        since = log.steps[log.positions[log.last_move] :]
        was_gone = owner in self._returned or any(isinstance(step, Chapter) for step in since)
        if change.key == seat.key and not was_gone:
            had, needed = self._awake[owner, log.last_move], left
        else:
            self._world.reached["lost on time while absent"] += change.key != seat.key
            had, needed = self._world.now - books.moved_at.get(seat.id, 0.0), left - _SLACK_SECONDS
        if had < needed - 0.01:
            raise Violation(f"{seat.name} lost on time after {had:.1f} s, with {left:.1f} s in the bank")
