"""Faults for a while, and their ending."""

from collections.abc import Callable
from itertools import combinations

from protocol.simulation.faults import absences, forfeits, links, machines, requests, watchers, witness
from protocol.simulation.faults.room import Room
from protocol.simulation.machine import Machine

# One that is listed twice strikes twice as often.
_KINDS: list[Callable[[Room, Machine], None]] = [
    links.delay,
    machines.stall,
    machines.sleep,
    machines.sleep,
    links.cut,
    links.one_way,
    links.partition,
    absences.schism,
    absences.schism,
    links.block_pair,
    machines.crash,
    machines.crash,
    machines.tear,
    machines.tear,
    machines.crash_all,
    machines.old_record,
    machines.old_key,
    machines.old_home,
    machines.clock_jump,
    links.new_address,
    absences.offer,
    absences.offer,
    absences.hand_over,
    absences.impatience,
    absences.leave,
    watchers.spectator,
    requests.take_back,
    requests.take_back,
    requests.last_round,
    requests.latecomer,
    requests.latecomer,
    requests.take_a_break,
    absences.dawdle,
    absences.step_away,
    absences.lonely_bot,
    requests.second_thoughts,
    watchers.send_out,
    requests.behind_their_backs,
    absences.nod_off,
    absences.stand_in_leaves,
    requests.one_more_person,
    forfeits.resign,
]


class Storm:
    def __init__(self, room: Room) -> None:
        self.room, self._world, self._dice = room, room.world, room.dice
        # Each seed leaves some kinds out, so that the others pile up as they seldom would in an even mix.
        self._kinds = [kind for kind in _KINDS if self._dice.chance(0.6)] or _KINDS

    def rage(self, seconds: float) -> None:
        for _ in range(2 + self._dice.below(12)):
            self._world.after(self._dice.between(0, seconds), self._strike)
        if self._dice.chance(0.15):
            # Early, as it takes most of a storm to play out.
            self._world.after(self._dice.between(0, seconds / 4), witness.unheard_witness, self.room)
        if self._dice.chance(0.7):
            thinker = self._dice.pick(self.room.players)
            self._world.after(self._dice.between(0, seconds / 4), forfeits.think_too_long, self.room, thinker)
        self._world.after(seconds, self._end)

    def _strike(self) -> None:
        if running := self.room.running():
            self._dice.pick(self._kinds)(self.room, self._dice.pick(running))

    def _end(self) -> None:
        world, network = self._world, self.room.network
        world.calm, network.latency, network.blocked = True, self.room.usual_latency, []
        world.note("the faults stop")
        for machine in network.machines:
            machine.disk.failing = False
            machine.wake()
            machine.restart()
            if machine.peer and machine.peer.log:
                for key in machine.peer.log.terms.keys:
                    machine.peer.withdraw_offer(key)
        playing = [machine for machine in self.room.players if machine.peer and machine.peer.sync]
        if len(playing) > 2 and not any(m.liar for m in playing) and self._dice.chance(0.3):
            # A third peer can carry their moves only if all three know where the others are.
            pair = self._dice.pick(list(combinations(playing, 2)))
            network.blocked = [pair, pair[::-1]]
            world.note(f"{pair[0].name} and {pair[1].name} stay blocked for good", "pair blocked for good")
        network.release()
