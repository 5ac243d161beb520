"""All that goes wrong, and its ending."""

from collections.abc import Callable
from itertools import combinations

from protocol import limits
from protocol.replication.sealing import Due, Part, witness_of
from protocol.simulation.machine import Machine, seated
from protocol.simulation.network import Network
from protocol.simulation.player import Yes
from protocol.simulation.referee import Referee
from protocol.simulation.world import World
from protocol.wire.chapters import LAST_ROUND, SEAT, TAKE_BACK, Change

_Pairs = list[tuple[Machine, Machine]]
# A fault lasts up to this long: enough for silence to be noticed, and for a takeover after that.
_LONGEST_SECONDS = 9.0
_MAX_SPECTATORS = 2


class Storm:
    def __init__(self, world: World, network: Network, referee: Referee, players: list[Machine]) -> None:
        self._world, self._dice = world, world.dice
        self._network = network
        self._referee = referee
        self._players = players
        self.sent_out: set[bytes] = set()
        self._usual_latency = network.latency
        kinds: list[Callable[[Machine], None]] = [
            self._delay,
            self._stall,
            self._sleep,
            self._sleep,
            self._cut,
            self._one_way,
            self._partition,
            self._schism,
            self._schism,
            self._block_pair,
            self._crash,
            self._crash,
            self._tear,
            self._tear,
            self._crash_all,
            self._old_record,
            self._old_key,
            self._old_home,
            self._clock_jump,
            self._new_address,
            self._offer,
            self._offer,
            self._hand_over,
            self._impatience,
            self._leave,
            self._spectator,
            self._take_back,
            self._take_back,
            self._last_round,
            self._latecomer,
            self._latecomer,
            self._break,
            self._dawdle,
            self._step_away,
            self._lonely_bot,
            self._second_thoughts,
            self._send_out,
            self._behind_their_backs,
            self._nod_off,
            self._stand_in_leaves,
        ]
        # Each seed leaves some kinds out, so that the others pile up as they seldom would in an even mix.
        self._kinds = [kind for kind in kinds if self._dice.chance(0.6)] or kinds

    def rage(self, seconds: float) -> None:
        for _ in range(2 + self._dice.below(12)):
            self._world.after(self._dice.between(0, seconds), self._strike)
        if self._dice.chance(0.15):
            # Early, as it takes most of a storm to play out.
            self._world.after(self._dice.between(0, seconds / 4), self._unheard_witness)
        self._world.after(seconds, self._end)

    def _strike(self) -> None:
        if running := self._running():
            self._dice.pick(self._kinds)(self._dice.pick(running))

    def _end(self) -> None:
        world, network = self._world, self._network
        world.calm, network.latency, network.blocked = True, self._usual_latency, []
        world.note("the faults stop")
        for machine in network.machines:
            machine.disk.failing = False
            machine.wake()
            machine.restart()
            if machine.peer and machine.peer.log:
                for key in machine.peer.log.terms.keys:
                    machine.peer.withdraw_offer(key)
        playing = [machine for machine in self._players if machine.peer and machine.peer.sync]
        if len(playing) > 2 and not any(m.liar for m in playing) and self._dice.chance(0.3):
            # A third peer can carry their moves only if all three know where the others are.
            pair = self._dice.pick(list(combinations(playing, 2)))
            network.blocked = [pair, pair[::-1]]
            world.note(f"{pair[0].name} and {pair[1].name} stay blocked for good", "pair blocked for good")
        network.release()

    def _for_a_while(self, then: Callable[[], None]) -> None:
        def undo() -> None:
            if not self._world.calm:
                then()
                self._network.release()

        self._world.after(self._dice.between(0.2, _LONGEST_SECONDS), undo)

    def _block(self, pairs: _Pairs, line: str, path: str) -> None:
        def heal() -> None:
            self._world.note(f"healed: {line}")
            for pair in pairs:
                self._network.blocked.remove(pair)

        if pairs:
            self._world.note(line, path)
            self._network.blocked += pairs
            self._for_a_while(heal)

    def _others(self, machine: Machine) -> list[Machine]:
        return [other for other in self._network.machines if other is not machine]

    def _delay(self, machine: Machine) -> None:
        self._network.latency = self._dice.between(0.05, 1.5)
        self._world.note(f"packets take up to {self._network.latency:.2f} s", "delay")
        self._for_a_while(lambda: setattr(self._network, "latency", self._usual_latency))

    def _stall(self, machine: Machine) -> None:
        def wake() -> None:
            self._world.note(f"{machine.name} goes on")
            machine.wake()

        self._world.note(f"{machine.name} stalls", "stall")
        machine.fall_asleep()
        self._for_a_while(wake)

    def _sleep(self, machine: Machine) -> None:
        """A closed lid. The Wi-Fi comes back later than the program does."""

        def wake() -> None:
            pairs = [pair for other in self._others(machine) for pair in ((machine, other), (other, machine))]
            self._block(pairs, f"{machine.name} is awake, with no Wi-Fi yet", "awake before the Wi-Fi")
            machine.wake()

        self._world.note(f"{machine.name}'s lid is closed", "sleep")
        machine.fall_asleep()
        self._world.after(limits.SLEEP_SECONDS, self._for_a_while, wake)

    def _cut(self, machine: Machine) -> None:
        if ends := [end for end in machine.ends.values() if end.far]:
            end = self._dice.pick(ends)
            assert end.far
            self._world.note(f"the link from {machine.name} to {end.far.machine.name} is cut", "cut link")
            self._network.close(end, reset=True)
            machine.closed(end.link, "the connection was reset")

    def _one_way(self, machine: Machine) -> None:
        others = [other for other in self._others(machine) if self._dice.chance(0.7)]
        deaf, names = self._dice.chance(0.5), ", ".join(other.name for other in others)
        pairs = [(other, machine) if deaf else (machine, other) for other in others]
        line = f"{machine.name} {'does not hear' if deaf else 'is not heard by'} {names}"
        self._block(pairs, line, "one-way partition")

    def _partition(self, machine: Machine) -> None:
        sides = self._dice.pick((2, 2, 3))
        side = {each: self._dice.below(sides - 1) + 1 for each in self._others(machine)}
        side = {machine: 0, **{each: at if self._dice.chance(0.7) else 0 for each, at in side.items()}}
        groups = [", ".join(each.name for each in side if side[each] == at) for at in range(sides)]
        pairs = [(one, other) for one in side for other in side if side[one] != side[other]]
        self._block(pairs, f"the network splits: {' | '.join(filter(None, groups))}", "full partition")

    def _schism(self, machine: Machine) -> None:
        """A partition that is noticed at once, and in which every side plays on."""
        self._partition(machine)
        for each in self._players:
            for end in list(each.ends.values()):
                if (
                    end.is_open
                    and end.far
                    and not each.asleep
                    and not self._network.reaches(each, end.far.machine)
                ):
                    self._network.close(end, reset=True)
                    each.closed(end.link, "the connection was reset")
        self._world.after(self._dice.between(0.1, 1.5), self._offer, machine)

    def _block_pair(self, machine: Machine) -> None:
        other = self._dice.pick(self._others(machine))
        line = f"{machine.name} and {other.name} cannot reach each other"
        self._block([(machine, other), (other, machine)], line, "blocked pair")

    def _crash(self, machine: Machine) -> None:
        silently = self._dice.chance(0.3)
        self._world.note(f"{machine.name} {'loses power' if silently else 'is killed'}", "crash")
        machine.crash(silently=silently)

    def _tear(self, machine: Machine) -> None:
        machine.disk.failing = True

    def _crash_all(self, machine: Machine) -> None:
        self._world.note("everyone is killed", "crash of all")
        for each in self._players:
            if each.peer:
                each.crash(silently=False)

    def _old_record(self, machine: Machine) -> None:
        self._restore(machine, "record", record=True)

    def _old_key(self, machine: Machine) -> None:
        self._restore(machine, "key", journal=True)

    def _old_home(self, machine: Machine) -> None:
        self._restore(machine, "record and key", record=True, journal=True)

    def _restore(self, machine: Machine, what: str, *, record: bool = False, journal: bool = False) -> None:
        self._crash(machine)
        if machine.disk.restore(record=record, journal=journal):
            self._world.note(f"{machine.name}'s {what}: restored from an older copy", f"old {what}")
            machine.player.has_lost_notes |= journal
            self._referee.saw_restore(machine)
            if machine.seer:
                machine.seer.forget()

    def _clock_jump(self, machine: Machine) -> None:
        jump = self._dice.pick((-86_400, -5, 5, 86_400))
        machine.clock_offset += jump
        self._world.note(f"{machine.name}'s clock jumps by {jump} s", "clock jump")

    def _new_address(self, machine: Machine) -> None:
        if machine.player.discovers and machine.peer and machine.peer.sync:
            machine.move_house()
            self._world.note(f"{machine.name} moves to {machine.address.host}", "new address")

    def _offer(self, machine: Machine) -> None:
        """Everyone who misses anyone agrees to a bot, as players do in a window, in a minority too."""
        for each in self._running() if not self._world.calm else ():
            peer = each.peer
            if peer and [key for key in peer.absent if each.player.offer_bot(peer, key)]:
                self._world.note(f"{each.name} agrees to a bot for those absent", "bot offered")

    def _hand_over(self, machine: Machine) -> None:
        if machine.peer and machine.peer.sync and machine.peer.sync.takeover.may_hand_over:
            machine.peer.hand_over()
            self._world.note(f"{machine.name} hands over", "handing over")

    def _impatience(self, machine: Machine) -> None:
        for each in self._players:
            if each.peer and not each.asleep:
                each.player.go_on_alone(each.peer)

    def _leave(self, machine: Machine) -> None:
        staying = [other for other in self._players if other is not machine and not other.gone]
        if any(self._referee.has_opened(other) and not other.liar for other in staying) and (
            self._another_has_a_seat(machine)
        ):
            self._world.note(f"{machine.name} leaves for good", "gone for good")
            machine.gone = True
            machine.crash(silently=self._dice.chance(0.5))

    def _another_has_a_seat(self, machine: Machine) -> bool:
        """A first player's may have gone to a latecomer, and spectators alone finish no game."""
        log = machine.peer and machine.peer.log
        return not log or any(
            other is not machine
            and not (other.gone or other.liar)
            and other.identity.key in log.so_far.owners
            for other in self._network.machines
        )

    def _take_back(self, machine: Machine, *, interrupted: bool = True) -> None:
        if machine.peer and (log := machine.peer.log):
            own = [
                e for e in log.entries if (seat := log.movers[e.hash].person) and seat.key == machine.peer.key
            ]
            if own:
                # Mostly its latest move, and now and then one long past.
                entry = own[-1] if self._dice.chance(0.8) else self._dice.pick(own)
                self._ask(machine, Change(TAKE_BACK, machine.identity.key, entry.number - 1), interrupted)

    def _last_round(self, machine: Machine) -> None:
        self._ask(machine, Change(LAST_ROUND, machine.identity.key))

    def _latecomer(self, machine: Machine) -> None:
        """Someone goes, and a spectator asks for a seat for as long as the faults last."""

        def ask(watcher: Machine) -> None:
            log = watcher.peer.log if watcher.peer else None
            if self._world.calm or (log and watcher.identity.key in log.so_far.owners):
                return
            if log and not watcher.asleep:
                free = [
                    s for s, holder in zip(log.seats, log.holders, strict=True) if s.bot or holder != s.key
                ]
                if free and watcher.peer and not watcher.peer.asked:
                    if self._dice.chance(0.4):
                        self._all_step_away(watcher)
                    self._ask(
                        watcher, Change(SEAT, watcher.identity.key, self._dice.pick(free).id, watcher.name)
                    )
            self._world.after(1, ask, watcher)

        self._spectator(machine)
        self._dice.pick((self._hand_over, self._leave, self._crash))(self._dice.pick(self._running()))
        self._world.after(self._dice.between(0.3, 1.5), self._offer, machine)
        self._world.after(0.5, ask, self._network.machines[-1])

    def _ask(self, machine: Machine, change: Change, interrupted: bool = True) -> None:
        if machine.peer and machine.peer.sync:
            self._world.note(
                f"{machine.name} asks for {change.kind} {change.number}", f"asked: {change.kind}"
            )
            undone = (e.hash for e in machine.peer.sync.log.entries if e.number > change.number)
            yes = Yes(change, next(undone) if change.kind == TAKE_BACK else None)
            machine.player.consents.setdefault(yes, self._world.now)
            machine.peer.sync.requests.ask(change.kind, change.number, change.name)
            if interrupted and self._dice.chance(0.5):
                self._world.after(self._dice.between(0, 2), self._interrupt, change.kind)

    def _interrupt(self, kind: str) -> None:
        """In the middle of a request, or of the vote that follows it."""
        if (running := self._running()) and not self._world.calm:
            fault = self._dice.pick((self._crash, self._tear, self._partition, self._schism, self._sleep))
            self._world.reached[f"fault during: {kind}"] += 1
            fault(self._dice.pick(running))

    def _break(self, machine: Machine) -> None:
        def end() -> None:
            for each in self._running()[-1:]:
                if each.peer and each.peer.sync:
                    each.peer.sync.talk.set_break(False)

        if machine.peer and machine.peer.sync:
            self._world.note(f"{machine.name} calls a break", "break")
            machine.peer.sync.talk.set_break(True)
            self._for_a_while(end)

    def _dawdle(self, machine: Machine) -> None:
        self._world.note(f"{machine.name} stops moving and answering", "dawdling")
        machine.player.dawdles = True

    def _step_away(self, machine: Machine) -> None:
        def set_away(away: bool) -> None:
            if machine.peer and machine.peer.sync:
                machine.peer.sync.talk.set_away(away)

        self._world.note(f"{machine.name} lets a bot play for now", "away")
        set_away(True)
        self._for_a_while(lambda: set_away(False))

    def _lonely_bot(self, machine: Machine) -> None:
        """Cut off, it leaves its own seat to a bot too, which is quick."""
        self._schism(machine)
        self._step_away(machine)
        machine.player.pace /= 4

    def _second_thoughts(self, machine: Machine) -> None:
        """Cut off, it takes back move after move."""

        def again(times: int) -> None:
            if times and not self._world.calm:
                if machine.peer and not machine.asleep and not machine.peer.asked:
                    self._take_back(machine, interrupted=False)
                self._world.after(self._dice.between(0.3, 1), again, times - 1)

        self._schism(machine)
        self._world.note(f"{machine.name} has second thoughts", "second thoughts")
        self._world.after(1.5, again, 8)

    def _behind_their_backs(self, machine: Machine) -> None:
        self._all_step_away(machine)
        self._take_back(machine, interrupted=False)

    def _all_step_away(self, asker: Machine) -> None:
        self._world.reached["asked while others are away"] += 1
        for each in self._running():
            if each is not asker:
                self._step_away(each)

    def _nod_off(self, machine: Machine) -> None:
        """It agrees to a bot for everyone else, and the lid is closed before anything comes of that."""
        if (peer := machine.peer) and peer.sync:
            for end in list(machine.ends.values()):
                if end.is_open:
                    self._network.close(end, reset=True)
                    machine.closed(end.link, "the connection was reset")
            if machine.peer and [key for key in peer.absent if machine.player.offer_bot(peer, key)]:
                self._world.note(f"{machine.name} agrees to a bot for those absent", "asleep after agreeing")
                self._sleep(machine)

    def _stand_in_leaves(self, machine: Machine) -> None:
        """It hands over and goes, and comes back to find that the computer with its seats has gone."""

        def go() -> None:
            log = machine.peer and machine.peer.log
            if log and not self._world.calm and (key := machine.identity.key) in log.terms.keys:
                holder = log.terms.keys[log.holder_of[log.terms.keys.index(key)]]
                for each in self._running():
                    if each.identity.key == holder != key:
                        self._world.reached["stand-in gone"] += 1
                        self._leave(each)
                        self._crash(machine)

        self._hand_over(machine)
        self._world.after(2.5, go)

    def _unheard_witness(self) -> None:
        """The seer reads its witness's answer, and goes on as if that had never come."""
        seer = next((each for each in self._running() if each.seer), None)
        if self._world.calm or not (seer and seer.peer and (log := seer.peer.log)):
            return
        if log.decider is None or not seer.peer.may_move:
            self._world.after(0.05, self._unheard_witness)
            return
        key = witness_of(log.holders, log.decider)
        for witness in (each for each in self._running() if each.identity.key == key):
            pairs = [(witness, other) for other in self._others(witness)]
            self._network.blocked += pairs
            self._world.after(seer.player.pace + 0.05, self._kill_witness, seer, witness, pairs)

    def _kill_witness(self, seer: Machine, witness: Machine, pairs: _Pairs) -> None:
        if self._world.calm:
            return
        for pair in pairs:
            self._network.blocked.remove(pair)
        due = seer.peer and seer.peer.log and seer.peer.log.draw_due
        log = witness.peer and witness.peer.log
        if log and seer.seer and due == Due(Part.WITNESSES_SECRET, witness.identity.key):
            seer.seer.read(log)
            self._world.note(f"{witness.name}, the witness, is killed unheard", "witness unheard")
            for end in list(witness.ends.values()):
                self._network.close(end, reset=True)
            witness.crash(silently=False)
            self._world.after(0.1, self._offer, seer)
        else:
            self._world.after(0.05, self._unheard_witness)
        self._network.release()

    def _send_out(self, machine: Machine) -> None:
        def send_out() -> None:
            peer = None if machine.asleep or self._world.calm else machine.peer
            for watcher in peer.watchers[:1] if peer else ():
                assert peer
                self._world.note(f"{machine.name} sends {watcher.name} out", "watcher sent out")
                peer.send_out(watcher.key)
                self.sent_out.add(watcher.key)

        if machine.peer and not machine.peer.watchers:
            self._spectator(machine)
        self._world.after(self._dice.between(0, 4), send_out)

    def _running(self) -> list[Machine]:
        """Latecomers too, once they have a seat."""
        return [
            each for each in seated(self._network.machines, self._players) if each.peer and not each.asleep
        ]

    def _spectator(self, machine: Machine) -> None:
        if (number := len(self._network.machines) - len(self._players) + 1) <= _MAX_SPECTATORS:
            watcher = Machine(f"Spectator {number}", self._world, self._network, self._referee)
            watcher.player.discovers = True
            watcher.boot().join([machine.address], None, watch_as=watcher.name)
            self._world.note(f"{watcher.name} knocks at {machine.name}'s", "spectator")
