"""Passes each message that a peer gets to its lobby or its game, and goes from the one to the other."""

from collections.abc import Sequence
from typing import Generic

from protocol import limits
from protocol.door import NOT_LET_IN, SENT_OUT, Door, fingerprint_of
from protocol.effects import Effect, Remember, Write
from protocol.links import releases
from protocol.links.chat import Conversation
from protocol.links.connections import Link, Links
from protocol.links.mesh import Mesh
from protocol.lobby.hosting import Hosting
from protocol.lobby.joining import Joining
from protocol.local import Local
from protocol.problems import Problem, problem
from protocol.replication.log import Log
from protocol.replication.sync import Sync
from protocol.rules import M, Rules
from protocol.wire.codec import Malformed
from protocol.wire.messages import (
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
    Welcome,
    Whereabouts,
)
from protocol.wire.passphrase import Lock
from protocol.wire.terms import Opening, Terms

_REFUSALS = (SENT_OUT, NOT_LET_IN, "passphrase-needed", "passphrase-wrong", "crowded")


class Switchboard(Generic[M]):
    def __init__(self, rules: Rules[M], version: Version, local: Local) -> None:
        self.rules = rules
        self.key = local.key
        self.takeover: float | None = None
        self.unattended = False
        # Where we listen.
        self.hosts: tuple[str, ...] = ()
        self.port = 0
        self.links = Links(local, version, self._hello, self._on_closed)
        self.door = Door(local, self.links)
        self.mesh = Mesh(local, self.links)
        self.chat = Conversation(local, self.links)
        # The lobby until the opening exists, and `sync` from then on.
        self.lobby: Hosting | Joining | None = None
        self.sync: Sync[M] | None = None
        # What our key has signed, in a game whose record is being fetched again.
        self.notes: Sequence[Note] | None = None
        self.sent_out: Problem | None = None
        self._local = local
        self._players: tuple[bytes, ...] = ()
        self._next_heartbeat = 0.0
        self._last_news: object = ((), [])
        self._left = False

    @property
    def failure(self) -> Problem | None:
        if self.sync:
            return self.sent_out or self.sync.replica.stopped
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
            return self.sync.log.terms
        return self.lobby.terms if self.lobby else None

    def resume(self, log: Log[M], evidence: Desync | Fork | None, notes: Sequence[Note]) -> None:
        self.sync, self.lobby = Sync(self._local, self.links, log, notes), None
        self.sync.set_unattended(self.unattended)
        locking = self.door.locking
        locking.lock = locking.lock or log.terms.lock
        for note in notes:
            if isinstance(note, Whereabouts):
                self.mesh.learn(note.key, note.addresses)
            elif isinstance(note, Lock):
                locking.lock = note
        self.sync.resume(evidence)

    def leave(self) -> None:
        self._left = True
        if self.sync:
            self.sync.leave()
        for link in list(self.links.all.values()):
            self.links.close(link, "left", bye="left")

    def take_effects(self) -> list[Effect]:
        return self._local.outbox.take()

    def tick(self, now: float, date: float | None = None) -> None:
        """Call every `TICK_SECONDS`, and first of all after a sleep, with a clock that runs on during one.

        `date` is the calendar's reading, in seconds since 1970, for the record.
        """
        self._local.clock.date = None if date is None else min(max(int(date), 0), limits.MAX_COUNT)
        slept = self._local.clock.advance(now)
        if self._left:
            return
        self.links.close_overdue(limits.SILENCE_SECONDS if self.sync else limits.LOBBY_SILENCE_SECONDS)
        if self.lobby:
            self.lobby.tick()
            self._tend_door()
        news = self._last_news
        if self.sync:
            if slept:
                self.links.close_unadmitted()
                self.sync.wake()
            self.door.show_out(self.sync)
            self._tend_door()
            self.sync.tick(self.takeover, unattended=self.unattended)
            news = (self.sync.heartbeat().wishes, self.sync.votes())
        if news != self._last_news or self._local.clock.now >= self._next_heartbeat:
            self._last_news = news
            self._beat()
        self.advance()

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
            self.advance()

    def received(self, link_id: int, data: bytes) -> None:
        """Never raises for what `data` holds: a peer's fault costs that link and nothing else."""
        if link := self.links.all.get(link_id):
            try:
                for message in self.links.read(link, data):
                    self._handle(link, message)
                    self.advance()
            except Malformed as error:
                found = problem("bad-message", who=link.name_in(self.terms), detail=error)
                self.links.close(link, found, bye="fault")
            self.advance()

    def _handle(self, link: Link, message: Message) -> None:
        if isinstance(message, Proof):
            if link.target:
                self._enter(link)
            elif self.sync and self._seated(link.key):
                # It may hang up, not knowing of our seat. Then it is for us to call it.
                self.mesh.meet(link)
        elif not link.admitted:
            if not link.join and not isinstance(message, Join):
                raise Malformed("a message before joining")
            if not link.join and isinstance(message, Join):
                link.join = message
                self._let_in(link, message)
        elif isinstance(message, Welcome) and self.sync:
            if message.lock and not self.door.locking.lock and self._seated(link.key):
                self.door.locking.lock = message.lock
                self._local.outbox.add(Remember(message.lock))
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
        elif guest and not guest.trusts(link.key):
            self.links.close(link, "other-game", bye="other-game")
        elif self.sync and self.sync.watching.is_sent_out(link.key):
            self.links.close(link, SENT_OUT, bye=SENT_OUT)
        elif not guest and not self._seated(link.key):
            # Whoever answers at a hint is not shown the game unless it plays in it.
            self.links.close(link, "other-game", bye="other-game")
        else:
            if guest:
                self.links.send(link, self.door.ask_as_guest(link, guest.name))
                guest.enter(link)
            elif self.sync:
                self.links.send(link, self.door.ask_in_play(link, self.sync))
            if self.links.admit(link):
                self._welcome(link)

    def _let_in(self, link: Link, join: Join) -> None:
        host = self.lobby if isinstance(self.lobby, Hosting) else None
        if self.sync:
            opens = self.door.opens_to_game(link, join, self.sync)
        elif host:
            opens = self.door.opens_to_lobby(link, join, host)
        # Only a player who already has the opening has any business with a guest.
        elif not (opens := bool(self.lobby and self.lobby.draw and self._seated(link.key))):
            self.links.close(link, "not-host", bye="not-host")
        if opens and self.links.admit(link):
            if host:
                host.welcome(link, join.name if join.wants_seat else None)
            self._welcome(link)

    def _tend_door(self) -> None:
        for link in self.door.knocking():
            if link.join and link.id in self.links.all:
                self._let_in(link, link.join)

    def _welcome(self, link: Link) -> None:
        if not self.sync:
            self.links.send(link, self._heartbeat())
            return
        self.links.send(link, Welcome(self.door.locking.lock, fingerprint_of(self.sync)))
        if seated := self._seated(link.key):
            self.mesh.meet(link)
            self.chat.catch_up(link)
        self.sync.welcome(link, with_opening=not seated)
        self.mesh.tell(link)
        # Everyone hears at once, as a new link changes who must relay for whom.
        self._beat()

    def _begin(self, opening: Opening) -> None:
        host, log = self.lobby if isinstance(self.lobby, Hosting) else None, Log(self.rules, opening)
        if lock := self.door.locking.lock:
            self._local.outbox.add(Remember(lock))
        self._local.outbox.add(Write(opening))
        if self.notes is None:
            self.sync, self.lobby = Sync(self._local, self.links, log), None
            self.sync.set_unattended(self.unattended)
        else:
            self.resume(log, None, self.notes)
        assert self.sync
        if host:
            # They have been in sight of all.
            self.sync.watching.let_in(*(each.key for each in host.watchers))
            self.sync.watching.review()
        for link in self.links.admitted():
            if self._seated(link.key):
                self.mesh.meet(link)
        for link in self.links.admitted():
            self.sync.welcome(link, with_opening=host is not None)
            self.mesh.tell(link)
        self._beat()

    def advance(self) -> None:
        """Take whichever step the last input has made possible."""
        if self._left:
            return
        if isinstance(self.lobby, Hosting) and self.lobby.draw and (opening := self.lobby.draw.opening()):
            self._begin(opening)
        if self.sync and not self.sent_out:
            self._meet_latecomers(self.sync.log.terms.keys)
            self.mesh.dial(self.sync.ending.unfinished)
        elif self.failure:
            self.leave()

    def _meet_latecomers(self, players: tuple[bytes, ...]) -> None:
        """Once a latecomer has a seat, note every player's address, for a resume. A spectator kept none."""
        if players != self._players:
            if self._players:
                for link in self.links.admitted():
                    if link.key in players:
                        self.mesh.meet(link, again=True)
                self._beat()
            self._players = players

    def _on_closed(self, link: Link, why: str | Problem) -> None:
        if self._left:
            return
        why = releases.mismatch(self.links, link, self.terms) or why
        if isinstance(why, Problem):
            why = releases.naming_whom_we_dialled(why, link, self.terms)
            if not isinstance(self.lobby, Joining):
                self._local.outbox.report_once(why)
        if self.lobby:
            self.lobby.closed(link, why)
        elif self.sync:
            self.sync.closed(link)
            self._hear_refusal(link)
            if link.admitted:
                self._beat()

    def _hear_refusal(self, link: Link) -> None:
        """A player may have said why it hung up."""
        if not (link.bye and self._seated(link.key)) or link.bye.reason not in _REFUSALS:
            return
        if link.bye.reason in (SENT_OUT, NOT_LET_IN) and self.sync and self.sync.presence.me is None:
            self.sent_out = problem(SENT_OUT)
        elif link.bye.reason == SENT_OUT:
            # Our log still seats us, and one player's word must not stop another's game.
            self._local.outbox.report_once(problem("sent-out-by", who=link.name_in(self.terms)))
        else:
            self._local.outbox.report_once(
                problem("refused", who=link.name_in(self.terms), reason=link.bye.reason)
            )

    def _hello(self, link_key: bytes) -> Hello:
        # A guest admits nobody, so it names no lock.
        lock = None if isinstance(self.lobby, Joining) else self.door.locking.lock
        return Hello(self.game, self.key, link_key, self.hosts, self.port, lock.salt if lock else None)

    def _heartbeat(self) -> Heartbeat:
        return self.sync.heartbeat() if self.sync else Heartbeat(0, 0, None, ())

    def _beat(self) -> None:
        self._next_heartbeat = self._local.clock.now + limits.HEARTBEAT_SECONDS
        self.links.broadcast(self._heartbeat())
        self.door.keep_waiting()
        for vote in self.sync.votes() if self.sync else ():
            self.links.broadcast(vote)

    def _seated(self, key: bytes) -> bool:
        return self.terms is not None and key in self.terms.keys
