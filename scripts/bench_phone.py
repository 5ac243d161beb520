#!/usr/bin/env python3
"""Measures the phones' page in Chromium, with its processor slowed four times, and the window that serves it.

The board is that of a six-player game with 13 expansions, a few turns before its end.
"""

import argparse
import math
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise

from browsers import become_phone, missing, open_browser, touch
from phone_tables import link_for_mover, meanwhile, played_game, table_at, window_for
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication
from screenshots import until
from selenium.webdriver.remote.webdriver import WebDriver

from carcanet.expansions import make_setup
from carcanet.records import GamePosition
from gui.window.app import application
from gui.window.loading.trio_guest import TrioGuest
from gui.window.play.screen import PlayScreen

SLOWDOWN, TAPS, WINDOW, FRAME_MS = 4, 20, (1920, 1080), 16
# Runs in the page before the page's own scripts.
_WATCH = """
performance.setResourceTimingBufferSize(5000);
window.heard = 0;
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url).addEventListener("message", ({ data }) => (heard += new Blob([data]).size));
  }
};
addEventListener("pointerup", (event) => (window.tapped = event.timeStamp), true);
window.painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
window.firstBoard = (async () => {
  const isWhole = (all) => all.length && all.every((image) => image.complete && image.naturalWidth);
  while (!isWhole([...document.querySelectorAll("#land img")])) await new Promise((go) => setTimeout(go, 25));
  await painted();
  const bytes = performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), heard);
  return [performance.now(), bytes];
})();
"""
_AWAIT_ANSWER = """
window.answered = new Promise((done) => {
  const shown = () => painted().then(() => done(performance.now() - tapped));
  new MutationObserver(shown).observe(document.body, { attributeFilter: ["data-answers"] });
});
"""
_TIME_FRAMES = """
window.frames_ = [];
document.addEventListener("pointermove", () => frames_.push(performance.now()));
"""


def _summary(times: list[float]) -> str:
    slowest = statistics.quantiles(times, n=100, method="inclusive")[98]
    quick = sum(each < FRAME_MS for each in times) / len(times)
    median = statistics.median(times)
    return f"median {median:.1f} ms, 99th percentile {slowest:.1f} ms, {quick:.0%} under {FRAME_MS} ms"


def _load(browser: WebDriver, link: str) -> str:
    browser.get("about:blank")
    browser.get(link)
    milliseconds, size = browser.execute_script("return firstBoard")
    return f"{milliseconds / 1000:.2f} s, {size / 1e6:.2f} MB"


def _tap(browser: WebDriver, selector: str) -> float | None:
    """None if it only brought the view closer."""
    while browser.execute_script("return 'moving' in board.dataset"):
        time.sleep(0.1)
    time.sleep(0.5)
    box = browser.execute_script(
        "return document.querySelector(arguments[0]).getBoundingClientRect()", selector
    )
    browser.execute_script(_AWAIT_ANSWER)
    touch(browser, "Start", (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))
    touch(browser, "End")
    taken: float | None = browser.execute_script(
        "return Promise.race([answered, new Promise((done) => setTimeout(done, 1500, null))])"
    )
    return taken


def _taps(browser: WebDriver) -> str:
    """The tile is put on trial and taken back, again and again."""
    times: list[float] = []
    while len(times) < TAPS:
        on_trial = browser.execute_script("return !document.querySelector('#handles .back').disabled")
        times += filter(None, [_tap(browser, "#handles .back" if on_trial else "#aims .cell")])
    return _summary(times)


def _pan(browser: WebDriver) -> str:
    browser.execute_script(_TIME_FRAMES)
    for way in (1, -1) * 3:
        gesture = {"x": 195, "y": 350, "xDistance": 120 * way, "yDistance": 120 * way, "speed": 150}
        browser.execute_cdp_cmd("Input.synthesizeScrollGesture", {**gesture, "gestureSourceType": "touch"})
    moments = browser.execute_script("return frames_")
    return _summary([later - earlier for earlier, later in pairwise(moments)])


@contextmanager
def _slow_phone(*flags: str) -> Iterator[WebDriver]:
    with open_browser("chromium", flags) as browser:
        become_phone(browser)
        browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": _WATCH})
        browser.execute_cdp_cmd("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        yield browser


def measure_page(guest: TrioGuest, position: GamePosition, turns: list[int]) -> None:
    for move in (turns[0], turns[71], turns[-1]):
        window = window_for(guest, table := table_at(position.at(move)), WINDOW)
        assert table.game
        link, tiles = link_for_mover(table), len(table.game.state.board.tiles)
        with _slow_phone() as browser:
            print(f"first board of {tiles} tiles:", meanwhile(_load, browser, link))
            if move == turns[-1]:
                print("a tap's answer:", meanwhile(_taps, browser))
        if move == turns[-1]:
            # Unless told, it would wait for a screen that shows a frame every 16.7 ms.
            with _slow_phone("--disable-frame-rate-limit", "--disable-gpu-vsync") as browser:
                meanwhile(_load, browser, link_for_mover(table))
                print("a frame while panning:", meanwhile(_pan, browser))
        window.shut()


def measure_window(guest: TrioGuest, position: GamePosition, turns: list[int], phones: int) -> None:
    """Every pass of its event loop while it pans, and a move is made every half second."""
    window = window_for(guest, table := table_at(position.at(turns[-20])), WINDOW)
    page, times = window.page, []
    assert isinstance(page, PlayScreen)
    with open_browser("chromium") as browser:
        for seat in table.seats[1 : 1 + phones]:
            (link,) = table.phones.links(table.phones.invite(seat.id))
            browser.switch_to.new_window("window")
            become_phone(browser, density=1, calm=True)
            browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": _WATCH})
            meanwhile(_load, browser, link)
        for _ in range(40):
            if table.game and table.game.decision and (seat_now := table.deciding_seat):
                table.play(table.game.decision.moves[:1], seat_now.id)
            for frame in range(30):
                start = time.perf_counter()
                page.board.pan(QPointF(math.cos(frame / 5), math.sin(frame / 5)) * 14)
                QApplication.processEvents()
                times.append(1000 * (time.perf_counter() - start))
                time.sleep(max(0, 1 / 60 - times[-1] / 1000))
    print(f"the window's frames with {phones} phones:", _summary(times))
    window.shut()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=("page", "window"))
    only = parser.parse_args().only
    if lacking := missing("chromium"):
        parser.exit(1, f"This needs {lacking}.\n")
    application()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as os.environ["CARCANET_HOME"]:
        guest, (position, moves) = TrioGuest(), played_game(make_setup(["all"]), list("ABCDEF"), b"bench")
        turns = [number for number, move in enumerate(moves) if move.verb == "tile"]
        if only != "window":
            measure_page(guest, position, turns)
        for phones in (0, 5) if only != "page" else ():
            measure_window(guest, position, turns, phones)
        guest.stop()
        until(lambda: guest.done)
    return 0


if __name__ == "__main__":
    sys.exit(main())
