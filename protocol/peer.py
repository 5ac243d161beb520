"""One peer of the protocol, with no I/O, clock or randomness of its own.

Bytes, ticks and the player's wishes go in through methods. Effects come out of `take_effects`.
"""

from collections.abc import Sequence
from typing import Any

from protocol import limits
from protocol.effects import Effect, Write
from protocol.links import admission
from protocol.links.connections import Link
from protocol.lobby.hosting import Hosting
from protocol.lobby.joining import Joining
from protocol.problems import Problem, problem
from protocol.replication.catching_up import catch_up
from protocol.replication.log import Log
from protocol.replication.sync import Sync
from protocol.rules import M, Rules
from protocol.state import PeerState, Saved
from protocol.wire.addresses import Address
from protocol.wire.codec import Malformed
from protocol.wire.keys import Identity, hash_of
from protocol.wire.messages import Bye, Chat, Heartbeat, Join, Message, Note, Ping, Pong, Proof, Whereabouts
from protocol.wire.passphrase import tidy_passphrase
from protocol.wire.terms import Opening, Terms


class Peer(PeerState[M]):
    """Call `host`, `join` or `resume` first."""

    def __init__(self, rules: Rules[M], identity: Identity, entropy: bytes) -> None:
        """`entropy` is 32 secret bytes, never to be used for another run."""
        super().__init__(rules, identity, entropy)
        self.links.on_closed = self._on_closed
        # Agree unasked to a bot for a player who has been absent for this many seconds.
        self.takeover: float | None = None
        self._entropy = entropy
        self.passphrase = ""
        self._last_tick: float | None = None
        self._next_heartbeat = 0.0
        self._left = False

    def host(
        self, name: str, setup: dict[str, Any], fixed_seed: bytes | None = None, game: bytes | None = None
    ) -> Hosting:
        self.links.game = game or hash_of("game", self._entropy)[:16]
        terms = Terms(self.links.game, name, self.rules.fingerprint, setup, (), fixed_seed=fixed_seed)
        self.lobby = Hosting(self.rules, self.links, self._entropy, terms)
        return self.lobby

    def join(
        self,
        addresses: Sequence[Address],
        name: str | None,
        game: bytes | None = None,
        passphrase: str = "",
        patience: float | None = None,
    ) -> None:
        """Join whichever of `addresses` answers first, as the player `name`, or with None to watch."""
        self.links.game, self.passphrase = game, tidy_passphrase(passphrase)
        self.lobby = Joining(
            self.rules, self.links, self._entropy, addresses, name, patience or limits.JOIN_SECONDS
        )

    def resume(self, saved: Saved[M], hints: Sequence[Address] = ()) -> None:
        """Go on with a game. The others are sought where they last were, and at `hints`."""
        sync = self._take_up(saved.log, saved.notes)
        if saved.evidence:
            sync.restore(saved.evidence)
        sync.council.absent_since = dict.fromkeys(saved.log.movers, self.links.now + limits.RESUME_SECONDS)
        self.mesh.hints = tuple(hints)
        for note in saved.notes:
            if isinstance(note, Whereabouts):
                self.mesh.learn(note.key, note.addresses)
        sync.recall()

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
        if self.sync:
            self.sync.deliberate(self.takeover)
        news = self.sync is not None and self.sync.council.has_news(self.sync.log)
        if news or self.links.now >= self._next_heartbeat:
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
            self._let_in(link, message)
        elif isinstance(message, Ping | Pong):
            if isinstance(message, Ping):
                self.links.send(link, Pong(message.number))
        elif isinstance(message, Chat):
            if self.terms:
                self.talk.hear(self.terms, link, message)
        elif isinstance(message, Whereabouts):
            trusted = self._seated(link.key) or not self.sync
            if trusted and not isinstance(self.lobby, Hosting) and self._seated(message.key):
                self.mesh.hear(link, message)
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
        elif not self._seated(link.key):
            # Whoever answers at a hint is not shown the game unless it plays in it.
            self.links.close(link, "other-game", bye="other-game")
            return
        self.links.send(link, admission.knock(self.links, link, name, self.passphrase))
        if isinstance(self.lobby, Joining):
            self.lobby.send_requests()
        if self.links.admit(link):
            self._welcome(link)

    def _let_in(self, link: Link, join: Join) -> None:
        if refusal := self._refusal(link, join):
            self.links.close(link, refusal, bye=refusal)
        elif self.links.admit(link):
            if isinstance(self.lobby, Hosting):
                self.lobby.welcome(link, join.name)
            self._welcome(link)

    def _refusal(self, link: Link, join: Join) -> str | None:
        host = self.lobby if isinstance(self.lobby, Hosting) else None
        if not self.terms or not (self.sync or host):
            # Only a player who already has entry 0 has any business with a guest.
            return None if self.lobby and self.lobby.draw and self._seated(link.key) else "not-host"
        if self._seated(link.key):
            return None
        expected = host and any(seat.key == link.key for seat in host.expected)
        if not expected and (refusal := admission.locked_out(self.links, link, self.terms, join)):
            return refusal
        if join.name is None:
            return admission.crowded(self.links, self.terms)
        return host.refusal(join.name) if host else "started"

    def _welcome(self, link: Link) -> None:
        if not self.sync:
            self.links.send(link, self._heartbeat())
            return
        if self._seated(link.key):
            self.mesh.meet(link)
        # Entry 0 goes first: without it, a spectator could make nothing of the rest.
        if not link.target and not self._seated(link.key):
            self.links.send(link, self.sync.log.opening)
            link.sent = 1
        self.mesh.tell(link)
        # Everyone hears at once, as a new link changes who must relay for whom.
        self._beat()

    def _begin(self, opening: Opening) -> None:
        was_host = isinstance(self.lobby, Hosting)
        sync = self._take_up(Log(self.rules, opening), ())
        self.links.effects.append(Write(opening))
        for link in self.links.admitted():
            if self._seated(link.key):
                self.mesh.meet(link)
        for link in self.links.admitted():
            if was_host:
                catch_up(self.links, link, sync.log, 0)
            self.mesh.tell(link)
        self._beat()

    def _take_up(self, log: Log[M], notes: Sequence[Note]) -> Sync[M]:
        terms = log.opening.terms
        self.links.game, self.links.salt = terms.game, terms.lock.salt if terms.lock else None
        self.sync, self.lobby = Sync(log, self.links, notes), None
        return self.sync

    def _advance(self) -> None:
        """Take whichever step the last input has made possible."""
        if self._left:
            return
        if isinstance(self.lobby, Hosting) and self.lobby.draw and (opening := self.lobby.draw.opening()):
            self._begin(opening)
        if self.sync:
            self.sync.recall()
            self.mesh.dial(self.sync.unfinished())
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

    def _heartbeat(self) -> Heartbeat:
        if self.sync:
            return self.sync.heartbeat()
        watching = len(admission.spectators(self.links, self.terms)) if self.terms else 0
        return Heartbeat(0, 0, None, (), (), watching if isinstance(self.lobby, Hosting) else 0)

    def _beat(self) -> None:
        self._next_heartbeat = self.links.now + limits.HEARTBEAT_SECONDS
        self.links.broadcast(self._heartbeat())
        for vote in self.sync.council.votes(self.sync.log) if self.sync else ():
            self.links.broadcast(vote)
