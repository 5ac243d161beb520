"""Loading the program a piece at a time, between clicks, once the start screen is on view.

`finish` loads whatever is left before a table runs, so that no import can hold up its heartbeats.
"""

import gc
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from importlib import import_module

from PySide6.QtCore import QCoreApplication, QObject, QTimer
from shiboken6 import isValid

# The event loop's exit code for Ctrl-C, which trio is not yet there to catch.
INTERRUPTED = 130

# Each module is listed after those that it imports, so that no single step takes long.
ART = ("hashlib", "carcanet.engine", "carcanet.expansions", "gui.expansions", "gui.art.figures", "gui.art")
SAVED_GAMES = (
    *ART,
    *("socket", "ssl", "asyncio", "cbor2", "nacl.signing", "filelock", "protocol.wire.terms"),
    *("protocol.wire.messages", "protocol.replication.log", "carcanet.records", "carcanet.table.files.saved"),
    "carcanet.event.saved",
)
NETWORK = (
    *SAVED_GAMES,
    *(
        "attrs",
        "sortedcontainers",
        "idna",
        "outcome",
        "trio",
        "psutil",
        "zeroconf",
        "protocol.replication.sync",
    ),
    *("protocol.peer", "carcanet.table.nearby.browser", "gui.story.glance"),
)
_TABLE = (*NETWORK, "carcanet.bots", "carcanet.table.table", "carcanet.table.past.standings")
# Of these packages every module is loaded, since many are found by name on first use.
_WHOLE = ("gui", "carcanet.event", "carcanet.bots.expansions")

_steps: deque[str | Callable[[], object]] = deque()


def when_loaded(
    modules: Sequence[str], then: Callable[[], object], owner: QObject, *, first: bool = False
) -> None:
    """Calls `then` now if it can, and otherwise in its turn after `start`, unless `owner` has gone."""
    if all(name in sys.modules for name in modules):
        then()
        return
    steps: list[str | Callable[[], object]] = [*modules, lambda: isValid(owner) and then()]
    _steps.extendleft(reversed(steps)) if first else _steps.extend(steps)


def start() -> None:
    gc.enable()
    _steps.extend([*_TABLE, lambda: _steps.extend(_every_module())])
    QTimer.singleShot(0, _go_on)


def finish() -> None:
    while _steps:
        _step()
    for name in (*_TABLE, *_every_module()):
        import_module(name)


def _go_on() -> None:
    try:
        while _steps and _steps[0] in sys.modules:
            _steps.popleft()
        if _steps:
            # First, so that a step which fails does not stop the others.
            QTimer.singleShot(0, _go_on)
            _step()
    except KeyboardInterrupt:
        QCoreApplication.exit(INTERRUPTED)


def _step() -> None:
    step = _steps.popleft()
    import_module(step) if isinstance(step, str) else step()


@cache
def _every_module() -> tuple[str, ...]:
    return tuple(name for package in _WHOLE for name in _modules_in(package))


def _modules_in(package: str) -> Iterator[str]:
    from pkgutil import iter_modules

    for module in iter_modules(import_module(package).__path__, f"{package}."):
        yield from _modules_in(module.name) if module.ispkg else [module.name]
