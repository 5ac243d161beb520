"""Spectators, who come and are sent out."""

from protocol.simulation.faults.room import Room
from protocol.simulation.machine import Machine

_MAX_SPECTATORS = 2


def spectator(room: Room, machine: Machine) -> None:
    if (number := len(room.network.machines) - len(room.players) + 1) <= _MAX_SPECTATORS:
        watcher = Machine(f"Spectator {number}", room.world, room.network, room.referee)
        watcher.player.discovers = True
        watcher.boot().join([machine.address], None, watch_as=watcher.name)
        room.world.note(f"{watcher.name} knocks at {machine.name}'s", "spectator")


def send_out(room: Room, machine: Machine) -> None:
    def send_out() -> None:
        peer = None if machine.asleep or room.world.calm else machine.peer
        for watcher in peer.watchers[:1] if peer else ():
            assert peer
            room.world.note(f"{machine.name} sends {watcher.name} out", "watcher sent out")
            peer.send_out(watcher.key)
            room.sent_out.add(watcher.key)

    if machine.peer and not machine.peer.watchers:
        spectator(room, machine)
    room.world.after(room.dice.between(0, 4), send_out)
