"""One peer of the protocol, with no I/O, clock or randomness of its own.

Bytes, ticks and the player's wishes go in through methods. Effects come out of `take_effects`.
"""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any, Generic

from protocol import limits
from protocol.addresses import Address
from protocol.codec import Malformed
from protocol.effects import Effect, Write
from protocol.hosting import Hosting
from protocol.joining import Joining
from protocol.keys import Identity, hash_of
from protocol.links import Link, Links
from protocol.log import Log, Opening, Terms
from protocol.mesh import Mesh
from protocol.messages import PROTOCOL_VERSION, Bye, Heartbeat, Join, Message, Proof, Version, Whereabouts
from protocol.problems import Problem, problem
from protocol.rules import M, Rules
from protocol.sync import Sync


class Phase(StrEnum):
    CONNECTING = "connecting"
    LOBBY = "lobby"
    STARTING = "starting"
    PLAYING = "playing"
    OVER = "over"
    # The game began and cannot go on.
    STOPPED = "stopped"
    # The game never began.
    FAILED = "failed"


def version_of(rules: Rules[Any]) -> Version:
    return Version(PROTOCOL_VERSION, rules.name, rules.release, rules.fingerprint)


class Peer(Generic[M]):
    """Call `host` or `join` first. `entropy` is 32 secret bytes, never to be used for another run."""

    def __init__(self, rules: Rules[M], identity: Identity, entropy: bytes) -> None:
        self.rules = rules
        self.key = identity.key
        self.links = Links(version_of(rules), identity, entropy)
        self.links.on_closed = self._on_closed
        # The lobby until entry 0 exists, and `sync` from then on.
        self.lobby: Hosting | Joining | None = None
        self.sync: Sync[M] | None = None
        self._mesh = Mesh(self.links)
        self._entropy = entropy
        self._last_tick: float | None = None
        self._next_heartbeat = 0.0
        self._left = False

    def host(self, name: str, setup: dict[str, Any], fixed_seed: bytes | None = None) -> Hosting:
        self.links.game = hash_of("game", self._entropy)[:16]
        terms = Terms(self.links.game, name, self.rules.fingerprint, setup, (), fixed_seed=fixed_seed)
        self.lobby = Hosting(self.rules, self.links, self._entropy, terms)
        return self.lobby

    def join(self, addresses: Sequence[Address], name: str | None, game: bytes | None = None) -> None:
        """Join whichever of `addresses` answers first, as the player `name`, or with None to watch."""
        self.links.game = game
        self.lobby = Joining(self.rules, self.links, self._entropy, addresses, name)

    def listening(self, hosts: Sequence[str], port: int) -> None:
        self.links.hosts, self.links.port = tuple(hosts[: limits.MAX_ADDRESSES]), port

    def start(self) -> None:
        if isinstance(self.lobby, Hosting):
            self.lobby.start()
            self._advance()

    def play(self, move: str) -> None:
        """ValueError, with nothing changed, if `move` is illegal or not ours to make."""
        if not self.sync:
            raise ValueError("the game has not started")
        self.sync.play(move)

    def leave(self) -> None:
        self._left = True
        for link in list(self.links.all.values()):
            self.links.close(link, "left", bye="left")

    @property
    def terms(self) -> Terms | None:
        if self.sync:
            return self.sync.log.opening.terms
        return self.lobby.terms if self.lobby else None

    @property
    def failure(self) -> Problem | None:
        if self.sync:
            return self.sync.stopped
        return self.lobby.failure if isinstance(self.lobby, Joining) else None

    @property
    def phase(self) -> Phase:
        if self.sync:
            return Phase.STOPPED if self.sync.stopped else Phase.OVER if self.sync.over else Phase.PLAYING
        if self.failure:
            return Phase.FAILED
        if self.lobby and self.lobby.draw:
            return Phase.STARTING
        return Phase.LOBBY if self.terms else Phase.CONNECTING

    def take_effects(self) -> list[Effect]:
        effects, self.links.effects = self.links.effects, []
        return effects

    def tick(self, now: float) -> None:
        """Call every `TICK_SECONDS`, with any clock in seconds. It may jump either way."""
        elapsed = 0.0 if self._last_tick is None else now - self._last_tick
        self._last_tick = now
        if self._left:
            return
        silence = limits.SILENCE_SECONDS if self.sync else limits.LOBBY_SILENCE_SECONDS
        self.links.tick(min(max(elapsed, 0.0), limits.MAX_TICK_SECONDS), silence)
        if self.lobby:
            self.lobby.tick()
        if self.links.now >= self._next_heartbeat:
            self._beat()
        self._advance()

    def accepted(self, host: str) -> int:
        """Someone at the IP address `host` has connected. Returns the number of the new link."""
        link = self.links.accept(host)
        if self._left:
            self.links.close(link, "left", bye="left")
        return link.id

    def connected(self, link_id: int, host: str) -> None:
        if link := self.links.all.get(link_id):
            self.links.greet(link, host)

    def closed(self, link_id: int, reason: str) -> None:
        if link := self.links.all.get(link_id):
            self.links.close(link, reason)
            self._advance()

    def received(self, link_id: int, data: bytes) -> None:
        """Never raises for what `data` holds: a peer's fault costs that link and nothing else."""
        if link := self.links.all.get(link_id):
            try:
                for message in self.links.read(link, data):
                    self._handle(link, message)
                    self._advance()
            except Malformed as error:
                who = self.terms.names_of(link.key) if self.terms and self._seated(link.key) else link.place
                self.links.close(link, problem("bad-message", who=who, detail=error), bye="fault")
            self._advance()

    def _handle(self, link: Link, message: Message) -> None:
        if isinstance(message, Bye):
            self.links.close(link, message.reason)
        elif isinstance(message, Proof):
            if link.target:
                self._enter(link)
        elif not link.admitted:
            if not isinstance(message, Join):
                raise Malformed("a message before joining")
            self._let_in(link, message.name)
        elif isinstance(message, Whereabouts):
            trusted = self._seated(link.key) or not self.sync
            if trusted and not isinstance(self.lobby, Hosting) and self._seated(message.key):
                self._mesh.hear(link, message)
        else:
            if isinstance(message, Heartbeat):
                link.heartbeat = message
            if self.sync:
                self.sync.receive(link, message)
            elif isinstance(message, Opening) and isinstance(self.lobby, Joining):
                self.lobby.check(message)
                self._begin(message)
            elif self.lobby and not isinstance(message, Heartbeat):
                self.lobby.receive(link, message)

    def _enter(self, link: Link) -> None:
        """The peer that we dialled has proved its key."""
        assert link.hello
        name = None
        if isinstance(self.lobby, Joining):
            if self.lobby.gate:
                self.links.close(link, "duplicate")
                return
            self.lobby.gate, self.links.game, name = link, link.hello.game, self.lobby.name
        self.links.send(link, Join(name))
        if self.links.admit(link):
            self._welcome(link)

    def _let_in(self, link: Link, name: str | None) -> None:
        if refusal := self._refusal(link.key, name):
            self.links.close(link, refusal, bye=refusal)
        elif self.links.admit(link):
            if isinstance(self.lobby, Hosting):
                self.lobby.welcome(link, name)
            self._welcome(link)

    def _refusal(self, key: bytes, name: str | None) -> str | None:
        if not self.sync and not isinstance(self.lobby, Hosting):
            # Only a player who already has entry 0 has any business with a guest.
            return None if self.phase is Phase.STARTING and self._seated(key) else "not-host"
        if self._seated(key):
            return None
        if name is not None:
            return self.lobby.refusal(name) if isinstance(self.lobby, Hosting) else "started"
        watching = sum(not self._seated(link.key) for link in self.links.admitted())
        return "crowded" if watching >= limits.MAX_SPECTATORS else None

    def _welcome(self, link: Link) -> None:
        if not self.sync:
            self.links.send(link, self._heartbeat())
            return
        if self._seated(link.key):
            self._mesh.meet(link)
        # Entry 0 goes first: without it, a spectator could make nothing of the rest.
        self.sync.welcome(link, newcomer=not link.target and not self._seated(link.key))
        self._mesh.tell(link)
        # Everyone hears at once, as a new link changes who must relay for whom.
        self._beat()

    def _begin(self, opening: Opening) -> None:
        was_host = isinstance(self.lobby, Hosting)
        self.sync, self.lobby = Sync(Log(self.rules, opening), self.links), None
        self.links.effects.append(Write(opening))
        for link in self.links.admitted():
            if self._seated(link.key):
                self._mesh.meet(link)
        for link in self.links.admitted():
            if was_host:
                self.sync.catch_up(link, 0)
            self._mesh.tell(link)
        self._beat()

    def _advance(self) -> None:
        """Take whichever step the last input has made possible."""
        if self._left:
            return
        if isinstance(self.lobby, Hosting) and self.lobby.draw and (opening := self.lobby.draw.opening()):
            self._begin(opening)
        if self.sync:
            self._mesh.dial(self.sync.unfinished())
        elif self.failure:
            self.leave()

    def _on_closed(self, link: Link, why: str | Problem) -> None:
        if self._left:
            return
        if isinstance(self.lobby, Joining):
            self.lobby.closed(link, why)
            return
        if isinstance(why, Problem):
            self.links.report_once(why)
        if link.admitted and self.lobby:
            self.lobby.lost(link)
        elif link.admitted:
            self._beat()

    def _seated(self, key: bytes) -> bool:
        return self.terms is not None and key in self.terms.keys

    def _heartbeat(self) -> Heartbeat:
        return self.sync.heartbeat() if self.sync else Heartbeat(0, 0, None, ())

    def _beat(self) -> None:
        self._next_heartbeat = self.links.now + limits.HEARTBEAT_SECONDS
        self.links.broadcast(self._heartbeat())
