"""One peer of the protocol, with no I/O, clock or randomness of its own.

Bytes, ticks and the player's wishes go in through methods. Effects come out of `take_effects`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic

from protocol import limits
from protocol.effects import Effect, Write
from protocol.links import abilities, admission
from protocol.links.chat import Conversation
from protocol.links.connections import Link, Links
from protocol.links.mesh import Mesh
from protocol.lobby.hosting import Hosting
from protocol.lobby.joining import Joining
from protocol.local import Local
from protocol.problems import Problem, ProblemError, problem
from protocol.replication.branches import Split
from protocol.replication.log import Log
from protocol.replication.sync import Pause, Sync
from protocol.replication.takeover import Consent
from protocol.rules import M, Rules
from protocol.wire.addresses import Address
from protocol.wire.codec import Malformed
from protocol.wire.keys import Identity, hash_of
from protocol.wire.messages import (
    PROTOCOL_VERSION,
    Chat,
    Desync,
    Fork,
    Heartbeat,
    Hello,
    Join,
    Message,
    Note,
    Ping,
    Pong,
    Proof,
    Version,
    Whereabouts,
)
from protocol.wire.passphrase import tidy_passphrase
from protocol.wire.position import Position
from protocol.wire.terms import Opening, Terms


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


@dataclass(frozen=True)
class Saved(Generic[M]):
    """What a peer left on disk: the record's log and last word, and the key file's notes."""

    log: Log[M]
    evidence: Desync | Fork | None
    notes: Sequence[Note]


def version_of(rules: Rules[Any]) -> Version:
    return Version(PROTOCOL_VERSION, rules.name, rules.release, rules.fingerprint)


class Peer(Generic[M]):
    """Call `host`, `join`, `resume` or `recover` first."""

    def __init__(self, rules: Rules[M], identity: Identity, entropy: bytes) -> None:
        """`entropy` is 32 secret bytes, never to be used for another run."""
        self.rules = rules
        self.identity, self.key = identity, identity.key
        # Agree unasked to a bot for a player who has been absent for this many seconds.
        self.takeover: float | None = None
        # Nobody is here to be asked: agree to a bot once another player has, and follow any higher branch.
        self.unattended = False
        self.passphrase = ""
        # Where we listen.
        self.hosts: tuple[str, ...] = ()
        self.port = 0
        self._local = Local(identity, entropy)
        self.links = Links(self._local, version_of(rules), self._hello, self._on_closed)
        self.mesh = Mesh(self._local, self.links)
        self.chat = Conversation(self._local, self.links)
        # The lobby until the opening exists, and `sync` from then on.
        self.lobby: Hosting | Joining | None = None
        self.sync: Sync[M] | None = None
        # What our key has signed, in a game whose record is being fetched again.
        self._notes: Sequence[Note] | None = None
        self._next_heartbeat = 0.0
        self._last_news: object = ((), [])
        self._left = False

    # Coming to a game

    def listening(self, hosts: Sequence[str], port: int) -> None:
        self.hosts, self.port = tuple(hosts[: limits.MAX_ADDRESSES]), port

    def host(
        self,
        name: str,
        setup: dict[str, Any],
        fixed_seed: bytes | None = None,
        game: bytes | None = None,
        position: Position | None = None,
    ) -> Hosting:
        """ProblemError if there is nothing to carry on from at `position`."""
        if position and not position.fits:
            raise ProblemError(problem("position-too-long"))
        if position and position.match(self.rules, setup).decider() is None:
            raise ProblemError(problem("position-over", number=len(position.moves)))
        game, fingerprint = (
            game or hash_of("game", self._local.entropy)[:16],
            self.rules.fingerprint_of(setup),
        )
        terms = Terms(game, name, fingerprint, setup, (), fixed_seed=fixed_seed, position=position)
        self.lobby = Hosting(self.rules, self._local, self.links, terms)
        return self.lobby

    def join(
        self,
        addresses: Sequence[Address],
        name: str | None,
        game: bytes | None = None,
        passphrase: str = "",
        patience: float | None = None,
        if_unanswered: Problem | None = None,
    ) -> None:
        """Join whichever of `addresses` answers first, as the player `name`, or with None to watch."""
        self.passphrase, patience = tidy_passphrase(passphrase), patience or limits.JOIN_SECONDS
        self.lobby = Joining(
            self.rules, self._local, self.links, addresses, name, game, patience, if_unanswered
        )

    def resume(self, saved: Saved[M], hints: Sequence[Address] = ()) -> None:
        """Go on with a game. The others are sought where they last were, and at `hints`."""
        self.sync, self.lobby = Sync(self._local, self.links, saved.log, saved.notes), None
        self.mesh.seek(hints)
        for note in saved.notes:
            if isinstance(note, Whereabouts):
                self.mesh.learn(note.key, note.addresses)
        self.sync.resume(saved.evidence)

    def recover(self, game: bytes, notes: Sequence[Note], hints: Sequence[Address] = ()) -> None:
        """Go on with a game whose record is lost, by fetching it from whichever player answers first."""
        known = [
            place for note in reversed(notes) if isinstance(note, Whereabouts) for place in note.addresses
        ]
        addresses = list(dict.fromkeys([*hints, *known]))[: limits.MAX_HINTS]
        self.join(
            addresses, None, game, patience=limits.REJOIN_SECONDS, if_unanswered=problem("not-recovered")
        )
        self._notes = notes

    def start(self) -> None:
        if isinstance(self.lobby, Hosting):
            self.lobby.start()
            self._advance()

    def leave(self) -> None:
        self._left = True
        for link in list(self.links.all.values()):
            self.links.close(link, "left", bye="left")

    # What a game asks

    @property
    def phase(self) -> Phase:
        if self.sync:
            return Phase.STOPPED if self.sync.stopped else Phase.OVER if self.sync.over else Phase.PLAYING
        if self.failure:
            return Phase.FAILED
        if self.lobby and self.lobby.draw:
            return Phase.STARTING
        return Phase.LOBBY if self.terms else Phase.CONNECTING

    @property
    def failure(self) -> Problem | None:
        if self.sync:
            return self.sync.stopped
        return self.lobby.failure if isinstance(self.lobby, Joining) else None

    @property
    def game(self) -> bytes | None:
        """The game's id. A guest knows it before it has any terms."""
        if self.sync:
            return self.sync.log.opening.terms.game
        return self.lobby.game if self.lobby else None

    @property
    def terms(self) -> Terms | None:
        if self.sync:
            return self.sync.log.opening.terms
        return self.lobby.terms if self.lobby else None

    @property
    def log(self) -> Log[M] | None:
        """Once the game has started. Another branch replaces it, and its match, so do not keep either."""
        return self.sync.log if self.sync else None

    @property
    def may_move(self) -> bool:
        return self.sync is not None and self.sync.may_move

    @property
    def pause(self) -> Pause | None:
        return self.sync.pause if self.sync else None

    @property
    def absent(self) -> dict[bytes, Consent]:
        """The seat holders who are away, by key, and who has agreed to a bot for each."""
        return self.sync.absent() if self.sync else {}

    @property
    def may_offer_bot(self) -> bool:
        return self.sync is not None and self.sync.may_offer_bot

    @property
    def question(self) -> Split | None:
        """Set while a higher branch waits for `accept_branch`."""
        return self.sync.question if self.sync else None

    @property
    def settled(self) -> bool:
        """The game is over and the others have all of it, so leaving costs them nothing."""
        return self.sync is not None and self.sync.settled()

    @property
    def spectators(self) -> int:
        """The most that we, or any player linked to us, have a link to."""
        links = self.links.admitted()
        counts = [link.heartbeat.spectators for link in links if link.heartbeat and self._seated(link.key)]
        own = 0 if isinstance(self.lobby, Joining) else sum(not self._seated(link.key) for link in links)
        return min(max([own, *counts]), limits.MAX_SPECTATORS)

    # What a player does. But for `play`, each does nothing where it does not apply.

    def play(self, move: str) -> None:
        """ValueError, with nothing changed, if `move` is illegal or not ours to make now."""
        if not self.sync:
            raise ValueError("the game has not started")
        self.sync.play(move)

    def offer_bot(self, holder: bytes) -> None:
        """Agree to a bot for one of those `absent`."""
        if self.sync:
            self.sync.offer_bot(holder)

    def hand_over(self) -> None:
        """Ask for a bot in our own seats."""
        if self.sync:
            self.sync.hand_over()

    def withdraw_offer(self, holder: bytes) -> None:
        """Take back `offer_bot`, or with our own key `hand_over`, unless it is too late."""
        if self.sync:
            self.sync.withdraw_offer(holder)

    def go_on_alone(self) -> None:
        """Stop listening for the others."""
        if self.sync:
            self.sync.go_on_alone()

    def accept_branch(self) -> None:
        """Answer `question`: set our branch aside, and follow the other."""
        if self.sync:
            self.sync.accept_branch()

    def seek(self, addresses: Sequence[Address]) -> None:
        """Look for the other players at these addresses too."""
        if isinstance(self.lobby, Joining):
            self.lobby.also_try(addresses)
        else:
            self.mesh.seek(addresses)

    def say(self, name: str, text: str) -> None:
        """`name` counts only for a spectator."""
        if self.terms:
            self.chat.say(self.terms, name, text)

    # What the network and the clock bring

    def take_effects(self) -> list[Effect]:
        return self._local.outbox.take()

    def tick(self, now: float) -> None:
        """Call every `TICK_SECONDS`, and first of all after a sleep, with a clock that runs on during one."""
        slept = self._local.clock.advance(now)
        if self._left:
            return
        self.links.close_overdue(limits.SILENCE_SECONDS if self.sync else limits.LOBBY_SILENCE_SECONDS)
        if self.lobby:
            self.lobby.tick()
        news = self._last_news
        if self.sync:
            if slept:
                self.links.close_unadmitted()
                self.sync.wake()
            self.sync.tick(self.takeover, unattended=self.unattended)
            news = (self.sync.heartbeat().wishes, self.sync.votes())
        if news != self._last_news or self._local.clock.now >= self._next_heartbeat:
            self._last_news = news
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
                found = problem("bad-message", who=link.name_in(self.terms), detail=error)
                self.links.close(link, found, bye="fault")
            self._advance()

    def _handle(self, link: Link, message: Message) -> None:
        if isinstance(message, Proof):
            if link.target:
                self._enter(link)
        elif not link.admitted:
            if not isinstance(message, Join):
                raise Malformed("a message before joining")
            self._let_in(link, message)
        elif isinstance(message, Ping):
            self.links.send(link, Pong(message.number))
        elif isinstance(message, Chat):
            if self.terms:
                self.chat.hear(self.terms, link, message)
        elif isinstance(message, Whereabouts):
            trusted = self._seated(link.key) or not self.sync
            if trusted and not isinstance(self.lobby, Hosting) and self._seated(message.key):
                self.mesh.hear(link, message, in_play=self.sync is not None)
        elif self.sync:
            self.sync.receive(link, message)
        elif isinstance(message, Opening) and isinstance(self.lobby, Joining):
            if self.lobby.accepts(link, message):
                self._begin(message)
        elif self.lobby and not isinstance(message, Heartbeat | Pong):
            self.lobby.receive(link, message)

    def _enter(self, link: Link) -> None:
        """The peer that we dialled has proved its key."""
        guest = self.lobby if isinstance(self.lobby, Joining) else None
        if guest and guest.gate:
            self.links.close(link, "duplicate")
        elif not guest and not self._seated(link.key):
            # Whoever answers at a hint is not shown the game unless it plays in it.
            self.links.close(link, "other-game", bye="other-game")
        else:
            name = guest.name if guest else None
            self.links.send(link, admission.knock(self.key, link, name, self.passphrase, self._fingerprint()))
            if guest:
                guest.enter(link)
            if self.links.admit(link):
                self._welcome(link)

    def _let_in(self, link: Link, join: Join) -> None:
        terms, fingerprint = self.terms, self._fingerprint()
        if refusal := self._refusal(link, join):
            self.links.close(link, refusal, bye=refusal)
        elif fingerprint and join.fingerprint not in (None, fingerprint):
            self.links.close(
                link, abilities.rules_differ(self.links, link, terms), bye=abilities.RULES_DIFFER
            )
        elif terms and abilities.turn_away_if_lacking(
            self.links, link, terms, join.abilities, playing=join.name is not None or self._seated(link.key)
        ):
            return
        elif self.links.admit(link, join.abilities):
            if isinstance(self.lobby, Hosting):
                self.lobby.welcome(link, join.name)
            self._welcome(link)

    def _refusal(self, link: Link, join: Join) -> str | None:
        host = self.lobby if isinstance(self.lobby, Hosting) else None
        if not self.terms or not (self.sync or host):
            # Only a player who already has the opening has any business with a guest.
            return None if self.lobby and self.lobby.draw and self._seated(link.key) else "not-host"
        if self._seated(link.key):
            return None
        if not (host and host.knows(link.key)) and (
            refusal := admission.locked_out(self.key, link, self.terms, join)
        ):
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
            self.chat.catch_up(link)
        else:
            self.sync.welcome(link)
        self.mesh.tell(link)
        # Everyone hears at once, as a new link changes who must relay for whom.
        self._beat()

    def _begin(self, opening: Opening) -> None:
        was_host, log = isinstance(self.lobby, Hosting), Log(self.rules, opening)
        self._local.outbox.add(Write(opening))
        if self._notes is None:
            self.sync, self.lobby = Sync(self._local, self.links, log), None
        else:
            self.resume(Saved(log, None, self._notes))
        assert self.sync
        for link in self.links.admitted():
            if self._seated(link.key):
                self.mesh.meet(link)
        for link in self.links.admitted():
            if was_host:
                self.sync.welcome(link)
            self.mesh.tell(link)
        self._beat()

    def _advance(self) -> None:
        """Take whichever step the last input has made possible."""
        if self._left:
            return
        if isinstance(self.lobby, Hosting) and self.lobby.draw and (opening := self.lobby.draw.opening()):
            self._begin(opening)
        if self.sync:
            self.mesh.dial(self.sync.unfinished())
        elif self.failure:
            self.leave()

    def _on_closed(self, link: Link, why: str | Problem) -> None:
        if self._left:
            return
        why = abilities.mismatch(self.links, link, self.terms) or why
        if isinstance(why, Problem) and not isinstance(self.lobby, Joining):
            self._local.outbox.report_once(why)
        if self.lobby:
            self.lobby.closed(link, why)
        elif self.sync:
            self.sync.closed(link)
            if link.admitted:
                self._beat()

    def _hello(self, nonce: bytes) -> Hello:
        # A guest admits nobody, so it names no lock.
        lock = self.terms.lock if self.terms and not isinstance(self.lobby, Joining) else None
        return Hello(self.game, self.key, nonce, self.hosts, self.port, lock.salt if lock else None)

    def _fingerprint(self) -> bytes | None:
        """Worked out here, as this release may not be the one that the game began with."""
        return self.rules.fingerprint_of(self.sync.log.opening.terms.setup) if self.sync else None

    def _heartbeat(self) -> Heartbeat:
        if self.sync:
            return self.sync.heartbeat()
        hosting = isinstance(self.lobby, Hosting) and self.terms
        return Heartbeat(0, 0, None, (), (), len(admission.spectators(self.links, hosting)) if hosting else 0)

    def _beat(self) -> None:
        self._next_heartbeat = self._local.clock.now + limits.HEARTBEAT_SECONDS
        self.links.broadcast(self._heartbeat())
        for vote in self.sync.votes() if self.sync else ():
            self.links.broadcast(vote)

    def _seated(self, key: bytes) -> bool:
        return self.terms is not None and key in self.terms.keys
