"""The script that compares digests between Pythons, in its short form."""

import os
import subprocess
import sys
from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "scripts" / "determinism.py"
SET_ORDER = """
from carcanet.engine.deck import Deck

odds = Deck.odds


def in_set_order(deck, piles):
    by_text = {str(move): (move, weight) for move, weight in zip(*odds(deck, piles))}
    return tuple(zip(*(by_text[text] for text in set(by_text))))


Deck.odds = in_set_order
"""


def compare(*arguments, **environment):
    command = [sys.executable, SCRIPT, "--quick", "--seeds", "1", "--hash-seeds", "2", *arguments]
    done = subprocess.run(command, env={**os.environ, **environment}, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


def test_every_python_here_gives_the_same_digests():
    status, out = compare()
    assert (status, out.endswith(" runs, 0 differences\n")) == (0, True), out


def test_set_order_planted_in_the_engine_is_caught(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(SET_ORDER)
    status, out = compare(sys.executable, PYTHONPATH=str(tmp_path))
    assert status == 1
    assert "  game 0 of base house" in out.splitlines()
