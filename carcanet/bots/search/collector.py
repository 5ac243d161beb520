"""Keeping Python's cycle collector out of a search."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """A search keeps its many ratings to its end. Looking through them for cycles would add half again."""
    if not gc.isenabled():
        # Whoever turned it off, such as another thread's search, turns it on again.
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
