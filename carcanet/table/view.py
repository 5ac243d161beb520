"""What can be read from a table."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from carcanet.engine import Game, Setup
from carcanet.expansions import setup_from_data
from carcanet.records import Turn
from carcanet.records.match import Match
from carcanet.table.autosave import Autosave
from carcanet.table.options import Options
from carcanet.table.signals import Subscribers
from protocol.addresses import Address
from protocol.core import Peer, Phase
from protocol.hosting import Hosting
from protocol.problems import Problem

# Problems kept for a caller that never takes them.
MAX_UNTAKEN_PROBLEMS = 100


@dataclass(frozen=True)
class Seat:
    # Names the seat in the methods of `Table`. It is not a position.
    id: int
    name: str
    # One of `COLOURS`, and unique at a table.
    colour: str
    # The level of the bot that plays it, if one does.
    bot: str | None
    # Played on this computer, by a person or a bot.
    mine: bool
    connected: bool


class TableView:
    """The readable half of `Table`."""

    def __init__(self, peer: Peer[Match], options: Options, *, is_local: bool) -> None:
        self.options = options
        self.is_host = isinstance(peer.lobby, Hosting)
        # A local table has no sockets.
        self.is_local = is_local
        self._peer = peer
        self._failure: Problem | None = None
        self._problems: deque[Problem] = deque(maxlen=MAX_UNTAKEN_PROBLEMS)
        self._reported = 0
        self._subscribers = Subscribers()
        self._autosave = Autosave(options.save, peer.key, self._report)

    def subscribe(self, callback: Callable[[], None]) -> Callable[[], None]:
        """Call `callback` after every change. Returns a function that ends the subscription.

        It is called inside a trio task, so it must not block or run a nested event loop.
        It may call any method of the table.
        """
        return self._subscribers.add(callback)

    def take_problems(self) -> list[Problem]:
        """The warnings and refusals since the last call. None of them ends the game: see `failure`."""
        taken = list(self._problems)
        self._problems.clear()
        return taken

    @property
    def phase(self) -> Phase:
        return Phase.FAILED if self._failure else self._peer.phase

    @property
    def failure(self) -> Problem | None:
        """Why the phase is FAILED or STOPPED."""
        return self._failure or self._peer.failure

    @property
    def name(self) -> str:
        """The game's name. Empty while connecting."""
        return self._peer.terms.name if self._peer.terms else ""

    @property
    def setup(self) -> Setup | None:
        """None while connecting."""
        return setup_from_data(self._peer.terms.setup) if self._peer.terms else None

    @property
    def max_seats(self) -> int:
        return self._peer.lobby.capacity if self._peer.lobby else len(self.seats)

    @property
    def seats(self) -> tuple[Seat, ...]:
        """In order of arrival in the lobby. Once there is a `game`, in order of play, as it counts them."""
        peer = self._peer
        if peer.sync:
            seats, holders, present = peer.sync.log.seats, peer.sync.log.holders, peer.sync.present()
        else:
            seats = peer.terms.seats if peer.terms else ()
            holders = tuple(seat.key for seat in seats)
            present = set(holders)
        return tuple(
            Seat(
                id=seat.id,
                name=seat.name,
                colour=seat.colour,
                bot=seat.bot or (self.options.autoplay if holder == peer.key else None),
                mine=holder == peer.key,
                connected=holder in present,
            )
            for seat, holder in zip(seats, holders, strict=True)
        )

    @property
    def addresses(self) -> tuple[Address, ...]:
        """Where others can reach this peer, likeliest first. Empty until `run` listens, or if local."""
        return tuple(Address(host, self._peer.links.port) for host in self._peer.links.hosts)

    @property
    def game(self) -> Game | None:
        """The live game, once it has started. Only read it: try moves on a `copy()`."""
        return self._peer.sync.log.match.game if self._peer.sync else None

    @property
    def history(self) -> Sequence[Turn]:
        """Every move so far. It only ever grows."""
        return self._peer.sync.log.match.history if self._peer.sync else ()

    @property
    def deciding_seat(self) -> Seat | None:
        """The seat that must move now, while playing."""
        seat = self._peer.sync.log.match.decider() if self._peer.sync else None
        return self.seats[seat] if seat is not None and self.phase is Phase.PLAYING else None

    @property
    def my_turn(self) -> bool:
        """Whether a person at this computer must move now."""
        seat = self.deciding_seat
        return seat is not None and seat.mine and not seat.bot

    @property
    def settled(self) -> bool:
        """The game is over and the others are known to have all of it, so leaving costs them nothing."""
        return self._peer.sync is not None and self._peer.sync.settled()

    @property
    def save_path(self) -> Path | None:
        """The record being written, once the game has started."""
        return self._autosave.path

    def _report(self, found: Problem) -> None:
        self._problems.append(found)
        self._reported += 1
