"""Keeping zeroconf running on every adapter that is up, however many there are and whichever of them fail.

Zeroconf's threaded API blocks, so every call to it is made from a worker thread.
"""

import logging
import socket
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

import trio
import zeroconf

from protocol import limits
from protocol.network.adapters import adapters
from protocol.network.ticks import sleep_to_tick
from protocol.problems import ProblemError, problem, reason_for
from protocol.wire.addresses import is_loopback

# Without a handler, its warnings about odd adapters would go to standard error with tracebacks.
logging.getLogger("zeroconf").addHandler(logging.NullHandler())

T = TypeVar("T")
FAILURES = (OSError, RuntimeError, ValueError, zeroconf.Error)
_LOOPBACK = "127.0.0.1"


def multicast_hosts(bind: str | None) -> list[str]:
    """An address of each adapter to use, likeliest first. Loopback is for games on this computer."""
    if bind:
        return [_LOOPBACK if is_loopback(bind) else bind]
    one_each: dict[str, str] = {}
    for adapter in adapters():
        if adapter.up and adapter.is_ipv4 and _is_ready(adapter.host):
            one_each.setdefault(adapter.name, adapter.host)
    hosts = list(dict.fromkeys(one_each.values()))
    return [*hosts[: limits.MAX_MULTICAST_ADAPTERS], _LOOPBACK]


def _is_ready(host: str) -> bool:
    """Windows lists a new address some seconds before it can be used, and zeroconf would skip it for good."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.bind((host, 0))
        return True
    return False


async def until_changed(look: Callable[[], T], seen: T) -> None:
    """Returns once `look` gives something else, or after a sleep, in which Wi-Fi may have gone and come."""
    while True:
        before = time.time()
        await sleep_to_tick(limits.ADAPTER_LOOK_SECONDS)
        slept = time.time() - before > limits.ADAPTER_LOOK_SECONDS + limits.SLEEP_SECONDS
        if slept or await trio.to_thread.run_sync(look) != seen:
            return


class Multicast:
    """Runs `work` with each of as many zeroconfs as it takes to cover the adapters."""

    def __init__(self, bind: str | None, work: Callable[[zeroconf.Zeroconf], Awaitable[None]]) -> None:
        self._bind = bind
        self._work = work
        self._hosts: list[str] = []
        self._running: dict[int, zeroconf.Zeroconf] = {}
        self._failed: dict[str, str] = {}

    @property
    def running(self) -> list[zeroconf.Zeroconf]:
        """That of the likeliest adapter first."""
        return [self._running[place] for place in sorted(self._running)]

    async def run(self) -> None:
        """Until the adapters change, as a zeroconf keeps to its own. ProblemError if all of them fail."""
        self._hosts, self._failed = await trio.to_thread.run_sync(multicast_hosts, self._bind), {}
        async with trio.open_nursery() as nursery:
            for first in range(0, len(self._hosts), limits.ADAPTERS_PER_SOCKET):
                nursery.start_soon(self._cover, self._hosts[first:][: limits.ADAPTERS_PER_SOCKET], nursery)
            await until_changed(lambda: multicast_hosts(self._bind), self._hosts)
            nursery.cancel_scope.cancel()
        if self._all_failed():
            raise ProblemError(problem("no-discovery", reason=self._failed[self._hosts[0]]))

    def _all_failed(self) -> bool:
        return all(host in self._failed for host in self._hosts[:-1] or self._hosts)

    async def _cover(self, hosts: list[str], nursery: trio.Nursery) -> None:
        while True:
            try:
                await self._use(hosts)
            except FAILURES as error:
                reason = reason_for(error)
            if len(hosts) > 1:
                # One address that fails takes the others with it, so halve them until it is alone.
                nursery.start_soon(self._cover, hosts[len(hosts) // 2 :], nursery)
                hosts = hosts[: len(hosts) // 2]
                continue
            self._failed[hosts[0]] = reason
            if self._all_failed():
                nursery.cancel_scope.cancel()
            await trio.sleep(limits.MULTICAST_RETRY_SECONDS)

    async def _use(self, hosts: list[str]) -> None:
        place = self._hosts.index(hosts[0])
        running = self._running[place] = await trio.to_thread.run_sync(zeroconf.Zeroconf, hosts)
        self._failed.pop(hosts[0], None)
        try:
            await self._work(running)
        finally:
            del self._running[place]
            # Closing says goodbye, which is what makes the game vanish from other screens at once.
            with trio.CancelScope(shield=True), suppress(*FAILURES):
                await trio.to_thread.run_sync(running.close)
