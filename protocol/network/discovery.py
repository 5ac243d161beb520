"""Announcing games on the LAN and finding them, by zeroconf.

Zeroconf's threaded API blocks, so every call to it is made from a worker thread.
"""

import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

import trio
import zeroconf

# The package exports these, but leaves them out of its `__all__`.
from zeroconf import DNSOutgoing, DNSQuestion  # type: ignore[attr-defined]

from protocol import limits
from protocol.network.adapters import adapters
from protocol.network.firewall import firewall_name
from protocol.network.interfaces import may_dial, own_hosts
from protocol.network.multicast import FAILURES, Multicast, until_changed
from protocol.network.ticks import sleep_to_tick
from protocol.problems import (
    NO_PERMISSION,
    NO_ROUTE,
    REFUSED,
    TIMED_OUT,
    Problem,
    ProblemError,
    cause_of,
    problem,
)
from protocol.wire.addresses import Address, is_shareable
from protocol.wire.codec import Decoder, Malformed
from protocol.wire.messages import Hello, Version, from_body
from protocol.wire.schema import Count, GameId, Name, unpack
from protocol.wire.text import plain, tidy_name

_RESOLVE_MILLISECONDS = 2000
# Answers sent by unicast reach only one of the processes that share port 5353 on a machine.
_MULTICAST = zeroconf.DNSQuestionType.QM
# DNS's numbers for the kinds of record that list services and locate one, and for the Internet's class.
_PTR, _SRV, _IN = 12, 33, 1
# Begins the key of each of an advert's details.
_DETAIL = "x-"


@dataclass(frozen=True)
class _Checked:
    """The part of an advert that the wire's own limits apply to."""

    game: GameId
    name: Name
    host: Name
    taken: Count
    capacity: Count


@dataclass(frozen=True)
class Advert(_Checked):
    started: bool
    locked: bool
    # It is an event, whose tables are games of their own. `taken` then counts its entrants.
    event: bool = field(default=False, kw_only=True)
    # A few short facts for a list of games, in the program's own terms. Anyone may have written them.
    details: Mapping[str, str] = field(default_factory=dict, kw_only=True, hash=False)


@dataclass(frozen=True)
class FoundGame(Advert):
    """An advertised game that has answered. `host` is its creator's name, and `taken` counts seats."""

    addresses: tuple[Address, ...]
    version: str
    compatible: bool


@dataclass(frozen=True)
class UnansweredGame(Advert):
    """A game that is being announced and cannot be reached, which is how a firewall looks."""

    addresses: tuple[Address, ...]
    # What to do about it.
    problem: Problem


@dataclass(frozen=True)
class Sighting:
    """One peer's announcement. Its key is only what it said, to be proved on a link."""

    key: bytes
    game: FoundGame


def event_version(version: Version) -> Version:
    """What an event greets with, so that it and a game each know the other for what it is."""
    return replace(version, program=f"{version.program}-event")


def _service(program: str) -> str:
    return f"_{program}._tcp.local."


def question(program: str, instance: str = "") -> DNSOutgoing:
    """Asks who has a game, or where one announced game is."""
    asking = DNSOutgoing(0)
    asking.add_question(DNSQuestion(instance or _service(program), _SRV if instance else _PTR, _IN))
    return asking


def _to_text(advert: Advert) -> dict[str, str]:
    return {
        "game": advert.game.hex(),
        "name": advert.name,
        "host": advert.host,
        "taken": str(advert.taken),
        "capacity": str(advert.capacity),
        "started": str(int(advert.started)),
        "locked": str(int(advert.locked)),
        "event": str(int(advert.event)),
        "app": firewall_name(),
        **{_DETAIL + name: value for name, value in advert.details.items()},
    }


def _from_text(text: dict[bytes, bytes | None]) -> Advert | None:
    try:
        game, name, host, taken, capacity, started, locked = (
            (text[key] or b"").decode()
            for key in (b"game", b"name", b"host", b"taken", b"capacity", b"started", b"locked")
        )
        checked = unpack(_Checked, [bytes.fromhex(game), name, host, int(taken), int(capacity)])
        details = {
            key.decode().removeprefix(_DETAIL): plain(value.decode())
            for key, value in text.items()
            if value and key.startswith(_DETAIL.encode())
        }
    except (KeyError, ValueError):
        return None
    event = text.get(b"event") == b"1"
    return Advert(**vars(checked), started=started == "1", locked=locked == "1", event=event, details=details)


async def hosts_change(bind: str | None, hosts: list[str]) -> None:
    """Returns once this machine's addresses are no longer `hosts`, or it has slept."""
    await until_changed(partial(own_hosts, bind), hosts)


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

    async def keep_announcing(running: zeroconf.Zeroconf) -> None:
        announced = current()
        await trio.to_thread.run_sync(
            partial(running.register_service, info(announced), cooperating_responders=True)
        )
        while True:
            # A cache keeps both the old and the new text of a record that changes within a second.
            await sleep_to_tick(limits.ANNOUNCE_SECONDS)
            if current() != announced:
                announced = current()
                await trio.to_thread.run_sync(running.update_service, info(announced))

    while True:
        await Multicast(bind, keep_announcing).run()


class Browser:
    """The games on the LAN, kept up to date while `run` runs."""

    def __init__(
        self, version: Version, bind: str | None, changed: Callable[[], None], only: bytes | None = None
    ) -> None:
        self._only = only
        self._version = version
        self._bind = bind
        self._changed = changed
        self._found: dict[str, Sighting | UnansweredGame] = {}
        self._watches: dict[str, trio.CancelScope] = {}
        # The watches that have had nothing to show yet.
        self._undecided: set[trio.CancelScope] = set()
        # Our own, so that waiting on dead hosts cannot use up the threads that bots think in.
        self._threads = trio.CapacityLimiter(limits.MAX_FOUND_GAMES)

    @property
    def probing(self) -> bool:
        """Whether a game has been announced that is not yet known to answer or not to."""
        return bool(self._undecided)

    @property
    def sightings(self) -> list[Sighting]:
        return [found for found in self._found.values() if isinstance(found, Sighting)]

    @property
    def games(self) -> list[FoundGame]:
        """Each once, with the addresses of all its players that announce it."""
        once_each: dict[bytes, FoundGame] = {}
        for found in (sighting.game for sighting in self.sightings):
            first = once_each.get(found.game, found)
            addresses = tuple(dict.fromkeys(first.addresses + found.addresses))[: limits.MAX_ADDRESSES]
            once_each[found.game] = replace(first, addresses=addresses)
        return sorted(once_each.values(), key=lambda found: (found.started, found.name, found.game))

    @property
    def unanswered(self) -> list[UnansweredGame]:
        """Each once, unless another of its players answers."""
        answering = {game.game for game in self.games}
        once_each = {
            found.game: found
            for found in self._found.values()
            if isinstance(found, UnansweredGame) and found.game not in answering
        }
        return sorted(once_each.values(), key=lambda found: (found.name, found.game))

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

        async def follow() -> None:
            async for name, gone in receive:
                if gone and name in self._watches:
                    self._watches.pop(name).cancel()
                    self._show(name, None)
                elif not gone and name not in self._watches and self._make_room():
                    self._watches[name] = trio.CancelScope()
                    nursery.start_soon(self._watch, multicast, name, self._watches[name])

        multicast, failure = Multicast(self._bind, ask), None
        while not failure:
            self._watches = {}
            for name in list(self._found):
                self._show(name, None)
            async with trio.open_nursery() as nursery:
                nursery.start_soon(follow)
                try:
                    await multicast.run()
                except ProblemError as error:
                    failure = error
                nursery.cancel_scope.cancel()
        raise failure

    def _make_room(self) -> bool:
        if len(self._watches) >= limits.MAX_FOUND_GAMES:
            dead = next((name for name in self._watches if not self._answers(name)), None)
            if dead:
                self._watches.pop(dead).cancel()
                self._show(dead, None)
            return dead is not None
        return True

    def _answers(self, name: str) -> bool:
        return isinstance(self._found.get(name), Sighting)

    def _show(self, name: str, found: Sighting | UnansweredGame | None) -> None:
        if self._found.get(name) != found:
            if found:
                self._found[name] = found
            else:
                del self._found[name]
            self._changed()

    async def _watch(self, multicast: Multicast, name: str, scope: trio.CancelScope) -> None:
        def show(found: Sighting | UnansweredGame | None) -> None:
            self._undecided.discard(scope)
            if not scope.cancel_called:
                self._show(name, found)

        with scope:
            self._undecided.add(scope)
            try:
                found = await self._look(multicast, name, show)
            finally:
                self._undecided.discard(scope)
            show(found)
            while True:
                before, asked = found, zeroconf.current_time_millis()
                if not isinstance(before, Sighting):
                    await self._ask_again(multicast, name)
                await trio.sleep(limits.PROBE_SECONDS)
                found = await self._look(multicast, name, lambda slow: None)
                # A host that died stays in the cache, but unlike one behind a firewall it says no more.
                if isinstance(found, UnansweredGame) and not _heard_since(multicast, name, asked):
                    found = None
                # One miss is forgiven, so that a game does not flicker on a poor network.
                if _standing(found) >= _standing(before):
                    show(found)

    async def _ask_again(self, multicast: Multicast, name: str) -> None:
        for running in multicast.running:
            with suppress(*FAILURES):
                await trio.to_thread.run_sync(running.send, question(self._version.program, name))

    async def _resolve(self, multicast: Multicast, name: str) -> zeroconf.ServiceInfo | None:
        service = _service(self._version.program)
        for running in multicast.running:
            ask = partial(running.get_service_info, service, name, _RESOLVE_MILLISECONDS, _MULTICAST)
            with suppress(*FAILURES):
                if info := await trio.to_thread.run_sync(ask, limiter=self._threads):
                    return info
        return None

    async def _look(
        self, multicast: Multicast, name: str, if_slow: Callable[[UnansweredGame], None]
    ) -> Sighting | UnansweredGame | None:
        info = await self._resolve(multicast, name)
        if not info or not info.port or not (advert := _from_text(info.properties)):
            return None
        hosts = [
            host for host in info.parsed_addresses() if is_shareable(host) and may_dial(self._bind, host)
        ]
        if not hosts or self._only not in (None, advert.game):
            return None
        hosts = await trio.to_thread.run_sync(_nearest_first, hosts[: limits.MAX_ADDRESSES])
        addresses = [Address(host, info.port) for host in hosts]
        program = tidy_name((info.properties.get(b"app") or b"").decode(errors="replace")) or "Python"
        ours = event_version(self._version) if advert.event else self._version
        answers: dict[Address, tuple[Version, bytes]] = {}
        causes = dict.fromkeys(addresses, TIMED_OUT)

        def unanswered() -> UnansweredGame:
            why = _why_unanswered(advert, addresses[0], causes[addresses[0]], program)
            return UnansweredGame(**vars(advert), addresses=tuple(addresses), problem=why)

        async def probe(address: Address) -> None:
            try:
                version, hello = await greeting_at(address, ours)
                if version and (not version.suits(ours) or (hello and hello.game == advert.game)):
                    answers[address] = version, hello.key if hello else b""
                    nursery.cancel_scope.cancel()
            except OSError as error:
                causes[address] = await trio.to_thread.run_sync(_cause_at, address.host, error)

        async def tell_if_slow() -> None:
            await trio.sleep(limits.ANSWER_SECONDS)
            if_slow(unanswered())

        with trio.move_on_after(limits.CONNECT_SECONDS):
            async with trio.open_nursery() as nursery:
                nursery.start_soon(tell_if_slow)
                for address in addresses:
                    nursery.start_soon(probe, address)
        if not answers:
            return unanswered()
        answered, (version, key) = next(iter(answers.items()))
        # The first address is the one shown, so it must not be a dead adapter's or a VPN's.
        addresses.sort(key=lambda address: address != answered)
        found = FoundGame(
            **vars(advert),
            addresses=tuple(addresses),
            version=str(version),
            compatible=version.suits(ours),
        )
        return Sighting(key, found)


def _standing(found: Sighting | UnansweredGame | None) -> int:
    return 2 if isinstance(found, Sighting) else 1 if found else 0


def _nearest_first(hosts: list[str]) -> list[str]:
    if len(hosts) == 1:
        return hosts
    ours = adapters()

    def distance(host: str) -> int:
        return next((rank for rank, adapter in enumerate(ours) if adapter.is_neighbour(host)), len(ours))

    return sorted(hosts, key=distance)


def _heard_since(multicast: Multicast, name: str, milliseconds: float) -> bool:
    records = (running.cache.get_by_details(name, _SRV, _IN) for running in multicast.running)
    return any(record and record.created >= milliseconds for record in records)


def _cause_at(host: str, error: OSError) -> str:
    cause = cause_of(error)
    # There is always a route to a neighbour. "No route" is then how its firewall rejects a connection.
    if cause == NO_ROUTE and any(adapter.is_neighbour(host) for adapter in adapters()):
        return REFUSED
    return cause


def _why_unanswered(advert: Advert, address: Address, cause: str, program: str) -> Problem:
    if cause in (NO_PERMISSION, NO_ROUTE):
        return problem(cause, address=address)
    where = {"address": address, "port": address.port}
    return problem("game-unanswered", name=advert.name, host=advert.host, program=program, **where)


async def greeting_at(address: Address, ours: Version) -> tuple[Version | None, Hello | None]:
    """What the peer at `address` says of itself, as far as we understand it. OSError if none is there."""
    decoder, version, budget = Decoder(), None, limits.MAX_FRAME_BYTES
    with suppress(trio.BrokenResourceError, Malformed):
        async with await trio.open_tcp_stream(address.host, address.port) as stream:
            while budget > 0 and (data := await stream.receive_some(budget)):
                budget -= len(data)
                for message in map(from_body, decoder.bodies(bytes(data))):
                    if isinstance(message, Version):
                        version = message
                        if not version.suits(ours):
                            return version, None
                    elif isinstance(message, Hello):
                        return version, message
    return None, None
