"""Drives a `Peer` with trio: real sockets, a real clock and a real disk."""

import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Protocol

import trio

from protocol import limits
from protocol.effects import Close, Dial, Effect, Report, Send, Store, persist
from protocol.network.interfaces import may_dial
from protocol.network.ticks import sleep_to_tick
from protocol.peer import Peer
from protocol.problems import Problem, cause_of
from protocol.wire.addresses import Address

# Small enough that checking one read's worth of moves does not hold up heartbeats or painting.
_READ_BYTES = 8 * 1024
_BROKEN = (OSError, trio.BrokenResourceError, trio.ClosedResourceError)
# Linux only. Without it each lost packet in a row doubles the wait, and poor Wi-Fi stalls a link for long.
_TCP_THIN_LINEAR_TIMEOUTS = 16


class Board(Protocol):
    """What a node drives: a peer's `Switchboard`, or another that is built on the same links."""

    def tick(self, now: float, date: float | None = None) -> None: ...

    def accepted(self, host: str) -> int: ...

    def connected(self, link_id: int, host: str) -> None: ...

    def received(self, link_id: int, data: bytes) -> None: ...

    def closed(self, link_id: int, reason: str) -> None: ...

    def leave(self) -> None: ...

    def take_effects(self) -> list[Effect]: ...


@dataclass
class _Connection:
    scope: trio.CancelScope = field(default_factory=trio.CancelScope)
    queued: bytearray = field(default_factory=bytearray)
    wake: trio.Event = field(default_factory=trio.Event)
    connected: bool = False
    closing: bool = False


class _Clock:
    """trio's clock, which on Linux and macOS stands still while the lid is closed, with the sleeps added."""

    def __init__(self) -> None:
        self._slept = 0.0
        self._lead: float | None = None

    def read(self) -> float:
        awake = trio.current_time()
        before, self._lead = self._lead, time.time() - awake
        if before is not None and self._lead - before > limits.SLEEP_SECONDS:
            self._slept += self._lead - before
        return awake + self._slept


class Node:
    """After calling any method of the peer from outside, call `flush`.

    `changed` is called whenever the peer may have changed, with the problems that it has reported since.
    """

    def __init__(
        self,
        peer: Peer[Any] | Board,
        store: Store,
        changed: Callable[[list[Problem]], None],
        bind: str | None = None,
    ) -> None:
        self._board: Board = peer.switchboard if isinstance(peer, Peer) else peer
        self._store = store
        self._changed = changed
        self._bind = bind
        self._connections: dict[int, _Connection] = {}
        self._nursery: trio.Nursery | None = None
        self._clock = _Clock()
        self._ticked: float | None = None

    async def run(
        self, listener: socket.socket | None, task_status: trio.TaskStatus[None] = trio.TASK_STATUS_IGNORED
    ) -> None:
        """Runs until cancelled. It takes over `listener`, and closes it."""
        async with trio.open_nursery() as self._nursery:
            if listener:
                self._nursery.start_soon(self._accept, trio.socket.from_stdlib_socket(listener))
            task_status.started()
            while True:
                self._tick()
                await sleep_to_tick(limits.TICK_SECONDS)

    async def leave(self) -> None:
        """Say goodbye on every link, and wait briefly for that to get out."""
        self._board.leave()
        self.flush()
        with trio.move_on_after(limits.FAREWELL_SECONDS):
            while self._connections:
                await trio.sleep(0.01)

    def notice_sleep(self) -> None:
        """Call before acting on a choice that took a while: the machine may have slept in the meantime."""
        if self._ticked is not None and self._clock.read() - self._ticked > limits.SLEEP_SECONDS:
            self._tick()

    def flush(self) -> None:
        assert self._nursery
        problems = []
        while effects := self._board.take_effects():
            persist(effects, self._store)
            for effect in effects:
                if isinstance(effect, Send):
                    self._send(effect)
                elif isinstance(effect, Close):
                    self._close(effect.link)
                elif isinstance(effect, Dial):
                    self._connections[effect.link] = _Connection()
                    self._nursery.start_soon(self._dial, effect.link, effect.address)
                elif isinstance(effect, Report):
                    problems.append(effect.problem)
        self._changed(problems)

    def _tick(self) -> None:
        self._ticked = self._clock.read()
        self._board.tick(self._ticked, date=time.time())
        self.flush()

    def _send(self, effect: Send) -> None:
        if connection := self._connections.get(effect.link):
            if len(connection.queued) > limits.MAX_QUEUED_BYTES:
                connection.scope.cancel()
                self._board.closed(effect.link, "it stopped reading")
            else:
                connection.queued += effect.frame()
                connection.wake.set()

    def _close(self, link: int) -> None:
        if connection := self._connections.get(link):
            connection.closing = True
            connection.wake.set()
            connection.scope.relative_deadline = limits.FAREWELL_SECONDS if connection.connected else 0

    async def _accept(self, listening: trio.socket.SocketType) -> None:
        assert self._nursery
        with listening:
            listener = trio.SocketListener(listening)
            while True:
                try:
                    stream = await listener.accept()
                except OSError:
                    # Out of descriptors, most likely. Those waiting will be there in a moment.
                    await trio.sleep(limits.TICK_SECONDS)
                    continue
                if len(self._connections) > limits.MAX_CONNECTIONS:
                    stream.socket.close()
                    continue
                link = self._board.accepted(_remote_host(stream))
                self._connections[link] = _Connection(connected=True)
                self._nursery.start_soon(self._serve, link, stream)
                self.flush()

    async def _dial(self, link: int, address: Address) -> None:
        if may_dial(self._bind, address.host):
            await self._serve(link, address)
        else:
            self._ended(link, f"this peer is bound to {self._bind}")

    async def _serve(self, link: int, other: trio.SocketStream | Address) -> None:
        connection, reason = self._connections[link], "the connection was closed"
        with connection.scope:
            if isinstance(other, Address):
                try:
                    # trio sets TCP_NODELAY on every SocketStream.
                    other = await trio.open_tcp_stream(other.host, other.port)
                except (OSError, UnicodeError) as error:
                    reason = cause_of(error)
                else:
                    connection.connected = True
                    self._board.connected(link, _remote_host(other))
                    self.flush()
            if isinstance(other, trio.SocketStream):
                with other.socket:
                    _retry_promptly(other)
                    async with trio.open_nursery() as nursery:
                        nursery.start_soon(_keep_sending, connection, other)
                        await self._keep_receiving(link, other)
                        nursery.cancel_scope.cancel()
        self._ended(link, reason)

    async def _keep_receiving(self, link: int, stream: trio.SocketStream) -> None:
        # This goes on while closing: unread data would make the system reset the connection,
        # and the other end might then never see why it was closed.
        while True:
            try:
                data = await stream.receive_some(_READ_BYTES)
            except _BROKEN:
                return
            if not data:
                return
            self.notice_sleep()
            self._board.received(link, data)
            self.flush()

    def _ended(self, link: int, reason: str) -> None:
        del self._connections[link]
        self._board.closed(link, reason)
        self.flush()


async def _keep_sending(connection: _Connection, stream: trio.SocketStream) -> None:
    try:
        while connection.queued or not connection.closing:
            if connection.queued:
                data, connection.queued = connection.queued, bytearray()
                await stream.send_all(data)
            else:
                await connection.wake.wait()
                connection.wake = trio.Event()
        await stream.send_eof()
    except _BROKEN:
        # The receiving side finds out too, once it has read all that did arrive.
        return


def _retry_promptly(stream: trio.SocketStream) -> None:
    if sys.platform == "linux":
        with suppress(OSError):
            stream.setsockopt(socket.IPPROTO_TCP, _TCP_THIN_LINEAR_TIMEOUTS, 1)


def _remote_host(stream: trio.SocketStream) -> str:
    try:
        return str(stream.socket.getpeername()[0]).removeprefix("::ffff:")
    except OSError:
        return "unknown"
