"""For each correction of the rules, a game in which it matters, saved before it and after it.

The files whose names end in 1 were written by a release without the correction. If one fails, mend the
rules: never the record. `parts_at` is the number of moves after which the game, or its next move, would go
differently under the other revision. The keys were made for this test, and guard nothing.
"""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from carcanet.engine import RULES_VERSION
from carcanet.expansions.catalogue import renewed
from carcanet.records import read_record
from carcanet.records.reader import skim_record
from carcanet.table import Table
from tests.records.parting import parting, steps_of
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


@pytest.mark.parametrize("name", RESULTS)
def test_under_the_other_revision_it_goes_alike_until_the_correction_matters(name):
    path, correction = FOLDER / f"{name}.carcanet", name.rpartition("-")[0]
    record, seed = read_record(path), skim_record(path)[0].terms.fixed_seed
    before, after = (int(other[-1]) for other in sorted(RESULTS) if other[:-2] == correction)
    assert renewed(record.setup) == replace(record.setup, revision=after)
    players, other = len(record.seats), before if record.setup.revision == after else after
    steps = steps_of(record.setup, players, seed, [turn.move for turn in record.history])
    assert parting(record.setup, other, players, steps) - RESULTS[name]["parts_at"] in (0, 1)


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
