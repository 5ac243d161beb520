import errno
import gc
import os
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
import trio
from hypothesis import HealthCheck, settings

ROOT = Path(__file__).parents[1]
# A game is flushed to the disk at every move, which no test can tell from a flush to memory.
IN_MEMORY = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
# The files with the longest tests, the longest first.
LONG = [
    "tests/gui/test_whole_games.py",
    "tests/gui/phones/test_playing.py",
    "tests/gui/test_draws.py",
    "tests/gui/test_view.py",
    "tests/protocol/test_simulation.py",
    "tests/cli/test_expansions.py",
    "tests/cli/test_faults.py",
    "tests/gui/test_game_night.py",
    "tests/walkthrough/test_walkthrough.py",
]

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# The workers fill every core, so that sharing a fill among threads only costs.
os.environ["QT_NO_GUI_THREADPOOL"] = "1"
# No test asks the real desktop to stay awake.
os.environ["WAKEPY_FAKE_SUCCESS"] = "yes"
# Nor does any make a sound.
os.environ["CARCANET_SILENT"] = "yes"
if os.name == "nt":
    # Without a screen, Qt does not find Windows's fonts by itself.
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.join(os.environ["WINDIR"], "Fonts"))

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """Each worker begins with an equal run of the list. Long tests head those, so none is left to the end."""
    if not hasattr(config, "workerinput"):
        return
    workers, files = config.workerinput["workercount"], {name: [] for name in LONG}
    rest, ordered = [], []
    for item in items:
        files.get(item.nodeid.partition("::")[0], rest).append(item)
    for worker in range(workers):
        ordered += [item for name in LONG[worker::workers] for item in files[name]]
        room = max(0, len(items) * (worker + 1) // workers - len(ordered))
        ordered, rest = ordered + rest[:room], rest[room:]
    items[:] = ordered + rest


def pytest_collection_finish():
    # Every full collection would go through all the modules and tests again.
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def home(monkeypatch):
    """No test touches the real settings, keys or autosaves."""
    with TemporaryDirectory(prefix="home", dir=IN_MEMORY, ignore_cleanup_errors=True) as folder:
        path = Path(folder).resolve()
        monkeypatch.setenv("CARCANET_HOME", str(path))
        yield path


class Wifi:
    """A router for the tables in this process. While it is off, links break and nothing can be dialled."""

    def __init__(self, dial):
        self._dial, self._streams, self._on = dial, [], True

    async def dial(self, host, port):
        stream = await self._dial(host, port)
        if not self._on:
            stream.socket.close()
            raise OSError(errno.ENETUNREACH, "Network is unreachable")
        self._streams.append(stream)
        return stream

    def off(self):
        self._on = False
        for stream in self._streams:
            with suppress(OSError):
                stream.socket.shutdown(socket.SHUT_RDWR)

    def on(self):
        self._on = True


@pytest.fixture
def wifi(monkeypatch):
    router = Wifi(trio.open_tcp_stream)
    monkeypatch.setattr(trio, "open_tcp_stream", router.dial)
    return router


@pytest.fixture
def spawn():
    processes = []

    def start(*arguments, hash_seed=0, python=(), release=ROOT, **how):
        process = subprocess.Popen(
            [sys.executable, *python, "-m", "carcanet", *map(str, arguments)],
            env={
                **os.environ,
                "PYTHONHASHSEED": str(hash_seed),
                "PYTHONIOENCODING": "utf-8",
                "PYTHONPATH": str(release),
            },
            cwd=release,
            encoding="utf-8",
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **how},
        )
        processes.append(process)
        return process

    yield start
    for process in processes:
        with process:
            process.kill()
