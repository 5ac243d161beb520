"""The referee's check that whoever is waited for can act."""

from collections.abc import Iterator, Sequence
from typing import Any

from protocol.peer import Peer, Phase
from protocol.replication.sync import Pause
from protocol.simulation.machine import Machine
from protocol.simulation.world import Violation, World

# Longer than news of a player can take on a sound network, when two logs have to be shown again.
HELPLESS_SECONDS = 30.0


class Waiting:
    """Call `check` now and then, once the faults have stopped."""

    def __init__(self, world: World, players: Sequence[Machine]) -> None:
        self._world = world
        self._players = players
        self._since: dict[tuple[Machine, Machine], float] = {}

    def check(self) -> None:
        now = self._world.now
        self._since = {pair: self._since.get(pair, now) for pair in self._helpless()}
        for (one, other), since in self._since.items():
            if now - since > HELPLESS_SECONDS:
                raise Violation(f"{one.name} waits for {other.name}, who is there and can do nothing")

    def _helpless(self) -> Iterator[tuple[Machine, Machine]]:
        playing = {
            machine.identity.key: (machine, machine.peer)
            for machine in self._players
            if machine.peer and machine.peer.phase is Phase.PLAYING and not machine.liar
        }
        for machine, peer in playing.values():
            # A spectator may be kept at the door, and nobody waits for it.
            for key in _awaited(peer) if peer.sync and peer.sync.presence.me is not None else ():
                if key in playing and not _can_act(playing[key][1]):
                    yield machine, playing[key][0]


def _awaited(peer: Peer[Any]) -> list[bytes]:
    """Those whom a window would name: whoever has yet to agree to a bot, or else whoever has the turn."""
    assert peer.log
    if absent := peer.absent:
        return [key for consent in absent.values() for key in consent.needed] or [peer.key]
    return [peer.log.next_author or peer.key]


def _can_act(peer: Peer[Any]) -> bool:
    return (
        peer.may_move
        or peer.may_offer_bot
        or peer.pause in (Pause.CHOOSING, Pause.LISTENING, Pause.BREAK, Pause.ASKING)
    )
