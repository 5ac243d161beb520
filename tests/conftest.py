import errno
import os
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
import trio
from hypothesis import HealthCheck, settings

ROOT = Path(__file__).parents[1]

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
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


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test touches the real settings, keys or autosaves."""
    path = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("CARCANET_HOME", str(path))
    return path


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
