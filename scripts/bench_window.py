#!/usr/bin/env python3
"""Measures the window: frames while panning, zooming and counting, time to start, and its load when idle.

Qt paints in software, so no graphics card is involved. With no display, set QT_QPA_PLATFORM=offscreen.
"""

import argparse
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable

from bench_start import measure_start
from PySide6.QtCore import QEvent, QObject, QPointF
from PySide6.QtWidgets import QApplication, QWidget
from screenshots import moves_until, pause, play, until

from carcanet.bots.selfplay import play_out
from carcanet.expansions import make_setup
from carcanet.records import COLOURS
from carcanet.table import Options, SeatView, Table
from gui.turn.scene import Scene
from gui.window.app import application
from gui.window.board.board_view import BoardView
from gui.window.loading.trio_guest import TrioGuest
from gui.window.main_window import MainWindow
from gui.window.result.ranking import Ranking
from gui.window.result.screen import ResultScreen

FRAMES, IDLE_SECONDS = 600, 20
LOOPBACK = Options(bind="127.0.0.1", port=0)
# On a busy machine, the painting thread's own time says more than the wall's.
_clock = time.thread_time if "--processor-time" in sys.argv else time.perf_counter


def _frames(board: BoardView, move: Callable[[int], None]) -> str:
    times = []
    for frame in range(FRAMES):
        start = _clock()
        move(frame)
        # This paints, and also runs any redrawing of stretched pictures that has come due.
        QApplication.processEvents()
        times.append(1000 * (_clock() - start))
    return _summary(times)


def _summary(times: list[float]) -> str:
    median, slowest = statistics.median(times), statistics.quantiles(times, n=100)[98]
    return f"median {median:.1f} ms, 99th percentile {slowest:.1f} ms, slowest {max(times):.0f} ms"


def measure_frames() -> None:
    game, _ = play_out(make_setup(["all"]), ["easy"] * 6, b"bench")
    board = BoardView()
    board.resize(1920, 1080)
    board.show_scene(
        Scene(game.state, [SeatView(0, colour, colour, None, True, True) for colour in COLOURS], aids=True)
    )
    board.show()
    pause(500)
    until(lambda: not board.easel.sprites.busy)
    print(f"{len(game.state.board.tiles)} tiles, {len(game.state.pieces)} figures, {board.size().toTuple()}")

    def circle(frame: int) -> None:
        board.pan(QPointF(math.cos(frame / 25), math.sin(frame / 25)) * 14)

    print("panning the whole board:", _frames(board, circle))
    print(
        "zooming in and out:",
        _frames(board, lambda frame: board.zoom(1.04 if frame % 100 < 50 else 1 / 1.04)),
    )
    board.zoom(2.5)
    print("panning close up:", _frames(board, circle))
    board.close()


def _frames_while(going_on: Callable[[], bool], page: QWidget) -> str:
    """Every pass of the event loop in which something is painted, with all else that the pass does."""
    painted, times = _Painted(), []
    for widget in page.findChildren(QWidget):
        if isinstance(widget, BoardView | Ranking):
            widget.installEventFilter(painted)
    while going_on():
        painted.seen, start = False, _clock()
        QApplication.processEvents()
        if painted.seen:
            times.append(1000 * (_clock() - start))
        time.sleep(0.001)
    return f"{len(times)} frames, {_summary(times)}"


class _Painted(QObject):
    seen = False

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        self.seen |= event.type() == QEvent.Type.Paint
        return False


def _first_frame(window: MainWindow) -> str:
    """The pass of the event loop that makes the result's screen, and the one that first paints its board."""
    while not isinstance(window.page, ResultScreen):
        start = _clock()
        QApplication.processEvents()
        making = 1000 * (_clock() - start)
        time.sleep(0.001)
    window.page.board.installEventFilter(painted := _Painted())
    start = _clock()
    while not painted.seen:
        QApplication.processEvents()
    return f"{1000 * (_clock() - start):.0f} ms, after {making:.0f} ms for the last move and the new screen"


def _idle_load() -> str:
    start = time.process_time()
    pause(IDLE_SECONDS * 1000)
    return f"{(time.process_time() - start) / IDLE_SECONDS:.2%} of a core"


def measure_count() -> None:
    """The whole show at its own pace, straight after the last move."""
    guest = TrioGuest()
    table = Table.local("A", setup=make_setup(["all"]), seed=b"bench")
    for name in "BCDEF":
        table.lobby.add_seat(name)
    table.lobby.start()
    window = MainWindow(guest, LOOPBACK, table=table)
    window.settings.sound = False
    window.resize(1920, 1080)
    window.show()
    until(lambda: table.game)
    *moves, last = moves_until(table, lambda state: False)
    play(table, moves)
    pause(5000)
    table.play([last])
    first = _first_frame(window)
    page = window.page
    assert isinstance(page, ResultScreen)
    count = page.count
    print(f"final count: {len(count.steps)} steps, {window.size().toTuple()}")
    print("its first frame:", first)
    print("counting:", _frames_while(lambda: count.position is not None, page))
    print("confetti:", _frames_while(page.confetti.isVisible, page))
    pause(2000)
    until(lambda: not page.board.easel.sprites.busy)
    print("idle, on the result:", _idle_load())
    window.close()
    guest.stop()
    until(lambda: guest.done)


def measure_idle() -> None:
    guest, host = TrioGuest(), Table.host("A", max_seats=2, start_when_full=True, options=LOOPBACK)
    window = MainWindow(guest, LOOPBACK, table=host)
    window.show()
    until(lambda: host.addresses)
    # The other player is a process of its own, and takes longer over a move than this runs.
    other = f"-m carcanet join {host.addresses[0]} --headless --bind 127.0.0.1 --no-discovery --pace 600000"
    with subprocess.Popen([sys.executable, *other.split()], stdout=subprocess.DEVNULL) as peer:
        try:
            until(lambda: host.game)
            pause(5000)
            print("idle, with one other peer:", _idle_load())
        finally:
            peer.terminate()
    window.close()
    guest.stop()
    until(lambda: guest.done)


def main() -> int:
    measures = {
        "frames": measure_frames,
        "count": measure_count,
        "start": measure_start,
        "idle": measure_idle,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=measures)
    parser.add_argument("--processor-time", action="store_true", help="for the frames, on a busy machine")
    only = parser.parse_args().only
    application()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as os.environ["CARCANET_HOME"]:
        for name in [only] if only else measures:
            measures[name]()
    return 0


if __name__ == "__main__":
    sys.exit(main())
