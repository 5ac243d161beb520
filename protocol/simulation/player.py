"""The person at a simulated machine, and the discovery that runs beside its peer."""

from typing import TYPE_CHECKING, Any

from protocol.peer import Peer
from protocol.replication.sync import Sync
from protocol.simulation.network import Network
from protocol.simulation.world import World

if TYPE_CHECKING:
    from protocol.simulation.machine import Machine

# The odds, at each tick, of answering a question about a branch, and of discovery finding someone.
_CONSENT_ODDS = 0.4
_DISCOVERY_ODDS = 0.3
_CALM_SECONDS = 0.002


class Player:
    def __init__(self, machine: "Machine", world: World, network: Network) -> None:
        self.takeover: float | None = None
        # The longest thought over a move, while there are faults.
        self.pace = 0.0
        self.discovers = False
        self._machine = machine
        self._world = world
        self._network = network
        self._thinking = False

    def look(self) -> None:
        if not self._thinking and self._on_turn():
            self._thinking = True
            seconds = _CALM_SECONDS if self._world.calm else self._world.dice.between(0, self.pace)
            self._world.after(seconds, self._move)

    def tend(self, peer: Peer[Any]) -> None:
        if not (sync := peer.sync):
            return
        world, name, keys = self._world, self._machine.name, sync.log.opening.terms.keys
        if sync.question and world.dice.chance(_CONSENT_ODDS):
            world.note(f"{name} agrees to follow the other branch", "branch agreed to")
            sync.accept_branch()
        for other in self._network.machines:
            key = other.identity.key
            if other is self._machine or peer.links.to(key) or key not in keys:
                continue
            if other.gone and world.calm and sync.council.me is not None:
                sync.council.offers.add(keys.index(key))
            elif (
                self.discovers
                and other.peer
                and other.address not in peer.mesh.addresses_of(key)
                and self._network.reaches(self._machine, other)
                and world.dice.chance(_DISCOVERY_ODDS)
            ):
                world.note(f"{name} finds {other.name} at a new address", "found by discovery")
                peer.mesh.learn(key, [other.address])

    def _on_turn(self) -> Sync[Any] | None:
        peer = self._machine.peer
        sync = peer.sync if peer and not self._machine.asleep else None
        ours = sync and sync.log.next_author == self._machine.identity.key
        return sync if sync and ours and not (sync.stopped or sync.paused) else None

    def _move(self) -> None:
        self._thinking = False
        if sync := self._on_turn():
            sync.play(self._world.subject.choose(sync.log.match, self._world.dice))
            self._machine.flush()
