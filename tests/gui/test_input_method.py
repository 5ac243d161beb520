"""Typing Chinese on Linux."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

from gui.window.input_method import for_fcitx, reaching_fcitx
from tests.cli.processes import PATIENCE

IBUS = {"QT_IM_MODULE": "ibus", "IBUS_USE_PORTAL": "1"}
WAYLAND = {"WAYLAND_DISPLAY": "wayland-0"}
CHEWING = """
[Groups/0]
Name=Default
Default Layout=us
DefaultIM=chewing

[Groups/0/Items/0]
Name=keyboard-us

[Groups/0/Items/1]
Name=chewing

[GroupOrder]
0=Default
"""
# The program as it starts for a player, with the chat of a lobby under the keys.
CHATTING = """
import sys
from PySide6.QtCore import QTimer
from carcanet.table import Options, Table
from gui.window.app import application, run_window

def look():
    chat = getattr(app.activeWindow() and app.activeWindow().page, "chat", None)
    if chat and not chat.entry.hasFocus():
        chat.entry.setFocus()
        print("ready", flush=True)
    if chat and chat.entry.isModified():
        chat.entry.setModified(False)
        print("typed", flush=True)
    if table.chat.lines:
        print(ascii(table.chat.lines[0].text), flush=True)
        app.closeAllWindows()

app, options = application(), Options(bind="127.0.0.1", port=0, discovery=False)
table = Table.host("Ann", options=options)
timer = QTimer(interval=50, timeout=look)
timer.start()
QTimer.singleShot(1000 * int(sys.argv[1]), app.closeAllWindows)
run_window(options, "Ann", table)
"""


@pytest.mark.parametrize(
    ("desktop", "changes"),
    [
        ({"QT_IM_MODULE": "fcitx"}, IBUS),
        ({"QT_IM_MODULE": "fcitx5", **WAYLAND}, IBUS),
        ({"XMODIFIERS": "@im=fcitx"}, IBUS),
        ({"XMODIFIERS": "@im=fcitx", "QT_IM_MODULE": "xim"}, IBUS),
        ({"XMODIFIERS": "@im=fcitx", "QT_QPA_PLATFORM": "xcb", **WAYLAND}, IBUS),
        ({"QT_IM_MODULES": "wayland;fcitx"}, {"QT_IM_MODULES": "wayland;ibus", "IBUS_USE_PORTAL": "1"}),
        ({"XMODIFIERS": "@im=fcitx", **WAYLAND}, {}),
        ({"XMODIFIERS": "@im=fcitx", "QT_IM_MODULE": "compose"}, {}),
        ({"XMODIFIERS": "@im=ibus"}, {}),
        ({}, {}),
    ],
)
def test_only_a_desktop_that_chose_fcitx_is_sent_to_ibus(desktop, changes):
    assert for_fcitx(desktop) == changes


def test_other_programs_get_the_desktops_own_choice(monkeypatch):
    monkeypatch.delenv("QT_IM_MODULES", raising=False)
    monkeypatch.setenv("QT_IM_MODULE", "fcitx")
    before = dict(os.environ)
    with reaching_fcitx():
        assert os.environ["QT_IM_MODULE"] == "ibus"
    assert os.environ == before


@pytest.mark.skipif(
    not all(map(shutil.which, ("Xvfb", "xdotool", "dbus-daemon", "fcitx5")))
    or not Path("/usr/share/fcitx5/addon/chewing.conf").exists(),
    reason="needs Xvfb, xdotool, D-Bus, and fcitx5 with Chewing",
)
def test_real_fcitx5_types_chinese_into_the_chat(tmp_path):
    own = {name: str(tmp_path) for name in ("HOME", "XDG_RUNTIME_DIR", "CARCANET_HOME")}
    desktop = {"PATH": os.environ["PATH"], "PYTHONPATH": str(Path(__file__).parents[2]), **own}
    desktop |= {"QT_IM_MODULE": "fcitx", "XMODIFIERS": "@im=fcitx", "LANG": "C.UTF-8"}
    (tmp_path / ".config/fcitx5").mkdir(parents=True)
    (tmp_path / ".config/fcitx5/profile").write_text(CHEWING)

    def start(*command):
        process = stack.enter_context(
            subprocess.Popen(command, env=desktop, stdout=subprocess.PIPE, text=True)
        )
        stack.callback(process.terminate)
        return process.stdout

    def run(*command):
        return subprocess.run(command, env=desktop, capture_output=True, text=True, timeout=PATIENCE).stdout

    def until(answer, *command):
        deadline = time.monotonic() + PATIENCE
        while answer not in run(*command):
            assert time.monotonic() < deadline, command
            time.sleep(0.1)

    with ExitStack() as stack:
        desktop["DISPLAY"] = ":" + start("Xvfb", "-displayfd", "1", "-nolisten", "tcp").readline().strip()
        bus = start(
            "dbus-daemon", "--session", "--print-address", f"--address=unix:dir={tmp_path}"
        ).readline()
        desktop["DBUS_SESSION_BUS_ADDRESS"] = desktop["DBUS_SYSTEM_BUS_ADDRESS"] = bus.strip()
        start("fcitx5", "--disable=all", "--enable=keyboard,xcb,dbus,ibusfrontend,chewing")
        ask = (
            "dbus-send",
            "--print-reply",
            "--dest=org.freedesktop.DBus",
            "/",
            "org.freedesktop.DBus.ListNames",
        )
        until("org.freedesktop.portal.IBus", *ask)
        window = start(sys.executable, "-c", CHATTING, str(PATIENCE // 4))
        run("xdotool", "search", "--sync", "--onlyvisible", "--name", "Carcanet", "windowfocus")
        assert window.readline() == "ready\n"
        until("2", "sh", "-c", "fcitx5-remote -o; fcitx5-remote")
        # Bopomofo. The first Enter ends the phrase, and the second sends it.
        run("xdotool", "key", *"su3cl3", "Return")
        assert window.readline() == "typed\n"
        run("xdotool", "sleep", "0.2", "key", "Return")
        assert window.read().split()[-1] == f"{'你好'!a}"
