"""Keeping a peer findable on the LAN, and finding its players when they turn up somewhere new."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from typing import Any

import trio

from protocol import limits
from protocol.lobby.hosting import Hosting
from protocol.lobby.joining import Joining
from protocol.network.discovery import Advert, Browser, Sighting, announce, hosts_change
from protocol.network.interfaces import own_hosts
from protocol.network.ticks import sleep_to_tick
from protocol.peer import Peer
from protocol.problems import Problem, ProblemError
from protocol.wire.messages import Version

# Links come and go as a mesh forms, and redialling mends most breaks sooner than a search could.
_SEARCH_AFTER_SECONDS = 1.0


async def stay_findable(
    peer: Peer[Any],
    bind: str | None,
    discovery: bool,
    warn: Callable[[list[Problem]], None],
    details: Callable[[], Mapping[str, str]] = dict,
) -> None:
    """Runs until cancelled. `details` gives those of the `Advert`."""
    tasks = [partial(_announce, peer, bind, details), partial(_search, peer, bind)] if discovery else []

    def moved(hosts: list[str]) -> None:
        peer.listening(hosts, peer.switchboard.port)

    await at_each_address(tasks, bind, list(peer.switchboard.hosts), moved, warn)


async def at_each_address(
    tasks: Sequence[Callable[[], Awaitable[None]]],
    bind: str | None,
    hosts: list[str],
    moved: Callable[[list[str]], None],
    warn: Callable[[list[Problem]], None],
) -> None:
    """Run discovery's `tasks` until cancelled, and afresh whenever this computer has `moved` from `hosts`.

    Zeroconf that does not work is mentioned once, and tried again and again.
    """
    warned = False

    async def guarded(task: Callable[[], Awaitable[None]]) -> None:
        nonlocal warned
        while True:
            try:
                await task()
            except ProblemError as error:
                if not warned:
                    warned = True
                    warn([error.problem])
            await trio.sleep(limits.MULTICAST_RETRY_SECONDS)

    while True:
        async with trio.open_nursery() as nursery:
            for task in tasks:
                nursery.start_soon(guarded, task)
            await hosts_change(bind, hosts)
            nursery.cancel_scope.cancel()
        moved(hosts := own_hosts(bind))
        warn([])


async def _announce(peer: Peer[Any], bind: str | None, details: Callable[[], Mapping[str, str]]) -> None:
    """The host announces a lobby, and every player a game in progress."""

    def advert() -> Advert:
        terms = peer.terms
        assert terms
        creator = terms.seats[0].name if terms.seats else terms.name
        taken = len(peer.log.seats if peer.log else terms.seats)
        capacity = peer.lobby.capacity if peer.lobby else taken
        locked = peer.door.locking.lock is not None
        return Advert(
            terms.game, terms.name, creator, taken, capacity, bool(peer.sync), locked, details=details()
        )

    while not (isinstance(peer.lobby, Hosting) or (peer.sync and peer.terms and peer.key in peer.terms.keys)):
        await trio.sleep(limits.TICK_SECONDS)
    await announce(peer.rules.name, bind, list(peer.switchboard.hosts), peer.switchboard.port, advert)


async def _search(peer: Peer[Any], bind: str | None) -> None:
    """Browse for as long as anyone is missing, and tell the core where they are."""

    def missing() -> bool:
        if peer.sync:
            return not all(peer.links.to(key) for key in peer.sync.ending.unfinished)
        return isinstance(peer.lobby, Joining) and not peer.lobby.gate and peer.switchboard.game is not None

    def tell(seen: Sighting) -> None:
        if isinstance(peer.lobby, Joining):
            peer.lobby.also_try(seen.game.addresses)
        elif peer.sync and seen.key in peer.sync.ending.unfinished and not peer.links.to(seen.key):
            peer.mesh.learn(seen.key, seen.game.addresses)

    await search_while(missing, tell, peer.links.version, bind, lambda: peer.switchboard.game)


async def search_while(
    missing: Callable[[], bool],
    tell: Callable[[Sighting], None],
    version: Version,
    bind: str | None,
    game: Callable[[], bytes | None],
) -> None:
    """Runs until cancelled, and browses for that game whenever someone has been `missing` for a moment."""

    def tell_all() -> None:
        for seen in browser.sightings:
            tell(seen)

    async def until_found() -> None:
        while missing():
            tell_all()
            await trio.sleep(limits.TICK_SECONDS)
        scope.cancel()

    while True:
        was_missing = missing()
        await sleep_to_tick(_SEARCH_AFTER_SECONDS)
        if was_missing and missing():
            browser = Browser(version, bind, tell_all, only=game())
            failure = None
            async with trio.open_nursery() as nursery:
                scope = nursery.cancel_scope
                nursery.start_soon(until_found)
                try:
                    await browser.run()
                except ProblemError as error:
                    failure = error
                    scope.cancel()
            if failure:
                raise failure
