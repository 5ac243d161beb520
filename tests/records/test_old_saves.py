"""Games that were saved once must replay for ever. If one fails, mend the rules: never the record."""

import json
from pathlib import Path

import pytest

from carcanet.expansions import EXPANSIONS
from carcanet.records import read_record

FOLDER = Path(__file__).with_name("golden") / "expansions"
RESULTS = json.loads((FOLDER / "results.json").read_text())


@pytest.mark.parametrize("name", sorted({*RESULTS, *EXPANSIONS}))
def test_a_committed_game_of_each_expansion_replays_to_its_digest(name):
    record = read_record(FOLDER / f"{name}.carcanet")
    game = record.game
    assert {"moves": len(record.history), "scores": game.scores, "digest": game.digest().hex()} == RESULTS[
        name
    ]
    assert game.decision is None
    assert name not in EXPANSIONS or name in record.setup.expansions
