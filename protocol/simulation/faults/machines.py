"""What goes wrong with one computer: sleeps, crashes, old files and its clock."""

from protocol import limits
from protocol.simulation.faults import links
from protocol.simulation.faults.room import Room
from protocol.simulation.machine import Machine


def stall(room: Room, machine: Machine) -> None:
    def wake() -> None:
        room.world.note(f"{machine.name} goes on")
        machine.wake()

    room.world.note(f"{machine.name} stalls", "stall")
    machine.fall_asleep()
    room.for_a_while(wake)


def sleep(room: Room, machine: Machine) -> None:
    """A closed lid. The Wi-Fi comes back later than the program does."""

    def wake() -> None:
        pairs = [pair for other in room.others(machine) for pair in ((machine, other), (other, machine))]
        links.block(room, pairs, f"{machine.name} is awake, with no Wi-Fi yet", "awake before the Wi-Fi")
        machine.wake()

    room.world.note(f"{machine.name}'s lid is closed", "sleep")
    machine.fall_asleep()
    room.world.after(limits.SLEEP_SECONDS, room.for_a_while, wake)


def crash(room: Room, machine: Machine) -> None:
    silently = room.dice.chance(0.3)
    room.world.note(f"{machine.name} {'loses power' if silently else 'is killed'}", "crash")
    machine.crash(silently=silently)


def tear(room: Room, machine: Machine) -> None:
    machine.disk.failing = True


def crash_all(room: Room, machine: Machine) -> None:
    room.world.note("everyone is killed", "crash of all")
    for each in room.players:
        if each.peer:
            each.crash(silently=False)


def old_record(room: Room, machine: Machine) -> None:
    _restore(room, machine, "record", record=True)


def old_key(room: Room, machine: Machine) -> None:
    _restore(room, machine, "key", journal=True)


def old_home(room: Room, machine: Machine) -> None:
    _restore(room, machine, "record and key", record=True, journal=True)


def _restore(room: Room, machine: Machine, what: str, *, record: bool = False, journal: bool = False) -> None:
    crash(room, machine)
    if machine.disk.restore(record=record, journal=journal):
        room.world.note(f"{machine.name}'s {what}: restored from an older copy", f"old {what}")
        machine.player.has_lost_notes |= journal
        room.referee.saw_restore(machine)
        if machine.seer:
            machine.seer.forget()


def clock_jump(room: Room, machine: Machine) -> None:
    jump = room.dice.pick((-86_400, -5, 5, 86_400))
    machine.clock_offset += jump
    room.world.note(f"{machine.name}'s clock jumps by {jump} s", "clock jump")
