"""A modified client. Its core is honest, and what it sends is altered on the way out."""

from dataclasses import replace
from typing import Any

from protocol.effects import Send
from protocol.replication.log import Log
from protocol.simulation.machine import Machine
from protocol.simulation.world import World
from protocol.wire.chapters import Chapter, Proposal
from protocol.wire.entries import Entry
from protocol.wire.keys import hash_of
from protocol.wire.messages import Message, Reveal

# At finding another move than the true one. There may be none.
_TRIES = 3
LOBBY_LIES = ("withheld reveal", "false reveal")
LIES = (
    "illegal move",
    "wrong digest",
    "two entries",
    "move out of turn",
    "half-signed chapter",
    *LOBBY_LIES,
)


class Liar:
    """It tells one lie, at or after a move chosen by the dice."""

    def __init__(self, lie: str, machine: Machine, world: World) -> None:
        self.lie = lie
        self.told = False
        self._machine = machine
        self._world = world
        self._from_move = world.dice.below(max(1, world.subject.moves * 2 // 3))
        # The true entry, and for each link what is sent in its place.
        self._true: Entry | None = None
        self._false: Entry | None = None
        self._deceived: dict[bytes, bool] = {}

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
        if self.lie in ("move out of turn", "half-signed chapter"):
            if due and log.next_author not in (None, peer.key):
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

    def _tell(self) -> None:
        self.told = True
        self._world.note(f"{self._machine.name} lies: {self.lie}", f"lie: {self.lie}")

    def _forge(self, log: Log[Any], entry: Entry) -> Entry | None:
        if self.lie == "illegal move":
            return self._signed(replace(entry, move="no such move"))
        if self.lie == "wrong digest":
            return self._signed(replace(entry, digest=hash_of("lie", entry.digest)))
        others = (self._legal_entry(log, entry.previous) for _ in range(_TRIES))
        return next((other for other in others if other.hash != entry.hash), None)

    def _usurp(self, log: Log[Any]) -> Entry:
        return self._legal_entry(log, log.head)

    def _legal_entry(self, log: Log[Any], previous: bytes) -> Entry:
        twin = log.up_to(previous)
        move = self._world.subject.choose(twin.match, self._world.dice)
        if twin.moves == twin.course.last_round and twin.rules.call_last_round:
            twin.rules.call_last_round(twin.match)
        twin.match.apply(move)
        game, number = log.terms.game, twin.moves + 1
        return self._signed(Entry(game, twin.chapter, number, previous, move, twin.match.digest(), b""))

    def _seize(self, log: Log[Any]) -> Chapter:
        """A chapter that gives it every seat, and names all as signers."""
        keys, identity = log.terms.keys, self._machine.identity
        everyone = tuple(range(len(keys)))
        holders = (keys.index(identity.key),) * len(keys)
        proposal = Proposal(log.chapter + 1, log.chapter_hash, log.head, holders, everyone)
        return Chapter(proposal, (identity.sign("vote", proposal.hash),) * len(keys))

    def _signed(self, entry: Entry) -> Entry:
        return replace(entry, signature=self._machine.identity.sign("move", entry.hash))
