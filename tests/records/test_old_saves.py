"""Games that were saved once must replay for ever. If one fails, mend the rules: never the record."""

import json
from pathlib import Path

import pytest

from carcanet.cli import main
from carcanet.expansions import EXPANSIONS
from carcanet.records import read_record
from carcanet.records.keys import parse_key
from carcanet.records.reader import replay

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


def test_an_unfinished_game_with_a_passphrase_and_a_takeover_opens_with_its_key():
    """The key was made for this test, and guards nothing."""
    path, key = FOLDER.with_name("unfinished-1.carcanet"), FOLDER.with_name("unfinished-1.key")
    log, journal = replay(path.read_bytes(), path).log, parse_key(key.read_bytes(), key)
    assert (len(log.entries), log.chapter, log.match.digest().hex()[:16]) == (18, 1, "5d4b2ed1a47a7022")
    assert log.opening.terms.lock is not None
    assert log.holders == (journal.identity.key,) * 2
    assert (journal.place.record, journal.whole_bytes) == (b"friday.carcanet", key.stat().st_size)
    assert {type(note).__name__ for note in journal.notes} == {"Whereabouts", "Entry", "Vote"}
    assert log.entries[-1] in journal.notes


def test_desync_reports_can_still_be_compared(capsys):
    assert (
        main(
            ["diff", *(str(FOLDER.with_name(f"report-1-{peer}.json")) for peer in ("red", "blue")), "--json"]
        )
        == 1
    )
    found = json.loads(capsys.readouterr().out.splitlines()[-1])
    assert (found["move"], [field["name"].split()[0] for field in found["fields"]]) == (4, ["scores"])
