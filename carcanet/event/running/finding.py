"""Announcing an event on the LAN, and finding its organiser again at a new address."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import trio

from carcanet.event.core.plan import MAX_ENTRANTS
from carcanet.event.network.switchboard import EventSwitchboard
from carcanet.records.match import rules
from carcanet.table.nearby.glance import Glance
from protocol import limits
from protocol.network.discovery import Advert, Sighting, announce
from protocol.network.lan import at_each_address, search_while
from protocol.peer import version_of
from protocol.problems import Problem, ProblemError


async def stay_findable(
    board: EventSwitchboard,
    event: bytes,
    bind: str | None,
    discovery: bool,
    warn: Callable[[list[Problem]], None],
) -> None:
    """Runs until cancelled."""

    def missing() -> bool:
        return not (board.organising or board.to_organiser)

    def tell(seen: Sighting) -> None:
        board.seek(seen.game.addresses)

    def moved(hosts: list[str]) -> None:
        board.hosts = tuple(hosts)

    search = partial(search_while, missing, tell, version_of(rules()), bind, lambda: event)
    tasks = [partial(_announce_while_organising, board, bind), search] if discovery else []
    await at_each_address(tasks, bind, list(board.hosts), moved, warn)


async def _announce_while_organising(board: EventSwitchboard, bind: str | None) -> None:
    async def until_no_longer() -> None:
        while board.organising:
            await trio.sleep(limits.TICK_SECONDS)
        nursery.cancel_scope.cancel()

    while not board.organising:
        await trio.sleep(limits.TICK_SECONDS)
    failure = None
    async with trio.open_nursery() as nursery:
        nursery.start_soon(until_no_longer)
        try:
            await announce(rules().name, bind, list(board.hosts), board.port, partial(_advert, board))
        except ProblemError as error:
            failure = error
            nursery.cancel_scope.cancel()
    if failure:
        raise failure


def _advert(board: EventSwitchboard) -> Advert:
    assert board.log
    state = board.log.state
    glance = Glance.at(state.plan.setup, state.plan.clock, state.plan.bank)
    glance = replace(glance, round=len(state.rounds), rounds=state.planned_rounds, percent=100 * state.over)
    counts = len(state.present), MAX_ENTRANTS
    return Advert(
        *(state.id, state.name, state.organiser, *counts, bool(state.rounds), state.locked),
        event=True,
        details=glance.details(),
    )
