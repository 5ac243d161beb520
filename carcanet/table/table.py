"""`Table`: all that a window or a program sees of a running game. Each job is done by one of its parts."""

import secrets
import time
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Self

import trio

from carcanet.bots import LEVELS
from carcanet.engine import MAX_PLAYERS, Game, Move, Setup
from carcanet.expansions import setup_from_data
from carcanet.records import GamePosition, RecordError, Turn
from carcanet.records.match import Match
from carcanet.records.position import position_of
from carcanet.table import arriving
from carcanet.table.autosave import Autosave
from carcanet.table.bots import BotPlayer
from carcanet.table.browser import find_game
from carcanet.table.evening import Evening
from carcanet.table.moving import last_move, play_all
from carcanet.table.options import Options, player_name
from carcanet.table.problems import problem
from carcanet.table.runner import Runner
from carcanet.table.saved import UnfinishedGame, open_game, own_game, record_of
from carcanet.table.signals import Subscribers
from carcanet.table.view import BranchQuestion, Seating, SeatView
from carcanet.table.watchers import Watchers
from protocol import limits
from protocol.links.chat import ChatLine
from protocol.lobby.hosting import Hosting
from protocol.lobby.joining import Joining
from protocol.monitor import Monitor, Passage, SyncRow
from protocol.network.discovery import FoundGame
from protocol.peer import Peer, Phase
from protocol.problems import Problem, ProblemError
from protocol.replication.sync import Pause
from protocol.wire.addresses import DEFAULT_PORT, Address
from protocol.wire.keys import hash_of
from protocol.wire.messages import AddSeat, EditSeat, RemoveSeat, SeatRequest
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

    The other methods return at once and take effect shortly after, in order. Call them on trio's
    thread, inside a task or not, even before `run`. A refusal shows up in `take_problems`.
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
        self._bots = BotPlayer(peer, self._seating, self._runner, options, self._report)
        self._runner.usual_port = DEFAULT_PORT if self.is_host else 0
        self._runner.tasks.append(self._bots.run)
        self.evening = Evening(peer, self._runner, self._report)
        self.watchers = Watchers(peer, self._runner)
        self._monitor = Monitor(peer, time.perf_counter)
        self._subscribers = Subscribers()
        self._problems: deque[Problem] = deque(maxlen=MAX_UNTAKEN_PROBLEMS)
        self._reported = 0
        self._setups_on_the_way: deque[Setup] = deque()
        self._failure: Problem | None = None
        # What a spectator is called in the chat.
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
        table = cls(arriving.hosting_peer(player, name, setup, position), options)
        table._start_when_full = start_when_full
        if not position:
            table._as_host(lambda lobby: lobby.set_capacity(max_seats))
        table._as_host(lambda lobby: lobby.set_lock(make_lock(passphrase, secrets.token_bytes(16))))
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
            table._bots.secret = hash_of("bots", seed)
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
        if saved.played and saved.played.torn_bytes:
            table._report(problem("record-torn", path=saved.path, number=saved.played.log.moves))
        if saved.trouble:
            table._report(saved.trouble)
        return table

    def rematch(self) -> "Table":
        """A new table, to be run like any other, for the same people, bots, colours and set-up.

        A spectator's asks for a seat. This one leaves by itself. `rematch_host`'s is the new lobby,
        and the others' are CONNECTING until it
        opens, or fail with `no-rematch`. A local one starts at once. ValueError if the game is not over.
        """
        if self.phase not in (Phase.OVER, Phase.STOPPED):
            raise ValueError("the game is not over")
        peer = arriving.rematch_peer(
            self._peer, player_name(self._player), REMATCH_SECONDS, is_local=self.is_local
        )
        self.evening.ask_for_rematch(self._player)
        options = replace(self.options, save=None, port=None, desync_at=None)
        table = Table(peer, options, is_local=self.is_local)
        table._player, table._runner.usual_port, table._before = self._player, self._peer.port, self._make_way
        table._bots.own, table._bots.pace_ms = self._bots.own, self._bots.pace_ms
        if table.is_local:
            table.start()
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
        taken = list(self._problems)
        self._problems.clear()
        return taken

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
        refused = self._player and peer.failure and not peer.terms
        return own_game(peer.game, self._player) if refused and peer.game else None

    @property
    def sought(self) -> tuple[Address, ...]:
        """Where we look, or looked, for the lobby."""
        return self._peer.lobby.addresses if isinstance(self._peer.lobby, Joining) else ()

    @property
    def name(self) -> str:
        """The game's name. Empty while connecting."""
        return self._peer.terms.name if self._peer.terms else ""

    @property
    def setup(self) -> Setup | None:
        """None while connecting. The host reads back what it has just set, so no quick change undoes one."""
        if self._setups_on_the_way and self.phase is Phase.LOBBY:
            return self._setups_on_the_way[-1]
        return setup_from_data(self._peer.terms.setup) if self._peer.terms else None

    @property
    def carried_on_from(self) -> GamePosition | None:
        """The position at which this game starts, unless it starts at the beginning."""
        terms, setup = self._peer.terms, self.setup
        return GamePosition(terms.name, setup, terms.position) if terms and setup and terms.position else None

    @property
    def max_seats(self) -> int:
        return self._peer.lobby.capacity if self._peer.lobby else len(self.seats)

    @property
    def seats(self) -> tuple[SeatView, ...]:
        """In order of arrival in the lobby. Once there is a `game`, in order of play, as it counts them."""
        return self._seating.seats()

    @property
    def addresses(self) -> tuple[Address, ...]:
        """Where others can reach this peer, likeliest first. Empty until `run` listens, or if local."""
        return tuple(Address(host, self._peer.port) for host in self._peer.hosts)

    @property
    def locked(self) -> bool:
        """Whether newcomers need a passphrase."""
        return self._peer.door.locking.lock is not None

    @property
    def reconnecting(self) -> bool:
        """We have dropped out of the lobby, and are knocking again to get our seats back."""
        return isinstance(self._peer.lobby, Joining) and self._peer.lobby.reconnecting

    @property
    def watching(self) -> bool:
        """The game has started, and we have no seat in it."""
        return self._peer.log is not None and self._peer.key not in self._peer.log.so_far.owners

    @property
    def rematch_host(self) -> str:
        """Whose lobby a `rematch` is in. Empty until the game starts."""
        log = self._peer.log
        return log.terms.names_of(arriving.rematch_host(log)) if log else ""

    @property
    def spectators(self) -> int:
        return len(self._peer.watchers)

    @property
    def chat(self) -> Sequence[ChatLine]:
        """The latest lines, oldest first. Their text is plain: never show it as markup."""
        return tuple(self._peer.chat.lines)

    @property
    def chat_count(self) -> int:
        """How many lines there have been, including those that `chat` has dropped."""
        return self._peer.chat.count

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
        """Whether a person at this computer must move now, and may."""
        seat = self.deciding_seat if self._peer.may_move else None
        return seat is not None and not seat.bot and not self._peer.time_is_up

    @property
    def settled(self) -> bool:
        """The game is over and the others are known to have all of it, so leaving costs them nothing."""
        return self._peer.settled

    @property
    def delivered(self) -> bool:
        """The game is over, and we did not make its last move with nobody to hear it."""
        return self._autosave.delivered

    # What holds the game up

    @property
    def branch_question(self) -> BranchQuestion | None:
        """Waits for `accept_branch`, or for a new table at our `position`. We make no move meanwhile."""
        split = self._peer.question
        return BranchQuestion.of(split) if split else None

    @property
    def on_hold(self) -> bool:
        """Nobody here may move for now, for any of the reasons below, a break or a request to take back."""
        return self._peer.pause is not None

    @property
    def changing_seats(self) -> bool:
        """We have signed a change of seats, and cannot move until the others have too."""
        return self._peer.pause is Pause.VOTING

    @property
    def listening(self) -> bool:
        """We have resumed or woken, and make no move until another player is heard, or `go_on_alone`."""
        return self._peer.pause is Pause.LISTENING

    @property
    def stale(self) -> bool:
        """The record is an old copy: this computer's key has played further than it goes."""
        return self._peer.sync is not None and self._peer.sync.stale

    @property
    def may_offer_bot(self) -> bool:
        """Whether someone is absent, and our `offer_bot` would count."""
        return self._peer.may_offer_bot

    @property
    def may_hand_over(self) -> bool:
        return self._peer.sync is not None and self._peer.sync.takeover.may_hand_over

    @property
    def handing_over(self) -> bool:
        """`hand_over` is under way. If another player is absent, it waits for a bot to be agreed for them."""
        return self._peer.sync is not None and self._peer.sync.takeover.handing_over

    # Files and traffic

    @property
    def save_path(self) -> Path | None:
        """The record being written, once the game has started."""
        return self._autosave.path

    @property
    def unsaved(self) -> Problem | None:
        """Why the game, or one that was set aside, is not safely on disk, for as long as that lasts."""
        return self._autosave.unsaved

    def save_as(self, path: Path) -> None:
        """Save the game there from now on, even after `run` has returned. Raises RecordError."""
        self._autosave.save_as(path)
        self._runner.post(lambda: None)

    @property
    def aside_path(self) -> Path | None:
        """The record of the latest game that this table has set aside for another branch."""
        return self._autosave.aside_path

    @property
    def report_path(self) -> Path | None:
        """The desync report, once one is written."""
        return self._autosave.report_path

    def traffic(self) -> list[Passage]:
        """The latest messages in and out, oldest first."""
        return self._monitor.traffic()

    def sync_rows(self) -> list[SyncRow]:
        """Ourselves and then each peer, once the game has started. Polling this times the round trips."""
        if not self._ended.is_set():
            self._runner.post(self._monitor.ping)
        return self._monitor.rows()

    # In the lobby

    def add_seat(self, name: str) -> None:
        """Add a hot seat: another person at this computer. A name in use gets a number."""
        self._request(AddSeat(player_name(name), None))

    def add_bot(self, level: str, name: str = "") -> None:
        """Add a bot that this computer plays. A MODULE:FUNCTION is loaded, so it must come from our user."""
        label = self._bots.label_for(level)
        default = f"{label.capitalize()} bot" if label in LEVELS else label
        self._request(AddSeat(tidy_name(name) or default, label))

    def load_bot(self, spec: str) -> None:
        """After `resume`: have this MODULE:FUNCTION play the seats that it was added to. Raises BotError."""
        self._bots.label_for(spec)

    def remove_seat(self, seat_id: int) -> None:
        """Give up one of our seats. The host may remove anyone's."""
        self._request(RemoveSeat(seat_id))

    def rename(self, seat_id: int, name: str) -> None:
        """A blank name changes nothing."""
        self._request(EditSeat(seat_id, tidy_name(name) or None, None))

    def recolour(self, seat_id: int, colour: str) -> None:
        """From a position a colour is a place, so two seats swap. There the host may recolour anyone."""
        self._request(EditSeat(seat_id, None, tidy_name(colour) or None))

    def set_setup(self, setup: Setup) -> None:
        if ours := self.is_host and not self.carried_on_from:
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

    def set_anyone_watches(self, anyone: bool) -> None:
        """Whether those who come to watch after the start need not ask."""
        self._post_as_host(lambda lobby: lobby.set_anyone_watches(anyone))

    def set_max_seats(self, count: int) -> None:
        self._post_as_host(lambda lobby: lobby.set_capacity(count))

    def set_shuffled(self, shuffled: bool) -> None:
        """From a position: whether the tiles to come are shuffled afresh, rather than the same."""
        self._post_as_host(lambda lobby: lobby.set_shuffled(shuffled))

    def set_name(self, name: str) -> None:
        """Rename the game in its lobby. A blank name changes nothing."""
        if name := tidy_name(name):
            self._post_as_host(lambda lobby: lobby.set_name(name))

    def set_passphrase(self, passphrase: str) -> None:
        """Ask newcomers for it, or with a blank for none. Players stay, and spectators must come in again.

        Stretching it takes about a tenth of a second, so call this once it is typed, not at every key.
        """

        def lock(lobby: Hosting) -> None:
            old = self._peer.door.locking.lock
            salt = old.salt if old else secrets.token_bytes(16)
            lobby.set_lock(make_lock(passphrase, salt))

        self._post_as_host(lock)

    def start(self) -> None:
        self._post_as_host(lambda lobby: self._peer.start())

    # In play

    def play(self, moves: Sequence[Move]) -> None:
        """Make all of `moves` or none. They answer the game as it is now, so a double click plays once."""
        chosen, after = tuple(moves), last_move(self._peer)

        def job() -> None:
            if refusal := play_all(self._peer, self.seats, chosen, after):
                self._report(refusal)

        self._runner.post(job)

    def set_pace(self, milliseconds: int) -> None:
        """The least time that this computer's bots take over a move."""
        self._bots.pace_ms = milliseconds

    def say(self, text: str) -> None:
        """Add a line of up to `MAX_CHAT_CHARS` to everyone's `chat`. A blank one is dropped."""
        self._runner.post(partial(self._peer.say, self._player, text))

    def offer_bot(self, seat_id: int) -> None:
        """Agree to a bot for this absent seat, and for any other that its computer plays.

        Bots take over once all who are present have agreed, for every absent seat: see `SeatView.offer`.
        A player who comes back gets the seat back without asking.
        """
        self._runner.post(partial(self._for_holder, self._peer.offer_bot, seat_id))

    def withdraw_offer(self, seat_id: int) -> None:
        """Take back `offer_bot`, or for one of our own seats `hand_over`, unless it is too late."""
        self._runner.post(partial(self._for_holder, self._peer.withdraw_offer, seat_id))

    def hand_over(self) -> None:
        """Have another computer's bot take our seats, and then `leave`. `Table.resume` gets them back."""

        def job() -> None:
            if self.phase is not Phase.PLAYING or self.watching:
                self.leave()
            elif self.may_hand_over:
                self._peer.hand_over()
            else:
                self._report(problem("nobody-to-hand-over"))

        self._runner.post(job)

    def seek(self, address: Address) -> None:
        """Look for the other players here too, as when all have moved and discovery is blocked."""
        self._runner.post(partial(self._peer.seek, [address]))

    def go_on_alone(self) -> None:
        """Stop `listening`. If the others have played on, what is played here may be set aside."""
        self._runner.post(self._peer.go_on_alone)

    def accept_branch(self) -> None:
        """Answer `branch_question`: save our side aside, and join the others."""
        self._runner.post(self._peer.accept_branch)

    # Its own work

    def _on_change(self, problems: list[Problem]) -> None:
        for found in problems:
            self._report(found)
        self._autosave.update()
        peer, phase = self._peer, self.phase
        if (
            peer.sync
            and peer.sync.takeover.handing_over
            and (peer.sync.takeover.handed_over or phase is not Phase.PLAYING)
        ):
            self.leave()
        now = (
            (
                phase,
                peer.terms,
                self.seats,
                peer.lobby and peer.lobby.capacity,
                self.locked,
                (self.watchers.watching, self.watchers.knocking, self.watchers.we_are_knocking),
                peer.hosts,
                self.reconnecting,
            ),
            (self._head(), self.settled, self.delivered, peer.pause, self.handing_over, peer.question),
            self.evening.signature,
            (
                self._reported,
                peer.chat.count,
                self.save_path,
                self.aside_path,
                self.report_path,
                self.unsaved,
            ),
        )
        if now == self._seen:
            return
        self._seen = now
        if phase is Phase.FAILED:
            self.leave()
        if self._start_when_full and phase is Phase.LOBBY and len(self.seats) == self.max_seats:
            self._runner.post(peer.start)
        self._bots.wake()
        self._subscribers.notify()

    def _report(self, found: Problem) -> None:
        self._problems.append(found)
        self._reported += 1

    def _fail(self, why: Problem) -> None:
        self._failure = why
        self._on_change([])

    def _note_settled(self) -> None:
        self._left_settled = self.settled

    def _head(self) -> bytes | None:
        return self._peer.log.head if self._peer.log else None

    def _for_holder(self, action: Callable[[bytes], None], seat_id: int) -> None:
        if holder := self._seating.holder_of(seat_id):
            action(holder)

    def _request(self, request: SeatRequest) -> None:
        def job() -> None:
            if self._peer.lobby:
                self._peer.lobby.request(request)
            elif self.game:
                self._report(problem("started"))

        self._runner.post(job)

    def _post_as_host(self, action: Callable[[Hosting], None]) -> None:
        self._runner.post(partial(self._as_host, action))

    def _as_host(self, action: Callable[[Hosting], None]) -> None:
        if isinstance(self._peer.lobby, Hosting):
            action(self._peer.lobby)
        elif not self.is_host:
            self._report(problem("not-yours"))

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
