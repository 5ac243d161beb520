"""What people ask of the table, and the faults that strike meanwhile."""

from protocol.simulation.faults import absences, links, machines, watchers
from protocol.simulation.faults.room import Room
from protocol.simulation.machine import Machine
from protocol.simulation.player import Yes
from protocol.wire.chapters import LAST_ROUND, SEAT, TAKE_BACK, Change


def take_back(room: Room, machine: Machine, *, interrupted: bool = True) -> None:
    if machine.peer and (log := machine.peer.log):
        own = [e for e in log.entries if (seat := log.movers[e.hash].person) and seat.key == machine.peer.key]
        if own:
            # Mostly its latest move, and now and then one long past.
            entry = own[-1] if room.dice.chance(0.8) else room.dice.pick(own)
            _ask(room, machine, Change(TAKE_BACK, machine.identity.key, entry.number - 1), interrupted)


def last_round(room: Room, machine: Machine) -> None:
    _ask(room, machine, Change(LAST_ROUND, machine.identity.key))


def latecomer(room: Room, machine: Machine) -> None:
    """Someone goes, and a spectator asks for a seat for as long as the faults last."""

    def ask(watcher: Machine) -> None:
        log = watcher.peer.log if watcher.peer else None
        if room.world.calm or (log and watcher.identity.key in log.so_far.owners):
            return
        if log and not watcher.asleep:
            free = [s for s, holder in zip(log.seats, log.holders, strict=True) if s.bot or holder != s.key]
            if free and watcher.peer and not watcher.peer.asked:
                if room.dice.chance(0.4):
                    _all_step_away(room, watcher)
                _ask(room, watcher, Change(SEAT, watcher.identity.key, room.dice.pick(free).id, watcher.name))
        room.world.after(1, ask, watcher)

    watchers.spectator(room, machine)
    room.dice.pick((absences.hand_over, absences.leave, machines.crash))(room, room.dice.pick(room.running()))
    room.world.after(room.dice.between(0.3, 1.5), absences.offer, room, machine)
    room.world.after(0.5, ask, room.network.machines[-1])


def one_more_person(room: Room, machine: Machine) -> None:
    """A player asks for an open seat, for someone else at their computer."""
    if machine.peer and (log := machine.peer.log):
        wishes = (
            Change(SEAT, machine.identity.key, seat.id, f"{machine.name}'s friend") for seat in log.seats
        )
        if possible := [change for change in wishes if log.allows(change, log.holder_of)]:
            room.world.reached["seat asked for by a player"] += 1
            _ask(room, machine, room.dice.pick(possible))


def _ask(room: Room, machine: Machine, change: Change, interrupted: bool = True) -> None:
    if machine.peer and machine.peer.sync:
        room.world.note(f"{machine.name} asks for {change.kind} {change.number}", f"asked: {change.kind}")
        undone = (e.hash for e in machine.peer.sync.log.entries if e.number > change.number)
        yes = Yes(change, next(undone) if change.kind == TAKE_BACK else None)
        machine.player.consents.setdefault(yes, room.world.now)
        machine.peer.sync.requests.ask(change.kind, change.number, change.name)
        if interrupted and room.dice.chance(0.5):
            room.world.after(room.dice.between(0, 2), interrupt, room, change.kind)


def interrupt(room: Room, kind: str, target: Machine | None = None) -> None:
    """In the middle of a request, or of the vote that follows it."""
    if (running := room.running()) and not room.world.calm:
        fault = room.dice.pick(
            (machines.crash, machines.tear, links.partition, absences.schism, machines.sleep)
        )
        room.world.reached[f"fault during: {kind}"] += 1
        fault(room, target if target and target in running else room.dice.pick(running))


def take_a_break(room: Room, machine: Machine) -> None:
    def end() -> None:
        for each in room.running()[-1:]:
            if each.peer and each.peer.sync:
                each.peer.sync.talk.set_break(False)

    if machine.peer and machine.peer.sync:
        room.world.note(f"{machine.name} calls a break", "break")
        machine.peer.sync.talk.set_break(True)
        room.for_a_while(end)


def second_thoughts(room: Room, machine: Machine) -> None:
    """Cut off, it takes back move after move."""

    def again(times: int) -> None:
        if times and not room.world.calm:
            if machine.peer and not machine.asleep and not machine.peer.asked:
                take_back(room, machine, interrupted=False)
            room.world.after(room.dice.between(0.3, 1), again, times - 1)

    absences.schism(room, machine)
    room.world.note(f"{machine.name} has second thoughts", "second thoughts")
    room.world.after(1.5, again, 8)


def behind_their_backs(room: Room, machine: Machine) -> None:
    _all_step_away(room, machine)
    take_back(room, machine, interrupted=False)


def _all_step_away(room: Room, asker: Machine) -> None:
    room.world.reached["asked while others are away"] += 1
    for each in room.running():
        if each is not asker:
            absences.step_away(room, each)
