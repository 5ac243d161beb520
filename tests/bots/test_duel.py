"""The script that plays a bot against one from an earlier commit."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def _duel(*flags):
    command = [sys.executable, ROOT / "scripts" / "duel_bots.py", "--level", "random", *flags]
    return subprocess.run(command, capture_output=True, text=True)


def test_it_plays_a_deal_from_both_seats_against_the_earlier_code():
    mistyped = _duel("--opponent", "eazy")
    if "Cannot unpack" in mistyped.stderr and not os.environ.get("GITHUB_ACTIONS"):
        pytest.skip("needs the project's git history")
    assert ("'eazy' is no bot level" in mistyped.stderr, "Traceback" in mistyped.stderr) == (True, False)
    rows = [line.split() for line in _duel("--opponent", "easy", "--games", "2").stdout.splitlines()]
    assert [rows[3][:2], rows[4][:4]] == [["random", "0"], ["easy", "of", "51af404", "2"]]
