"""Resigning and running out of time, with a fault at the worst moment."""

from protocol.simulation.faults import absences, requests
from protocol.simulation.faults.room import Room
from protocol.simulation.machine import Machine
from protocol.simulation.player import Yes
from protocol.wire.chapters import OUT_OF_TIME, RESIGN, Change

_LAST_SECONDS = 1.5


def resign(room: Room, machine: Machine) -> None:
    peer = machine.peer
    if not (peer and peer.sync and peer.sync.replica.under_way):
        return
    if own := [seat for seat in peer.sync.log.so_far.people if seat.key == peer.key]:
        seat = room.dice.pick(own)
        room.world.note(f"{machine.name} resigns for {seat.name}", "resigned")
        machine.player.consents.setdefault(Yes(Change(RESIGN, peer.key, seat.id), None), room.world.now)
        machine.player.resigned.add(seat.id)
        peer.resign(seat.id)
        machine.flush()
        if room.dice.chance(0.6):
            room.world.after(room.dice.between(0, 1), requests.interrupt, room, RESIGN)


def think_too_long(room: Room, machine: Machine) -> None:
    """If it has a time bank, it makes no more moves. As that runs out, a fault strikes it or another."""

    def look() -> None:
        peer = machine.peer
        if room.world.calm or not (peer and peer.sync):
            return
        left = peer.sync.timer.left
        if not (peer.may_move and left is not None and left <= _LAST_SECONDS) or machine.asleep:
            room.world.after(0.25, look)
            return
        machine.player.dawdles = room.dice.chance(0.5)
        target = machine if room.dice.chance(0.7) else None
        room.world.after(room.dice.between(0, 2 * left), requests.interrupt, room, OUT_OF_TIME, target)

    if machine.peer and machine.peer.terms and machine.peer.terms.bank:
        absences.dawdle(room, machine)
        look()
