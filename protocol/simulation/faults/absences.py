"""Players who leave, step away or go on without each other."""

from protocol.simulation.faults import links, machines
from protocol.simulation.faults.room import Room
from protocol.simulation.machine import Machine


def offer(room: Room, machine: Machine) -> None:
    """Everyone who misses anyone agrees to a bot, as players do in a window, in a minority too."""
    for each in room.running() if not room.world.calm else ():
        peer = each.peer
        if peer and [key for key in peer.absent if each.player.offer_bot(peer, key)]:
            room.world.note(f"{each.name} agrees to a bot for those absent", "bot offered")


def schism(room: Room, machine: Machine) -> None:
    """A partition that is noticed at once, and in which every side plays on."""
    links.partition(room, machine)
    for each in room.players:
        for end in list(each.ends.values()):
            if (
                end.is_open
                and end.far
                and not each.asleep
                and not room.network.reaches(each, end.far.machine)
            ):
                room.network.close(end, reset=True)
                each.closed(end.link, "the connection was reset")
    room.world.after(room.dice.between(0.1, 1.5), offer, room, machine)


def hand_over(room: Room, machine: Machine) -> None:
    if machine.peer and machine.peer.sync and machine.peer.sync.takeover.may_hand_over:
        machine.peer.hand_over()
        room.world.note(f"{machine.name} hands over", "handing over")


def impatience(room: Room, machine: Machine) -> None:
    for each in room.players:
        if each.peer and not each.asleep:
            each.player.go_on_alone(each.peer)


def leave(room: Room, machine: Machine) -> None:
    staying = [other for other in room.players if other is not machine and not other.gone]
    if any(room.referee.has_opened(other) and not other.liar for other in staying) and (
        _another_has_a_seat(room, machine)
    ):
        room.world.note(f"{machine.name} leaves for good", "gone for good")
        machine.gone = True
        machine.crash(silently=room.dice.chance(0.5))


def _another_has_a_seat(room: Room, machine: Machine) -> bool:
    """A first player's may have gone to a latecomer, and spectators alone finish no game."""
    log = machine.peer and machine.peer.log
    return not log or any(
        other is not machine and not (other.gone or other.liar) and other.identity.key in log.so_far.owners
        for other in room.network.machines
    )


def dawdle(room: Room, machine: Machine) -> None:
    room.world.note(f"{machine.name} stops moving and answering", "dawdling")
    machine.player.dawdles = True


def step_away(room: Room, machine: Machine) -> None:
    def set_away(away: bool) -> None:
        if machine.peer and machine.peer.sync:
            machine.peer.sync.talk.set_away(away)

    room.world.note(f"{machine.name} lets a bot play for now", "away")
    set_away(True)
    room.for_a_while(lambda: set_away(False))


def lonely_bot(room: Room, machine: Machine) -> None:
    """Cut off, it leaves its own seat to a bot too, which is quick."""
    schism(room, machine)
    step_away(room, machine)
    machine.player.pace /= 4


def nod_off(room: Room, machine: Machine) -> None:
    """It agrees to a bot for everyone else, and the lid is closed before anything comes of that."""
    if (peer := machine.peer) and peer.sync:
        for end in list(machine.ends.values()):
            if end.is_open:
                room.network.close(end, reset=True)
                machine.closed(end.link, "the connection was reset")
        if machine.peer and [key for key in peer.absent if machine.player.offer_bot(peer, key)]:
            room.world.note(f"{machine.name} agrees to a bot for those absent", "asleep after agreeing")
            machines.sleep(room, machine)


def stand_in_leaves(room: Room, machine: Machine) -> None:
    """It hands over and goes, and comes back to find that the computer with its seats has gone."""

    def go() -> None:
        log = machine.peer and machine.peer.log
        if log and not room.world.calm and (key := machine.identity.key) in log.terms.keys:
            holder = log.terms.keys[log.holder_of[log.terms.keys.index(key)]]
            for each in room.running():
                if each.identity.key == holder != key:
                    room.world.reached["stand-in gone"] += 1
                    leave(room, each)
                    machines.crash(room, machine)

    hand_over(room, machine)
    room.world.after(2.5, go)
