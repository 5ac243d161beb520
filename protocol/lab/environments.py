"""The surroundings in which a game is replayed. Each differs from the usual ones in one way."""

import locale
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace

HASH_SEED, CLOCK, RANDOM, LOCALE, TIME_ZONE = "hash seed", "clock", "random", "locale", "time zone"
EARLIER_MATCH, PYTHON = "earlier match", "python"
# Those whose letter case, order and numbers differ most from English. The first two that are here are used.
_LOCALES = ("tr_TR.UTF-8", "de_DE.UTF-8", "zh_TW.UTF-8", "en_US.UTF-8")
_PYTHONS = ("3.11", "3.12", "3.13", "3.14")
_ASK_SECONDS = 20


@dataclass(frozen=True)
class Environment:
    # The way in which it differs from the usual one, and how, for people to read.
    cause: str = ""
    detail: str = ""
    python: str = sys.executable
    hash_seed: int = 0
    # Every clock starts here, and goes on by the second number each time that it is read.
    clock: tuple[float, float] = (1_000_000_000.0, 0.001)
    random_seed: int = 0
    locale: str = "C.UTF-8"
    time_zone: str = "UTC0"
    # Each game is played once before, unwatched, in the same process.
    plays_twice: bool = False

    @property
    def variables(self) -> dict[str, str]:
        return {
            **{name: value for name, value in os.environ.items() if not name.startswith(("LC_", "LANG"))},
            "PYTHONHASHSEED": str(self.hash_seed),
            "LC_ALL": self.locale,
            "TZ": self.time_zone,
            "PYTHONUTF8": "0",
            "PYTHONCOERCECLOCALE": "0",
        }


USUAL = Environment()


def variations(pythons: Sequence[str]) -> list[Environment]:
    """Several of each kind, as a fault may give the same result under two by chance."""
    clocks = ((1_700_000_001.25, 0.371), (1_234_567_890.77, 61.3), (2_000_000_003.51, 3607.9))
    return [
        *(replace(USUAL, cause=HASH_SEED, detail=f"PYTHONHASHSEED={n}", hash_seed=n) for n in (1, 2, 3)),
        *(replace(USUAL, cause=CLOCK, detail=f"a clock at {at[0]:.0f} s", clock=at) for at in clocks),
        *(replace(USUAL, cause=RANDOM, detail=f"random.seed({n})", random_seed=n) for n in (1, 2, 3)),
        *(
            replace(USUAL, cause=LOCALE, detail=f"LC_ALL={name}", locale=name)
            for name in ("C", *_locales()[:2])
        ),
        replace(USUAL, cause=TIME_ZONE, detail="TZ=UTC-13:45", time_zone="UTC-13:45"),
        replace(USUAL, cause=EARLIER_MATCH, detail="an earlier match in the same process", plays_twice=True),
        *(replace(USUAL, cause=PYTHON, detail=python, python=python) for python in pythons),
    ]


def other_pythons() -> list[str]:
    """Those on the path, other than this one's version."""
    ours = f"{sys.version_info.major}.{sys.version_info.minor}"
    found = (shutil.which(f"python{version}") for version in _PYTHONS if version != ours)
    return [python for python in found if python and _starts(python)]


def _starts(python: str) -> bool:
    """A version manager leaves a command behind for a Python that is not selected."""
    try:
        done = subprocess.run([python, "-c", ""], capture_output=True, timeout=_ASK_SECONDS, check=False)
    except (OSError, subprocess.SubprocessError):
        return False
    return done.returncode == 0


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
