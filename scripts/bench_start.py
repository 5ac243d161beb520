#!/usr/bin/env python3
"""Measures the window's start against that of an empty PySide6 window, with an empty home and a crowded one.

With no display, set QT_QPA_PLATFORM=offscreen.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import trio

from carcanet.table import Options, Table

STARTS, UNFINISHED_GAMES = 15, 2000
_EMPTY = """
import os
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow
class Window(QMainWindow):
    def paintEvent(self, event):
        QTimer.singleShot(0, lambda: (print(0, flush=True), os._exit(0)))
app = QApplication([])
window = Window()
window.resize(1340, 820)
window.show()
app.exec()
"""
# The real command. Once its start screen is painted a button is pressed, and once a condition holds it prints
# the longest time for which the event loop did not turn, and leaves.
_CARCANET = """
import os, time
from PySide6.QtCore import QTimer
from gui.window.loading import preload
from gui.window.start.screen import StartScreen
def painted(page, event, paint=StartScreen.paintEvent):
    StartScreen.paintEvent = paint
    paint(page, event)
    window = page.window()
    def wait(last, longest):
        now = time.perf_counter()
        longest = max(longest, now - last)
        if {until}:
            window.repaint()
            print(longest, flush=True)
            os._exit(0)
        QTimer.singleShot(0, lambda: wait(now, longest))
    QTimer.singleShot(0, lambda: ({press}, wait(time.perf_counter(), 0)))
StartScreen.paintEvent = painted
from carcanet.cli import main
main(["--bind", "127.0.0.1"])
"""
_MOMENTS = {
    "a click is answered": ("page.join_address.click()", "window.notice.isVisible()"),
    "unfinished games are listed": ("None", "page.unfinished._games is not None"),
    "everything is loaded": ("None", "not preload._steps"),
    "a lobby is open, if Host is clicked at once": ("page.host.click()", "window.table.addresses"),
}


def _leave_unfinished(home: Path, count: int) -> None:
    async def begin() -> None:
        table = Table.local("Ann", options=Options())
        table.lobby.add_seat("Bob")
        table.lobby.start()
        table.subscribe(lambda: table.leave() if table.saving.path else None)
        await table.run()

    os.environ["CARCANET_HOME"] = str(home)
    for _ in range(count):
        trio.run(begin)


def _run(program: str, home: Path) -> tuple[float, float]:
    """The time until it has printed, and what it printed."""
    # An installed program has its bytecode; the first run writes it, and the median leaves that run out.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", program],
        env={**environment, "CARCANET_HOME": str(home)},
        check=True,
        timeout=60,
        stdout=subprocess.PIPE,
    )
    return time.perf_counter() - start, float(done.stdout)


def measure_start(starts: int = STARTS, games: int = UNFINISHED_GAMES) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        homes = {"an empty home": Path(folder, "empty"), f"{games} unfinished games": Path(folder, "crowded")}
        _leave_unfinished(Path(folder, "crowded"), games)
        runs: dict[tuple[str, str], list[tuple[float, float]]] = {(h, m): [] for h in homes for m in _MOMENTS}
        empties = []
        for _ in range(starts):
            for (home, moment), taken in runs.items():
                press, until = _MOMENTS[moment]
                empties.append(empty := _run(_EMPTY, homes[home])[0])
                seconds, pause = _run(_CARCANET.format(press=press, until=until), homes[home])
                # Each against the empty window just before it, so that a change of load falls on both.
                taken.append((seconds / empty, pause))
    print(f"an empty window: {statistics.median(empties):.2f} s")
    for (home, moment), taken in runs.items():
        ratio, pause = (statistics.median(column) for column in zip(*taken, strict=True))
        longest = (
            f", the longest pause being {1000 * pause:.0f} ms" if moment == "everything is loaded" else ""
        )
        print(f"with {home}, {moment} at {ratio:.2f} times that{longest}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--starts", type=int, default=STARTS)
    parser.add_argument("--games", type=int, default=UNFINISHED_GAMES)
    args = parser.parse_args()
    measure_start(args.starts, args.games)
    return 0


if __name__ == "__main__":
    sys.exit(main())
