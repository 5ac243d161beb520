"""What can be read from a table."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from carcanet.engine import Game, Setup
from carcanet.expansions import setup_from_data
from carcanet.records import Turn
from carcanet.records.match import Match
from carcanet.table.autosave import Autosave
from carcanet.table.options import Options
from carcanet.table.signals import Subscribers
from protocol.links.chat import ChatLine
from protocol.lobby.hosting import Hosting
from protocol.monitor import Monitor, Passage
from protocol.peer import Peer
from protocol.problems import Problem
from protocol.state import Phase
from protocol.wire.addresses import Address

# Problems kept for a caller that never takes them.
MAX_UNTAKEN_PROBLEMS = 100
# Quick, so that a borrowed computer is not kept busy, and no pushover.
STAND_IN_LEVEL = "easy"


@dataclass(frozen=True)
class BotOffer:
    """How far the players present have agreed to a bot for an absent seat."""

    agreed: tuple[str, ...]
    needed: tuple[str, ...]
    # Whether we are among those who have agreed.
    mine: bool


@dataclass(frozen=True)
class BranchQuestion:
    """The game went on in two places, and the other is the one that everybody follows."""

    # Those who played on there.
    players: tuple[str, ...]
    # The last move that both have, and how many of ours since then would be set aside.
    move: int
    set_aside: int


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
    # Whether the computer that plays it now is there.
    connected: bool
    # A bot plays it for a player who is away. `mine` and `connected` are then about the bot's computer.
    stand_in: bool = False
    # Set while it is not connected in a game that is being played.
    offer: BotOffer | None = None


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
        self._seats: tuple[object, tuple[Seat, ...]] = (None, ())
        self._subscribers = Subscribers()
        self._autosave = Autosave(options.save, peer, self._report)
        self._monitor = Monitor(peer, time.perf_counter)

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
        # Read several times a move. With everyone present there are no offers, and these are all it rests on.
        basis = (seats, holders) if present.issuperset(holders) else None
        if basis and basis == self._seats[0]:
            return self._seats[1]
        found = tuple(
            Seat(
                id=seat.id,
                name=seat.name,
                colour=seat.colour,
                bot=seat.bot
                or (self.options.autoplay if holder == peer.key else None)
                or (STAND_IN_LEVEL if holder != seat.key else None),
                mine=holder == peer.key,
                connected=holder in present,
                stand_in=holder != seat.key,
                offer=None if holder in present else self._offer_for(holder),
            )
            for seat, holder in zip(seats, holders, strict=True)
        )
        self._seats = (basis, found)
        return found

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
        """Every move so far. It only grows, unless `history_version` changes."""
        return self._peer.sync.log.match.history if self._peer.sync else ()

    @property
    def history_version(self) -> int:
        """Changes whenever `game` and `history` are replaced by another branch's, which may be shorter."""
        return self._peer.sync.replaced if self._peer.sync else 0

    @property
    def branch_question(self) -> BranchQuestion | None:
        """Waits for `accept_branch`."""
        sync = self._peer.sync
        if not sync or not sync.question:
            return None
        lost = len(sync.question.lost(sync.log))
        return BranchQuestion(
            self._names(sync.question.chapter.proposal.signers), len(self.history) - lost, lost
        )

    @property
    def changing_seats(self) -> bool:
        """We have signed a change of seats, and cannot move until the others have too."""
        return self.phase is Phase.PLAYING and self._peer.sync is not None and self._peer.sync.paused

    @property
    def handing_over(self) -> bool:
        """`hand_over` is under way. If another player is absent, it waits for a bot to be agreed for them."""
        return self._peer.sync is not None and self._peer.sync.council.me in self._peer.sync.council.offers

    @property
    def locked(self) -> bool:
        """Whether newcomers need a passphrase."""
        return self._peer.terms is not None and self._peer.terms.lock is not None

    @property
    def spectators(self) -> int:
        return self._peer.spectators

    @property
    def chat(self) -> Sequence[ChatLine]:
        """The latest lines, oldest first. Their text is plain: never show it as markup."""
        return tuple(self._peer.talk.lines)

    @property
    def chat_count(self) -> int:
        """How many lines there have been, including those that `chat` has dropped."""
        return self._peer.talk.count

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

    @property
    def report_path(self) -> Path | None:
        """The desync report, once one is written."""
        return self._autosave.report_path

    def traffic(self) -> list[Passage]:
        """The latest messages in and out, oldest first."""
        return self._monitor.traffic()

    def _offer_for(self, holder: bytes) -> BotOffer | None:
        sync = self._peer.sync
        if not sync or self.phase is not Phase.PLAYING:
            return None
        absent, wishes = sync.log.opening.terms.keys.index(holder), sync.council.wishes(sync.log)
        staying = sync.council.staying(sync.log)
        agreed = {player for player in staying if player in wishes and absent in wishes[player].bots}
        return BotOffer(self._names(agreed), self._names(staying - agreed), sync.council.me in agreed)

    def _names(self, players: Iterable[int]) -> tuple[str, ...]:
        terms = self._peer.terms
        assert terms
        return tuple(terms.names_of(terms.keys[player]) for player in sorted(players))

    def _report(self, found: Problem) -> None:
        self._problems.append(found)
        self._reported += 1
