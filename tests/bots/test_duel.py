"""The script that plays a bot against one from an earlier commit."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def _duel(results, *flags):
    command = [sys.executable, ROOT / "scripts" / "duel_bots.py", results, "--level", "random"]
    return subprocess.run([*command, "--opponent", "easy", *flags], capture_output=True, text=True)


def test_it_carries_on_from_its_file_and_refuses_another_duels(tmp_path):
    results = tmp_path / "duel.jsonl"
    mistyped = _duel(results, "--opponent", "eazy")
    if "Cannot unpack" in mistyped.stderr:
        pytest.skip("needs the project's git history")
    assert ("'eazy' is no bot level" in mistyped.stderr, "Traceback" in mistyped.stderr) == (True, False)
    assert _duel(results, "--games", "1").returncode == 0
    begun = results.read_text("utf-8")
    assert _duel(results, "--games", "2").stdout.startswith("Won 0 of 2 (0.0%; 95% interval 0.0% to 65.8%)")
    both = results.read_text("utf-8")
    assert both.startswith(begun)
    assert [json.loads(line).get("game") for line in both.splitlines()] == [None, 0, 1]
    refused = _duel(results, "--seed", "2")
    assert (refused.returncode, "another duel" in refused.stderr) == (1, True)
    assert results.read_text("utf-8") == both
