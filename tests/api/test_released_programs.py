"""A program written from the released docs, run as it was printed."""

import subprocess
import sys
from pathlib import Path

from tests.cli.processes import PATIENCE


def test_a_seeded_game_on_the_library_still_runs(tmp_path):
    (pig := tmp_path / "pig.py").write_text(Path(__file__).with_name("pig.py.txt").read_text())
    loopback = ("--bind", "127.0.0.1")
    runs = [("simulate", "3"), *((how, tmp_path.name, tmp_path / how, *loopback) for how in ("host", "join"))]
    processes = [
        subprocess.Popen([sys.executable, pig, *run], stdout=subprocess.PIPE, text=True) for run in runs
    ]
    try:
        simulated, *scores = (each.communicate(timeout=PATIENCE)[0].splitlines()[-1] for each in processes)
    finally:
        for process in processes:
            process.kill()
    assert (simulated, scores[0]) == ("3 seeds, 0 failures", scores[1])
    assert [process.returncode for process in processes] == [0, 0, 0]
