"""The person at a simulated machine, and the discovery that runs beside its peer.

It knows no more than a window does: what `Peer` says that it may do.
"""

from typing import TYPE_CHECKING, Any, NamedTuple

from protocol.peer import Peer
from protocol.replication.sync import Pause
from protocol.simulation.network import Network
from protocol.simulation.world import Violation, World
from protocol.wire.chapters import Change

if TYPE_CHECKING:
    from protocol.simulation.machine import Machine

# The odds, at each tick, of answering a question about a branch, and of discovery finding someone.
_CONSENT_ODDS = 0.4
_DISCOVERY_ODDS = 0.3
# And of answering a request, and of the answer being yes.
_ANSWER_ODDS, _YES_ODDS = 0.6, 0.93
# And of taking a hint, while it has the turn.
_HINT_ODDS = 0.05
_CALM_SECONDS = 0.002


class Yes(NamedTuple):
    """What a person agrees to. A yes to taking one move back is none to taking back its replacement."""

    change: Change
    first_undone: bytes | None


class Player:
    def __init__(self, machine: "Machine", world: World, network: Network) -> None:
        self.takeover: float | None = None
        self.unattended = False
        # The longest thought over a move, while there are faults.
        self.pace = 0.0
        self.discovers = False
        # It makes no move while there are faults, and its peer disregards the clock, as a modified one might.
        self.dawdles = False
        # The requests that it has made or agreed to, and when it first did.
        self.consents: dict[Yes, float] = {}
        # The moves that it had made by the time of its latest yes to each.
        self.gave_up: dict[Yes, set[bytes]] = {}
        # For each move that its peer has signed, by hash: whether this person chose it.
        self.signed: dict[bytes, bool] = {}
        # Those of them that it chose after a hint, and the moves after which it took one.
        self.hinted: set[bytes] = set()
        self._hints: set[bytes] = set()
        # The ids of the seats for which it has resigned.
        self.resigned: set[int] = set()
        # When a bot was last playing for it.
        self.away_at = -1.0
        # The watchers that it has let in.
        self.let_in: set[bytes] = set()
        # Its key's journal is an old copy or was torn, and may lack addresses.
        self.has_lost_notes = False
        # When it last chose to go on without someone.
        self.chose_at = -1.0
        # And when it last agreed to follow another branch.
        self.agreed_at = -1.0
        self._machine = machine
        self._world = world
        self._network = network
        self._thinking = False

    def look(self) -> None:
        if self._machine.peer and self._is_away(self._machine.peer):
            self.away_at = self._world.now
        if not self._thinking and self._on_turn():
            self._thinking = True
            seconds = _CALM_SECONDS if self._world.calm else self._world.dice.between(0, self.pace)
            self._world.after(seconds, self._move)

    def tend(self, peer: Peer[Any]) -> None:
        if not peer.log:
            return
        world, name, keys = self._world, self._machine.name, peer.log.so_far.owners
        if peer.question and world.dice.chance(_CONSENT_ODDS):
            world.note(f"{name} agrees to follow the other branch", "branch agreed to")
            self.agreed_at = world.now
            peer.accept_branch()
        self._answer(peer)
        self._mind_the_door(peer)
        if peer.time_is_up and (world.calm or not self.dawdles):
            world.note(f"{name}'s time is up", "time ran out")
            self._play(peer)
        elif peer.sync and self._on_turn() and world.dice.chance(_HINT_ODDS):
            world.note(f"{name} takes a hint", "hint taken")
            self._hints.add(peer.log.last_move)
            peer.sync.note_hint()
        if world.calm and peer.sync and peer.pause is Pause.BREAK:
            peer.sync.talk.set_break(False)
        self.look()
        others = [m for m in self._network.machines if m is not self._machine and m.identity.key in keys]
        for other in others:
            if peer.links.to(other.identity.key):
                if world.calm and other.liar and other.liar.holds_back:
                    self.offer_bot(peer, other.identity.key)
                continue
            if other.is_out and world.calm:
                self.offer_bot(peer, other.identity.key)
            elif self._finds(peer, other):
                world.note(f"{name} finds {other.name} at a new address", "found by discovery")
                peer.mesh.learn(other.identity.key, [other.address])
            elif (
                world.calm
                and (self.has_lost_notes or peer.log.so_far.changes)
                and not peer.mesh.addresses_of(other.identity.key)
            ):
                world.note(f"{name} types in {other.name}'s address", "address typed in")
                peer.mesh.learn(other.identity.key, [other.address])
        if world.calm and all(other.is_out or (other.liar and other.liar.holds_back) for other in others):
            self.go_on_alone(peer)

    def _answer(self, peer: Peer[Any]) -> None:
        world, asked = self._world, peer.asked
        # Those who dawdle never answer.
        is_there = not (self.dawdles or self.unattended or self._is_away(peer))
        if asked and peer.key in asked.needed and is_there and world.dice.chance(_ANSWER_ODDS):
            agreed = world.dice.chance(_YES_ODDS)
            world.note(f"{self._machine.name} says {'yes' if agreed else 'no'} to {asked.change.kind}")
            if agreed:
                self.consents.setdefault(yes := Yes(asked.change, asked.request.about), world.now)
                self.gave_up[yes] = set(self.signed)
            peer.answer(asked.request.id, agreed=agreed)

    def _mind_the_door(self, peer: Peer[Any]) -> None:
        for watcher in () if self.unattended or self._is_away(peer) else peer.knocks:
            if self._world.dice.chance(_ANSWER_ODDS):
                self._world.note(f"{self._machine.name} lets {watcher.name} in", "watcher let in")
                self.let_in.add(watcher.key)
                peer.let_in(watcher.key)

    def _is_away(self, peer: Peer[Any]) -> bool:
        return peer.sync is not None and peer.key in peer.sync.talk.away

    def offer_bot(self, peer: Peer[Any], holder: bytes) -> bool:
        if offered := peer.may_offer_bot and holder in peer.absent:
            self.chose_at = self._world.now
            peer.offer_bot(holder)
        return offered

    def go_on_alone(self, peer: Peer[Any]) -> None:
        if peer.pause is Pause.LISTENING:
            self.chose_at = self._world.now
            self._world.note(f"{self._machine.name} goes on alone", "gone on alone")
            peer.go_on_alone()

    def _finds(self, peer: Peer[Any], other: "Machine") -> bool:
        return (
            self.discovers
            and other.peer is not None
            and other.address not in peer.mesh.addresses_of(other.identity.key)
            and self._network.reaches(self._machine, other)
            and self._world.dice.chance(_DISCOVERY_ODDS)
        )

    def _on_turn(self) -> Peer[Any] | None:
        peer = self._machine.peer
        willing = not self._machine.asleep and (self._world.calm or not self.dawdles)
        return peer if peer and willing and peer.may_move else None

    def _move(self) -> None:
        self._thinking = False
        if peer := self._on_turn():
            self._play(peer)
            self._machine.flush()

    def _play(self, peer: Peer[Any]) -> None:
        log = peer.log
        assert log
        assert log.decider is not None
        seat = log.seats[log.decider]
        by_hand = seat.key == peer.key and not (seat.bot or peer.time_is_up or self._is_away(peer))
        by_hand &= log.decider not in log.so_far.forfeits
        if by_hand and seat.id in self.resigned and not self.has_lost_notes:
            raise Violation(f"{seat.name} has resigned, and is asked to move")
        hinted = by_hand and log.last_move in self._hints and not self.has_lost_notes
        move = self._world.subject.choose(log.match, self._world.dice)
        if self._machine.seer:
            self._machine.seer.steer(peer, move)
        peer.play(move)
        if hinted:
            self.hinted.add(log.entries[-1].hash)
        self.signed[log.entries[-1].hash] = by_hand
