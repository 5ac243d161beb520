"""What every fault works on."""

from collections.abc import Callable

from protocol.simulation.machine import Machine, seated
from protocol.simulation.network import Network
from protocol.simulation.referee import Referee
from protocol.simulation.world import World

Pairs = list[tuple[Machine, Machine]]
# A fault lasts up to this long: enough for silence to be noticed, and for a takeover after that.
_LONGEST_SECONDS = 9.0


class Room:
    def __init__(self, world: World, network: Network, referee: Referee, players: list[Machine]) -> None:
        self.world, self.dice = world, world.dice
        self.network = network
        self.referee = referee
        self.players = players
        self.sent_out: set[bytes] = set()
        self.usual_latency = network.latency

    def running(self) -> list[Machine]:
        """Latecomers too, once they have a seat."""
        return [each for each in seated(self.network.machines, self.players) if each.peer and not each.asleep]

    def others(self, machine: Machine) -> list[Machine]:
        return [other for other in self.network.machines if other is not machine]

    def for_a_while(self, then: Callable[[], None]) -> None:
        def undo() -> None:
            if not self.world.calm:
                then()
                self.network.release()

        self.world.after(self.dice.between(0.2, _LONGEST_SECONDS), undo)
