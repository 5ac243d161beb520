"""A user's own gui.py or protocol.py in the current folder."""

import json
import subprocess
import sys

import pytest


@pytest.fixture
def python(tmp_path):
    for name in ("gui", "protocol"):
        (tmp_path / f"{name}.py").write_text("MINE = True\n")

    def run(*arguments):
        return subprocess.run([sys.executable, *arguments], cwd=tmp_path, capture_output=True, text=True)

    return run


def test_the_command_works_there_and_so_do_its_workers(python):
    done = python(
        "-m", "carcanet", "selfplay", "--games", "2", "--jobs", "2", "--bots", "random,random", "--json"
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert json.loads(done.stdout.splitlines()[-1])


def test_the_window_finds_its_own_package_there(python):
    program = (
        "from carcanet.shadows import prefer_ours; prefer_ours(); "
        "import carcanet.cli.window, gui.window.preflight"
    )
    assert python("-c", program).stderr == ""


def test_the_rules_and_bots_work_beside_the_users_modules_with_the_standard_library_alone(python):
    program = (
        "import gui, protocol, sys; from carcanet import bots, expansions; "
        "bots.play_out(expansions.make_setup(['blank']), ['easy', 'random'], b''); "
        "print(gui.MINE, protocol.MINE, {'cbor2', 'nacl', 'PySide6', 'trio'} & set(sys.modules))"
    )
    assert python("-c", program).stdout == "True True set()\n"


@pytest.mark.parametrize(
    ("module", "package"),
    [("carcanet.records", "protocol"), ("carcanet.table", "protocol"), ("carcanet.cli.window", "gui")],
)
def test_an_import_that_is_shadowed_names_the_file(python, tmp_path, module, package):
    (tmp_path / ("gui.py" if package == "protocol" else "protocol.py")).unlink()
    error = python("-c", f"import {module}").stderr
    assert error.splitlines()[-1] == (
        f"ImportError: {module} needs Carcanet's package '{package}', "
        f"which {tmp_path / package}.py hides; rename that"
    )
