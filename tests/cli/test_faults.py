"""Short forms of the scripts that put real processes through faults."""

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


def test_a_witness_that_is_killed_in_the_middle_of_a_draw_makes_it_on_resuming():
    flags = ("--only", "mid-draw", "--games", 1, "--kills", 1, "--expansions", "inns")
    assert run("net_kills.py", *flags) == "1 passed, 0 failed"


@pytest.mark.parametrize(("kind", "seed"), [("in-turn", 1), ("at-once", 0), ("takeover", 0), ("reclaim", 0)])
def test_killed_peers_cost_no_move(kind, seed):
    assert (
        run(
            "net_kills.py",
            "--only",
            kind,
            "--games",
            1,
            "--kills",
            3 if kind == "in-turn" else 1,
            "--seed",
            seed,
        )
        == "1 passed, 0 failed"
    )


def test_a_game_between_namespaces_survives_a_bad_network():
    short = ("--peers", 3, "--expansions", "", "--loss", 5, "--stretch", 8)
    assert run("net_faults.py", *short).startswith("Finished")
