"""The tasks that run a table: its jobs, its network and its bots."""

import secrets
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

import trio

from carcanet.bots import LEVELS, choose
from carcanet.records.match import Match
from carcanet.records.writer import check_free
from carcanet.table.options import Options
from carcanet.table.signals import Inbox
from carcanet.table.view import TableView
from protocol.monitor import SyncRow
from protocol.network.interfaces import listen, own_hosts
from protocol.network.lan import stay_findable
from protocol.network.transport import Node
from protocol.peer import Peer
from protocol.problems import Problem, ProblemError
from protocol.state import Phase
from protocol.wire.addresses import DEFAULT_PORT, parse_bind
from protocol.wire.keys import hash_of
from protocol.wire.terms import Terms


class TableRunner(TableView):
    def __init__(self, peer: Peer[Match], options: Options, *, is_local: bool = False) -> None:
        super().__init__(peer, options, is_local=is_local)
        peer.takeover = options.takeover
        if options.desync_at:
            peer.rules = replace(peer.rules, new_match=lambda *start: self._astray(Match(*start), peer.terms))
        self._inbox = Inbox()
        self._leaving = False
        self._start_when_full = False
        self._usual_port = DEFAULT_PORT if self.is_host else 0
        # What must happen before we listen, and what runs beside the network once we do.
        self._before: Callable[[], Awaitable[None]] | None = None
        self._beside: Callable[[str | None], Awaitable[None]] | None = None
        self._bot_secret = secrets.token_bytes(32)
        self._seen: object = None
        self._changed = trio.Event()
        self._ended = trio.Event()

    def leave(self) -> None:
        """Say goodbye to the others, and make `run` return. All that can be read stays readable."""
        self._inbox.post(partial(setattr, self, "_leaving", True))

    def sync_rows(self) -> list[SyncRow]:
        """Ourselves and then each peer, once the game has started. Polling this times the round trips."""
        if not self._ended.is_set():
            self._inbox.post(self._monitor.ping)
        return self._monitor.rows()

    async def run(self) -> None:
        """Run until `leave`, or until the phase is FAILED. Problems are reported, never raised."""
        settled = False
        try:
            if self._before:
                await self._before()
                self._before = None
            settled = await self._run()
        finally:
            self._autosave.close(settled=settled or self.settled)
            self._ended.set()

    async def _run(self) -> bool:
        try:
            if self._failure:
                raise ProblemError(self._failure)
            bind = parse_bind(self.options.bind)
            if self.options.save:
                check_free(self.options.save)
            listener = None if self.is_local else listen(bind, self.options.port, self._usual_port)
        except ProblemError as error:
            self._fail(error.problem)
            return False
        if listener:
            self._peer.listening(own_hosts(bind), listener.getsockname()[1])
        node = Node(self._peer, self._autosave, self._on_change, bind)
        async with trio.open_nursery() as nursery:
            await nursery.start(node.run, listener)
            nursery.start_soon(self._run_bots, node)
            if self._beside:
                nursery.start_soon(self._beside, bind)
            if listener:
                nursery.start_soon(stay_findable, self._peer, bind, self.options.discovery, self._on_change)
            while not self._leaving:
                (await self._inbox.take())()
                node.flush()
            settled = self.settled
            await node.leave()
            nursery.cancel_scope.cancel()
        return settled

    def _astray(self, match: Match, terms: Terms | None) -> Match:
        """Plant the desync, unless no other player could notice it: that would only spoil the record."""
        match.desync_at = None if terms and terms.keys == (self._peer.key,) else self.options.desync_at
        return match

    def _fail(self, why: Problem) -> None:
        self._failure = why
        self._on_change([])

    def _on_change(self, problems: list[Problem]) -> None:
        for found in problems:
            self._report(found)
        self._autosave.report_desync()
        peer, phase = self._peer, self.phase
        if self.handing_over and self._has_handed_over():
            self.leave()
        now = (
            (phase, peer.terms, self.seats, self.max_seats, self.spectators, peer.links.hosts),
            (self._head(), self.settled, self.changing_seats, self.handing_over, self.branch_question),
            (self._reported, peer.talk.count, self.report_path),
        )
        if now == self._seen:
            return
        self._seen = now
        if phase is Phase.FAILED:
            self.leave()
        elif peer.sync:
            self._autosave.set_listed(phase is Phase.PLAYING)
        if self._start_when_full and phase is Phase.LOBBY and len(self.seats) == self.max_seats:
            self._inbox.post(peer.start)
        self._changed.set()
        self._subscribers.notify()

    def _has_handed_over(self) -> bool:
        sync = self._peer.sync
        assert sync
        if self._leaving or sync.stopped or sync.over:
            return not self._leaving
        beats = [link.heartbeat for link in self._peer.links.admitted() if link.key in sync.log.holders]
        told = all(beat and beat.chapter >= sync.log.chapter for beat in beats)
        return told and self._peer.key not in sync.log.holders

    def _head(self) -> bytes | None:
        return self._peer.sync.log.head if self._peer.sync else None

    async def _run_bots(self, node: Node) -> None:
        while True:
            seat, head = self.deciding_seat, self._head()
            if self._leaving or self.changing_seats or not (self.game and seat and seat.mine and seat.bot):
                self._changed = trio.Event()
                await self._changed.wait()
                continue
            due = trio.current_time() + self.options.pace_ms / 1000
            # The host names the level, and only this peer's own requests can be trusted to name one of ours.
            level = seat.bot if seat.bot in LEVELS else LEVELS[0]
            secret = hash_of("bot", self._bot_secret, len(self.history))
            think = partial(choose, level, self.game.state.copy(), secret)
            move = await trio.to_thread.run_sync(think, abandon_on_cancel=True)
            await trio.sleep_until(due)
            if self.deciding_seat and head == self._head() and not (self._leaving or self.changing_seats):
                self._peer.play(str(move))
                node.flush()
