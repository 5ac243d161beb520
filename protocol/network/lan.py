"""Keeping a peer findable on the LAN, and finding its players when they turn up somewhere new."""

from collections.abc import Callable
from typing import Any

import trio

from protocol import limits
from protocol.lobby.hosting import Hosting
from protocol.lobby.joining import Joining
from protocol.network.discovery import Advert, Browser, announce, hosts_change
from protocol.network.interfaces import own_hosts
from protocol.network.ticks import sleep_to_tick
from protocol.peer import Peer
from protocol.problems import Problem, ProblemError

# Links come and go as a mesh forms, and redialling mends most breaks sooner than a search could.
_SEARCH_AFTER_SECONDS = 1.0


async def stay_findable(
    peer: Peer[Any], bind: str | None, discovery: bool, warn: Callable[[list[Problem]], None]
) -> None:
    """Runs until cancelled. Zeroconf that does not work is mentioned once, and tried again and again."""
    warned = False

    async def guarded(task: Callable[[Peer[Any], str | None], Any]) -> None:
        nonlocal warned
        while True:
            try:
                await task(peer, bind)
            except ProblemError as error:
                if not warned:
                    warned = True
                    warn([error.problem])
            await trio.sleep(limits.MULTICAST_RETRY_SECONDS)

    while True:
        async with trio.open_nursery() as nursery:
            if discovery:
                nursery.start_soon(guarded, _announce)
                nursery.start_soon(guarded, _search)
            await hosts_change(bind, list(peer.switchboard.hosts))
            nursery.cancel_scope.cancel()
        peer.listening(own_hosts(bind), peer.switchboard.port)
        warn([])


async def _announce(peer: Peer[Any], bind: str | None) -> None:
    """The host announces a lobby, and every player a game in progress."""

    def advert() -> Advert:
        terms = peer.terms
        assert terms
        creator = terms.seats[0].name if terms.seats else terms.name
        taken = len(peer.log.seats if peer.log else terms.seats)
        capacity = peer.lobby.capacity if peer.lobby else taken
        locked = peer.door.locking.lock is not None
        return Advert(terms.game, terms.name, creator, taken, capacity, bool(peer.sync), locked)

    while not (isinstance(peer.lobby, Hosting) or (peer.sync and peer.terms and peer.key in peer.terms.keys)):
        await trio.sleep(limits.TICK_SECONDS)
    await announce(peer.rules.name, bind, list(peer.switchboard.hosts), peer.switchboard.port, advert)


async def _search(peer: Peer[Any], bind: str | None) -> None:
    """Browse for as long as anyone is missing, and tell the core where they are."""

    def missing() -> bool:
        if peer.sync:
            return not all(peer.links.to(key) for key in peer.sync.ending.unfinished)
        return isinstance(peer.lobby, Joining) and not peer.lobby.gate and peer.switchboard.game is not None

    def tell() -> None:
        for seen in browser.sightings:
            if isinstance(peer.lobby, Joining):
                peer.lobby.also_try(seen.game.addresses)
            elif peer.sync and seen.key in peer.sync.ending.unfinished and not peer.links.to(seen.key):
                peer.mesh.learn(seen.key, seen.game.addresses)

    async def until_found() -> None:
        while missing():
            tell()
            await trio.sleep(limits.TICK_SECONDS)
        scope.cancel()

    while True:
        was_missing = missing()
        await sleep_to_tick(_SEARCH_AFTER_SECONDS)
        if was_missing and missing():
            browser = Browser(peer.links.version, bind, tell, only=peer.switchboard.game)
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
