"""One peer of the protocol, with no I/O, clock or randomness of its own.

A game asks and tells it here. Bytes and ticks go to its `switchboard`, and effects come out of that.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic

from protocol import limits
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
from protocol.switchboard import Switchboard
from protocol.wire.addresses import Address, parse_address
from protocol.wire.chapters import LAST_ROUND, SEAT, TAKE_BACK
from protocol.wire.keys import Identity, hash_of
from protocol.wire.messages import (
    PROTOCOL_VERSION,
    Desync,
    Fork,
    Note,
    Version,
    Whereabouts,
)
from protocol.wire.passphrase import tidy_passphrase
from protocol.wire.position import Position
from protocol.wire.statuses import Watcher
from protocol.wire.terms import Terms
from protocol.wire.text import tidy_name

AnyAddress = Address | tuple[str, int] | str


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
        self.identity, self.key = identity, identity.key
        self._local = Local(identity, entropy)
        # What a network and a clock drive.
        self.switchboard = board = Switchboard(rules, version_of(rules), self._local)
        self.links, self.door, self.mesh, self.chat = board.links, board.door, board.mesh, board.chat

    @property
    def rules(self) -> Rules[M]:
        return self.switchboard.rules

    @property
    def lobby(self) -> Hosting | Joining | None:
        """Until the game has started."""
        return self.switchboard.lobby

    @property
    def sync(self) -> Sync[M] | None:
        """From then on."""
        return self.switchboard.sync

    @property
    def takeover(self) -> float | None:
        """Agree unasked to a bot for a player who has been absent for this many seconds."""
        return self.switchboard.takeover

    @takeover.setter
    def takeover(self, seconds: float | None) -> None:
        self.switchboard.takeover = seconds

    @property
    def unattended(self) -> bool:
        """Nobody is here to ask: agree to a bot once another player has, and follow any higher branch."""
        return self.switchboard.unattended

    @unattended.setter
    def unattended(self, unattended: bool) -> None:
        self.switchboard.unattended = unattended

    # Coming to a game

    def listening(self, hosts: Sequence[str], port: int) -> None:
        self.switchboard.hosts, self.switchboard.port = tuple(hosts[: limits.MAX_ADDRESSES]), port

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
        self.switchboard.lobby = lobby = Hosting(
            self.rules, self._local, self.links, self.door.locking, terms
        )
        return lobby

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
        self.switchboard.lobby = lobby = Joining(
            self.rules, self._local, self.links, door.locking, places, name, game, patience, if_unanswered
        )
        lobby.host_key = host_key

    def resume(self, saved: Saved[M], hints: Sequence[AnyAddress] = ()) -> None:
        """Go on with a game. The others are sought where they last were, and at `hints`."""
        self.mesh.seek(_addresses(hints))
        self.switchboard.resume(saved.log, saved.evidence, saved.notes)

    def recover(self, game: bytes, notes: Sequence[Note], hints: Sequence[Address] = ()) -> None:
        """Go on with a game whose record is lost, by fetching it from whichever player answers first."""
        known = [
            place for note in reversed(notes) if isinstance(note, Whereabouts) for place in note.addresses
        ]
        addresses = list(dict.fromkeys([*hints, *known]))[: limits.MAX_ADDRESSES_SOUGHT]
        self.join(
            addresses, None, game, patience=limits.REJOIN_SECONDS, if_unanswered=problem("not-recovered")
        )
        self.switchboard.notes = notes
        assert isinstance(self.lobby, Joining)
        self.lobby.vouchers = {self.key, *(note.key for note in notes if isinstance(note, Whereabouts))}

    def start(self) -> None:
        if isinstance(self.lobby, Hosting):
            self.lobby.start()
            self.switchboard.advance()

    # What a game asks

    @property
    def phase(self) -> Phase:
        if self.sync and not self.switchboard.sent_out:
            replica = self.sync.replica
            return Phase.STOPPED if replica.stopped else Phase.OVER if replica.over else Phase.PLAYING
        if self.failure:
            return Phase.FAILED
        if self.lobby and self.lobby.draw:
            return Phase.STARTING
        return Phase.LOBBY if self.terms else Phase.CONNECTING

    @property
    def failure(self) -> Problem | None:
        return self.switchboard.failure

    @property
    def terms(self) -> Terms | None:
        return self.switchboard.terms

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
        """The clock or the time bank has run out, and our move is due at once."""
        return self.sync is not None and self.sync.timer.left == 0 and self.sync.may_move

    # What a player does. But for `play`, each does nothing where it does not apply.

    def play(self, move: str, *, by_bot: bool = False, in_time: bool = False) -> None:
        """ValueError, with nothing changed, if `move` is illegal or not ours to make now.

        `by_bot` tells the others that a bot chose it, where the seat is a person's. Once the time is up
        that goes without saying, unless the person had chosen it `in_time`.
        """
        if not self.sync:
            raise ValueError("the game has not started")
        self.sync.play(move, by_bot=by_bot, in_time=in_time)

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

    def resign(self, seat_id: int) -> None:
        """For one of our people, and for good. If several seats are left, a bot must go on moving for it."""
        if self.sync:
            self.sync.forfeits.resign(seat_id)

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
