"""Seats, bots, saves and the network, joined up."""

import secrets
from collections.abc import Callable, Sequence
from functools import partial
from typing import Self

import trio

from carcanet.bots import LEVELS, choose
from carcanet.engine import MAX_PLAYERS, IllegalMove, Move, Setup
from carcanet.expansions import make_setup
from carcanet.records.match import Match, rules
from carcanet.records.writer import check_free
from carcanet.table.browser import find_game
from carcanet.table.options import Options, default_player
from carcanet.table.problems import problem
from carcanet.table.signals import Inbox
from carcanet.table.view import TableView
from protocol.addresses import Address, parse_bind
from protocol.core import Peer, Phase
from protocol.discovery import Advert, FoundGame, announce
from protocol.hosting import Hosting
from protocol.interfaces import listen, own_hosts
from protocol.keys import Identity, hash_of
from protocol.messages import AddSeat, EditSeat, RemoveSeat, SeatRequest
from protocol.problems import Problem, ProblemError
from protocol.text import tidy_name
from protocol.transport import Node

_DEFAULTS = Options()


class Table(TableView):
    """Make one with `host`, `join`, `find` or `local`, and then `await table.run()`.

    The other methods return at once and take effect shortly after, in order. Call them on trio's
    thread, inside a task or not, even before `run`. A refusal shows up in `take_problems`.
    """

    def __init__(self, peer: Peer[Match], options: Options, *, is_local: bool = False) -> None:
        super().__init__(peer, options, is_local=is_local)
        self._inbox = Inbox()
        self._leaving = False
        self._start_when_full = False
        self._wanted: tuple[str, str | None] | None = None
        self._bot_secret = secrets.token_bytes(32)
        self._seen: object = None
        self._changed = trio.Event()

    @classmethod
    def host(
        cls,
        player: str,
        *,
        name: str = "",
        setup: Setup | None = None,
        max_seats: int = MAX_PLAYERS,
        start_when_full: bool = False,
        options: Options = _DEFAULTS,
    ) -> Self:
        """Open a lobby on the LAN, with `player` in the first seat."""
        player = _player(player)
        name = tidy_name(name) or f"{player[:20].rstrip()}'s game {secrets.token_hex(2)}"
        table = cls(_hosting_peer(player, name, setup, None), options)
        table._start_when_full = start_when_full
        table._as_host(lambda lobby: lobby.set_capacity(max_seats))
        return table

    @classmethod
    def local(
        cls,
        player: str,
        *,
        setup: Setup | None = None,
        seed: bytes | None = None,
        options: Options = _DEFAULTS,
    ) -> Self:
        """Open a lobby for hot seats and bots. A `seed` fixes the deck, the bots and the seating."""
        table = cls(_hosting_peer(_player(player), "Local game", setup, seed), options, is_local=True)
        if seed is not None:
            table._bot_secret = hash_of("bots", seed)
        return table

    @classmethod
    def join(
        cls, where: Address | FoundGame, player: str, *, watch: bool = False, options: Options = _DEFAULTS
    ) -> Self:
        """Ask for a seat in someone's lobby, or only to `watch`, which a started game allows too."""
        table = cls(_new_peer(), options)
        table._knock(None if watch else _player(player), where)
        return table

    @classmethod
    def find(cls, name: str, player: str, *, watch: bool = False, options: Options = _DEFAULTS) -> Self:
        """Like `join`, once a game called `name` appears on the LAN."""
        table = cls(_new_peer(), options)
        table._wanted = (tidy_name(name), None if watch else _player(player))
        return table

    def add_seat(self, name: str) -> None:
        """Add a hot seat: another person at this computer. A name in use gets a number."""
        self._request(AddSeat(_player(name), None))

    def add_bot(self, level: str, name: str = "") -> None:
        """Add a bot that this computer plays."""
        if level not in LEVELS:
            raise ValueError(f"there is no bot level {level!r}")
        self._request(AddSeat(tidy_name(name) or f"{level.capitalize()} bot", level))

    def remove_seat(self, seat_id: int) -> None:
        """Give up one of our seats. The host may remove anyone's."""
        self._request(RemoveSeat(seat_id))

    def rename(self, seat_id: int, name: str) -> None:
        """A blank name changes nothing."""
        self._request(EditSeat(seat_id, tidy_name(name) or None, None))

    def recolour(self, seat_id: int, colour: str) -> None:
        self._request(EditSeat(seat_id, None, tidy_name(colour) or None))

    def set_setup(self, setup: Setup) -> None:
        self._inbox.post(partial(self._as_host, lambda lobby: lobby.set_setup(dict(setup.to_data()))))

    def set_max_seats(self, count: int) -> None:
        self._inbox.post(partial(self._as_host, lambda lobby: lobby.set_capacity(count)))

    def start(self) -> None:
        self._inbox.post(partial(self._as_host, lambda lobby: self._peer.start()))

    def play(self, moves: Sequence[Move]) -> None:
        """Make all of `moves` or none. They answer the game as it is now, so a double click plays once."""
        self._inbox.post(partial(self._play, tuple(moves), len(self.history)))

    def leave(self) -> None:
        """Say goodbye to the others, and make `run` return. All that can be read stays readable."""
        self._inbox.post(partial(setattr, self, "_leaving", True))

    async def run(self) -> None:
        """Run until `leave`, or until the phase is FAILED. Problems are reported, never raised."""
        try:
            bind = parse_bind(self.options.bind)
            if self.options.save:
                check_free(self.options.save)
            port = self.options.port if self.is_host else self.options.port or 0
            listener = None if self.is_local else listen(bind, port)
        except ProblemError as error:
            self._fail(error.problem)
            return
        if listener:
            self._peer.listening(own_hosts(bind), listener.getsockname()[1])
        node = Node(self._peer, self._autosave.write, self._on_change, bind)
        try:
            async with trio.open_nursery() as nursery:
                await nursery.start(node.run, listener)
                nursery.start_soon(self._run_bots, node)
                if self._wanted:
                    nursery.start_soon(self._find, bind, *self._wanted)
                if listener and self.is_host and self.options.discovery:
                    nursery.start_soon(self._announce, bind)
                while not self._leaving:
                    (await self._inbox.take())()
                    node.flush()
                await node.leave()
                nursery.cancel_scope.cancel()
        finally:
            self._autosave.close()

    def _knock(self, player: str | None, where: Address | FoundGame) -> None:
        if isinstance(where, Address):
            self._peer.join([where], player)
        else:
            self._peer.join(where.addresses, player, where.game)

    def _request(self, request: SeatRequest) -> None:
        def job() -> None:
            if self._peer.lobby:
                self._peer.lobby.request(request)
            elif self.game:
                self._report(problem("started"))

        self._inbox.post(job)

    def _as_host(self, action: Callable[[Hosting], None]) -> None:
        if isinstance(self._peer.lobby, Hosting):
            action(self._peer.lobby)
        elif not self.is_host:
            self._report(problem("not-yours"))

    def _play(self, moves: tuple[Move, ...], position: int) -> None:
        if position != len(self.history):
            return
        if not self.game or not self.my_turn:
            self._report(problem("not-your-turn"))
            return
        trial, seats = self.game.copy(), self.seats
        for move in moves:
            player = trial.decision.player if trial.decision else None
            if player is None or not seats[player].mine or seats[player].bot:
                self._report(problem("not-your-turn"))
                return
            try:
                trial.apply(move)
            except IllegalMove as error:
                self._report(problem("move-refused", move=move, reason=error))
                return
        for move in moves:
            self._peer.play(str(move))

    def _fail(self, why: Problem) -> None:
        self._failure = why
        self._on_change([])

    def _on_change(self, problems: list[Problem]) -> None:
        for found in problems:
            self._report(found)
        now = (self.phase, self._peer.terms, self.seats, self.max_seats, len(self.history), self.settled)
        if (now, self._reported) == self._seen:
            return
        self._seen = (now, self._reported)
        if self.phase is Phase.FAILED:
            self.leave()
        if self._start_when_full and self.phase is Phase.LOBBY and len(self.seats) == self.max_seats:
            self.start()
        self._changed.set()
        self._subscribers.notify()

    async def _run_bots(self, node: Node) -> None:
        while True:
            seat, position = self.deciding_seat, len(self.history)
            if self._leaving or not (self.game and seat and seat.mine and seat.bot):
                self._changed = trio.Event()
                await self._changed.wait()
                continue
            due = trio.current_time() + self.options.pace_ms / 1000
            # The host names the level, and only this peer's own requests can be trusted to name one of ours.
            level = seat.bot if seat.bot in LEVELS else LEVELS[0]
            think = partial(choose, level, self.game.state.copy(), hash_of("bot", self._bot_secret, position))
            move = await trio.to_thread.run_sync(think, abandon_on_cancel=True)
            await trio.sleep_until(due)
            if self.deciding_seat and position == len(self.history) and not self._leaving:
                self._peer.play(str(move))
                node.flush()

    async def _find(self, bind: str | None, name: str, player: str | None) -> None:
        if not self.options.discovery:
            self._fail(problem("needs-discovery"))
            return
        try:
            await find_game(name, bind, partial(self._knock, player), watch=player is None)
        except ProblemError as error:
            self._fail(error.problem)

    async def _announce(self, bind: str | None) -> None:
        links = self._peer.links

        def advert() -> Advert:
            assert self._peer.terms
            terms = self._peer.terms
            creator = terms.names_of(self._peer.key) if self._peer.key in terms.keys else terms.name
            return Advert(terms.game, terms.name, creator, len(terms.seats), self.max_seats, bool(self.game))

        try:
            await announce(rules().name, bind, list(links.hosts), links.port, advert)
        except ProblemError as error:
            self._on_change([error.problem])


def _player(name: str) -> str:
    return tidy_name(name) or default_player()


def _new_peer() -> Peer[Match]:
    return Peer(rules(), Identity(secrets.token_bytes(32)), secrets.token_bytes(32))


def _hosting_peer(player: str, name: str, setup: Setup | None, seed: bytes | None) -> Peer[Match]:
    peer = _new_peer()
    peer.host(name, dict((setup or make_setup()).to_data()), seed).request(AddSeat(player, None))
    return peer
