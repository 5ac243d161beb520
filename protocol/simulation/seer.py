"""A player with a modified client, who tries to foresee each draw and to steer its own.

It has all that its peer knows: its key, its entropy, and every secret in every log that it ever held. It
works out seeds with the protocol's own functions, so any weakness in those is its to use.
"""

from typing import TYPE_CHECKING, Any

from protocol.peer import Peer
from protocol.replication import sealing
from protocol.replication.log import Log
from protocol.simulation.world import Violation, World
from protocol.wire.chapters import Chapter
from protocol.wire.entries import Draw, Signed

if TYPE_CHECKING:
    from protocol.simulation.machine import Machine

# At finding a secret of its own that gives the luck it wants.
_TRIES = 6


def is_lucky(seed: bytes) -> bool:
    """What the seer wants, and bets on. Half of all seeds are."""
    return seed[0] % 2 == 0


class ModifiedPeer(Peer[Any]):
    def use_entropy(self, entropy: bytes) -> None:
        self._local.entropy = entropy


class Seer:
    def __init__(self, machine: "Machine", world: World) -> None:
        self._machine = machine
        self._world = world
        self._seen: set[bytes] = set()
        # By the commitment that each would open, and each peer's latest.
        self._secrets: dict[bytes, bytes] = {}
        self._latest: dict[bytes, bytes] = {}
        # By the hash of the step with a mover's secret: that secret, our guess, and whether we moved.
        self._bets: dict[bytes, tuple[bytes, bytes, bool]] = {}

    def look(self) -> None:
        peer = self._machine.peer
        for log in (peer.sync.log, *peer.sync.replica.branches.logs) if peer and peer.sync else ():
            for step in reversed(log.steps):
                if step.hash in self._seen:
                    break
                self._seen.add(step.hash)
                if isinstance(step, Signed) and step.secret:
                    author = log.signers[step.hash]
                    self._secrets[sealing.commitment_to(author, step.secret)] = step.secret
                    self._latest[author] = step.secret

    def forget(self) -> None:
        """Its files are an old copy. To use what came after it would take two moves in one place."""
        self._seen, self._secrets, self._latest = set(), {}, {}

    def steer(self, peer: Peer[Any]) -> None:
        """Before its own move."""
        log = peer.log
        assert log
        assert log.decider is not None
        witness = sealing.witness_of(log.holders, log.decider)
        if witness and isinstance(peer, ModifiedPeer):
            theirs = self._witnesses_secret(log, len(log), witness)
            for _ in range(_TRIES):
                peer.use_entropy(entropy := self._world.dice.secret())
                if is_lucky(sealing.seed_of(sealing.movers_secret(entropy, log.head), theirs)):
                    return

    def saw_signed(self, machine: "Machine", log: Log[Any], step: Signed) -> None:
        """The last moment to guess: a mover's secret is about to leave its computer."""
        if not step.secret or step.hash not in log.positions or len(set(log.holders)) == 1:
            return
        entry = step if step.hash in log.movers else log.entries[-1] if log.entries else None
        witness = entry and sealing.witness_of(log.holders, log.movers[entry.hash].place)
        if witness:
            is_own = machine is self._machine
            movers = step.secret if is_own else self._latest.get(machine.identity.key, bytes(32))
            guess = sealing.seed_of(movers, self._witnesses_secret(log, log.positions[step.hash], witness))
            self._bets[step.hash] = (step.secret, guess, is_own)

    def saw_draw(self, draw: Draw) -> None:
        if not (draw.secret and draw.commitment and (bet := self._bets.pop(draw.previous, None))):
            return
        movers, guess, was_own = bet
        seed, reached = sealing.seed_of(movers, draw.secret), self._world.reached
        if seed == guess:
            raise Violation(f"{self._machine.name} foresaw the draw after move {draw.number}")
        reached[f"seer: guessed {'right' if is_lucky(seed) == is_lucky(guess) else 'wrong'}"] += 1
        if was_own:
            reached[f"seer: own draw {'lucky' if is_lucky(seed) else 'unlucky'}"] += 1

    def _witnesses_secret(self, log: Log[Any], length: int, witness: bytes) -> bytes:
        """Its best guess at the one that is committed to in that much of `log`."""
        for step in reversed(log.steps[: length - 1]):
            if isinstance(step, Chapter):
                break
            if isinstance(step, Draw) and step.commitment and log.signers[step.hash] == witness:
                if witness == self._machine.identity.key:
                    return sealing.witnesses_secret(self._machine.identity, step.previous)
                if step.commitment in self._secrets:
                    return self._secrets[step.commitment]
                break
        return self._latest.get(witness, bytes(32))
