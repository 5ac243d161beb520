"""One peer of the protocol, with no I/O, clock or randomness of its own.

Bytes, ticks and the player's wishes go in through methods. Effects come out of `take_effects`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic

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
from protocol.problems import Problem, ProblemError, problem
from protocol.replication.branches import Split
from protocol.replication.log import Log
from protocol.replication.requests import Asked
from protocol.replication.sync import Pause, Sync
from protocol.replication.takeover import Consent
from protocol.rules import M, Rules
from protocol.wire.addresses import Address, parse_address
from protocol.wire.chapters import LAST_ROUND, SEAT, TAKE_BACK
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
    Welcome,
    Whereabouts,
)
from protocol.wire.passphrase import Lock, tidy_passphrase
from protocol.wire.position import Position
from protocol.wire.statuses import Watcher
from protocol.wire.terms import Opening, Terms
from protocol.wire.text import tidy_name

AnyAddress = Address | tuple[str, int] | str
_REFUSALS = (SENT_OUT, NOT_LET_IN, "passphrase-needed", "passphrase-wrong", "crowded")


class Phase(StrEnum):
    CONNECTING = "connecting"
    LOBBY = "lobby"
    STARTING = "starting"
    PLAYING = "playing"
    OVER = "over"
    # The game began and cannot go on.
    STOPPED = "stopped"
    # The game never began, or we were sent out of it.
    FAILED = "failed"


@dataclass(frozen=True)
class Saved(Generic[M]):
    """What a peer left on disk: the record's log and last word, and the key file's notes."""

    log: Log[M]
    evidence: Desync | Fork | None
    notes: Sequence[Note]


def version_of(rules: Rules[Any]) -> Version:
    return Version(PROTOCOL_VERSION, rules.name, rules.release, rules.fingerprint)


def _addresses(given: Sequence[AnyAddress]) -> list[Address]:
    if isinstance(given, str | Address) or (len(given) == 2 and isinstance(given[1], int)):
        raise TypeError("give a list of addresses, even if there is only one")
    return list(map(_address, given))


def _address(given: AnyAddress) -> Address:
    match given:
        case Address():
            return given
        case (str(host), int(port)):
            return parse_address(str(Address(host, port)))
    return parse_address(str(given))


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
        # Where we listen.
        self.hosts: tuple[str, ...] = ()
        self.port = 0
        self._local = Local(identity, entropy)
        self.links = Links(self._local, version_of(rules), self._hello, self._on_closed)
        self.door = Door(self._local, self.links)
        self.mesh = Mesh(self._local, self.links)
        self.chat = Conversation(self._local, self.links)
        # The lobby until the opening exists, and `sync` from then on.
        self.lobby: Hosting | Joining | None = None
        self.sync: Sync[M] | None = None
        # What our key has signed, in a game whose record is being fetched again.
        self._notes: Sequence[Note] | None = None
        self._players: tuple[bytes, ...] = ()
        self._next_heartbeat = 0.0
        self._last_news: object = ((), [])
        self._left = False
        self._sent_out: Problem | None = None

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
        sealed = self.rules.draw is not None and fixed_seed is None
        if position and sealed:
            position = position.without_seeds()
        if position and not position.fits:
            raise ProblemError(problem("position-too-long"))
        if position and position.is_over(self.rules, setup):
            raise ProblemError(problem("position-over", number=len(position.moves)))
        game, fingerprint = (
            game or hash_of("game", self._local.entropy)[:16],
            self.rules.fingerprint_of(setup),
        )
        terms = Terms(
            game, name, fingerprint, setup, (), fixed_seed=fixed_seed, position=position, sealed=sealed
        )
        self.lobby = Hosting(self.rules, self._local, self.links, self.door.locking, terms)
        return self.lobby

    def join(
        self,
        addresses: Sequence[AnyAddress],
        name: str | None,
        game: bytes | None = None,
        passphrase: str = "",
        patience: float | None = None,
        if_unanswered: Problem | None = None,
        *,
        watch_as: str = "",
        host_key: bytes | None = None,
    ) -> None:
        """Join whichever of `addresses` answers first, as the player `name`, or with None to watch.

        With `host_key`, no other peer is joined. ProblemError if one of them is no address.
        """
        door, places, patience = self.door, _addresses(addresses), patience or limits.JOIN_SECONDS
        door.locking.passphrase = tidy_passphrase(passphrase)
        door.name = name or tidy_name(watch_as) or door.name
        self.lobby = Joining(
            self.rules, self._local, self.links, door.locking, places, name, game, patience, if_unanswered
        )
        self.lobby.host_key = host_key

    def resume(self, saved: Saved[M], hints: Sequence[AnyAddress] = ()) -> None:
        """Go on with a game. The others are sought where they last were, and at `hints`."""
        self.sync, self.lobby = Sync(self._local, self.links, saved.log, saved.notes), None
        self.sync.set_unattended(self.unattended)
        self.mesh.seek(_addresses(hints))
        locking = self.door.locking
        locking.lock = locking.lock or saved.log.terms.lock
        for note in saved.notes:
            if isinstance(note, Whereabouts):
                self.mesh.learn(note.key, note.addresses)
            elif isinstance(note, Lock):
                locking.lock = note
        self.sync.resume(saved.evidence)

    def recover(self, game: bytes, notes: Sequence[Note], hints: Sequence[Address] = ()) -> None:
        """Go on with a game whose record is lost, by fetching it from whichever player answers first."""
        known = [
            place for note in reversed(notes) if isinstance(note, Whereabouts) for place in note.addresses
        ]
        addresses = list(dict.fromkeys([*hints, *known]))[: limits.MAX_ADDRESSES_SOUGHT]
        self.join(
            addresses, None, game, patience=limits.REJOIN_SECONDS, if_unanswered=problem("not-recovered")
        )
        self._notes = notes
        assert isinstance(self.lobby, Joining)
        self.lobby.vouchers = {self.key, *(note.key for note in notes if isinstance(note, Whereabouts))}

    def start(self) -> None:
        if isinstance(self.lobby, Hosting):
            self.lobby.start()
            self._advance()

    def leave(self) -> None:
        self._left = True
        if self.sync:
            self.sync.leave()
        for link in list(self.links.all.values()):
            self.links.close(link, "left", bye="left")

    # What a game asks

    @property
    def phase(self) -> Phase:
        if self.sync and not self._sent_out:
            replica = self.sync.replica
            return Phase.STOPPED if replica.stopped else Phase.OVER if replica.over else Phase.PLAYING
        if self.failure:
            return Phase.FAILED
        if self.lobby and self.lobby.draw:
            return Phase.STARTING
        return Phase.LOBBY if self.terms else Phase.CONNECTING

    @property
    def failure(self) -> Problem | None:
        if self.sync:
            return self._sent_out or self.sync.replica.stopped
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
        return self.sync.takeover.awaited if self.sync else {}

    @property
    def may_offer_bot(self) -> bool:
        return self.sync is not None and self.sync.takeover.may_offer_bot

    @property
    def question(self) -> Split | None:
        """Set while a higher branch waits for `accept_branch`."""
        better = self.sync and self.sync.replica.better
        return Split.between(self.sync.log, better) if self.sync and better else None

    @property
    def settled(self) -> bool:
        """The game is over and the others have all of it, so leaving costs them nothing."""
        return self.sync is not None and self.sync.ending.settled

    @property
    def watchers(self) -> Sequence[Watcher]:
        return self.sync.watching.watchers if self.sync else self.lobby.watchers if self.lobby else ()

    @property
    def knocks(self) -> Sequence[Watcher]:
        """Those who wait to watch, until any player calls `let_in` or `send_out`."""
        return self.sync.watching.knocks if self.sync else ()

    @property
    def asked(self) -> Asked | None:
        """The request that is before the table, until it is agreed, refused or lapses."""
        return self.sync.requests.current if self.sync else None

    @property
    def time_is_up(self) -> bool:
        """The table has a clock, and our move is due at once."""
        return self.sync is not None and self.sync.timer.left == 0 and self.sync.may_move

    # What a player does. But for `play`, each does nothing where it does not apply.

    def play(self, move: str) -> None:
        """ValueError, with nothing changed, if `move` is illegal or not ours to make now."""
        if not self.sync:
            raise ValueError("the game has not started")
        self.sync.play(move)

    def offer_bot(self, holder: bytes) -> None:
        """Agree to a bot for one of those `absent`."""
        if self.sync:
            self.sync.takeover.offer_bot(holder)

    def hand_over(self) -> None:
        """Ask for a bot in our own seats."""
        if self.sync:
            self.sync.takeover.hand_over()

    def withdraw_offer(self, holder: bytes) -> None:
        """Take back `offer_bot`, or with our own key `hand_over`, unless it is too late."""
        if self.sync:
            self.sync.takeover.withdraw_offer(holder)

    def ask_to_take_back(self, moves_kept: int) -> None:
        """Ask to undo all after that many moves. The first to go must be one that a person here made."""
        if self.sync:
            self.sync.requests.ask(TAKE_BACK, moves_kept)

    def ask_for_last_round(self) -> None:
        if self.sync:
            self.sync.requests.ask(LAST_ROUND)

    def ask_for_seat(self, seat_id: int, name: str) -> None:
        """As a spectator, for a seat that a bot plays."""
        if self.sync:
            self.sync.requests.ask(SEAT, seat_id, name)

    def answer(self, request_id: bytes, *, agreed: bool) -> None:
        """Answer `asked`, if it is still that request."""
        if self.sync:
            self.sync.requests.answer(request_id, agreed=agreed)

    def let_in(self, watcher: bytes) -> None:
        """The key of one of `knocks`."""
        if self.sync:
            self.sync.watching.let_in(watcher)

    def send_out(self, watcher: bytes) -> None:
        """The key of one of `knocks` or `watchers`. In a lobby only the host can."""
        if self.sync:
            self.sync.watching.send_out(watcher)
        elif isinstance(self.lobby, Hosting):
            self.lobby.send_out(watcher)

    def go_on_alone(self) -> None:
        """Stop listening for the others."""
        if self.sync:
            self.sync.go_on_alone()

    def accept_branch(self) -> None:
        """Answer `question`: set our branch aside, and follow the other."""
        if self.sync:
            self.sync.accept_branch()

    def seek(self, addresses: Sequence[AnyAddress]) -> None:
        """Look for the other players at these addresses too."""
        if isinstance(self.lobby, Joining):
            self.lobby.also_try(_addresses(addresses))
        else:
            self.mesh.seek(_addresses(addresses))

    def say(self, name: str, text: str) -> None:
        """`name` counts only for a spectator."""
        if self.terms:
            self.chat.say(self.terms, name, text)

    # What the network and the clock bring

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
        if self._notes is None:
            self.sync, self.lobby = Sync(self._local, self.links, log), None
            self.sync.set_unattended(self.unattended)
        else:
            self.resume(Saved(log, None, self._notes))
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

    def _advance(self) -> None:
        """Take whichever step the last input has made possible."""
        if self._left:
            return
        if isinstance(self.lobby, Hosting) and self.lobby.draw and (opening := self.lobby.draw.opening()):
            self._begin(opening)
        if self.sync and not self._sent_out:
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
        if isinstance(why, Problem) and not isinstance(self.lobby, Joining):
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
            self._sent_out = problem(SENT_OUT)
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
