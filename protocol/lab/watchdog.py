"""Ending a process whose game has got stuck, and telling where."""

import faulthandler
import re
from pathlib import Path

# By name, before the made-up clock takes its place.
from time import monotonic

from protocol.lab.own_code import OwnCode

# Far more than a move takes on a busy computer, even while its lines are followed.
MOVE_SECONDS = 30
# Setting the timer starts a thread, which costs more than most moves do.
_SET_EVERY_SECONDS = 0.25
_FRAME = re.compile(r'File "(.+)", line (\d+)')


class _Watchdog:
    def __init__(self) -> None:
        self.seconds: float | None = None
        self._due = 0.0

    def feed(self) -> None:
        """Before each match and each move."""
        if self.seconds and (now := monotonic()) >= self._due:
            self._due = now + _SET_EVERY_SECONDS
            faulthandler.dump_traceback_later(self.seconds, exit=True)


# A process has only one such timer.
WATCHDOG = _Watchdog()


def why_stuck(subject: str, stderr: str) -> str | None:
    """None if it was not the watchdog that ended the process."""
    _, dumped, stack = stderr.rpartition("Timeout (")
    if not dumped or "(most recent call first)" not in stack:
        return None
    own = OwnCode(subject)
    places = (f" ({Path(file).name}, line {line})" for file, line in _FRAME.findall(stack) if own.has(file))
    return f"A move of '{subject}' took over {MOVE_SECONDS} s. Look for an endless loop{next(places, '')}."
