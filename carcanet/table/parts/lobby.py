"""Seats and choices before the game starts."""

import secrets
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

from carcanet.bots import LEVELS
from carcanet.engine import Setup
from carcanet.expansions import setup_from_data
from carcanet.records import GamePosition
from carcanet.records.match import Match
from carcanet.table.options import player_name
from carcanet.table.problems import problem
from carcanet.table.running.bots import BotPlayer
from carcanet.table.running.runner import Runner
from protocol import limits
from protocol.lobby.hosting import Hosting
from protocol.lobby.joining import Joining
from protocol.peer import Peer, Phase
from protocol.problems import Problem
from protocol.wire.addresses import Address
from protocol.wire.messages import AddSeat, EditSeat, RemoveSeat, SeatRequest
from protocol.wire.passphrase import make_lock
from protocol.wire.terms import EventTable, Seat, TimeBank
from protocol.wire.text import tidy_name


class Lobby:
    """`Table.lobby`. What can be read stays readable once the game has started."""

    def __init__(
        self, peer: Peer[Match], runner: Runner, bots: BotPlayer, refuse: Callable[[Problem], None]
    ) -> None:
        self._peer = peer
        self._runner = runner
        self._bots = bots
        self._refuse = refuse
        self._is_host = isinstance(peer.lobby, Hosting)
        self._setups_on_the_way: deque[Setup] = deque()
        self._last_game: Sequence[Seat] = ()

    @property
    def signature(self) -> object:
        return self._peer.terms, self.max_seats, self.locked, self.reconnecting

    @property
    def setup(self) -> Setup | None:
        """None while connecting. The host reads back what it has just set, so no quick change undoes one."""
        if self._setups_on_the_way and self._peer.phase is Phase.LOBBY:
            return self._setups_on_the_way[-1]
        return setup_from_data(self._peer.terms.setup) if self._peer.terms else None

    @property
    def max_seats(self) -> int:
        lobby, log = self._peer.lobby, self._peer.log
        return lobby.capacity if lobby else len(log.seats) if log else 0

    @property
    def locked(self) -> bool:
        """Whether newcomers need a passphrase."""
        return self._peer.door.locking.lock is not None

    @property
    def carried_on_from(self) -> GamePosition | None:
        """The position at which this game starts, unless it starts at the beginning."""
        terms, setup = self._peer.terms, self.setup
        return GamePosition(terms.name, setup, terms.position) if terms and setup and terms.position else None

    @property
    def event(self) -> EventTable | None:
        """The tournament, round and table that this game is part of."""
        return self._peer.terms.event if self._peer.terms else None

    def expect(self, seats: Sequence[Seat]) -> None:
        """Those of the game before, in a rematch."""
        self._last_game = seats

    @property
    def awaited(self) -> tuple[str, ...]:
        """In a rematch, the people of the last game whose computers have no seat in this one yet."""
        here = self._peer.terms.keys if self._peer.terms else ()
        return tuple(seat.name for seat in self._last_game if not seat.bot and seat.key not in here)

    @property
    def sought(self) -> tuple[Address, ...]:
        """Where we look, or looked, for the lobby."""
        return self._peer.lobby.addresses if isinstance(self._peer.lobby, Joining) else ()

    @property
    def reconnecting(self) -> bool:
        """We have dropped out of the lobby, and are trying to get our seats back."""
        return isinstance(self._peer.lobby, Joining) and self._peer.lobby.reconnecting

    # For anyone

    def add_seat(self, name: str) -> None:
        """Add a hot seat: another person at this computer. A name in use gets a number."""
        self._request(AddSeat(player_name(name), None))

    def add_bot(self, level: str, name: str = "") -> None:
        """Add a bot that this computer plays. A MODULE:FUNCTION is loaded, so it must come from our user."""
        label = self._bots.load(level)
        default = f"{label.capitalize()} bot" if label in LEVELS else label
        self._request(AddSeat(tidy_name(name) or default, label))

    def remove_seat(self, seat_id: int) -> None:
        """Give up one of our seats. The host may remove anyone's."""
        self._request(RemoveSeat(seat_id))

    def rename(self, seat_id: int, name: str) -> None:
        """A blank name changes nothing."""
        self._request(EditSeat(seat_id, tidy_name(name) or None, None))

    def recolour(self, seat_id: int, colour: str) -> None:
        """From a position a colour is a place, so two seats swap. There the host may recolour anyone."""
        self._request(EditSeat(seat_id, None, tidy_name(colour) or None))

    # For the host

    def set_setup(self, setup: Setup) -> None:
        if ours := self._is_host and not self.carried_on_from:
            self._setups_on_the_way.append(setup)

        def job() -> None:
            if ours:
                self._setups_on_the_way.popleft()
            self._as_host(lambda lobby: lobby.set_setup(dict(setup.to_data())))

        self._runner.post(job)

    def set_clock(self, seconds: int | None) -> None:
        """The time for a turn, or None for no clock. ValueError if it is out of range."""
        if seconds is not None and not limits.MIN_CLOCK_SECONDS <= seconds <= limits.MAX_CLOCK_SECONDS:
            raise ValueError(f"a turn has {limits.MIN_CLOCK_SECONDS} to {limits.MAX_CLOCK_SECONDS} seconds")
        self._post_as_host(lambda lobby: lobby.set_clock(seconds))

    def set_time_bank(self, bank: TimeBank | None) -> None:
        self._post_as_host(lambda lobby: lobby.set_bank(bank))

    def set_event(self, event: EventTable) -> None:
        self._post_as_host(lambda lobby: lobby.set_event(event))

    def set_order(self, seat_ids: tuple[int, ...]) -> None:
        """Of play. Seats that it leaves out follow by lot."""
        self._post_as_host(lambda lobby: lobby.set_order(seat_ids))

    def set_anyone_watches(self, anyone: bool) -> None:
        """Whether those who come to watch after the start need not ask."""
        self._post_as_host(lambda lobby: lobby.set_anyone_watches(anyone))

    def set_max_seats(self, count: int) -> None:
        self._post_as_host(lambda lobby: lobby.set_capacity(count))

    def set_shuffled(self, shuffled: bool) -> None:
        """From a position: whether all draws are fresh, rather than those made before coming again."""
        self._post_as_host(lambda lobby: lobby.set_shuffled(shuffled))

    def set_name(self, name: str) -> None:
        """Rename the game. A blank name changes nothing."""
        if name := tidy_name(name):
            self._post_as_host(lambda lobby: lobby.set_name(name))

    def set_passphrase(self, passphrase: str) -> None:
        """Ask newcomers for it, or with a blank for none. Players stay, and spectators must come in again.

        Stretching it takes about a tenth of a second, so call this once it is typed, not at every key.
        """

        def lock(lobby: Hosting) -> None:
            old = self._peer.door.locking.lock
            lobby.set_lock(make_lock(passphrase, old.salt if old else secrets.token_bytes(16)))

        self._post_as_host(lock)

    def start(self) -> None:
        self._post_as_host(lambda lobby: self._peer.start())

    def _request(self, request: SeatRequest) -> None:
        def job() -> None:
            if self._peer.lobby:
                self._peer.lobby.request(request)
            elif self._peer.log:
                self._refuse(problem("started"))

        self._runner.post(job)

    def _post_as_host(self, action: Callable[[Hosting], None]) -> None:
        self._runner.post(partial(self._as_host, action))

    def _as_host(self, action: Callable[[Hosting], None]) -> None:
        if isinstance(self._peer.lobby, Hosting):
            action(self._peer.lobby)
        elif not self._is_host:
            self._refuse(problem("not-yours"))
