"""Noting what a game reads from outside, with the move and the line of its own code that did."""

import os
import random
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from importlib import import_module
from types import FrameType
from typing import Any, NamedTuple

from protocol.lab import causes
from protocol.lab.own_code import PYTHON, OwnCode

ALL_VARIABLES = "all environment variables"
# A game that reads more than this has been told enough.
_MAX_READS = 2000
_EVENTS = {
    **dict.fromkeys(("socket.connect", "socket.bind", "socket.sendto", "socket.sendmsg"), causes.NETWORK),
    **dict.fromkeys(("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"), causes.NETWORK),
    **dict.fromkeys(("socket.__new__", "socket.getservbyname"), causes.NETWORK),
    **dict.fromkeys(("subprocess.Popen", "os.system", "os.fork", "os.posix_spawn"), causes.PROCESS),
    **dict.fromkeys(("os.spawn", "_winapi.CreateProcess"), causes.PROCESS),
    **dict.fromkeys(("open", "sqlite3.connect", "os.mkdir"), causes.FILE),
    "builtins.input": causes.INPUT,
    "builtins.id": causes.UNCONTROLLED,
}
# They look at paths on the way to making, naming or listing them.
_PATH_MAKERS = ("makedirs", "mkdir", "realpath", "resolve", "glob", "rglob", "_get_default_tempdir")


class Read(NamedTuple):
    cause: str
    # Such as a file's path or a variable's name.
    what: str
    file: str
    line: int
    # Both None for a read while a module is imported.
    game: int | None
    move: int | None


class Watch:
    def __init__(self, own: OwnCode) -> None:
        self.own = own
        # The game and the move under way.
        self.at: tuple[int, int] | None = None
        self._reads: dict[tuple[object, ...], Read] = {}
        self._opened: dict[str, int] = {}
        self._written: set[str] = set()
        self._busy = False

    def note(self, cause: str, what: str) -> bool:
        """Whether it is the game that reads."""
        if self._busy or not (frame := self.own.behind(sys._getframe(1))):
            return False
        game, move = (None, None) if self.at is None or _is_importing(frame) else self.at
        read = Read(cause, what, frame.f_code.co_filename, frame.f_lineno, game, move)
        if len(self._reads) < _MAX_READS:
            self._reads.setdefault(read[:5], read)
        return True

    def note_if_relative(self, path: object) -> None:
        if isinstance(path, str | bytes | os.PathLike) and not os.path.isabs(path):
            self.note(causes.WORKING_FOLDER, f"the relative path {os.fsdecode(path)}")

    def reads(self) -> list[Read]:
        """The first at each line in each game. Every game must have been played twice."""
        found = []
        whole = {(read.file, read.line) for read in self._reads.values() if read.what == ALL_VARIABLES}
        for read in list(self._reads.values()):
            if (
                read.cause == causes.VARIABLE
                and read.what != ALL_VARIABLES
                and (read.file, read.line) in whole
            ):
                continue
            if read.cause == causes.FILE:
                opened = self._opened.get(read.what, 0)
                if not opened and any(path.startswith(read.what) for path in self._written):
                    # It only looked whether its log is there.
                    continue
                if opened == 1 and read.what.startswith(_home_of(read.file)):
                    # Data that ships with the game, and is loaded on first use.
                    read = read._replace(game=None, move=None)
            found.append(read)
        return found

    def wrap(self, owner: object, name: str, cause: str, what: str = "") -> None:
        """Notes each call of a function for which Python raises no audit event."""
        if real := getattr(owner, name, None):
            what = what or f"{getattr(owner, '__name__', '')}.{name}()"
            setattr(owner, name, _preceded(real, lambda *_, **__: self.note(cause, what)))

    def install(self) -> None:
        """For good, and before the game is imported."""
        for name in random.__all__:
            if name.islower():
                self.wrap(random, name, causes.RANDOM)
        self.wrap(os, "getcwd", causes.WORKING_FOLDER)
        self.wrap(os, "urandom", causes.UNCONTROLLED)
        self.wrap(random, "_urandom", causes.UNCONTROLLED, "os.urandom()")
        # Not every Python raises an audit event for a thread.
        self.wrap(import_module("threading").Thread, "start", causes.THREAD, "a thread")
        self.wrap(import_module("_thread"), "start_new_thread", causes.THREAD, "a thread")
        environ: Any = type(os.environ)
        noting: tuple[tuple[object, str, Callable[..., object]], ...] = (
            (random.Random, "seed", self._on_seed),
            (environ, "__getitem__", lambda _, name: self.note(causes.VARIABLE, os.fsdecode(name))),
            (environ, "__iter__", lambda _: self.note(causes.VARIABLE, ALL_VARIABLES)),
            *((os, name, self._on_look) for name in ("stat", "lstat", "access")),
        )
        for owner, name, before in noting:
            setattr(owner, name, _preceded(getattr(owner, name), before))
        for name in ("read", "readline", "readlines"):
            self.wrap(sys.stdin, name, causes.INPUT, "standard input")
        sys.addaudithook(self._on_event)

    def _on_seed(self, _: object, a: object = None, version: int = 2) -> None:
        if a is None:
            self.note(causes.UNCONTROLLED, "an unseeded Random")

    def _on_look(self, path: object = None, *_: object, **__: object) -> None:
        frame: FrameType | None = sys._getframe()
        while frame and not self.own.has(frame.f_code.co_filename):
            if frame.f_code.co_name in _PATH_MAKERS or frame.f_globals.get("__name__") in ("glob", "os"):
                return
            frame = frame.f_back
        if name := self._path(path):
            self.note(causes.FILE, name)

    def _on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if not (cause := _EVENTS.get(event)):
            return
        if cause == causes.UNCONTROLLED:
            # Only the game's own call: copy and pickle use id() harmlessly.
            with suppress(ValueError):
                if self.own.has(sys._getframe(1).f_code.co_filename):
                    self.note(cause, "id()")
        elif cause != causes.FILE:
            self.note(cause, "input()" if cause == causes.INPUT else event)
        elif arguments[0] not in (":memory:", "") and (path := self._path(arguments[0])):
            flags = arguments[2] if event == "open" else 0
            if event == "os.mkdir" or flags & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL):
                self._written.add(path)
            elif self.note(cause, path) and not _is_importing(sys._getframe()):
                self._opened[path] = self._opened.get(path, 0) + 1

    def _path(self, path: object) -> str | None:
        """None for a descriptor, and for Python's own files."""
        if not isinstance(path, str | bytes | os.PathLike):
            return None
        self.note_if_relative(path)
        # To make it absolute is to read the working folder, which the game did not ask for.
        self._busy = True
        try:
            name = os.path.abspath(os.fsdecode(path))
        finally:
            self._busy = False
        return None if name.startswith(PYTHON) else name


def _preceded(real: Callable[..., Any], before: Callable[..., object]) -> Callable[..., Any]:
    @wraps(real)
    def stand_in(*arguments: object, **named: object) -> Any:
        before(*arguments, **named)
        return real(*arguments, **named)

    return stand_in


def _is_importing(frame: FrameType | None) -> bool:
    while frame and frame.f_globals.get("__name__") != "protocol.lab.worker":
        if frame.f_code.co_name == "<module>":
            return True
        frame = frame.f_back
    return False


def _home_of(file: str) -> str:
    """The folder of a module, or of the outermost package that it is in."""
    folder = os.path.dirname(file)
    while (above := os.path.dirname(folder)) != folder and os.path.exists(os.path.join(above, "__init__.py")):
        folder = above
    return folder + os.sep
