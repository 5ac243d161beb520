"""`Table`: a running game as a window or a program sees it. It hands out a part for each other job."""

import secrets
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Self

import trio

from carcanet.engine import MAX_PLAYERS, Game, Move, Setup
from carcanet.records import GamePosition, RecordError, Turn
from carcanet.records.match import Match
from carcanet.records.position import position_of
from carcanet.table.files.autosave import Autosave
from carcanet.table.files.saved import UnfinishedGame, open_game, own_game, record_of
from carcanet.table.nearby.browser import find_game
from carcanet.table.options import Options, player_name
from carcanet.table.parts.asking import Asking
from carcanet.table.parts.chat import TableChat
from carcanet.table.parts.evening import Evening
from carcanet.table.parts.holdups import Holdups
from carcanet.table.parts.lobby import Lobby
from carcanet.table.parts.phones import Phones
from carcanet.table.parts.saving import Saving
from carcanet.table.parts.traffic import Traffic
from carcanet.table.parts.watchers import Watchers
from carcanet.table.problems import problem
from carcanet.table.running import arriving
from carcanet.table.running.bots import BotPlayer
from carcanet.table.running.moving import last_move, play_all
from carcanet.table.running.runner import Runner
from carcanet.table.running.seats import Seating, SeatView
from carcanet.table.signals import Subscribers
from protocol import limits
from protocol.door import NOT_LET_IN
from protocol.lobby.hosting import Hosting
from protocol.network.discovery import FoundGame
from protocol.peer import Peer, Phase
from protocol.problems import Problem, ProblemError
from protocol.wire.addresses import DEFAULT_PORT, Address
from protocol.wire.passphrase import make_lock
from protocol.wire.text import tidy_name

# Problems kept for a caller that never takes them.
MAX_UNTAKEN_PROBLEMS = 100
# How long a rematch waits for its creator to click too, and for the others to have the end of the last game.
REMATCH_SECONDS = 300.0
_SETTLE_SECONDS = 3.0
_DEFAULTS = Options()


class Table:
    """Make one with `host`, `join`, `find`, `local`, `resume` or `rematch`, and then `await table.run()`.

    The other methods, and those of its parts, return at once and take effect shortly after, in order. Call
    them on trio's thread, inside a task or not, even before `run`. A refusal shows up in `take_problems`.
    """

    def __init__(self, peer: Peer[Match], options: Options, *, is_local: bool = False) -> None:
        self.options = options
        self.is_host = isinstance(peer.lobby, Hosting)
        # A local table has no sockets.
        self.is_local = is_local
        # The record that `resume` was given, whether or not it could go on with it.
        self.resumed_from: Path | None = None
        self._peer = peer
        peer.takeover, peer.unattended = options.takeover, options.unattended
        if options.desync_at:
            arriving.plant_desync(peer, options.desync_at)
        self._seating = Seating(peer, options.autoplay)
        self._autosave = Autosave(options.save, peer, self._report)
        self._runner = Runner(peer, options, self._autosave, self._on_change)
        self._runner.usual_port = DEFAULT_PORT if self.is_host else 0
        self.bots = BotPlayer(peer, self._seating, self._runner, options, self._report)
        self._runner.tasks.append(self.bots.run)
        self.lobby = Lobby(peer, self._runner, self.bots, self._report)
        self.evening = Evening(peer, self._runner, self._report)
        self.asking = Asking(peer, self._runner, self._seating, self.evening, self._report)
        self.phones = Phones(peer, self._runner, self._seating, options, self._report)
        if options.serve_phones:
            self._runner.tasks.append(partial(self.phones.run, partial(options.serve_phones, self)))
        self.holdups = Holdups(peer, self._runner, self._seating, self._report)
        self.watchers = Watchers(peer, self._runner)
        self.chat = TableChat(peer, self._runner)
        self.saving = Saving(self._autosave, self._runner)
        self.traffic = Traffic(peer, self._runner)
        self._subscribers = Subscribers()
        self._problems: deque[Problem] = deque(maxlen=MAX_UNTAKEN_PROBLEMS)
        # How many there have been, and how many of them are taken.
        self.problem_count = self._taken = 0
        self._failure: Problem | None = None
        # The name under which we joined, unless we host or have resumed.
        self._player = ""
        self._start_when_full = False
        self._before: Callable[[], Awaitable[None]] | None = None
        self._seen: object = None
        self._left_settled = False
        self._ended = trio.Event()

    # Coming to a table

    @classmethod
    def host(
        cls,
        player: str,
        *,
        name: str = "",
        setup: Setup | None = None,
        max_seats: int = MAX_PLAYERS,
        start_when_full: bool = False,
        passphrase: str = "",
        position: GamePosition | None = None,
        options: Options = _DEFAULTS,
    ) -> Self:
        """Open a lobby on the LAN, with `player` seated.

        A `position` brings its own set-up and number of seats. ProblemError if the game is over there.
        """
        player = player_name(player)
        name = tidy_name(name) or f"{player[:20].rstrip()}'s game {secrets.token_hex(2)}"
        peer = arriving.hosting_peer(player, name, setup, position)
        assert isinstance(peer.lobby, Hosting)
        if not position:
            peer.lobby.set_capacity(max_seats)
        peer.lobby.set_lock(make_lock(passphrase, secrets.token_bytes(16)))
        table = cls(peer, options)
        table._start_when_full = start_when_full
        return table

    @classmethod
    def local(
        cls,
        player: str,
        *,
        setup: Setup | None = None,
        seed: bytes | None = None,
        position: GamePosition | None = None,
        options: Options = _DEFAULTS,
    ) -> Self:
        """Open a lobby for hot seats and bots. A `seed` fixes the deck, the bots and the seating."""
        peer = arriving.hosting_peer(player_name(player), "Local game", setup, position, seed)
        table = cls(peer, options, is_local=True)
        if seed is not None:
            table.bots.take_luck_from(seed)
        return table

    @classmethod
    def join(
        cls,
        where: Address | FoundGame,
        player: str,
        *,
        watch: bool = False,
        passphrase: str = "",
        options: Options = _DEFAULTS,
    ) -> Self:
        """Ask for a seat in someone's lobby, or only to `watch`, which a started game allows too."""
        table = cls(arriving.new_peer(), options)
        table._player = player_name(player)
        arriving.ask_to_join(table._peer, table._player, watch, passphrase, where)
        return table

    @classmethod
    def find(
        cls,
        name: str,
        player: str,
        *,
        watch: bool = False,
        passphrase: str = "",
        options: Options = _DEFAULTS,
    ) -> Self:
        """Like `join`, once a game called `name` appears on the LAN."""
        table = cls(arriving.new_peer(), options)
        table._player = player_name(player)
        table._runner.tasks.append(partial(table._find, tidy_name(name), watch, passphrase))
        return table

    @classmethod
    def resume(
        cls, path: Path, peers: Sequence[Address] = (), *, player: str = "", options: Options = _DEFAULTS
    ) -> Self:
        """Go on with the record at `path`, which is replayed before this returns: see `game` or `failure`.

        The others are sought where they last were, by discovery, and at `peers`. `player` says whose key
        to use, if the record has moved and this home has several. If the record is lost and its key is
        not, the table is CONNECTING until another player has sent the game again. So it is for a damaged
        record, if `path` is the key file.
        """
        options = replace(options, save=None)
        try:
            saved = open_game(path, tidy_name(player))
        except RecordError as error:
            table = cls(arriving.new_peer(), options)
            table._failure, table.resumed_from = error.problem, record_of(path)
            return table
        peer = arriving.new_peer(saved.journal.identity if saved.journal else None)
        arriving.go_on(peer, saved, peers)
        port = saved.journal.place.port if saved.journal else 0
        table = cls(peer, options, is_local=not port)
        table._runner.usual_port, table.resumed_from = port, saved.path
        table._autosave.go_on(saved)
        if saved.key:
            table.phones.load(saved.key.path)
        if saved.played and saved.played.torn_bytes:
            table._report(problem("record-torn", path=saved.path, number=saved.played.log.moves))
        if peer.phase is Phase.PLAYING and peer.terms and len(peer.terms.keys) > 1 and not peer.terms.sealed:
            table._report(problem("not-sealed"))
        if saved.trouble:
            table._report(saved.trouble)
        return table

    def rematch(self) -> "Table":
        """A new table, to be run like any other, for the same people, bots, colours and set-up.

        This one leaves by itself. The new lobby is `rematch_host`'s, and the others are CONNECTING until it
        opens, or fail with `no-rematch`. A spectator asks for a seat in it, and a local one starts at once.
        ValueError if the game is not over.
        """
        if self.phase not in (Phase.OVER, Phase.STOPPED):
            raise ValueError("the game is not over")
        peer = arriving.rematch_peer(
            self._peer, player_name(self._player), REMATCH_SECONDS, is_local=self.is_local
        )
        self.evening.ask_for_rematch(self._player)
        options = replace(self.options, save=None, port=None, desync_at=None)
        table = Table(peer, options, is_local=self.is_local)
        table._player, table._runner.usual_port, table._before = (
            self._player,
            self._peer.switchboard.port,
            self._make_way,
        )
        table.bots.follow(self.bots)
        table.lobby.expect(self._peer.log.seats if self._peer.log else ())
        table.phones.follow(self.phones)
        if table.is_local:
            table.lobby.start()
        return table

    # Running

    async def run(self) -> None:
        """Run until `leave`, or until the phase is FAILED. Problems are reported, never raised."""
        try:
            if self._before:
                await self._before()
                self._before = None
            if self._failure:
                raise ProblemError(self._failure)
            await self._runner.run(is_local=self.is_local, on_leaving=self._note_settled)
        except ProblemError as error:
            self._fail(error.problem)
        finally:
            self._autosave.close(settled=self._left_settled or self.settled)
            self.phones.close()
            self._ended.set()

    def leave(self) -> None:
        """Say goodbye to the others, and make `run` return. All that can be read stays readable."""
        self._runner.leave()

    def subscribe(self, callback: Callable[[], None]) -> Callable[[], None]:
        """Call `callback` after every change. Returns a function that ends the subscription.

        It is called inside a trio task, so it must not block or run a nested event loop.
        It may call any method of the table.
        """
        return self._subscribers.add(callback)

    def take_problems(self) -> list[Problem]:
        """The warnings and refusals since the last call. None of them ends the game: see `failure`."""
        since, self._taken = self._taken, self.problem_count
        return self.problems_since(since)

    def problems_since(self, count: int) -> list[Problem]:
        """For a second reader, who keeps the `problem_count` that it last saw."""
        return [*self._problems][count - self.problem_count :] if count < self.problem_count else []

    # The table and who is at it

    @property
    def phase(self) -> Phase:
        return Phase.FAILED if self._failure else self._peer.phase

    @property
    def failure(self) -> Problem | None:
        """Why the phase is FAILED or STOPPED."""
        return self._failure or self._peer.failure

    @property
    def turned_away_from_own(self) -> UnfinishedGame | None:
        """The saved game to `resume`, if we were refused at one in which this home has a seat."""
        peer = self._peer
        refused = self._player and peer.failure and peer.failure.code != NOT_LET_IN and not peer.terms
        return own_game(peer.switchboard.game, self._player) if refused and peer.switchboard.game else None

    @property
    def name(self) -> str:
        """The game's name. Empty while connecting."""
        return self._peer.terms.name if self._peer.terms else ""

    @property
    def setup(self) -> Setup | None:
        """None while connecting."""
        return self.lobby.setup

    @property
    def seats(self) -> tuple[SeatView, ...]:
        """In order of arrival in the lobby. Once there is a `game`, in order of play, as it counts them."""
        return self._seating.seats()

    @property
    def addresses(self) -> tuple[Address, ...]:
        """Where others can reach this peer, likeliest first. Empty until `run` listens, or if local."""
        return tuple(Address(host, self._peer.switchboard.port) for host in self._peer.switchboard.hosts)

    @property
    def watching(self) -> bool:
        """The game has started, and we have no seat in it."""
        return self._peer.log is not None and self._peer.key not in self._peer.log.so_far.owners

    @property
    def rematch_host(self) -> str:
        """Whose lobby a `rematch` is in. Empty until the game starts."""
        log = self._peer.log
        return log.terms.names_of(arriving.rematch_host(log)) if log else ""

    # The game

    @property
    def game(self) -> Game | None:
        """The live game, once it has started. Only read it: try moves on a `copy()`."""
        return self._peer.log.match.game if self._peer.log else None

    @property
    def history(self) -> Sequence[Turn]:
        """Every move so far. Unless `history_version` changes, it only grows.

        So do the last move's events, while `drawing_seat` is set.
        """
        return self._peer.log.match.history if self._peer.log else ()

    @property
    def history_version(self) -> int:
        """Changes whenever `game` and `history` are replaced, by another branch's or after a take-back."""
        return self._peer.sync.replica.replaced if self._peer.sync else 0

    @property
    def position(self) -> GamePosition | None:
        """For `host` or `local` to carry on from: the game as it stands, or before a disputed move."""
        sync = self._peer.sync
        return position_of(sync.log, sync.replica.evidence) if sync else None

    @property
    def deciding_seat(self) -> SeatView | None:
        """The seat that must move now, while playing."""
        return self._seating.deciding() if self.phase is Phase.PLAYING else None

    @property
    def drawing_seat(self) -> SeatView | None:
        """Whose computer a draw waits for, as a rule for an instant. `game.decision` is then chance."""
        return self._seating.drawing()

    @property
    def my_turn(self) -> bool:
        """Whether a person at this computer's own screen must move now, and may."""
        seat = self.deciding_seat
        return seat is not None and not seat.phone and self.turn_of(seat.id)

    def turn_of(self, seat_id: int) -> bool:
        """Whether that person, at this computer or one of its phones, must move now, and may."""
        seat = self.deciding_seat if self._peer.may_move else None
        return seat is not None and seat.id == seat_id and not seat.bot and not self._peer.time_is_up

    @property
    def settled(self) -> bool:
        """The game is over and the others are known to have all of it, so leaving costs them nothing."""
        return self._peer.settled

    def play(self, moves: Sequence[Move], seat_id: int | None = None) -> None:
        """Make all of `moves` or none. They answer the game as it is now, so a double click plays once.

        With `seat_id` they are that person's alone, and are refused on the turn of another at this computer.
        A phone's moves need it.
        """
        chosen, after = tuple(moves), last_move(self._peer)

        def job() -> None:
            if refusal := play_all(self._peer, self.seats, chosen, after, seat_id):
                self._report(refusal)

        self._runner.post(job)

    # Its own work

    def _on_change(self, problems: list[Problem]) -> None:
        for found in problems:
            self._report(found)
        self._autosave.update()
        self.phones.update(self._autosave.key_path)
        self.asking.review()
        peer, phase = self._peer, self.phase
        if (
            peer.sync
            and self.holdups.handing_over
            and (peer.sync.takeover.handed_over or phase is not Phase.PLAYING)
        ):
            self.leave()
        parts = (
            self.lobby,
            self.evening,
            self.asking,
            self.phones,
            self.holdups,
            self.watchers,
            self.chat,
            self.saving,
        )
        own = (phase, self.seats, peer.switchboard.hosts, self._head(), self.settled, self.problem_count)
        now = (own, *(part.signature for part in parts))
        if now == self._seen:
            return
        self._seen = now
        if phase is Phase.FAILED:
            self.leave()
        if self._start_when_full and phase is Phase.LOBBY and len(self.seats) == self.lobby.max_seats:
            self._runner.post(peer.start)
        self.bots.wake()
        self._subscribers.notify()

    def _report(self, found: Problem) -> None:
        self._problems.append(found)
        self.problem_count += 1

    def _fail(self, why: Problem) -> None:
        self._failure = why
        self._on_change([])

    def _note_settled(self) -> None:
        self._left_settled = self.settled

    def _head(self) -> bytes | None:
        return self._peer.log.head if self._peer.log else None

    async def _make_way(self) -> None:
        """Leave, and so free the port at which the others will look for the rematch."""
        with trio.move_on_after(_SETTLE_SECONDS):
            while not (self.settled or self._ended.is_set()):
                await trio.sleep(limits.TICK_SECONDS)
        self.leave()
        with trio.move_on_after(_SETTLE_SECONDS + limits.FAREWELL_SECONDS):
            await self._ended.wait()

    async def _find(self, name: str, watch: bool, passphrase: str) -> None:
        if not self.options.discovery:
            self._fail(problem("needs-discovery"))
            return
        ask = partial(arriving.ask_to_join, self._peer, self._player, watch, passphrase)
        try:
            await find_game(name, self.options.bind, ask, watch=watch, tell=self._on_change)
        except ProblemError as error:
            self._fail(error.problem)
