"""Short forms of the scripts that put real processes through faults."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).parents[2] / "scripts"


def run(script, *arguments):
    command = [sys.executable, "-X", "utf8", SCRIPTS / script, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    if done.returncode == 77:
        pytest.skip(done.stdout.strip())
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.splitlines()[-1]


@pytest.mark.parametrize(("kind", "kills"), [("in-turn", 3), ("at-once", 2), ("takeover", 1), ("reclaim", 1)])
def test_killed_peers_cost_no_move(kind, kills):
    assert run("net_kills.py", "--only", kind, "--games", 1, "--kills", kills) == "1 passed, 0 failed"


def test_a_game_between_namespaces_survives_a_bad_network():
    short = ("--peers", 3, "--expansions", "", "--loss", 5, "--stretch", 8)
    assert run("net_faults.py", *short).startswith("Finished")


def test_the_benchmark_runs():
    found = json.loads(run("net_bench.py", "--expansions", ""))
    assert found["moves"] > 70
    assert found["bytes_per_move_and_link"] > 170
