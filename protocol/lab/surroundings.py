"""Making a process into the environment that its job asks for, before the game is imported."""

import gc
import locale
import os
import random
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, TypeVar

from protocol.lab import causes, computer
from protocol.lab.clock import MadeUpClock
from protocol.lab.own_code import OwnCode
from protocol.lab.watching import Watch
from protocol.loading import LoadError, load

T = TypeVar("T")
# Python's allocator has a list of free blocks for each size, and takes from them last in, first out.
_BLOCK_SIZES, _BLOCKS = range(0, 480, 16), 60
# Audit events, besides "open".
_WRITES = ("os.mkdir", "os.remove", "shutil.rmtree", "sqlite3.connect")


class Surroundings:
    def __init__(self, job: dict[str, Any]) -> None:
        self._job = job
        self.watch = watch = Watch(OwnCode(job["subject"]))
        self._seed, self._stir = random.seed, random.random
        self._shuffle = random.Random(job["addresses"]).shuffle
        self._held: list[object] = []
        start, step = job["clock"]
        self._clock = MadeUpClock(start, step, lambda: watch.note(causes.CLOCK, "the clock"))
        self._clock.install()
        with suppress(locale.Error):
            locale.setlocale(locale.LC_ALL, "")
        _order_listings(job["listing"], watch)
        if job["computer"] or job.get("watches"):
            computer.pretend(job["computer"], watch)
        if job["other_sum"]:
            computer.swap_sum(watch)
        if job["logs"]:
            _log_everything()
        for value in job["variables"].values():
            if value:
                _refuse_to_write_at(value)
        if job.get("watches"):
            watch.install()
        self.reset()

    def load(self) -> object:
        spec, here = self._job["subject"], os.getcwd()
        if self._job["elsewhere"]:
            module, _, name = spec.rpartition(":")
            spec = f"{os.path.abspath(module)}:{name}" if module.endswith(".py") else spec
            sys.path.append(here)
            os.chdir(self._job["empty"])
            with suppress(LoadError):
                load(spec)
            # A game that will not even start elsewhere cannot go astray by what it read on import.
            os.chdir(here)
        found = load(spec)
        if self._job["elsewhere"]:
            os.chdir(self._job["empty"])
        if self._job["garbage"]:
            gc.disable()
            gc.freeze()
        return found

    def reset(self) -> None:
        """Before each match."""
        self._clock.reset()
        self._seed(self._job["random_seed"])
        self.between_moves()

    def between_moves(self) -> None:
        if self._job["random_seed"]:
            # Other code in a peer's process uses the module too, so seeding it at the start is not enough.
            self._stir()
        if self._job["garbage"] == "often":
            gc.collect()
        if self._job["addresses"]:
            blocks: list[object] = [bytes(size) for size in _BLOCK_SIZES for _ in range(_BLOCKS)]
            blocks += [make() for make in (object, _Plain) for _ in range(_BLOCKS)]
            self._shuffle(blocks)
            self._held = blocks[::2]


class _Plain:
    pass


class _Entries:
    """As `os.scandir` gives them."""

    def __init__(self, entries: list[os.DirEntry[Any]]) -> None:
        self._entries = iter(entries)

    def __iter__(self) -> Iterator[os.DirEntry[Any]]:
        return self

    def __next__(self) -> os.DirEntry[Any]:
        return next(self._entries)

    def __enter__(self) -> "_Entries":
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def close(self) -> None:
        pass


def _order_listings(number: int, watch: Watch) -> None:
    listdir, scandir = os.listdir, os.scandir

    def ordered(items: list[T], path: object) -> list[T]:
        watch.note_if_relative(path)
        if not watch.note(causes.LISTING, f"the folder {path}") or not number:
            return items
        return (items[::-1], items[1:] + items[:1], items[1::2] + items[::2])[number - 1]

    def list_folder(path: Any = ".") -> list[Any]:
        return ordered(sorted(listdir(path)), path)

    def scan_folder(path: Any = ".") -> _Entries:
        with scandir(path) as entries:
            return _Entries(ordered(sorted(entries, key=lambda entry: entry.name), path))

    vars(os).update(listdir=list_folder, scandir=scan_folder)


def _refuse_to_write_at(value: str) -> None:
    """A game may take a variable's made-up value for a path. HOME=1 must not leave a folder `1` behind."""
    made_up = os.path.abspath(value) + os.sep

    def refuse(event: str, arguments: tuple[Any, ...]) -> None:
        opens = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        if not (opens or event in _WRITES) or not isinstance(arguments[0], str | bytes | os.PathLike):
            return
        if (os.path.abspath(os.fsdecode(arguments[0])) + os.sep).startswith(made_up):
            raise PermissionError(f"{value} is a made-up value")

    sys.addaudithook(refuse)


def _log_everything() -> None:
    # Only here, as it is slow to import.
    import logging

    logging.basicConfig(level=logging.DEBUG, filename=os.devnull, encoding="utf-8")
