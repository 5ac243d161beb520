"""What is loaded when, and the start screen's help with the network."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication

from carcanet.table import Address, GameBrowser, UnansweredGame, unfinished_games
from carcanet.table.files import saved
from gui.window.help.doctor import DoctorPanel
from protocol.problems import problem
from tests.gui.hands import LOOPBACK, click, until

ROOT = Path(__file__).parents[2]
# Notes what is loaded at the first paint, at sitting down, and at the first turn of a game.
WATCHED = """
import json, os, sys
from PySide6.QtCore import QTimer
from gui.window.start.screen import StartScreen
loaded = []
def painted(page, event):
    if not loaded:
        loaded.append(sorted(sys.modules))
        QTimer.singleShot(0, lambda: sit(page.window()))
def sit(window):
    from carcanet.expansions import make_setup
    from carcanet.table import Options, Table
    options = Options(bind="127.0.0.1", port=0, discovery=False)
    window.sit(Table.host("Ann", setup=make_setup(["all"]), options=options))
    loaded.append(sorted(sys.modules))
    window.table.lobby.add_bot("easy")
    window.table.lobby.start()
    wait(window)
def wait(window):
    if window.table.my_turn and type(window.page).__name__ == "PlayScreen":
        for show in (window._show_sync, window._show_rules, window._show_shortcuts, window.repaint):
            show()
        print(json.dumps([*loaded, sorted(sys.modules)]), flush=True)
        os._exit(0)
    QTimer.singleShot(10, lambda: wait(window))
StartScreen.paintEvent = painted
from carcanet.cli import main
main(["--bind", "127.0.0.1", "--no-discovery"])
"""


def test_little_is_loaded_before_the_start_screen_and_all_before_a_table_runs():
    done = subprocess.run([sys.executable, "-c", WATCHED], cwd=ROOT, capture_output=True, timeout=120)
    painted, seated, playing = map(set, json.loads(done.stdout))
    assert painted & {"carcanet.engine", "carcanet.records", "gui.art", "socket", "trio", "zeroconf"} == set()
    ours = ("carcanet", "gui", "protocol", "PySide6", "trio", "zeroconf", "nacl")
    assert [name for name in playing - seated if name.startswith(ours)] == []


def test_of_many_unfinished_games_only_the_newest_are_read(home, monkeypatch):
    (home / "keys").mkdir()
    keys = [home / "keys" / f"{number * 7 % 200:032x}-00.key" for number in range(200)]
    for number, key in enumerate(keys):
        key.write_bytes(b"damaged")
        os.utime(key, (10**9 + number,) * 2)
    read, peek = [], saved.peek
    monkeypatch.setattr(saved, "peek", lambda key: read.append(key) or peek(key))
    assert [game.path for game in unfinished_games(30)] == list(dict.fromkeys(read)) == keys[:-31:-1]


def test_a_game_that_does_not_answer_is_listed_with_advice_and_cannot_be_joined(open_window, monkeypatch):
    address = Address("127.0.0.1", 27183)
    why = problem(
        "game-unanswered", name="Party", host="Bea", program="Carcanet", address=address, port=27183
    )
    game = UnansweredGame(bytes(16), "Party", "Bea", 1, 6, False, False, (address,), why)
    page = open_window().page
    monkeypatch.setattr(GameBrowser, "unanswered", [game])
    page._browser = GameBrowser()
    page._unsubscribe = lambda: None
    page.refresh()
    assert "Bea should allow Carcanet through the firewall" in page.games.item(0).text()
    assert (page.join.isEnabled(), page.watch.isEnabled()) == (False, False)


@pytest.mark.parametrize("writable", [True, False])
def test_the_help_menus_doctor_says_what_it_finds(open_window, home, monkeypatch, writable):
    window = open_window(options=LOOPBACK)
    if not writable:
        monkeypatch.setenv("CARCANET_HOME", str(home / "settings.json"))
    next(action for action in window.findChildren(QAction) if action.text() == "Network doctor").trigger()
    panel = window.findChild(DoctorPanel)
    until(panel.again.isEnabled)
    click(panel.copy)
    lines = QApplication.clipboard().text().splitlines()
    assert lines[0] == ("Nothing is wrong on this computer." if writable else "Something is in the way.")
    assert lines[-1].startswith("Games and settings are saved in" if writable else "Nothing can be saved in")
    assert any(line.startswith("A game can be hosted at 127.0.0.1:") for line in lines)
