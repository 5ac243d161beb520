"""Waiting for games, with mocks in place of the network."""

import pytest
import trio

from carcanet.table.browser import GameBrowser, find_game
from protocol.network import discovery
from protocol.network.discovery import FoundGame


@pytest.mark.parametrize(
    ("first", "later", "joined"),
    [
        (["Friday", "Monday"], [], ["Friday"]),
        (["Friday"], ["friday"], ["friday"]),
        (["Friday", "FRIDAY"], [], []),
    ],
)
async def test_a_name_in_another_case_will_do_if_it_is_the_only_one(
    monkeypatch, autojump_clock, first, later, joined
):
    def games(browser):
        names = first + later if trio.current_time() > 1 else first
        return [FoundGame(bytes(16), name, "Ann", 1, 2, False, False, (), "1", True) for name in names]

    monkeypatch.setattr(discovery.Browser, "run", lambda browser: trio.sleep_forever())
    monkeypatch.setattr(GameBrowser, "games", property(games))
    found = []
    with trio.move_on_after(10):
        await find_game("friday", "127.0.0.1", found.append, watch=False)
    assert [game.name for game in found] == joined
