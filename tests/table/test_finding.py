"""Waiting for games, with mocks in place of the network."""

import pytest
import trio

from carcanet.table.nearby.browser import GameBrowser, find_game
from protocol import limits
from protocol.network import discovery
from protocol.network.discovery import FoundGame, UnansweredGame
from protocol.problems import problem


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


@pytest.mark.parametrize(
    ("slow", "listed", "seconds"),
    [(0.5, 1, 1), (limits.ANSWER_SECONDS, 1, limits.ANSWER_SECONDS), (60, 0, 1 + limits.CONNECT_SECONDS)],
)
async def test_a_short_wait_is_extended_for_a_while_by_a_probe(
    monkeypatch, autojump_clock, slow, listed, seconds
):
    async def look(browser, multicast, name, if_slow):
        await trio.sleep(slow)
        if_slow(UnansweredGame(bytes(16), name, "Ann", 1, 2, False, False, (), problem("full")))
        await trio.sleep_forever()

    async def run(browser):
        await browser._watch(None, "Party", trio.CancelScope())

    monkeypatch.setattr(discovery.Browser, "_look", look)
    monkeypatch.setattr(discovery.Browser, "run", run)
    _, unanswered = await GameBrowser("127.0.0.1").look_for(1)
    assert (len(unanswered), trio.current_time()) == (listed, pytest.approx(seconds, abs=0.1))
