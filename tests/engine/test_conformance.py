import copy
import json
import subprocess
import sys
from functools import cache

import pytest

from scripts import conformance
from tests.reference import SHARED, needs_reference

pytestmark = needs_reference
FILES = sorted([*SHARED.glob("conformance/*.jsonl.gz"), *SHARED.glob("more/conformance/*.jsonl.gz")])


@cache
def _later_games():
    return [
        game
        for path in FILES
        if "more" in path.relative_to(SHARED).parts
        for game in conformance.read_games(path)
    ]


def _first_game(name):
    return next(conformance.read_games(SHARED / "conformance" / f"{name}.jsonl.gz"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.relative_to(SHARED).as_posix())
def test_every_reference_game_passes(path):
    games = len(list(conformance.read_games(path)))
    run = subprocess.run([sys.executable, conformance.__file__, path], capture_output=True, text=True)
    assert (run.stdout, run.returncode) == (f"{games} passed, 0 failed\n", 0)


def _altered(value):
    if isinstance(value, int):
        return value + 1
    if isinstance(value, dict):
        return {**value, next(iter(value)): next(iter(value.values()))[1:]}
    return [value[0] + 1, *value[1:]] if isinstance(value[0], int) else value[1:]


@pytest.mark.parametrize(
    ("name", "do", "field"),
    [
        *(("base", "tile", field) for field in ("ways", "scores", "figures", "by")),
        *(("base", do, "offered") for do in ("pass", "place")),
        *(("all", do, "offered") for do in ("dragon", "gold", "ferry", "turn-ferry", "fairy", "circle-add")),
        ("all", "mage", "spots"),
        ("all", "blank", "scores"),
    ],
)
def test_an_altered_step_fails(name, do, field):
    game = _first_game(name)
    number = max(n for n, step in enumerate(game["steps"]) if step["do"] == do)
    game["steps"][number][field] = _altered(game["steps"][number][field])
    assert conformance.check_game(game).startswith(f"step {number} ({do}): {field}:")


@pytest.mark.parametrize(
    ("do", "field"),
    [
        *((do, "offered") for do in ("abbey", "bridge", "ransom", "recall", "floor", "pyramid", "capture")),
        *((do, "offered") for do in ("exchange", "castle", "wagon", "enter", "leave", "count", "auction")),
        *((do, "by") for do in ("bid", "buy", "sell", "decline")),
        ("decline", "ways"),
        ("abbey", "scores"),
    ],
)
def test_an_altered_step_of_the_later_expansions_fails(do, field):
    game = copy.deepcopy(next(game for game in _later_games() if any(s["do"] == do for s in game["steps"])))
    number, step = next((n, step) for n, step in enumerate(game["steps"]) if step["do"] == do)
    step[field] = _altered(step[field])
    assert conformance.check_game(game).startswith(f"step {number} ({do}): {field}:")


def test_an_altered_final_score_or_a_short_game_fails_the_run(tmp_path, capsys):
    good = _first_game("base")
    wrong, short = copy.deepcopy(good), {**good, "steps": good["steps"][:-9]}
    wrong["final"] = _altered(good["final"])
    path = tmp_path / "games.jsonl"
    path.write_text("\n".join(map(json.dumps, (good, wrong, short, {"steps": 1}))))
    assert conformance.main([str(path)]) == 1
    lines = capsys.readouterr().out.splitlines()
    assert "the end: final:" in lines[0]
    assert "the end: decision:" in lines[1]
    assert "not in the reference format" in lines[2]
    assert lines[3] == "1 passed, 3 failed"


@pytest.mark.parametrize("content", [None, b"", b"\x1f\x8b broken", b"{not json"])
def test_an_unreadable_file_fails_the_run(tmp_path, capsys, content):
    path = tmp_path / "games.jsonl.gz"
    if content is not None:
        path.write_bytes(content)
    assert conformance.main([str(path)]) == 1
    assert capsys.readouterr().err.startswith("cannot read")
