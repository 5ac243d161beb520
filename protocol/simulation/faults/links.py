"""What goes wrong between computers."""

from protocol.simulation.faults.room import Pairs, Room
from protocol.simulation.machine import Machine


def block(room: Room, pairs: Pairs, line: str, path: str) -> None:
    def heal() -> None:
        room.world.note(f"healed: {line}")
        for pair in pairs:
            room.network.blocked.remove(pair)

    if pairs:
        room.world.note(line, path)
        room.network.blocked += pairs
        room.for_a_while(heal)


def delay(room: Room, machine: Machine) -> None:
    room.network.latency = room.dice.between(0.05, 1.5)
    room.world.note(f"packets take up to {room.network.latency:.2f} s", "delay")
    room.for_a_while(lambda: setattr(room.network, "latency", room.usual_latency))


def cut(room: Room, machine: Machine) -> None:
    if ends := [end for end in machine.ends.values() if end.far]:
        end = room.dice.pick(ends)
        assert end.far
        room.world.note(f"the link from {machine.name} to {end.far.machine.name} is cut", "cut link")
        room.network.close(end, reset=True)
        machine.closed(end.link, "the connection was reset")


def one_way(room: Room, machine: Machine) -> None:
    others = [other for other in room.others(machine) if room.dice.chance(0.7)]
    deaf, names = room.dice.chance(0.5), ", ".join(other.name for other in others)
    pairs = [(other, machine) if deaf else (machine, other) for other in others]
    line = f"{machine.name} {'does not hear' if deaf else 'is not heard by'} {names}"
    block(room, pairs, line, "one-way partition")


def partition(room: Room, machine: Machine) -> None:
    sides = room.dice.pick((2, 2, 3))
    side = {each: room.dice.below(sides - 1) + 1 for each in room.others(machine)}
    side = {machine: 0, **{each: at if room.dice.chance(0.7) else 0 for each, at in side.items()}}
    groups = [", ".join(each.name for each in side if side[each] == at) for at in range(sides)]
    pairs = [(one, other) for one in side for other in side if side[one] != side[other]]
    block(room, pairs, f"the network splits: {' | '.join(filter(None, groups))}", "full partition")


def block_pair(room: Room, machine: Machine) -> None:
    other = room.dice.pick(room.others(machine))
    line = f"{machine.name} and {other.name} cannot reach each other"
    block(room, [(machine, other), (other, machine)], line, "blocked pair")


def new_address(room: Room, machine: Machine) -> None:
    if machine.player.discovers and machine.peer and machine.peer.sync:
        machine.move_house()
        room.world.note(f"{machine.name} moves to {machine.address.host}", "new address")
