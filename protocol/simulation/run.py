"""One seed from the lobby to the end: faults for a while, and then none, until the game must be over."""

import traceback
from collections import Counter
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from typing import Any

from protocol.chance import SEALED, Draws
from protocol.lobby.hosting import Hosting
from protocol.peer import Phase
from protocol.simulation.faults.room import Room
from protocol.simulation.faults.storm import Storm
from protocol.simulation.liar import LIES, LOBBY_LIES, Liar
from protocol.simulation.machine import Machine, seated
from protocol.simulation.network import Network
from protocol.simulation.referee import Referee
from protocol.simulation.seer import Seer
from protocol.simulation.waiting import Waiting
from protocol.simulation.world import Violation, World
from protocol.subject import Subject
from protocol.wire.messages import AddSeat
from protocol.wire.position import Deal, Drawn, FormerSeat, Position
from protocol.wire.terms import TimeBank

# How long after the last fault the game must be over. Twice the longest wait in the protocol, a guest's.
CALM_SECONDS = 120.0
# Turns a storm of messages that takes no time into a failure. The busiest real seeds take under 100,000.
MAX_STEPS = 1_000_000
_NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay")
_SIZES = (2, 2, 3, 3, 3, 4, 4, 5, 6)
_LOOK_SECONDS = 0.25
_LOBBY_SECONDS = 5.0


@dataclass(frozen=True)
class Outcome:
    seed: int
    # The promise that was broken, if any.
    failure: str | None
    # How often each fault and recovery path was reached.
    reached: Counter[str]
    timeline: list[str]
    # Over the timeline and every record, so two runs with one digest went alike.
    digest: bytes


def simulate(subject: Subject[Any], seed: int) -> Outcome:
    run, failure = _Run(subject, seed), None
    try:
        run.play()
    except Violation as violation:
        failure = str(violation)
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        failure = f"{error!r} was raised in {place.name} ({Path(place.filename).name}:{place.lineno})"
    timeline = [f"{time:8.3f}  {line}" for time, line in run.world.timeline]
    records = b"".join(machine.disk.record for machine in run.network.machines)
    digest = sha256("\n".join(timeline).encode() + records).digest()
    return Outcome(seed, failure, run.world.reached, timeline, digest)


class _Run:
    def __init__(self, subject: Subject[Any], seed: int) -> None:
        world = self.world = World(subject, seed)
        network = self.network = Network(world)
        self._referee = Referee(world, network)
        dice, rules = world.dice, subject.rules
        size = min(max(dice.pick(_SIZES), rules.min_seats), rules.max_seats, len(_NAMES))
        self._players = [Machine(name, world, network, self._referee) for name in _NAMES[:size]]
        self._waiting = Waiting(world, network.machines)
        # A few last long enough for a sleeper to give up listening.
        self._storm_seconds = dice.between(18, 40) if dice.chance(0.1) else dice.between(3, 18)
        self._storm = Storm(Room(world, network, self._referee, self._players))
        self._raging = self._ended = False
        self._deadline = CALM_SECONDS + self._storm_seconds
        discovers, takes_over = dice.chance(0.6), dice.chance(0.7)
        pace = dice.between(0.7, 2.5) * self._storm_seconds / subject.moves
        for machine in self._players:
            machine.player.pace, machine.player.discovers = pace, discovers
            machine.player.takeover = dice.pick((0, 0, 1, 3)) if takes_over else None
            machine.player.unattended = dice.chance(0.2)
        self._liar: Machine | None = None
        if dice.chance(0.3):
            lie = dice.pick(LIES)
            # A host that holds back can make a guest look guilty, which is a known limit.
            self._liar = dice.pick(self._players[1:] if lie in LOBBY_LIES else self._players)
            self._liar.liar = Liar(lie, self._liar, world)
        if rules.draw:
            seer = dice.pick(self._players)
            seer.seer = Seer(seer, world)

    def play(self) -> None:
        world, (host, *guests) = self.world, self._players
        own = [AddSeat(host.name, None)]
        if len(self._players) < world.subject.rules.max_seats and world.dice.chance(0.3):
            own.append(world.dice.pick((AddSeat("Hot seat", None), AddSeat("Bot", "any"))))
        position = self._position(len(own) + len(guests)) if world.dice.chance(0.1) else None
        lobby = host.boot().host("Simulation", world.subject.setup, position=position)
        if world.dice.chance(0.3):
            lobby.set_clock(world.dice.pick((1, 1, 2, 5)))
        if world.dice.chance(0.3):
            seconds, gain = world.dice.pick((2, 3, 5, 8)), world.dice.pick((0, 0, 1))
            lobby.set_bank(TimeBank(seconds, gain, loses=world.dice.chance(0.75)))
        lobby.set_anyone_watches(world.dice.chance(0.2))
        for request in own:
            lobby.request(request)
        for guest in guests:
            guest.boot().join([host.address], guest.name)
        world.after(0, self._look)
        for _ in range(MAX_STEPS):
            world.step()
            if self._ended:
                return
        raise Violation(f"the peers are still busy after {MAX_STEPS} steps")

    def _position(self, seats: int) -> Position | None:
        """From the first half of some earlier game."""
        subject, dice = self.world.subject, self.world.dice
        rules, luck, moves, draws = subject.rules, dice.secret(), [], Draws(subject.rules)
        seed = SEALED if rules.draw else luck
        draws.answer(match := rules.new_match(subject.setup, seats, seed), luck)
        for _ in range(dice.below(subject.moves // 2 + 1)):
            moves.append(subject.choose(match, dice))
            match.apply(moves[-1])
            draws.answer(match, luck)
            if match.decider() is None:
                return None
        former = tuple(FormerSeat(colour, colour, None) for colour in rules.colours[:seats])
        played = Position(former, (Deal(seed, tuple(moves)),), draws=tuple(Drawn(*d) for d in draws.made))
        position = played.at(kept := dice.below(len(moves) + 1))
        self.world.note(f"the lobby carries on from move {kept} of another game", "carried on")
        return replace(position, shuffled=position.can_be_shuffled(rules) and dice.chance(0.5))

    def _look(self) -> None:
        world, host = self.world, self._players[0]
        world.after(_LOOK_SECONDS, self._look)
        lobby = host.peer.lobby if host.peer and not host.asleep else None
        if (
            isinstance(lobby, Hosting)
            and not lobby.draw
            and (self._is_full(lobby) or world.now > _LOBBY_SECONDS)
        ):
            if not self._raging and world.dice.chance(0.15):
                # Drawing the seed takes milliseconds, unless packets are slow.
                self.network.latency = world.dice.between(0.2, 1.0)
                world.note("faults begin while the seed is drawn", "faults in the lobby")
                self._rage()
            if len(lobby.terms.seats) >= lobby.least_seats:
                assert host.peer
                host.peer.start()
                host.flush()
        if not self._raging and (self._referee.has_opened(host) or self._never_starts()):
            self._rage()
        if world.calm:
            self._waiting.check()
            waiting = self._unfinished()
            self._ended = not waiting
            if waiting and world.now > self._deadline:
                raise Violation(f"{CALM_SECONDS:.0f} s after the last fault, {waiting}")

    def _is_full(self, lobby: Hosting) -> bool:
        return len(lobby.terms.keys) == len(self._players)

    def _rage(self) -> None:
        self._raging = True
        self._deadline += self.world.now
        self._storm.rage(self._storm_seconds)

    def _never_starts(self) -> bool:
        """Nobody has an opening, and nobody is on the way to one."""
        peers = [m.peer for m in self._players if m.peer and m.peer.phase is not Phase.FAILED]
        lobby = next((peer.lobby for peer in peers if isinstance(peer.lobby, Hosting)), None)
        if lobby is None:
            return not peers
        all_seated = all(peer.key in lobby.terms.keys for peer in peers)
        return all_seated and len(lobby.terms.seats) < lobby.least_seats

    def _was_sent_out(self, machine: Machine) -> bool:
        """Before it heard that its seat had gone. It is owed the reason, and no ending."""
        key = machine.identity.key
        logs = [m.peer.log for m in self.network.machines if m is not machine and m.peer and m.peer.log]
        return (
            key in self._storm.room.sent_out
            and any(found.code == "sent-out-by" for found in machine.problems)
            and any(key not in log.so_far.owners for log in logs)
        )

    def _unfinished(self) -> str | None:
        """What the game is still waiting for. Once nothing, the ending is checked."""
        players = [m for m in seated(self.network.machines, self._players) if not self._was_sent_out(m)]
        honest = [(m, m.peer) for m in players if m.peer and not m.liar and m.peer.phase is not Phase.FAILED]
        playing = [(machine, peer.sync) for machine, peer in honest if peer.sync]
        if not playing:
            if any(peer.phase is not Phase.LOBBY for _, peer in honest) or (
                honest and not self._never_starts()
            ):
                return "the game has neither started nor been called off"
            self._check_named()
            self.world.note("the game never started", "ending: never started")
            return None
        if late := [machine.name for machine, peer in honest if not peer.sync]:
            return f"{late[0]} is still in the lobby"
        stopped = all(sync.replica.stopped for _, sync in playing)
        if not stopped:
            # Spectators follow for as long as they have anyone to hear from.
            watching = [
                m
                for m in self.network.machines
                if m not in players and m.peer and m.peer.links.admitted() and not m.peer.door.we_are_knocking
            ]
            playing += [(m, m.peer.sync) for m in watching if m.peer and m.peer.sync and not m.peer.failure]
            if any(not sync.replica.over or sync.log.head != playing[0][1].log.head for _, sync in playing):
                return "the game has not ended alike everywhere: " + "; ".join(map(_standing, players))
        for machine, sync in playing:
            self._referee.check_kept(machine, sync.log)
            if not stopped:
                self._referee.check_end(machine, sync.log)
        self._check_named()
        if len(playing) > len([machine for machine, _ in playing if machine in players]):
            self.world.reached["spectator saw the end"] += 1
        ending = "stopped, with the cause named" if stopped else "finished"
        self.world.note(f"the game is {ending}", f"ending: {ending}")
        return None

    def _check_named(self) -> None:
        """The referee has seen to it that every stop names the liar. This is for a lie in the lobby."""
        machine, host = self._liar, self._players[0]
        if not (machine and machine.liar and machine.liar.told and machine.liar.lie in LOBBY_LIES):
            return
        named = [str(found.params["who"]) for found in host.problems if found.code == "start-aborted"]
        if not self.world.reached["faults in the lobby"] and machine.name not in named:
            raise Violation(f"{machine.name} spoilt the draw, and was not named")


def _standing(machine: Machine) -> str:
    if not machine.peer or not (sync := machine.peer.sync):
        return f"{machine.name} is out"
    log, state = sync.log, "paused" if sync.pause else machine.peer.phase
    return f"{machine.name} is {state} after move {log.moves} in chapter {log.chapter}"
