"""A witness whose answer only the seer gets to read."""

from protocol.replication.sealing import Due, Part, witness_of
from protocol.simulation.faults import absences
from protocol.simulation.faults.room import Pairs, Room
from protocol.simulation.machine import Machine


def unheard_witness(room: Room) -> None:
    """The seer reads its witness's answer, and goes on as if that had never come."""
    seer = next((each for each in room.running() if each.seer), None)
    if room.world.calm or not (seer and seer.peer and (log := seer.peer.log)):
        return
    if log.decider is None or not seer.peer.may_move:
        room.world.after(0.05, unheard_witness, room)
        return
    key = witness_of(log.holders, log.decider)
    for witness in (each for each in room.running() if each.identity.key == key):
        pairs = [(witness, other) for other in room.others(witness)]
        room.network.blocked += pairs
        room.world.after(seer.player.pace + 0.05, _kill_witness, room, seer, witness, pairs)


def _kill_witness(room: Room, seer: Machine, witness: Machine, pairs: Pairs) -> None:
    if room.world.calm:
        return
    for pair in pairs:
        room.network.blocked.remove(pair)
    due = seer.peer and seer.peer.log and seer.peer.log.draw_due
    log = witness.peer and witness.peer.log
    if log and seer.seer and due == Due(Part.WITNESSES_SECRET, witness.identity.key):
        seer.seer.read(log)
        room.world.note(f"{witness.name}, the witness, is killed unheard", "witness unheard")
        for end in list(witness.ends.values()):
            room.network.close(end, reset=True)
        witness.crash(silently=False)
        room.world.after(0.1, absences.offer, room, seer)
    else:
        room.world.after(0.05, unheard_witness, room)
    room.network.release()
