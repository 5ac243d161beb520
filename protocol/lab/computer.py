"""A made-up computer, which only the game's own code gets to see."""

import builtins
import math
import os
import sys
from collections.abc import Callable, Iterable
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

from protocol.lab import causes
from protocol.lab.watching import Watch


class _Version(NamedTuple):
    major: int
    minor: int
    micro: int = 0
    releaselevel: str = "final"
    serial: int = 0


# Each with its answers on three computers.
_VALUES: dict[ModuleType, dict[str, tuple[object, ...]]] = {
    sys: {
        "platform": ("win32", "darwin", "linux"),
        "argv": (["play.py"], ["game", "--seat", "2"], ["a", "b"]),
        "version_info": (sys.version_info, sys.version_info, _Version(3, sys.version_info.minor + 1)),
        "executable": ("C:\\Python\\python.exe", "/opt/bin/python3", "/usr/bin/python"),
    },
    os: {"name": ("nt", "posix", "posix"), "linesep": ("\r\n", "\n", "\n")},
}
_NUMBERS, _HOSTS = (1, 6, 4099), ("ann", "bobs-laptop", "Desk.local")
_SYSTEMS = [
    (name, host, "6.1.0", "1", "arm64")
    for name, host in zip(("Linux", "Darwin", "FreeBSD"), _HOSTS, strict=True)
]
_CALLS: dict[str, dict[str, tuple[object, ...]]] = {
    "os": {
        **dict.fromkeys(("getpid", "getppid", "getuid", "geteuid", "getgid"), (501, 1002, 30011)),
        **dict.fromkeys(("cpu_count", "process_cpu_count"), _NUMBERS),
        "getloadavg": tuple((n / 3, n / 4, n / 5) for n in _NUMBERS),
        "uname": tuple(map(os.uname_result, _SYSTEMS)) if sys.platform != "win32" else (),
        "getlogin": _HOSTS,
        "get_terminal_size": tuple(os.terminal_size((n, n // 3)) for n in (61, 132, 203)),
    },
    "_socket": {"gethostname": _HOSTS},
    "platform": {
        "system": ("Windows", "Darwin", "Linux"),
        "machine": ("AMD64", "arm64", "x86_64"),
        "processor": ("Intel64 Family 6", "arm", ""),
        "python_version": ("3.11.2", "3.12.10", "3.14.0"),
        "node": _HOSTS,
        "release": ("11", "23.4.0", "6.1.0"),
        "platform": ("Windows-11", "macOS-14.4-arm64", "Linux-6.1.0-x86_64"),
    },
}
# The last bit of their results depends on the system's C library.
_INEXACT = (
    *("sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh"),
    *("exp", "expm1", "log", "log1p", "log2", "log10", "pow", "cbrt", "erf"),
)


def pretend(number: int, watch: Watch) -> None:
    """Computer 0 is this one, with the same things watched."""

    def answer(what: str, real: object, others: tuple[object, ...]) -> object:
        return others[number - 1] if watch.note(causes.COMPUTER, what) and number else real

    def value(module: ModuleType, name: str) -> property:
        def get(_: object) -> object:
            # Python's own modules need the truth, whoever called them.
            asks = watch.own.has(sys._getframe(1).f_code.co_filename)
            real = vars(module)[name]
            return answer(f"{module.__name__}.{name}", real, _VALUES[module][name]) if asks else real

        return property(get, lambda _, new: vars(module).update({name: new}))

    def call(what: str, real: Callable[..., object], others: tuple[object, ...]) -> Callable[..., object]:
        def stand_in(*arguments: object, **named: object) -> object:
            # The true process number keeps the standard library's pools and temporary files working.
            direct = not what.startswith("getp") or watch.own.has(sys._getframe(1).f_code.co_filename)
            made_up = answer(what, None, others) if direct else None
            return real(*arguments, **named) if made_up is None else made_up

        return stand_in

    def inexact(name: str, real: Callable[..., float]) -> Callable[..., float]:
        def stand_in(*arguments: float) -> float:
            result = real(*arguments)
            if math.isfinite(result) and result % 1 and watch.note(causes.COMPUTER, f"math.{name}()"):
                return math.nextafter(result, (result, math.inf, -math.inf, result)[number])
            return result

        return stand_in

    for module, values in _VALUES.items():
        members: dict[str, object] = {name: value(module, name) for name in values}
        # Python makes each new module by calling type(sys).
        members["__new__"] = lambda _, name: ModuleType(name)
        module.__class__ = type("module", (ModuleType,), members)
    for module_name, calls in _CALLS.items():
        module = import_module(module_name)
        for name, others in calls.items():
            if real := getattr(module, name, None):
                setattr(module, name, call(f"{name}()", real, others))
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        vars(stream)["isatty"] = call("isatty()", stream.isatty, (True, False, True))
    for name in _INEXACT:
        setattr(math, name, inexact(name, getattr(math, name)))
    # How deep a game may recurse depends on who calls it.
    sys.setrecursionlimit(sys.getrecursionlimit() + 100 * number)


def swap_sum(watch: Watch) -> None:
    """Python 3.12 began to carry the rounding error along when it adds floats."""
    real: Callable[..., Any] = sum

    def stand_in(items: Iterable[Any], /, start: Any = 0) -> Any:
        items = [start, *items]
        kinds = set(map(type, items))
        if float not in kinds or kinds - {int, float, bool} or not watch.note(causes.PYTHON, "sum()"):
            return real(items[1:], start)
        total = error = 0.0
        for item in items:
            after = total + item
            error += (total - after) + item if abs(total) >= abs(item) else (item - after) + total
            total = after
        return total + error if sys.version_info < (3, 12) and math.isfinite(error) else total

    vars(builtins)["sum"] = stand_in
