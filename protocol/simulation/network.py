"""TCP as a peer sees it: bytes arrive in order, late, or not at all before the connection ends."""

from collections import deque
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from protocol.problems import REFUSED
from protocol.simulation.world import World
from protocol.wire.addresses import Address

if TYPE_CHECKING:
    from protocol.simulation.machine import Machine

_SPLIT_ODDS = 0.02


@dataclass(eq=False)
class End:
    """One end of a connection. It is open for as long as its machine's `ends` has it."""

    machine: "Machine"
    link: int
    # None until connected.
    far: "End | None" = None
    # On its way here, with None for the end of the stream.
    coming: deque[bytes | None] = field(default_factory=deque)
    due: float = 0.0
    # How much of `coming` is overdue, waiting for a partition to heal or a sleeper to wake.
    held: int = 0
    # One of the two has a new address, so nothing more will arrive.
    stranded: bool = False

    @property
    def is_open(self) -> bool:
        return self.machine.ends.get(self.link) is self


class Network:
    def __init__(self, world: World) -> None:
        self._world = world
        self.machines: list[Machine] = []
        # The longest that a packet takes now, in seconds.
        self.latency = 0.002
        # (sender, receiver), once for each partition that is in the way.
        self.blocked: list[tuple[Machine, Machine]] = []
        self._hosts = 0

    def new_address(self) -> Address:
        self._hosts += 1
        return Address(f"192.0.2.{self._hosts}", 1000)

    def reaches(self, one: "Machine", other: "Machine") -> bool:
        return not (other.asleep or (one, other) in self.blocked or (other, one) in self.blocked)

    def dial(self, machine: "Machine", link: int, address: Address) -> None:
        end = machine.ends[link] = End(machine, link)
        self._world.after(self._delay(), self._connect, end, address)

    def send(self, end: End, data: bytes | None) -> None:
        dice = self._world.dice
        assert end.far
        if data and len(data) > 1 and dice.chance(_SPLIT_ODDS):
            cut = 1 + dice.below(len(data) - 1)
            self._post(end.far, data[:cut])
            data = data[cut:]
        self._post(end.far, data)

    def close(self, end: End, *, reset: bool = False) -> None:
        """A `reset` loses whatever was still on its way."""
        del end.machine.ends[end.link]
        if end.far:
            if reset:
                end.far.coming = deque(None for _ in end.far.coming)
            self._post(end.far, None)

    def release(self) -> None:
        """Deliver what was held up, wherever the way is now clear."""
        for machine in self.machines:
            for end in machine.ends.values():
                held, end.held = end.held, 0
                for _ in range(held):
                    self._schedule(end)

    def _delay(self) -> float:
        return self.latency * (0.1 + 0.9 * self._world.dice.fraction())

    def _connect(self, near: End, address: Address) -> None:
        caller = near.machine
        other = next((machine for machine in self.machines if machine.address == address), None)
        if not near.is_open or not other or caller.asleep or not self.reaches(caller, other):
            return
        if not other.peer:
            del caller.ends[near.link]
            caller.closed(near.link, REFUSED)
            return
        far = near.far = End(other, other.peer.switchboard.accepted(caller.address.host))
        far.far, other.ends[far.link] = near, far
        assert caller.peer
        caller.peer.switchboard.connected(near.link, address.host)
        caller.flush()
        other.flush()

    def _post(self, end: End, data: bytes | None) -> None:
        if not end.stranded:
            end.coming.append(data)
            self._schedule(end)

    def _schedule(self, end: End) -> None:
        end.due = max(end.due, self._world.now + self._delay())
        self._world.at(end.due, self._deliver, end)

    def _deliver(self, end: End) -> None:
        machine = end.machine
        assert end.far
        if not end.is_open or end.stranded:
            return
        if machine.asleep or (self.blocked and (end.far.machine, machine) in self.blocked):
            end.held += 1
        elif data := end.coming.popleft():
            assert machine.peer
            machine.peer.switchboard.received(end.link, data)
            machine.flush()
        else:
            del machine.ends[end.link]
            machine.closed(end.link, "the connection was closed")
