import json
from pathlib import Path

import pytest

from protocol.lab.commands import main

DICE = Path(__file__).with_name("dice.py")


@pytest.fixture
def lab(capsys):
    def run(game, *arguments):
        status = main([f"{DICE}:{game}", *map(str, arguments), "--json"])
        *lines, result = capsys.readouterr().out.splitlines()
        return status, lines, json.loads(result)

    return run
