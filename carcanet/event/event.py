"""`Event`: one computer's part in a tournament, as a window or a program sees it."""

import socket
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from secrets import token_bytes
from typing import Self

import trio

from carcanet.event.core.acts import CarriedOn
from carcanet.event.core.log import EventLog
from carcanet.event.core.plan import Plan
from carcanet.event.core.state import EventState
from carcanet.event.files import EventFile
from carcanet.event.network.messages import Finished, Message, Refused, Seated, Wish
from carcanet.event.network.switchboard import WRONG_PASSPHRASE, EventSwitchboard
from carcanet.event.problems import EventError, problem
from carcanet.event.running import arriving
from carcanet.event.running.desk import Desk
from carcanet.event.running.errands import Errands
from carcanet.event.running.finding import stay_findable
from carcanet.event.running.phones import EventPhones
from carcanet.event.running.tables import Tables
from carcanet.event.tickets import Ticket
from carcanet.table.options import Options, player_name
from carcanet.table.running.awake import stay_awake
from carcanet.table.signals import Inbox, Subscribers
from carcanet.table.table import Table
from protocol import limits
from protocol.links.connections import Link
from protocol.local import Local
from protocol.network.interfaces import listen, own_hosts
from protocol.network.ticks import sleep_to_tick
from protocol.network.transport import Node
from protocol.problems import Problem, ProblemError
from protocol.wire.addresses import DEFAULT_PORT, Address, parse_bind
from protocol.wire.keys import Identity
from protocol.wire.text import tidy_name

# Time for the others to be reached, before this computer trusts that its copy is the latest.
LISTEN_SECONDS = 4.0
# How long a damaged copy waits for a sound one.
FETCH_SECONDS = 15.0
_MAX_UNTAKEN_PROBLEMS = 100
_DEFAULTS = Options()


class Event:
    """Make one with `open`, `go_on`, `come_back` or `join`, which raise ProblemError. Then `await run()`.

    As with a `Table`, the other methods return at once and take effect shortly after, on trio's thread.
    """

    def __init__(self, arrival: arriving.Arrival, options: Options) -> None:
        ticket = arrival.held.ticket
        # Who is at this computer's own screen. They need not be an entrant.
        self.player = ticket.player
        self.options = options
        # Why `run` has ended, unless by `leave`.
        self.failure: Problem | None = None
        self._held, self._is_new = arrival.held, arrival.is_new
        self._file = file = EventFile(ticket.event_file, arrival.stored)
        self._inbox, self._subscribers, self._followers = Inbox(), Subscribers(), Subscribers()
        self._subscribers.add(self._followers.notify)
        self._problems = deque(filter(None, [arrival.torn]), maxlen=_MAX_UNTAKEN_PROBLEMS)
        local, passkey = Local(ticket.identity, token_bytes(32)), ticket.passkey and Identity(ticket.passkey)
        self._board = board = EventSwitchboard(
            local, arriving.version(), ticket.event, arrival.log, passkey or None, self
        )
        for known in ticket.whereabouts:
            board.mesh.learn(known.key, known.addresses)
            board.seek(() if arrival.log else known.addresses[:1])
        self.desk = Desk(
            board, ticket.identity, file, self._inbox.post, lambda at: self.tables.has_started(at)
        )
        self._errands = Errands(board, self.desk, file, self._refused)
        at_tables = replace(options, save=None, desync_at=None, serve_phones=None)
        self.tables: Tables = Tables(board, ticket, file, at_tables, self._errands.finish, self._report)
        self.phones = EventPhones(board, self._held, self._errands, options, self._inbox.post, self._report)
        self.tables.opening = self._on_table_opening
        self._organiser = arrival.log.state.organiser_key if arrival.log else None
        self._carry_on_at: float | None = None
        self._damage = arrival.damage
        self._leaving = False
        self._seen: object = None
        if arrival.log:
            file.keep(arrival.log)

    # Coming to an event

    @classmethod
    def open(
        cls,
        player: str,
        plan: Plan,
        *,
        name: str = "",
        passphrase: str = "",
        path: Path | None = None,
        options: Options = _DEFAULTS,
    ) -> Self:
        """A new event that `player` organises. To play in it too, they `enter`."""
        plan.check_setup()
        player = player_name(player)
        name = tidy_name(name) or f"{player[:20].rstrip()}'s event"
        event = cls(arriving.opening(path, name, plan, player, passphrase), options)
        if event.unsaved:
            event._close()
            raise ProblemError(event.unsaved)
        return event

    @classmethod
    def go_on(
        cls, path: Path, player: str = "", *, passphrase: str = "", options: Options = _DEFAULTS
    ) -> Self:
        """With any copy of an event. To run one that was another's, `carry_on`."""
        return cls(arriving.going_on(path, player_name(player), passphrase), options)

    @classmethod
    def come_back(cls, ticket: Ticket, options: Options = _DEFAULTS) -> Self:
        return cls(arriving.coming_back(ticket), options)

    @classmethod
    async def join(
        cls, addresses: Sequence[Address], player: str, *, passphrase: str = "", options: Options = _DEFAULTS
    ) -> Self:
        """Follow the event that answers at one of `addresses`. To play in it, `enter`."""
        bind = parse_bind(options.bind)
        event = cls(
            await arriving.joining(addresses, player_name(player), passphrase, options.save, bind), options
        )
        event._board.seek(addresses)
        return event

    # Running

    async def run(self) -> None:
        """Until `leave`, or a `failure`. Problems are reported, never raised."""
        try:
            bind, ticket = parse_bind(self.options.bind), self._held.ticket
            usual = ticket.port or (DEFAULT_PORT if self.organising else 0)
            # Where any port will do, the last one is where the others look.
            port = None if ticket.port and not self.options.port else self.options.port
            await self._run_on(listen(bind, port, usual), bind)
        except ProblemError as error:
            self.failure = error.problem
        finally:
            self._close()
        self._subscribers.notify()

    def leave(self) -> None:
        """Close it on this computer, with its tables. Its entrants stay entered, and can come back."""
        self._inbox.post(lambda: setattr(self, "_leaving", True))

    def subscribe(self, callback: Callable[[], None]) -> Callable[[], None]:
        """Call `callback` after every change but a move. Returns a function that ends the subscription."""
        return self._subscribers.add(callback)

    def subscribe_to_moves(self, callback: Callable[[], None]) -> Callable[[], None]:
        """The same, and after every change at one of its `tables` too."""
        return self._followers.add(callback)

    def take_problems(self) -> list[Problem]:
        """The warnings and refusals since the last call."""
        taken = list(self._problems)
        self._problems.clear()
        return taken

    # The event and who is at it

    @property
    def state(self) -> EventState | None:
        """None until a copy has arrived. Only read it, and do not keep it: another copy may replace it."""
        return self._board.log.state if self._board.log else None

    @property
    def path(self) -> Path:
        return self._file.path

    @property
    def unsaved(self) -> Problem | None:
        return self._file.unsaved

    @property
    def addresses(self) -> tuple[Address, ...]:
        """Where others can reach this computer, likeliest first. Empty until `run` listens."""
        return tuple(Address(host, self._board.port) for host in self._board.hosts)

    @property
    def organising(self) -> bool:
        return self._board.organising

    @property
    def organiser_away(self) -> bool:
        """We have no link to the organiser, and have had time to make one."""
        return not (self.organising or self._board.to_organiser or self.listening)

    @property
    def listening(self) -> bool:
        """We have only just come, and another computer may yet bring a later copy."""
        return self._board.clock.now < LISTEN_SECONDS and not (self._is_new and self.organising)

    @property
    def mine(self) -> list[str]:
        """The entrants who play at this computer or its phones."""
        return self.state.names_at(self._board.key) if self.state else []

    @property
    def wishes(self) -> dict[str, bool]:
        """Who here waits for the organiser to let them play, or else to let them leave."""
        return dict(self._errands.wishes)

    def is_connected(self, name: str) -> bool:
        """Whether that entrant's computer has a link to this one. Only the organiser's has one to all."""
        key = self.state.entrants[name].key if self.state else None
        return key is not None and (key == self._board.key or self._board.links.to(key) is not None)

    @property
    def delivered(self) -> bool:
        """The computer of every entrant who has not left has said that its copy is the same as ours."""
        keys = {each.key for each in self.state.entrants.values() if each.present} if self.state else set()
        return keys <= {None, self._board.key, *self._board.copying.up_to_date}

    # What anyone may do

    def enter(self, name: str) -> None:
        """Someone at this computer enters, or returns after leaving. A blank name enters nobody."""
        if name := tidy_name(name):
            self._errands.wish(name, True)

    def withdraw(self, name: str) -> None:
        """They play no more rounds."""
        self._errands.wish(name, False)

    def seek(self, address: Address) -> None:
        """Look for the organiser here too."""
        self._board.seek([address])

    def carry_on(self) -> None:
        """Become the organiser, after a moment of looking for the present one and for later copies."""
        self._carry_on_at, self._board.seeks_everyone = self._board.clock.now + LISTEN_SECONDS, True

    @property
    def carrying_on(self) -> bool:
        return self._carry_on_at is not None

    # For its switchboard

    def keep(self, log: EventLog, ousted: EventLog | None) -> None:
        if damage := self._damage:
            self._damage = None
            self._report(problem("event-mended", **damage.params, kept=self._file.set_aside(None)))
        elif ousted:
            self._report(problem("event-set-aside", path=self._file.set_aside(ousted)))
            self._errands.start_again(ousted.state)
        self._file.keep(log)
        if self._organiser not in (None, log.state.organiser_key):
            self._report(problem("organiser-changed", name=log.state.organiser))
        self._organiser = log.state.organiser_key

    def welcome(self, link: Link) -> None:
        self._held.change(replace(self._held.ticket, proved=True))
        self.tables.welcome(link)

    def receive(self, link: Link, message: Message, cargo: bytes) -> None:
        if isinstance(message, Seated):
            self.tables.hear(link, message)
        elif isinstance(message, Refused):
            self._errands.hear_refusal(link, message)
        elif isinstance(message, Wish | Finished):
            self._errands.receive(link, message, cargo)

    def turned_away(self, reason: str) -> None:
        if not (self.state and self._held.ticket.proved):
            self._fail(problem("event-passphrase-wrong" if reason == WRONG_PASSPHRASE else "event-crowded"))

    # Its own work

    async def _run_on(self, listener: socket.socket, bind: str | None) -> None:
        board = self._board
        board.hosts, board.port = tuple(own_hosts(bind)), listener.getsockname()[1]
        self._held.change(replace(self._held.ticket, port=board.port))
        node = Node(board, self._held, self._on_change, bind)
        async with trio.open_nursery() as nursery:
            await nursery.start(node.run, listener)
            event, discovery = self._held.ticket.event, self.options.discovery
            nursery.start_soon(stay_findable, board, event, bind, discovery, self._on_change)
            nursery.start_soon(stay_awake, lambda: self.state is not None and not self.state.over)
            nursery.start_soon(self._tick)
            serve: Callable[..., Awaitable[None]] | None = self.options.serve_phones
            if serve:
                nursery.start_soon(self.phones.run, partial(serve, self))
            async with trio.open_nursery() as tables:
                while not self._leaving:
                    job = await self._inbox.take()
                    try:
                        job()
                    except EventError as error:
                        self._report(error.problem)
                    self._tend(tables)
                    node.flush()
                self.tables.leave()
            await node.leave()
            nursery.cancel_scope.cancel()

    async def _tick(self) -> None:
        while True:
            self._inbox.post(lambda: None)
            await sleep_to_tick(limits.TICK_SECONDS)

    def _tend(self, tables: trio.Nursery) -> None:
        if self.unsaved:
            self._file.save()
        if self._damage and self._board.clock.now > FETCH_SECONDS:
            self._fail(self._damage)
        if state := self.state:
            self._take_over(state)
            self.tables.tend(state, tables)
            self._errands.tend(state)
            self.phones.tend()

    def _on_table_opening(self, table: Table, names: Sequence[str]) -> None:
        table.subscribe(self._followers.notify)
        self.phones.seat_at(table, names)

    def _take_over(self, state: EventState) -> None:
        if self._carry_on_at is None:
            return
        if self._board.to_organiser:
            self._report(problem("organiser-here", name=state.organiser))
        elif not self.organising:
            if self._board.clock.now < self._carry_on_at:
                return
            self.desk.write(CarriedOn(self.player, self._board.key))
        self._carry_on_at, self._board.seeks_everyone = None, False

    def _on_change(self, problems: list[Problem]) -> None:
        self._problems += problems
        board = self._board
        linked = [link.key for link in board.links.admitted()]
        own = (board.copying.has, board.hosts, linked, self.listening, self.carrying_on, self.unsaved)
        now = (own, self.wishes, self.tables.signature, self.phones.signature)
        if now != self._seen or problems:
            self._seen = now
            self._subscribers.notify()

    def _report(self, found: Problem) -> None:
        self._problems.append(found)
        self._seen = None

    def _refused(self, why: Problem, name: str | None) -> None:
        """Whoever came only to play, and may not, has no more business here."""
        if name and self.phones.refuse(name, why):
            return
        if name == self.player and self._is_new and not (self.mine or self.organising):
            self._fail(why)
        else:
            self._report(why)

    def _fail(self, why: Problem) -> None:
        self.failure = why
        self.leave()

    def _close(self) -> None:
        self._file.close()
        self.phones.close()
        state = self.state
        never_came = self._is_new and not (self.mine or self.organising) and self.failure is not None
        self._held.change(replace(self._held.ticket, listed=not state.over if state else not self._is_new))
        self._held.close(delete=never_came)
