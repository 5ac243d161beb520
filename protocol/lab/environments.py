"""The surroundings in which a game is replayed, each given by the ways in which it is not the usual one."""

import locale
import os
import shutil
import subprocess
import sys
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path
from typing import Any

from protocol.lab import causes

# Those whose letter case, order and numbers differ most from English. The first two that are here are used.
_LOCALES = ("tr_TR.UTF-8", "de_DE.UTF-8", "zh_TW.UTF-8", "en_US.UTF-8")
_VERSIONS = ("3.11", "3.12", "3.13", "3.14")
_ASK_SECONDS = 20
_CLOCKS = ((1_700_000_001.25, 0.371), (1_234_567_890.77, 61.3), (2_000_000_003.51, 3607.9))

_USUAL: dict[str, Any] = {
    "python": sys.executable,
    "hash_seed": 0,
    # Every clock starts here, and goes on by the second number each time that it is read.
    "clock": (1_000_000_000.0, 0.001),
    "random_seed": 0,
    "locale": "C.UTF-8",
    "time_zone": "UTC0",
    "asserts": True,
    # None unsets one.
    "variables": {},
    # What is played before each game, unwatched, in the same process.
    "earlier": "",
    "elsewhere": False,
    "logs": False,
    "other_sum": False,
    "garbage": "",
    # Which of several made-up ones. 0 is the usual.
    "listing": 0,
    "computer": 0,
    "addresses": 0,
}


@dataclass(frozen=True)
class Variation:
    cause: str
    # For people to read.
    detail: str
    settings: dict[str, Any] = field(hash=False)


Environment = tuple[Variation, ...]
USUAL: Environment = ()


def settings_of(environment: Environment) -> dict[str, Any]:
    return _USUAL | {name: value for each in environment for name, value in each.settings.items()}


def _vary(cause: str, detail: str, **settings: Any) -> Variation:
    return Variation(cause, detail, settings)


# The same again but for where objects lie in memory, which is luck in any real run.
REPEATS = [_vary(causes.UNCONTROLLED, "an identical run", addresses=n) for n in (1, 2, 3)]


def mixed() -> list[Environment]:
    """Each varies many things at once, so that a sound game needs few replays.

    Most things vary in several ways, as a fault may give the same result under two by chance.
    """
    other_sum = "3.12" if sys.version_info < (3, 12) else "3.11"
    earlier = {
        "other set-ups": "a run after matches with other set-ups",
        "other games": "a run after other matches",
        "same game": "an earlier match in the same process",
    }
    kinds = [
        [_vary(causes.HASH_SEED, f"PYTHONHASHSEED={n}", hash_seed=n) for n in (1, 2, 3)],
        [_vary(causes.EARLIER_MATCH, detail, earlier=what) for what, detail in earlier.items()],
        [_vary(causes.ASSERT, "python -O", asserts=False)],
        [_vary(causes.LOCALE, f"LC_ALL={name}", locale=name) for name in ("C", *_locales()[:2])],
        [_vary(causes.TIME_ZONE, f"TZ={zone}", time_zone=zone) for zone in ("UTC-13:45", "UTC+11")],
        [_vary(causes.WORKING_FOLDER, "a run in an empty folder", elsewhere=True)],
        [_vary(causes.GARBAGE, f"a run that collects {when}", garbage=when) for when in ("never", "often")],
        [_vary(causes.CLOCK, f"a clock at {at[0]:.0f} s", clock=at) for at in _CLOCKS],
        [_vary(causes.RANDOM, f"random.seed({n})", random_seed=n) for n in (1, 2, 3)],
        [_vary(causes.LISTING, "another order", listing=n) for n in (1, 2, 3)],
        [_vary(causes.COMPUTER, "another computer", computer=n) for n in (1, 2, 3)],
        [_vary(causes.PYTHON, f"sum() as in Python {other_sum}", other_sum=True)],
        [_vary(causes.LOGGING, "logging at DEBUG", logs=True)],
        REPEATS,
    ]
    return [tuple(filter(None, row)) for row in zip_longest(*kinds)]


def more_of(read: Collection[str], games: int) -> list[Environment]:
    """For a game that seems not to depend on what it has `read`: it may on one day, or once in ten."""
    # A set of two has the same order under four seeds one time in eight. A longer check tries more.
    seeds = [_vary(causes.HASH_SEED, f"PYTHONHASHSEED={n}", hash_seed=n) for n in range(4, 3 + min(games, 5))]
    # Each is another day of the week, in another month, at another hour.
    clocks = [(1_766_620_800.5 + n * (50 * 86_400 + 12_347.13), 10.0 ** (n % 4 - 2)) for n in range(7)]
    more = [
        *(_vary(causes.CLOCK, f"a clock at {at[0]:.0f} s", clock=at) for at in clocks),
        *(_vary(causes.RANDOM, f"random.seed({n})", random_seed=n) for n in range(4, 14)),
    ]
    return [(each,) for each in seeds + [each for each in more if each.cause in read]]


def with_python(python: str) -> Environment:
    return (_vary(causes.PYTHON, python, python=python),)


def with_variable(name: str, value: str | None) -> Environment:
    detail = f"a run without {name}" if value is None else f"{name}={value}"
    return (_vary(causes.VARIABLE, detail, variables={name: value}),)


def other_pythons() -> list[str]:
    """One of each version other than this one's: on the path, or installed by pyenv or uv."""
    ours = f"{sys.version_info.major}.{sys.version_info.minor}"
    found = (next(filter(_starts, _places(version)), None) for version in _VERSIONS if version != ours)
    return [python for python in found if python]


def _places(version: str) -> Iterator[str]:
    if on_path := shutil.which(f"python{version}"):
        yield on_path
    pyenv = os.environ.get("PYENV_ROOT") or os.path.expanduser("~/.pyenv")
    uv = os.environ.get("UV_PYTHON_INSTALL_DIR") or os.path.expanduser("~/.local/share/uv/python")
    for folder in (Path(pyenv, "versions"), Path(uv)):
        yield from map(str, sorted(folder.glob(f"*/bin/python{version}")))


def _starts(python: str) -> bool:
    """A version manager leaves a command behind for a Python that is not selected."""
    try:
        done = subprocess.run([python, "-c", ""], capture_output=True, timeout=_ASK_SECONDS, check=False)
    except (OSError, subprocess.SubprocessError):
        return False
    return done.returncode == 0


def has_other_locales() -> bool:
    return bool(_locales())


def _locales() -> list[str]:
    found, before = [], locale.setlocale(locale.LC_COLLATE)
    for name in _LOCALES:
        try:
            locale.setlocale(locale.LC_COLLATE, name)
        except locale.Error:
            continue
        found.append(name)
    locale.setlocale(locale.LC_COLLATE, before)
    return found
