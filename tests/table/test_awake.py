import sys
import threading
from contextlib import contextmanager
from dataclasses import replace
from types import SimpleNamespace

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
    monkeypatch.setattr(wakepy.keep, "presenting", running)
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


def hold_for_an_instant():
    (released := threading.Event()).set()
    awake._hold(released)


@pytest.mark.parametrize(("platform", "unused"), [("win32", "running"), ("darwin", "presenting")])
def test_only_windows_needs_its_screen_kept_on(requests, monkeypatch, platform, unused):
    monkeypatch.setattr(awake, "sys", SimpleNamespace(platform=platform))
    monkeypatch.delattr(wakepy.keep, unused)
    hold_for_an_instant()
    assert requests == ["stay awake", "may sleep"]


@pytest.mark.skipif(sys.platform != "linux", reason="D-Bus is Linux's")
def test_xfces_power_manager_is_asked(monkeypatch):
    asked = []

    def power_manager(method, call):
        if call.method.service != "org.freedesktop.PowerManagement":
            raise RuntimeError("no such service")
        asked.append(call.method.name)
        return (7,)

    monkeypatch.setattr(wakepy.Method, "process_dbus_call", power_manager)
    monkeypatch.setenv("XDG_SESSION_DESKTOP", "xfce")
    monkeypatch.delenv("WAKEPY_FAKE_SUCCESS", raising=False)
    hold_for_an_instant()
    assert asked == ["Inhibit", "UnInhibit"]
