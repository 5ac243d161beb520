"""A player with a modified client, who tries to foresee each draw and to steer its own.

It has all that its peer knows: its key, its entropy, and every secret in every log that it ever held. It
plays its guesses out on a copy of the log, and is judged by what the game then really draws. So a weakness
anywhere between the secrets and the rules is its to use.
"""

from itertools import takewhile
from typing import TYPE_CHECKING, Any, NamedTuple

from protocol.peer import Peer
from protocol.replication import sealing
from protocol.replication.log import Log
from protocol.simulation.world import Violation, World
from protocol.wire.chapters import TAKE_BACK
from protocol.wire.entries import Draw, Entry, Signed

if TYPE_CHECKING:
    from protocol.simulation.machine import Machine

# At finding a secret of its own that gives the luck it wants.
_TRIES = 6
# Each guess costs a replay, so in a longer game it bets on only about this many moves.
_MOVES_BET_ON = 20


def is_lucky(seed: bytes) -> bool:
    """What the seer wants, and bets on. Half of all seeds are."""
    return seed[0] % 2 == 0


class ModifiedPeer(Peer[Any]):
    def use_entropy(self, entropy: bytes) -> None:
        self._local.entropy = entropy


class _Bet(NamedTuple):
    # The draw's place among all that the game has made, and the seed that is expected there.
    number: int
    seed: bytes
    steered: bool


class Seer:
    def __init__(self, machine: "Machine", world: World) -> None:
        self._machine = machine
        self._world = world
        self._seen: set[bytes] = set()
        # By the commitment that each would open, and each peer's latest.
        self._secrets: dict[bytes, bytes] = {}
        self._latest: dict[bytes, bytes] = {}
        # By the hash of the step with a mover's secret, and by each secret that we picked for its luck.
        self._bets: dict[bytes, _Bet] = {}
        self._picked: dict[bytes, _Bet] = {}

    def look(self) -> None:
        peer = self._machine.peer
        for log in (peer.sync.log, *peer.sync.replica.branches.logs) if peer and peer.sync else ():
            self.read(log)

    def read(self, log: Log[Any]) -> None:
        unseen = list(takewhile(lambda step: step.hash not in self._seen, reversed(log.steps)))
        for step in reversed(unseen):
            self._seen.add(step.hash)
            if isinstance(step, Signed) and step.secret:
                author = log.signers[step.hash]
                self._secrets[sealing.commitment_to(author, step.secret)] = step.secret
                self._latest[author] = step.secret

    def forget(self) -> None:
        """Its files are an old copy. To use what came after it would take two moves in one place."""
        self._seen, self._secrets, self._latest = set(), {}, {}

    def steer(self, peer: Peer[Any], move: str) -> None:
        """Before its own move."""
        log = peer.log
        assert log
        assert isinstance(peer, ModifiedPeer)
        for _ in range(_TRIES if self._cares(log) else 0):
            peer.use_entropy(entropy := self._world.dice.secret())
            secret = sealing.movers_secret(entropy, log.head)
            if not (bet := self._play_out(log, log.head, move, secret)):
                return
            self._picked[secret] = bet._replace(steered=True)
            if is_lucky(bet.seed):
                return

    def saw_signed(self, machine: "Machine", log: Log[Any], step: Signed) -> None:
        """The last moment to guess: a mover's secret is about to leave its computer."""
        if not step.secret or step.hash not in log.positions:
            return
        bet = self._picked.pop(step.secret, None)
        if not bet and self._cares(log):
            secret = step.secret if machine is self._machine else self._movers_secret(machine, step.previous)
            bet = self._play_out(log, step.previous, step.move if isinstance(step, Entry) else None, secret)
        if bet:
            self._bets[step.hash] = bet

    def saw_draw(self, log: Log[Any], draw: Draw) -> None:
        if draw.hash not in log.positions or not (bet := self._bets.pop(draw.previous, None)):
            return
        _, seed = (log if log.head == draw.hash else log.up_to(draw.hash)).so_far.draws[bet.number]
        paths = [f"guessed {'right' if is_lucky(seed) == is_lucky(bet.seed) else 'wrong'}"]
        if bet.steered:
            paths.append(f"steered {'well' if is_lucky(seed) else 'badly'}")
        paths += [f"bet after a {event}" for event, happened in self._events(log).items() if happened]
        self._world.reached.update(f"seer: {path}" for path in paths)
        if seed == bet.seed:
            raise Violation(f"{self._machine.name} foresaw the draw after move {draw.number}")

    def _cares(self, log: Log[Any]) -> bool:
        """A sole holder has no witness, and may choose its luck."""
        return len(set(log.holders)) > 1 and self._world.dice.chance(
            _MOVES_BET_ON / self._world.subject.moves
        )

    def _events(self, log: Log[Any]) -> dict[str, bool]:
        peer = self._machine.peer
        return {
            "take-back": any(agreed.change.kind == TAKE_BACK for agreed in log.so_far.changes),
            "takeover": log.holder_of != tuple(range(len(log.holder_of))),
            "split": bool(peer and peer.sync and peer.sync.replica.branches.logs),
        }

    def _play_out(self, log: Log[Any], head: bytes, move: str | None, movers: bytes) -> _Bet | None:
        """What would be drawn if that secret followed `head`. None unless a witness would answer it."""
        twin, game = log.up_to(head), log.terms.game
        given: Signed = Draw(game, 0, 0, head, movers, None, b"", b"")
        if move is not None:
            given = Entry(game, 0, 0, head, move, b"", b"", secret=movers)
        twin.append_unchecked(given)
        if not (due := twin.draw_due) or due.part is not sealing.Part.WITNESSES_SECRET:
            return None
        index = len(twin.so_far.draws)
        twin.try_out(Draw(game, 0, 0, head, self._witnesses_secret(twin, due.author), None, b"", b""))
        return _Bet(index, twin.so_far.draws[index][1], steered=False)

    def _movers_secret(self, mover: "Machine", head: bytes) -> bytes:
        """Its last again, or what anyone else would give there."""
        anyones = sealing.movers_secret(bytes(32), head)
        return self._latest.get(mover.identity.key, anyones) if self._world.dice.chance(0.5) else anyones

    def _witnesses_secret(self, log: Log[Any], witness: bytes) -> bytes:
        """Its best guess at the one that was last committed to. A right one can be told by that."""
        for step in reversed(log.steps):
            if isinstance(step, Draw) and step.commitment and log.signers[step.hash] == witness:
                own = sealing.witnesses_secret(self._machine.identity, step.previous)
                if sealing.commitment_to(witness, own) == step.commitment:
                    return own
                if step.commitment in self._secrets:
                    return self._secrets[step.commitment]
                break
        return self._latest.get(witness, bytes(32))
