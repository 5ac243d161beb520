"""Announcing games on the LAN and finding them, by zeroconf.

Zeroconf's threaded API blocks, so every call to it is made from a worker thread.
"""

import logging
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial

import trio
import zeroconf

from protocol import limits
from protocol.network.interfaces import may_dial, own_hosts
from protocol.problems import ProblemError, problem, reason_for
from protocol.wire.addresses import Address, is_loopback, is_shareable
from protocol.wire.codec import Decoder, Malformed
from protocol.wire.messages import Hello, Version, from_data
from protocol.wire.schema import Count, GameId, Name, unpack

# Without a handler, its warnings about odd adapters would go to standard error with tracebacks.
logging.getLogger("zeroconf").addHandler(logging.NullHandler())

_FAILURES = (OSError, RuntimeError, ValueError, zeroconf.Error)
_RESOLVE_MILLISECONDS = 2000
# Answers sent by unicast reach only one of the processes that share port 5353 on a machine.
_MULTICAST = zeroconf.DNSQuestionType.QM


@dataclass(frozen=True)
class Advert:
    game: GameId
    name: Name
    host: Name
    taken: Count
    capacity: Count
    started: bool
    locked: bool


@dataclass(frozen=True)
class FoundGame(Advert):
    """An advertised game that has answered. `host` is its creator's name, and `taken` counts seats."""

    addresses: tuple[Address, ...]
    version: str
    compatible: bool


@dataclass(frozen=True)
class Sighting:
    """One peer's announcement. Its key is only what it said, to be proved on a link."""

    key: bytes
    game: FoundGame


def _service(program: str) -> str:
    return f"_{program}._tcp.local."


def _to_text(advert: Advert) -> dict[str, str]:
    return {
        "game": advert.game.hex(),
        "name": advert.name,
        "host": advert.host,
        "taken": str(advert.taken),
        "capacity": str(advert.capacity),
        "started": str(int(advert.started)),
        "locked": str(int(advert.locked)),
    }


def _from_text(text: dict[bytes, bytes | None]) -> Advert | None:
    try:
        game, name, host, taken, capacity, started, locked = (
            (text[key] or b"").decode()
            for key in (b"game", b"name", b"host", b"taken", b"capacity", b"started", b"locked")
        )
        flags = (started == "1", locked == "1")
        return unpack(Advert, [bytes.fromhex(game), name, host, int(taken), int(capacity), *flags])
    except (KeyError, ValueError):
        return None


@asynccontextmanager
async def _zeroconf(bind: str | None) -> AsyncIterator[zeroconf.Zeroconf]:
    interfaces = ["127.0.0.1" if is_loopback(bind) else bind] if bind else zeroconf.InterfaceChoice.All
    try:
        running = await trio.to_thread.run_sync(zeroconf.Zeroconf, interfaces)
        try:
            yield running
        finally:
            # Closing says goodbye, which is what makes the game vanish from other screens at once.
            with trio.CancelScope(shield=True), suppress(*_FAILURES):
                await trio.to_thread.run_sync(running.close)
    except Exception as error:
        if ExceptionGroup("", [error]).split(_FAILURES)[1]:
            raise
        raise ProblemError(problem("no-discovery", reason=reason_for(error))) from error


async def hosts_change(bind: str | None, hosts: list[str]) -> None:
    """Returns once this machine's addresses are no longer `hosts`."""
    while True:
        await trio.sleep(limits.REDIAL_SECONDS)
        if await trio.to_thread.run_sync(own_hosts, bind) != hosts:
            return


async def announce(
    program: str, bind: str | None, hosts: list[str], port: int, current: Callable[[], Advert]
) -> None:
    """Keep `current()` announced until cancelled. ProblemError if zeroconf does not work here."""
    # Random, so it needs no probing for conflicts, and no user's text has to fit a DNS label.
    instance = secrets.token_hex(6)

    def info(advert: Advert) -> zeroconf.ServiceInfo:
        return zeroconf.ServiceInfo(
            _service(program),
            f"{instance}.{_service(program)}",
            port=port,
            properties=_to_text(advert),
            server=f"{program}-{instance}.local.",
            parsed_addresses=hosts,
        )

    async with _zeroconf(bind) as running:
        announced = current()
        await trio.to_thread.run_sync(
            partial(running.register_service, info(announced), cooperating_responders=True)
        )
        while True:
            # A cache keeps both the old and the new text of a record that changes within a second.
            await trio.sleep(limits.ANNOUNCE_SECONDS)
            if current() != announced:
                announced = current()
                await trio.to_thread.run_sync(running.update_service, info(announced))


class Browser:
    """The games on the LAN, kept up to date while `run` runs."""

    def __init__(
        self, version: Version, bind: str | None, changed: Callable[[], None], only: bytes | None = None
    ) -> None:
        self._only = only
        self._version = version
        self._bind = bind
        self._changed = changed
        self._found: dict[str, Sighting] = {}
        self._watches: dict[str, trio.CancelScope] = {}
        # Our own, so that waiting on dead hosts cannot use up the threads that bots think in.
        self._threads = trio.CapacityLimiter(limits.MAX_FOUND_GAMES)

    @property
    def sightings(self) -> list[Sighting]:
        return list(self._found.values())

    @property
    def games(self) -> list[FoundGame]:
        """Each once, with the addresses of all its players that announce it."""
        once_each: dict[bytes, FoundGame] = {}
        for found in (sighting.game for sighting in self.sightings):
            first = once_each.get(found.game, found)
            addresses = tuple(dict.fromkeys(first.addresses + found.addresses))[: limits.MAX_ADDRESSES]
            once_each[found.game] = replace(first, addresses=addresses)
        return sorted(once_each.values(), key=lambda found: (found.started, found.name, found.game))

    async def run(self) -> None:
        """Runs until cancelled. ProblemError if zeroconf does not work here."""
        token = trio.lowlevel.current_trio_token()
        send, receive = trio.open_memory_channel[tuple[str, bool]](4 * limits.MAX_FOUND_GAMES)

        def deliver(name: str, gone: bool) -> None:
            with suppress(trio.WouldBlock):
                send.send_nowait((name, gone))

        def on_change(name: str, state_change: zeroconf.ServiceStateChange, **_: object) -> None:
            with suppress(trio.RunFinishedError):
                token.run_sync_soon(deliver, name, state_change is zeroconf.ServiceStateChange.Removed)

        async def ask(running: zeroconf.Zeroconf) -> None:
            service = _service(self._version.program)
            start = partial(zeroconf.ServiceBrowser, running, service, [on_change], question_type=_MULTICAST)
            while True:
                browser = await trio.to_thread.run_sync(start)
                try:
                    await trio.sleep(limits.REQUERY_SECONDS)
                finally:
                    with trio.CancelScope(shield=True):
                        await trio.to_thread.run_sync(browser.cancel)

        async def follow(running: zeroconf.Zeroconf) -> None:
            async for name, gone in receive:
                if gone and name in self._watches:
                    self._watches.pop(name).cancel()
                    self._show(name, None)
                elif not gone and name not in self._watches and self._make_room():
                    self._watches[name] = trio.CancelScope()
                    nursery.start_soon(self._watch, running, name, self._watches[name])

        # Zeroconf keeps to the adapters that it started with, so it starts again when they change.
        while True:
            self._watches = {}
            for name in list(self._found):
                self._show(name, None)
            hosts = own_hosts(self._bind)
            async with _zeroconf(self._bind) as running, trio.open_nursery() as nursery:
                nursery.start_soon(ask, running)
                nursery.start_soon(follow, running)
                await hosts_change(self._bind, hosts)
                nursery.cancel_scope.cancel()

    def _make_room(self) -> bool:
        if len(self._watches) >= limits.MAX_FOUND_GAMES:
            if dead := next((name for name in self._watches if name not in self._found), None):
                self._watches.pop(dead).cancel()
            return dead is not None
        return True

    def _show(self, name: str, found: Sighting | None) -> None:
        if self._found.get(name) != found:
            if found:
                self._found[name] = found
            else:
                del self._found[name]
            self._changed()

    async def _watch(self, running: zeroconf.Zeroconf, name: str, scope: trio.CancelScope) -> None:
        with scope:
            missed = False
            while True:
                found = await self._look(running, name)
                # One miss is forgiven, so that a game does not flicker on a poor network.
                if (found or missed) and not scope.cancel_called:
                    self._show(name, found)
                missed = not found
                await trio.sleep(limits.PROBE_SECONDS)

    async def _look(self, running: zeroconf.Zeroconf, name: str) -> Sighting | None:
        service = _service(self._version.program)
        ask = partial(running.get_service_info, service, name, _RESOLVE_MILLISECONDS, _MULTICAST)
        try:
            info = await trio.to_thread.run_sync(ask, limiter=self._threads)
        except _FAILURES:
            return None
        if not info or not info.port or not (advert := _from_text(info.properties)):
            return None
        if self._only not in (None, advert.game):
            return None
        hosts = [
            host for host in info.parsed_addresses() if is_shareable(host) and may_dial(self._bind, host)
        ]
        addresses = [Address(host, info.port) for host in hosts[: limits.MAX_ADDRESSES]]
        answers: dict[Address, tuple[Version, bytes]] = {}

        async def probe(address: Address) -> None:
            if answer := await _probe(address, advert.game, self._version):
                answers[address] = answer
                nursery.cancel_scope.cancel()

        with trio.move_on_after(limits.CONNECT_SECONDS):
            async with trio.open_nursery() as nursery:
                for address in addresses:
                    nursery.start_soon(probe, address)
        if not answers:
            return None
        answered, (version, key) = next(iter(answers.items()))
        # The first address is the one shown, so it must not be a dead adapter's or a VPN's.
        addresses.sort(key=lambda address: address != answered)
        found = FoundGame(
            **vars(advert),
            addresses=tuple(addresses),
            version=str(version),
            compatible=version.suits(self._version),
        )
        return Sighting(key, found)


async def _probe(address: Address, game: bytes, ours: Version) -> tuple[Version, bytes] | None:
    """The version and key of the peer at `address`, if its greeting shows that it is still in that game."""
    decoder, version, budget = Decoder(), None, limits.MAX_FRAME_BYTES
    with suppress(OSError, trio.BrokenResourceError, Malformed):
        async with await trio.open_tcp_stream(address.host, address.port) as stream:
            while budget > 0 and (data := await stream.receive_some(budget)):
                budget -= len(data)
                for message in map(from_data, decoder.feed(bytes(data))):
                    if isinstance(message, Version):
                        version = message
                        if not version.suits(ours):
                            return version, b""
                    elif isinstance(message, Hello):
                        return (version, message.key) if version and message.game == game else None
    return None
