"""Telling a game's own code from Python's, from installed packages and from this library."""

import os
from functools import cache
from types import FrameType

LIBRARY = os.path.dirname(os.path.dirname(__file__)) + os.sep
PYTHON = os.path.dirname(os.__file__) + os.sep
# What these read is their own business, and does not reach the game that calls them.
_SELF_CONTAINED = frozenset(
    (
        *("importlib", "_frozen_importlib", "_frozen_importlib_external", "zipimport", "pkgutil"),
        *("logging", "warnings", "_py_warnings", "traceback", "linecache", "inspect", "zoneinfo", "copy"),
    )
)
# Their functions take the place of Python's own, so the game calls them.
_STAND_INS = tuple(f"protocol.lab.{name}" for name in ("clock", "computer", "surroundings", "watching"))

# A file and a line in it.
Place = tuple[str, int]


class OwnCode:
    def __init__(self, subject: str) -> None:
        # The game's package is its own even if it is installed.
        package = subject.rpartition(":")[0].partition(".")[0]
        self._installed = (f"-packages{os.sep}{package}{os.sep}", f"-packages{os.sep}{package}.py")
        self.has = cache(self._has)

    def _has(self, file: str) -> bool:
        if file.startswith(("<", LIBRARY)):
            return False
        if any(part in file for part in self._installed):
            return True
        return not file.startswith(PYTHON) and f"-packages{os.sep}" not in file

    def behind(self, frame: FrameType | None) -> FrameType | None:
        """The game's frame for which `frame` works, if it does."""
        while frame and not self.has(frame.f_code.co_filename):
            module = str(frame.f_globals.get("__name__"))
            package = module.partition(".")[0]
            if package in _SELF_CONTAINED or (package == "protocol" and module not in _STAND_INS):
                return None
            frame = frame.f_back
        return frame
