import json
from pathlib import Path

import pytest

from protocol.lab import environments
from protocol.lab.commands import main

DICE = Path(__file__).with_name("dice.py")


@pytest.fixture
def lab(capsys):
    def run(game, *arguments):
        status = main([f"{DICE}:{game}", *map(str, arguments), "--json"])
        *lines, result = capsys.readouterr().out.splitlines()
        return status, lines, json.loads(result)

    return run


@pytest.fixture(autouse=True)
def quick_processes(monkeypatch, tmp_path_factory):
    """The same on any computer, and without compiling the lab anew for each of its processes."""
    monkeypatch.setattr(environments, "other_pythons", list)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path_factory.getbasetemp() / "compiled"))
