#!/usr/bin/env python3
"""Measures the list of past games: reading a home full of records, and opening the list once it has.

The records are different whole games between random bots. With no display, set QT_QPA_PLATFORM=offscreen.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from screenshots import until

from carcanet.bots.selfplay import play_out, series_seed
from carcanet.expansions import make_setup
from carcanet.records import save_game
from carcanet.table import Options, home, past_games
from gui.window.app import application
from gui.window.loading import preload
from gui.window.loading.trio_guest import TrioGuest
from gui.window.main_window import MainWindow
from gui.window.past.screen import PastScreen

PEOPLE, GAMES_A_NIGHT, OPENINGS = 40, 4, 5


def write_records(count: int) -> None:
    setup, now = make_setup(), time.time()
    for number in range(count):
        path, seed = home() / "games" / f"{number}.carcanet", series_seed(0, number)
        if not path.exists():
            names = [f"Player {(number + 7 * seat) % PEOPLE}" for seat in range(2 + number % 5)]
            save_game(path, setup, names, seed, play_out(setup, ["random"] * len(names), seed)[1])
            night, game = divmod(number, GAMES_A_NIGHT)
            os.utime(path, (now, now - night * 86_400 - game * 3600))


def open_list() -> None:
    """Prints the seconds from the click until the list is painted, and until its pictures are too."""
    application()
    guest = TrioGuest()
    window = MainWindow(guest, Options(bind="127.0.0.1", port=0, discovery=False))
    window.resize(1366, 700)
    window.show()
    preload.finish()
    until(window.isVisible)
    start = time.perf_counter()
    window.open_past_games()
    page = window.page
    assert isinstance(page, PastScreen)
    until(lambda: page.complete)
    window.repaint()
    listed = time.perf_counter() - start
    until(lambda: not page.list.thumbnails.busy)
    window.repaint()
    print(listed, time.perf_counter() - start, len(page.list.lines))
    window.close()
    guest.stop()
    until(lambda: guest.done)


def measure(count: int) -> None:
    write_records(count)
    (home() / "cache" / "past-games").unlink(missing_ok=True)
    start = time.process_time()
    games = len(past_games())
    print(f"Reading {games} records for the first time: {time.process_time() - start:.0f} s of CPU time")
    command = [sys.executable, __file__, "--open"]
    runs = [subprocess.check_output(command, text=True).split() for _ in range(OPENINGS)]
    for place, what in enumerate((f"Until the list of {runs[0][2]} is painted", "With its pictures")):
        times = [float(run[place]) for run in runs]
        print(f"{what}: median {statistics.median(times):.2f} s, from {min(times):.2f} to {max(times):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=int, default=2000)
    parser.add_argument("--keep", type=Path, help="a scratch folder that keeps the records for the next run")
    parser.add_argument("--open", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.open:
        open_list()
        return
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["CARCANET_HOME"] = str(arguments.keep or scratch)
        measure(arguments.records)


if __name__ == "__main__":
    main()
