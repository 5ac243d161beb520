"""The referee's check that each part of a draw comes from the one peer that may give it."""

from collections.abc import Sequence

from protocol.simulation.machine import Machine
from protocol.simulation.world import Violation
from protocol.wire.entries import Draw, Step


class Witnesses:
    def __init__(self, machines: Sequence[Machine]) -> None:
        self._machines = machines
        # By a step's hash: the place that had made the latest move.
        self._last_mover: dict[bytes, int] = {}

    def saw(self, step: Step, mover: int | None = None) -> None:
        self._last_mover[step.hash] = self._last_mover.get(step.previous, 0) if mover is None else mover

    def check(self, machine: Machine, draw: Draw, holders: Sequence[bytes]) -> None:
        """`machine` has taken it. `holders` has a key for each seat, in order of play."""
        self.saw(draw)
        place = self._last_mover[draw.hash]
        # The mover, and then the other peers round the table.
        peers = list(dict.fromkeys((*holders[place:], *holders[:place])))
        if not any(map(draw.is_signed_by, peers[1:2] if draw.commitment else peers[:1])):
            raise Violation(f"{machine.name} took a part of a draw from a peer whose part it was not")
        for each in self._machines:
            if each.liar and draw.hash in each.liar.false_draws:
                raise Violation(f"{machine.name} took a secret that {each.name} had not committed to")
