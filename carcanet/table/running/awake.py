"""Keeping the laptop from falling asleep while others depend on it. Closing its lid still does."""

import logging
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

from protocol.network.ticks import sleep_to_tick

_POLL_SECONDS = 1.0

# Without a handler, what it has to say about a desktop that it does not know would go to standard error.
logging.getLogger("wakepy").addHandler(logging.NullHandler())


async def stay_awake(needed: Callable[[], bool]) -> None:
    """Whenever `needed`, until cancelled. The system forgets the request if the program dies."""
    while True:
        await _until(needed)
        release = threading.Event()
        # A thread, since loading wakepy and asking the desktop can each take a while.
        threading.Thread(target=_hold, args=(release,), name="awake", daemon=True).start()
        try:
            await _until(lambda: not needed())
        finally:
            release.set()


async def _until(condition: Callable[[], bool]) -> None:
    await sleep_to_tick(_POLL_SECONDS)
    while not condition():
        await sleep_to_tick(_POLL_SECONDS)


def _hold(release: threading.Event) -> None:
    from wakepy import keep

    from carcanet.table.running import xfce  # noqa: F401

    # Most Windows laptops go into standby as soon as their screen turns off, whatever a program asks.
    mode = keep.presenting if sys.platform == "win32" else keep.running
    # A game survives a sleep, so a desktop that refuses is not worth a word.
    with suppress(OSError, RuntimeError), mode(on_fail="pass"):
        release.wait()
