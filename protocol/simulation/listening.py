"""The referee's check that a peer which resumes or wakes listens before it signs anything."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from protocol import limits
from protocol.links.connections import Link
from protocol.peer import Peer
from protocol.replication.log import Log
from protocol.simulation.machine import Machine
from protocol.simulation.world import Violation, World
from protocol.wire.chapters import Vote
from protocol.wire.entries import Signed
from protocol.wire.messages import Heartbeat, Message, Note


@dataclass(frozen=True)
class _Return:
    when: float
    # The head at which its key had last signed, if its record did not reach that.
    missing: bytes | None = None


class ListenFirst:
    def __init__(self, world: World) -> None:
        self._world = world
        # Those who have heard from no player since they came back.
        self._unheard: dict[Machine, _Return] = {}

    def watch(self, machine: Machine, peer: Peer[Any]) -> None:
        def tap(outgoing: bool, link: Link, message: Message) -> None:
            heard = not outgoing and machine in self._unheard and isinstance(message, Heartbeat)
            if heard and peer.terms and link.key in peer.terms.keys:
                del self._unheard[machine]

        peer.links.tap = tap

    def resumed(self, machine: Machine, log: Log[Any], notes: Sequence[Note]) -> None:
        moves = {note.previous: note.hash for note in notes if isinstance(note, Signed)}
        reached, head = set(log.positions), log.head
        while head := moves.get(head, b""):
            reached.add(head)
        signed = [n.proposal if isinstance(n, Vote) else n for n in notes if isinstance(n, Signed | Vote)]
        last = signed[-1].previous if signed else log.head
        self._unheard[machine] = _Return(self._world.now, None if last in reached else last)

    def woke(self, machine: Machine, slept: float) -> None:
        if slept > limits.SLEEP_SECONDS and machine.peer and machine.peer.log:
            before = self._unheard.get(machine)
            if before is None or machine.player.chose_at >= before.when:
                self._unheard[machine] = _Return(self._world.now)

    def check(self, machine: Machine, note: Note) -> None:
        back, player = self._unheard.get(machine), machine.player
        if back is None or not isinstance(note, Signed | Vote):
            return
        del self._unheard[machine]
        assert machine.peer
        log = machine.peer.log
        assert log
        if player.chose_at >= back.when or len(log.terms.keys) == 1:
            return
        if back.missing and back.missing not in log.positions:
            raise Violation(f"{machine.name} went on unasked from a record that it knew to be old")
        # A peer's clock is read only at its ticks.
        waited = self._world.now - back.when + limits.MAX_TICK_SECONDS
        if waited < (limits.LISTEN_SECONDS if player.takeover is None else limits.RESUME_SECONDS):
            raise Violation(f"{machine.name} came back, and acted before hearing from anyone")
