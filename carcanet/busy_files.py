"""Outlasting a virus scanner or a backup, which on Windows hold a file for a moment after each change."""

import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

# Short in all, since the caller may be the window.
_PAUSES_SECONDS = (0.01, 0.03, 0.06, 0.15)


def retry_while_busy(action: Callable[[], T]) -> T:
    for pause in _PAUSES_SECONDS:
        try:
            return action()
        except PermissionError:
            time.sleep(pause)
    return action()
