"""A modified client. Its core is honest, and what it sends is altered on the way out."""

from dataclasses import replace
from typing import Any, TypeVar

from protocol.effects import Send
from protocol.replication.log import Log
from protocol.replication.sealing import Part
from protocol.simulation.machine import Machine
from protocol.simulation.world import World
from protocol.wire.chapters import Chapter, Proposal
from protocol.wire.entries import Draw, Entry, Signed
from protocol.wire.keys import hash_of
from protocol.wire.messages import Message, Reveal

# At finding another move than the true one. There may be none.
_TRIES = 3
LOBBY_LIES = ("withheld reveal", "false reveal")
DRAW_LIES = ("picked secret", "repeated secret", "withheld secret")
LIES = (
    "illegal move",
    "wrong digest",
    "two entries",
    "move out of turn",
    "half-signed chapter",
    "draw out of turn",
    *DRAW_LIES,
    *LOBBY_LIES,
)
S = TypeVar("S", Entry, Draw)


class Liar:
    """It tells one lie, at or after a move chosen by the dice."""

    def __init__(self, lie: str, machine: Machine, world: World) -> None:
        self.lie = lie
        self.told = False
        self._machine = machine
        self._world = world
        self._from_move = world.dice.below(max(1, world.subject.moves * 2 // 3))
        # The true step, and what is sent in its place.
        self._true: Signed | None = None
        self._false: Signed | None = None
        # The parts of draws that no honest peer may take.
        self.false_draws: set[bytes] = set()
        self._deceived: dict[bytes, bool] = {}

    @property
    def holds_back(self) -> bool:
        return self.told and self.lie == "withheld secret"

    def twist(self, send: Send) -> list[Message]:
        peer, message = self._machine.peer, send.message
        assert peer
        if isinstance(message, Reveal) and self.lie in LOBBY_LIES:
            self._tell()
            return [replace(message, secret=bytes(32))] if self.lie == "false reveal" else []
        link = peer.links.all.get(send.link)
        if not (peer.sync and link and link.admitted) or self.lie in LOBBY_LIES:
            return [message]
        log = peer.sync.log
        due = not self.told and len(log.entries) > self._from_move
        if self.lie in DRAW_LIES:
            return self._twist_draw(log, message, link.key, due=due)
        if self.lie == "draw out of turn":
            if due and log.draw_due and log.next_author != peer.key:
                self._tell()
                return [message, self._intrude(log, log.draw_due.part)]
            return [message]
        if self.lie in ("move out of turn", "half-signed chapter"):
            if due and log.next_author not in (None, peer.key) and not log.draw_due:
                self._tell()
                return [message, self._usurp(log) if self.lie == "move out of turn" else self._seize(log)]
            return [message]
        if due and message is log.entries[-1] and log.authors[-1] == peer.key:
            self._true, self._false = log.entries[-1], self._forge(log, log.entries[-1])
            if self._false:
                self._tell()
        if self._false and message == self._true:
            if self.lie == "illegal move":
                # Once on each link. Repeating it for ever would only be a way of never moving.
                first, self._deceived[link.key] = link.key not in self._deceived, True
                return [self._false if first else message]
            # Two entries go to alternate peers, and a wrong digest to all.
            turn = self.lie == "wrong digest" or len(self._deceived) % 2 == 0
            return [self._false if self._deceived.setdefault(link.key, turn) else message]
        return [message]

    def _twist_draw(self, log: Log[Any], message: Message, to: bytes, *, due: bool) -> list[Message]:
        key = self._machine.identity.key
        is_reveal = isinstance(message, Draw) and message.secret and message.commitment
        if due and is_reveal and isinstance(message, Draw) and log.signers.get(message.hash) == key:
            self._true, self._false = message, self._forge_draw(log, message)
            if self._false or self.lie == "withheld secret":
                self._tell()
        if not self.told or message != self._true:
            return [message]
        # Once on each link, as with an illegal move.
        first, self._deceived[to] = to not in self._deceived, True
        return [self._false if first else message] if self._false else []

    def _forge_draw(self, log: Log[Any], draw: Draw) -> Draw | None:
        """With the digest that it would lead to, so that only the secret gives it away."""
        before = log.steps[: log.positions[draw.previous]]
        earlier = [step.secret for step in before if isinstance(step, Signed) and step.secret][:-1]
        if self.lie == "withheld secret" or (self.lie == "repeated secret" and not earlier):
            return None
        forged = replace(
            draw, secret=hash_of("picked", draw.secret) if self.lie == "picked secret" else earlier[-1]
        )
        (twin := log.up_to(draw.previous)).try_out(forged)
        return self._false_draw(replace(forged, digest=twin.match.digest()))

    def _intrude(self, log: Log[Any], part: Part) -> Draw:
        """The part that is due, as far as another peer can make it. Only a witness's secret is beyond it."""
        secret = None if part is Part.COMMITMENT else hash_of("intruding", log.head)
        commitment = None if part is Part.MOVERS_SECRET else log.head
        draft = Draw(log.terms.game, log.chapter, log.moves, log.head, secret, commitment, b"", b"")
        (twin := log.up_to(log.head)).try_out(draft)
        return self._false_draw(replace(draft, digest=twin.match.digest()))

    def _false_draw(self, draw: Draw) -> Draw:
        self.false_draws.add(draw.hash)
        return self._signed(draw)

    def _tell(self) -> None:
        self.told = True
        self._world.note(f"{self._machine.name} lies: {self.lie}", f"lie: {self.lie}")

    def _forge(self, log: Log[Any], entry: Entry) -> Entry | None:
        if self.lie == "illegal move":
            return self._signed(replace(entry, move="no such move"))
        if self.lie == "wrong digest":
            return self._signed(replace(entry, digest=hash_of("lie", entry.digest)))
        others = (self._legal_entry(log, entry.previous) for _ in range(_TRIES))
        return next((other for other in others if other.move != entry.move), None)

    def _usurp(self, log: Log[Any]) -> Entry:
        return self._legal_entry(log, log.head)

    def _legal_entry(self, log: Log[Any], previous: bytes) -> Entry:
        twin = log.up_to(previous)
        move = self._world.subject.choose(twin.match, self._world.dice)
        twin.try_out(draft := Entry(log.terms.game, twin.chapter, twin.moves + 1, previous, move, b"", b""))
        return self._signed(replace(draft, digest=twin.match.digest()))

    def _seize(self, log: Log[Any]) -> Chapter:
        """A chapter that gives it every seat, and names all as signers."""
        keys, identity = log.terms.keys, self._machine.identity
        everyone = tuple(range(len(keys)))
        holders = (keys.index(identity.key),) * len(keys)
        proposal = Proposal(log.chapter + 1, log.chapter_hash, log.head, holders, everyone)
        return Chapter(proposal, (identity.sign("vote", proposal.hash),) * len(keys))

    def _signed(self, step: S) -> S:
        return replace(step, signature=self._machine.identity.sign("move", step.hash))
