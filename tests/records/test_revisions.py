"""For each correction of the rules, a game in which it matters, saved before it and after it.

The files whose names end in 1 were written by the first release. If one fails, mend the rules: never the
record. `parts_at` is the number of moves after which the next would score or offer differently under
the other revision. The keys were made for this test, and guard nothing.
"""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from carcanet.engine import RULES_VERSION
from carcanet.expansions import make_setup, new_game
from carcanet.records import read_record
from carcanet.records.reader import skim_record
from carcanet.table import Table
from tests.table.helpers import QUIET, until

FOLDER = Path(__file__).with_name("golden") / "revisions"
RESULTS = json.loads((FOLDER / "results.json").read_text())
FIRST = [name for name in RESULTS if name.endswith("-1")]


def _outcome(game):
    return {"scores": game.scores, "digest": game.digest().hex()}


def _expected(name):
    return {field: RESULTS[name][field] for field in ("scores", "digest")}


def test_every_revision_has_its_files():
    assert {int(name.rpartition("-")[2]) for name in RESULTS} == set(range(1, RULES_VERSION + 1))


@pytest.mark.parametrize("name", RESULTS)
def test_a_record_replays_under_its_own_revision(name):
    record = read_record(FOLDER / f"{name}.carcanet")
    assert name.endswith(f"-{record.setup.revision}")
    assert (_outcome(record.game), record.game.decision) == (_expected(name), None)


@pytest.mark.parametrize("name", FIRST)
def test_a_new_game_of_that_setup_goes_alike_until_the_correction_matters(name):
    path = FOLDER / f"{name}.carcanet"
    record, seed = read_record(path), skim_record(path)[0].terms.fixed_seed
    corrected = make_setup(record.setup.expansions, record.setup.preset)
    assert corrected == replace(record.setup, revision=2)
    games = [new_game(setup, len(record.seats), seed) for setup in (record.setup, corrected)]

    def alike_after(turn):
        for game in games:
            game.apply(turn.move)
        old, new = ((game.scores, game.decision.moves) for game in games)
        return old == new

    parts_at = RESULTS[name]["parts_at"]
    assert all(map(alike_after, record.history[:parts_at]))
    assert not alike_after(record.history[parts_at])


@pytest.mark.parametrize("name", FIRST)
async def test_a_game_left_just_before_it_matters_resumes_and_ends_without_the_correction(
    name, nursery, home, tmp_path
):
    shutil.copytree(FOLDER / "keys", home / "keys")
    path = Path(shutil.copy(FOLDER / f"{name}.unfinished.carcanet", tmp_path))
    whole = read_record(FOLDER / f"{name}.carcanet")
    table = Table.resume(path, options=QUIET)
    assert (table.failure, len(table.history)) == (None, RESULTS[name]["parts_at"])
    nursery.start_soon(table.run)
    await until(lambda: table.my_turn)
    table.play([turn.move for turn in whole.history[len(table.history) :]])
    await until(lambda: table.settled)
    assert _outcome(table.game) == _outcome(read_record(path).game) == _expected(name)
