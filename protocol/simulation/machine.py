"""One computer: a real peer, its disk and its clock. It does for the peer what `transport.Node` does."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from protocol.effects import Close, Dial, Effect, Report, Send, persist
from protocol.peer import Peer, Phase, Saved
from protocol.problems import Problem
from protocol.simulation.disk import Disk, PowerCut
from protocol.simulation.network import End, Network
from protocol.simulation.player import Player
from protocol.simulation.seer import ModifiedPeer, Seer
from protocol.simulation.world import Violation, World
from protocol.storage.items import Damaged, read_log, read_notes
from protocol.wire.addresses import Address
from protocol.wire.keys import Identity
from protocol.wire.messages import Message

if TYPE_CHECKING:
    from protocol.simulation.liar import Liar
    from protocol.simulation.referee import Referee

# Seconds between ticks. Most machines are slow, which is within the limits and cheaper to simulate.
_TICKS = (0.25, 0.5, 0.5, 1.0)


class Machine:
    def __init__(self, name: str, world: World, network: Network, referee: "Referee") -> None:
        self.name = name
        self.identity = Identity(world.dice.secret())
        self.address = network.new_address()
        self.disk = Disk(world.dice)
        self.player = Player(self, world, network)
        self.liar: Liar | None = None
        self.seer: Seer | None = None
        # None while it is down.
        self.peer: Peer[Any] | None = None
        self.ends: dict[int, End] = {}
        self.problems: list[Problem] = []
        # It will never be back.
        self.gone = False
        self.clock_offset = 0.0
        self._world = world
        self._network = network
        self._referee = referee
        self._tick_seconds = world.dice.pick(_TICKS)
        self.asleep = False
        self._last_reading = 0.0
        network.machines.append(self)

    @property
    def is_out(self) -> bool:
        """It has left for good, or has given up on a game whose opening never reached it."""
        return self.gone or (self.peer is not None and self.peer.phase is Phase.FAILED)

    def boot(self) -> Peer[Any]:
        kind = ModifiedPeer if self.seer else Peer
        peer = self.peer = kind(self._world.subject.rules, self.identity, self._world.dice.secret())
        peer.listening([self.address.host], self.address.port)
        peer.takeover, peer.unattended = self.player.takeover, self.player.unattended
        self._referee.watch(self, peer)
        self._last_reading = self._world.now + self.clock_offset
        peer.switchboard.tick(self._last_reading)
        self._world.after(self._world.dice.between(0, self._tick_seconds), self._tick, peer)
        return peer

    def crash(self, *, silently: bool) -> None:
        """A killed program's system closes its connections. A power cut tells nobody."""
        self.peer, self.asleep, self.disk.failing = None, False, False
        if not silently:
            for end in list(self.ends.values()):
                self._network.close(end, reset=self._world.dice.chance(0.5))
        self.ends = {}
        self._world.after(self._world.dice.between(0.1, 6), self.restart)

    def restart(self, hints: Sequence[Address] = ()) -> None:
        if self.peer or self.gone:
            return
        world, disk = self._world, self.disk
        try:
            played = read_log(world.subject.rules, disk.record)
            notes, whole = read_notes(disk.journal, self.identity.key)
        except Damaged as error:
            if self._referee.has_opened(self):
                raise Violation(f"{self.name} cannot read its own files: they have {error}") from error
            self.gone = True
            world.note(f"{self.name} has no game on disk to go on with", "lost before the opening")
            return
        if played.torn_bytes or whole < len(disk.journal):
            world.note(f"{self.name} cuts off a torn write", "torn write cut off")
        disk.record, disk.journal = disk.record[: played.whole_bytes], disk.journal[:whole]
        length = len(played.log)
        world.note(f"{self.name} resumes after move {played.log.moves}", "resume")
        self._referee.timekeeper.saw_resume(self)
        self._referee.saw_resume(self, played.log, notes)
        self.boot().resume(Saved(played.log, played.evidence, notes), hints)
        if len(played.log) > length:
            world.note(f"{self.name} repeats a move from its key's journal", "move repeated")
        self.flush()

    def fall_asleep(self) -> None:
        self.asleep = True

    def wake(self) -> None:
        """Like a real one, it looks at the clock before it reads from its sockets."""
        was_asleep, self.asleep = self.asleep, False
        if was_asleep and self.peer:
            # By its own clock: one that was set back meanwhile hides the sleep from any program.
            self._referee.saw_wake(self, self._world.now + self.clock_offset - self._last_reading)
            self._read_clock(self.peer)

    def move_house(self) -> None:
        self.address = self._network.new_address()
        for end in self.ends.values():
            if end.far:
                end.stranded = end.far.stranded = True
        if self.peer:
            self.peer.listening([self.address.host], self.address.port)

    def closed(self, link: int, reason: str) -> None:
        assert self.peer
        self.peer.switchboard.closed(link, reason)
        self.flush()

    def flush(self) -> None:
        """Carry out all that the peer asks for, and have the referee look at the result."""
        if not (peer := self.peer):
            return
        while effects := peer.switchboard.take_effects():
            try:
                persist(effects, self.disk)
            except PowerCut:
                self._world.note(f"{self.name} loses power in the middle of a write", "crash while writing")
                self._referee.saw_signed(self, effects)
                self.player.has_lost_notes = True
                self.crash(silently=self._world.dice.chance(0.5))
                return
            self._referee.saw(self, effects)
            self._carry_out(effects)
        if self.seer:
            self.seer.look()
        self.player.look()

    def _carry_out(self, effects: Sequence[Effect]) -> None:
        # What one batch sends on a link travels together, as it does from a real socket's queue.
        queued: dict[int, bytes] = {}
        closing = []
        for effect in effects:
            if isinstance(effect, Send):
                messages: Sequence[Message] = (effect.message,)
                for message in self.liar.twist(effect) if self.liar else messages:
                    data = replace(effect, message=message).frame() if self.liar else effect.frame()
                    queued[effect.link] = queued.get(effect.link, b"") + data
            elif isinstance(effect, Dial):
                self._network.dial(self, effect.link, effect.address)
            elif isinstance(effect, Close):
                closing.append(effect.link)
            elif isinstance(effect, Report):
                self.problems.append(effect.problem)
        for link, data in queued.items():
            if link in self.ends:
                self._network.send(self.ends[link], data)
        for link in closing:
            if link in self.ends:
                self._network.close(self.ends[link])

    def _tick(self, peer: Peer[Any]) -> None:
        if peer is self.peer:
            self._world.after(self._tick_seconds, self._tick, peer)
            if not self.asleep:
                self.player.tend(peer)
                self._read_clock(peer)

    def _read_clock(self, peer: Peer[Any]) -> None:
        before, self._last_reading = self._last_reading, self._world.now + self.clock_offset
        self._referee.timekeeper.saw_tick(self, self._last_reading - before)
        peer.switchboard.tick(self._last_reading)
        self.flush()


def seated(machines: Sequence[Machine], first: Sequence[Machine]) -> list[Machine]:
    """The `first` players, and the spectators who have been given a seat in the game that they follow."""
    return [
        each
        for each in machines
        if each in first or (each.peer and each.peer.log and each.identity.key in each.peer.log.so_far.owners)
    ]
