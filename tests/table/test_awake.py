from contextlib import contextmanager
from dataclasses import replace

import pytest
import wakepy

from carcanet.table import Phase, Table
from carcanet.table.running import awake
from tests.table.helpers import QUIET, until


@pytest.fixture
def requests(monkeypatch):
    """What the system has been asked, in order."""
    asked = []

    @contextmanager
    def running(on_fail):
        asked.append("stay awake")
        yield
        asked.append("may sleep")

    monkeypatch.setattr(wakepy.keep, "running", running)
    monkeypatch.setattr(awake, "_POLL_SECONDS", 0.01)
    return asked


@pytest.mark.parametrize("ending", ["played out", "left"])
async def test_the_laptop_stays_awake_from_the_lobby_until_the_game_is_over(nursery, requests, ending):
    table = Table.host("Ann", options=replace(QUIET, autoplay="random"))
    nursery.start_soon(table.run)
    await until(lambda: requests)
    assert (requests, table.phase) == (["stay awake"], Phase.LOBBY)
    if ending == "left":
        table.leave()
    else:
        table.lobby.add_bot("random")
        table.lobby.start()
    await until(lambda: len(requests) == 2)
    assert requests == ["stay awake", "may sleep"]
    assert ending == "left" or table.phase is Phase.OVER


async def test_a_game_on_one_computer_lets_it_sleep(nursery, requests):
    table = Table.local("Ann", options=replace(QUIET, autoplay="random", pace_ms=1))
    nursery.start_soon(table.run)
    table.lobby.add_bot("random")
    table.lobby.start()
    await until(lambda: len(table.history) > 40)
    assert requests == []
