"""Headless peers in processes of their own, for the scripts that put games through faults."""

import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from carcanet.records import RecordError
from carcanet.records.files import read_bytes
from carcanet.records.match import Match
from carcanet.records.reader import replay, skim_record
from protocol import Log

# Any one wait. It only turns a hang into a failure.
PATIENCE_SECONDS = 240.0


class Failed(Exception):
    pass


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Failed(otherwise)


def until(condition: Callable[[], object], what: str, every: float = 0.02) -> float:
    """Returns the seconds that it took."""
    began = time.monotonic()
    while not condition():
        require(time.monotonic() - began < PATIENCE_SECONDS, f"gave up waiting for {what}")
        time.sleep(every)
    return time.monotonic() - began


class Player:
    """One player through all its runs. All in one `folder` share a home."""

    def __init__(self, name: str, folder: Path, flags: Sequence[str], prefix: Sequence[str] = ()) -> None:
        self.name = name
        self.record = folder / f"{name}.carcanet"
        self._output = folder / f"{name}.out"
        self._home = folder / "home"
        self._flags = [*flags, "--headless", "--autoplay", "random", "--json", "--as", name]
        self._prefix = prefix
        self._process: subprocess.Popen[bytes] | None = None
        self._counted = (0, 0)

    def start(self, *arguments: str) -> None:
        command = [sys.executable, "-m", "carcanet", *arguments, *self._flags, "--save", str(self.record)]
        environment = {**os.environ, "CARCANET_HOME": str(self._home), "PYTHONIOENCODING": "utf-8"}
        with self._output.open("wb") as output:
            self._process = subprocess.Popen(
                [*self._prefix, *command], env=environment, stdout=output, stderr=subprocess.STDOUT
            )

    def resume(self, *arguments: str) -> None:
        self.start("resume", str(self.record), *arguments)

    def kill(self) -> None:
        """SIGKILL, or the nearest that the system has."""
        if self._process:
            self._process.kill()

    def reap(self) -> None:
        if self._process:
            self._process.wait()

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    @property
    def output(self) -> str:
        return self._output.read_text("utf-8", "replace")

    def address(self) -> str | None:
        """Where this run listens, or None if it has ended without saying."""
        pattern = re.compile(r" at (127\.0\.0\.1:\d+)\n")
        until(lambda: pattern.search(self.output) or not self.running, f"{self.name} to listen")
        found = pattern.search(self.output)
        return found[1] if found else None

    def moves(self) -> int:
        """Those on disk, or -1 before the game has begun."""
        try:
            if (size := self.record.stat().st_size) != self._counted[0]:
                self._counted = (size, skim_record(self.record).moves)
        except (OSError, RecordError):
            return -1
        return self._counted[1] if size else -1

    def reach(self, moves: int) -> None:
        until(lambda: self.moves() >= moves or not self.running, f"{self.name} to reach move {moves}", 0.01)
        require(self.moves() >= moves, f"{self.name} exited before move {moves}:\n{self.output}")

    def log(self) -> Log[Match]:
        """Its record, verified."""
        return replay(read_bytes(self.record), self.record).log

    def hashes(self) -> list[bytes]:
        return self.log().hashes

    def result(self) -> dict[str, Any]:
        until(lambda: not self.running, f"{self.name} to finish")
        require(self._process and self._process.returncode == 0, f"{self.name} failed:\n{self.output}")
        return dict(json.loads(self.output.splitlines()[-1]))


def finish(players: Sequence[Player]) -> str:
    """Wait for the end, check that all agree on it, and describe it."""
    results = [player.result() for player in players]
    require(all(result["over"] for result in results), "a game did not finish")
    require(len({result["digest"] for result in results}) == 1, "the digests differ")
    require(len({player.record.read_bytes() for player in players}) == 1, "the records differ")
    return f"{results[0]['moves']} moves, digest {results[0]['digest'][:12]}"


def stop(players: Sequence[Player]) -> None:
    for player in players:
        player.kill()
    for player in players:
        player.reap()
