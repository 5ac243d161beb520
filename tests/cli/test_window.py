"""The `carcanet` command's window, in a process of its own."""

import os
import shutil
import signal
import subprocess
import sys

import pytest

from gui.window.preflight import advice

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="X11 and its libraries are Linux's")
CARCANET = [sys.executable, "-m", "carcanet"]
QUIET = ["--bind", "127.0.0.1", "--no-discovery"]


def _environment(**more):
    left_out = ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY")
    return {**{name: value for name, value in os.environ.items() if name not in left_out}, **more}


def _error(environment):
    run = subprocess.run([*CARCANET, *QUIET], env=environment, capture_output=True, text=True, timeout=60)
    (line,) = run.stderr.splitlines()
    assert run.returncode == 1
    return line


@on_linux
def test_without_a_display_it_says_so_in_one_line():
    assert "There is no display" in _error(_environment())


@on_linux
def test_a_display_that_does_not_answer_is_named():
    assert "'nonsense' does not answer" in _error(_environment(DISPLAY="nonsense"))


@on_linux
def test_a_missing_library_is_named_with_its_package(tmp_path):
    package = tmp_path / "PySide6"
    package.mkdir()
    (package / "__init__.py").write_text("raise ImportError('libEGL.so.1: cannot open shared object file')")
    assert "needs libEGL.so.1. On Debian or Ubuntu: sudo apt install libegl1." in _error(
        _environment(PYTHONPATH=str(tmp_path))
    )


def test_libraries_are_given_their_debian_names():
    libraries = ["libxcb-cursor.so.0", "libxkbcommon-x11.so.0", "libdbus-1.so.3", "libglib-2.0.so.0"]
    assert "apt install libxcb-cursor0 libxkbcommon-x11-0 libdbus-1-3 libglib2.0-0." in advice(
        libraries, OSError()
    )


@pytest.mark.skipif(not shutil.which("Xvfb"), reason="Xvfb is not installed")
def test_a_real_window_plays_against_a_headless_peer_and_ends_on_ctrl_c():
    def start(*command, **more):
        # A shell's background job inherits an ignored SIGINT, and would pass that on.
        previous = signal.signal(signal.SIGINT, signal.default_int_handler)
        started.append(subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **more))
        signal.signal(signal.SIGINT, previous)
        return started[-1]

    started, bot = [], ["--autoplay", "random", "--pace", "0", *QUIET]
    try:
        display = start("Xvfb", "-displayfd", "1", "-nolisten", "tcp").stdout.readline().strip()
        host = start(*CARCANET, "host", "--headless", "--port", "0", *bot)
        address = host.stdout.readline().split()[-1]
        window = start(
            *CARCANET, "join", address, *bot, env=_environment(DISPLAY=f":{display}"), stderr=subprocess.PIPE
        )
        assert "Final scores" in host.communicate(timeout=120)[0]
        window.send_signal(signal.SIGINT)
        errors = window.communicate(timeout=60)[1]
        assert (window.returncode, "Traceback" in errors) == (130, False)
    finally:
        for process in reversed(started):
            process.terminate()
            process.communicate()
