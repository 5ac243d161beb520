"""The short way in: one call that hosts, joins or resumes a game, and plays it to its end."""

import inspect
import secrets
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, Generic

import trio

from protocol import limits
from protocol.network.discovery import Browser
from protocol.network.interfaces import listen, own_hosts
from protocol.network.lan import stay_findable
from protocol.network.transport import Node
from protocol.peer import AnyAddress, Peer, Phase, version_of
from protocol.problems import Problem, ProblemError
from protocol.replication.log import Log
from protocol.rules import M, Rules
from protocol.storage.folder import Folder
from protocol.storage.report import Snapshot, encode_report, make_report, snapshot_of
from protocol.wire.addresses import DEFAULT_PORT, parse_bind
from protocol.wire.messages import AddSeat, Desync
from protocol.wire.text import tidy_name

# How long a peer stays after the end for those who lack it, and after a stop for its notice to get round.
_LINGER_SECONDS = 10.0
_NOTICE_SECONDS = 2.0
# States kept for a desync report: more moves than peers make while a notice is on its way.
_KEPT_STATES = 64


def _print(found: Problem) -> None:
    print(found, file=sys.stderr)


async def play(
    rules: Rules[M],
    folder: Path | str,
    choose: Callable[[M], str | Awaitable[str]],
    *,
    host: dict[str, Any] | None = None,
    join: AnyAddress | None = None,
    name: str = "",
    player: str = "",
    seats: int = 0,
    bind: str | None = None,
    port: int | None = None,
    discovery: bool = True,
    takeover: float | None = None,
    changed: Callable[[Peer[M]], object] | None = None,
    warn: Callable[[Problem], object] = _print,
) -> Log[M]:
    """Resume the game in `folder`; or `host` that set-up; or `join` that address; or join the game `name`.

    Raises ProblemError if the game cannot start or is stopped, OSError or ValueError for the folder, and
    whatever `choose` raises. docs/library.md has each argument.
    """
    bind, player = parse_bind(bind), tidy_name(player or Path(folder).name) or "Player"
    name = tidy_name(name)
    with Folder(Path(folder)) as store:
        peer = Peer(rules, store.identity, secrets.token_bytes(32))
        peer.takeover, peer.unattended = takeover, True
        if saved := store.load(rules):
            peer.resume(saved, [join] if join else [])
        elif host is not None:
            rules.check_setup(host)
            if not rules.min_seats <= (seats := seats or rules.min_seats) <= rules.max_seats:
                raise ValueError(f"this game has {rules.min_seats} to {rules.max_seats} seats")
            lobby = peer.host(name or player, host)
            lobby.set_capacity(seats)
            lobby.request(AddSeat(player, None))
        elif join:
            peer.join([join], player)
        elif name and discovery:
            await _find(peer, name, player, bind)
        else:
            raise ValueError("give a set-up to host, an address to join, or with discovery a game's name")
        listener = listen(bind, port, 0 if host is None else DEFAULT_PORT)
        peer.listening(own_hosts(bind), listener.getsockname()[1])
        run = _Run(peer, store, bind, changed, warn)
        try:
            async with trio.open_nursery() as nursery:
                await nursery.start(run.node.run, listener)
                nursery.start_soon(stay_findable, peer, bind, discovery, run.note)
                nursery.start_soon(run.make_moves, choose)
                await run.until_done()
                await run.node.leave()
                nursery.cancel_scope.cancel()
        except BaseExceptionGroup as group:
            # The caller's own error, as it was raised, rather than trio's wrapping of it.
            error: BaseException = group
            while isinstance(error, BaseExceptionGroup):
                error = error.exceptions[0]
            raise error from error.__cause__
    if peer.failure:
        raise ProblemError(peer.failure)
    assert peer.log
    return peer.log


class _Run(Generic[M]):
    def __init__(
        self,
        peer: Peer[M],
        store: Folder,
        bind: str | None,
        changed: Callable[[Peer[M]], object] | None,
        warn: Callable[[Problem], object],
    ) -> None:
        self.node = Node(peer, store, self.note, bind)
        self._peer, self._store = peer, store
        self._changed, self._warn = changed, warn
        self._woken = trio.Event()
        self._seen: object = None
        # By the hash of the step that led to each.
        self._kept: dict[bytes, Snapshot] = {}

    def note(self, problems: list[Problem]) -> None:
        peer, log = self._peer, self._peer.log
        for found in problems:
            self._warn(found)
        now = (peer.phase, peer.terms, log and log.head, peer.pause, peer.absent)
        if now == self._seen:
            return
        self._seen = now
        if log and log.entries and not peer.failure:
            self._kept[log.head] = snapshot_of(log.match)
            if len(self._kept) > _KEPT_STATES:
                del self._kept[next(iter(self._kept))]
        if log and peer.sync and isinstance(notice := peer.sync.replica.evidence, Desync):
            report = make_report(peer.rules, log, notice, peer.key, lambda step: self._kept.get(step.hash))
            self._store.save_report(encode_report(report, peer.rules.name))
        self._woken.set()
        if self._changed:
            self._changed(peer)

    async def make_moves(self, choose: Callable[[M], str | Awaitable[str]]) -> None:
        peer = self._peer
        while True:
            self._woken = trio.Event()
            if peer.phase is Phase.LOBBY and peer.terms and peer.lobby:
                if len(peer.terms.seats) == peer.lobby.capacity:
                    peer.start()
                    self.node.flush()
            elif peer.may_move and (log := peer.log):
                after, move = log.last_move, choose(log.match)
                move = await move if inspect.isawaitable(move) else move
                self.node.notice_sleep()
                if peer.may_move and peer.log is log and log.last_move == after:
                    peer.play(move)
                    self.node.flush()
                await trio.lowlevel.checkpoint()
                continue
            await self._woken.wait()

    async def until_done(self) -> None:
        peer, waited = self._peer, 0.0
        while not peer.settled and peer.phase is not Phase.FAILED:
            waited = waited + limits.TICK_SECONDS if peer.phase in (Phase.OVER, Phase.STOPPED) else 0
            if waited > (_NOTICE_SECONDS if peer.failure else _LINGER_SECONDS):
                return
            await trio.sleep(limits.TICK_SECONDS)


async def _find(peer: Peer[Any], name: str, player: str, bind: str | None) -> None:
    browser, failure = Browser(version_of(peer.rules), bind, lambda: None), None

    async def browse() -> None:
        nonlocal failure
        try:
            await browser.run()
        except ProblemError as error:
            failure = error
            nursery.cancel_scope.cancel()

    async with trio.open_nursery() as nursery:
        nursery.start_soon(browse)
        while not (found := [game for game in browser.games if game.name == name and not game.started]):
            await trio.sleep(limits.TICK_SECONDS)
        peer.join(found[0].addresses, player, found[0].game, patience=limits.FOUND_JOIN_SECONDS)
        nursery.cancel_scope.cancel()
    if failure:
        raise failure
