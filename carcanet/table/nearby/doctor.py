"""Why this computer cannot see or be seen. It sends only what discovery and joining send."""

import os
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address

import trio

from carcanet.records.match import rules
from carcanet.table.home import home
from carcanet.table.nearby.browser import GameBrowser
from carcanet.table.options import Options
from carcanet.table.problems import problem
from protocol import limits
from protocol.network.adapters import Adapter, adapters
from protocol.network.echo import hears_itself
from protocol.network.firewall import firewall_name
from protocol.network.interfaces import listen, own_hosts
from protocol.network.multicast import multicast_hosts
from protocol.problems import NO_PERMISSION, Problem, ProblemError, cause_of, reason_for
from protocol.wire.addresses import DEFAULT_PORT, Address, parse_bind

CHECKS = ADAPTERS, DISCOVERY, PORT, HOME = ("adapters", "discovery", "port", "home")
LISTEN_SECONDS = 3.0
# Of adapters or games in one sentence.
_MAX_NAMED = 5
# More than the longest record with its key file.
_ROOM_BYTES = 256 * 1024


@dataclass(frozen=True)
class Finding:
    """What one of `CHECKS` has to say, and whether that is a fault which stands in the way of play."""

    check: str
    words: Problem
    fault: bool = False


def verdict(findings: Sequence[Finding]) -> bool | None:
    """Whether one check's findings are good, or None if it could not be made."""
    if any(each.words.code == "not-checked" for each in findings):
        return None
    return not any(each.fault for each in findings)


async def examine(
    options: Options, seconds: float = LISTEN_SECONDS, open_at: Address | None = None
) -> list[Finding]:
    """In the order of `CHECKS`. It listens for games for `seconds`. ProblemError for a bad `bind`.

    `open_at` is the address of a table that is open already, whose port is then the one to check.
    """
    bind = parse_bind(options.bind)
    found = list(_adapters(bind, await trio.to_thread.run_sync(adapters)))
    # Without an address to use, the next two checks could only mislead.
    unusable = any(each.fault for each in found)
    if not options.discovery:
        found.append(Finding(DISCOVERY, problem("discovery-off")))
    elif unusable:
        found.append(Finding(DISCOVERY, problem("not-checked")))
    else:
        found += [*await _echo(bind), *await _games(bind, seconds)]
    if unusable:
        found.append(Finding(PORT, problem("not-checked")))
    elif open_at:
        found += [await _reach(open_at, "port-answers"), _firewall_advice(open_at.port)]
    else:
        found += await _port(bind, options.port)
    if any(each.fault for each in found):
        # It blames the network, which is fair only if this computer is sound.
        found = [each for each in found if each.words.code != "games-none"]
    return [*found, await trio.to_thread.run_sync(_home)]


def _named(names: Sequence[str]) -> str:
    return ", ".join(names[:_MAX_NAMED]) + (f" (+{len(names) - _MAX_NAMED})" if names[_MAX_NAMED:] else "")


def _adapters(bind: str | None, every: list[Adapter]) -> Iterator[Finding]:
    up, down = [each for each in every if each.up], [each for each in every if not each.up]
    if bind:
        try:
            listen(bind, 0).close()
        except ProblemError as error:
            # The addresses that it could have been follow.
            yield Finding(ADAPTERS, error.problem, fault=True)
        else:
            yield Finding(ADAPTERS, problem("adapter-bound", host=bind))
            return
    if not up:
        yield Finding(ADAPTERS, problem("adapter-none"), fault=True)
    else:
        yield Finding(ADAPTERS, problem("adapter-best", host=up[0].host, name=up[0].name))
        if ip_address(up[0].host).is_link_local:
            yield Finding(ADAPTERS, problem("adapter-unassigned", name=up[0].name))
    if vpn := next((each for each in up if each.routed and each.tunnel), None):
        yield Finding(ADAPTERS, problem("adapter-vpn", name=vpn.name))
    for code, some in (("adapter-others", up[1:]), ("adapter-down", down)):
        if some:
            yield Finding(ADAPTERS, problem(code, adapters=_named([f"{a.name} {a.host}" for a in some])))


async def _echo(bind: str | None) -> list[Finding]:
    """On the likeliest adapter, which is the one that leads to the other players."""
    host = (await trio.to_thread.run_sync(multicast_hosts, bind))[0]
    if ip_address(host).version == 6:
        # The echo speaks only IPv4.
        return []
    try:
        if await hears_itself(rules().name, host):
            return [Finding(DISCOVERY, problem("discovery-works", host=host))]
        words = problem("discovery-unheard", host=host, program=firewall_name())
    except OSError as error:
        forbidden = cause_of(error) == NO_PERMISSION
        code = "discovery-forbidden" if forbidden else "discovery-fails"
        words = problem(code, host=host, reason=reason_for(error))
    return [Finding(DISCOVERY, words, fault=True)]


async def _games(bind: str | None, seconds: float) -> list[Finding]:
    try:
        games, unanswered = await GameBrowser(bind).look_for(seconds)
    except ProblemError as error:
        return [Finding(DISCOVERY, error.problem, fault=True)]
    found = [Finding(DISCOVERY, game.problem, fault=True) for game in unanswered[:_MAX_NAMED]]
    if games:
        found.insert(0, Finding(DISCOVERY, problem("games-seen", names=_named([g.name for g in games]))))
    return found or [Finding(DISCOVERY, problem("games-none"))]


async def _port(bind: str | None, asked: int | None) -> list[Finding]:
    try:
        listener = listen(bind, asked)
    except ProblemError as error:
        return [Finding(PORT, error.problem, fault=True)]
    with listener:
        address = Address((await trio.to_thread.run_sync(own_hosts, bind))[0], listener.getsockname()[1])
        reached = await _reach(address, "port-open")
    port = asked or DEFAULT_PORT
    if asked is None and address.port != port and not reached.fault:
        reached = Finding(PORT, problem("port-taken", port=port))
    return [reached, _firewall_advice(port)]


async def _reach(address: Address, success: str) -> Finding:
    with trio.move_on_after(limits.CONNECT_SECONDS), suppress(OSError):
        async with await trio.open_tcp_stream(address.host, address.port):
            return Finding(PORT, problem(success, address=address))
    return Finding(PORT, problem("port-blocked", address=address, port=address.port), fault=True)


def _firewall_advice(port: int) -> Finding:
    if sys.platform == "linux":
        return Finding(PORT, problem("firewall-port", port=port))
    # Not `sys.executable`, which in a virtual environment only starts the program that is listed.
    path = os.path.realpath(getattr(sys, "_base_executable", sys.executable))
    return Finding(PORT, problem("firewall-program", program=firewall_name(), path=path))


def _home() -> Finding:
    try:
        home().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=home()) as file:
            file.write(bytes(_ROOM_BYTES))
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        return Finding(HOME, problem("home-fails", path=home(), reason=reason_for(error)), fault=True)
    return Finding(HOME, problem("home-works", path=home()))
