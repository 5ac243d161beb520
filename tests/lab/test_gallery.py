"""One command pins each game of the gallery to its move, field, cause and line, and passes it once mended."""

import ast
import json
import shutil
import sys
from pathlib import Path

import pytest

from protocol.lab.commands import main

LINUX = sys.platform == "linux"
# The cause, a field, and the function or class that has the faulty line. Each strikes at move 4.
GALLERY = {
    "SET_ORDER": ("hash seed", "scores[1]", "set_order"),
    "SEALED_SET_ORDER": ("hash seed", "scores[0]", "DrawsFromSet"),
    "CLOCK": ("clock", "scores[1]", "clock"),
    "SHARED_RANDOM": ("random", "scores[1]", "shared_random"),
    "SEEDED_MODULE": ("random", "scores[1]", "Seeds"),
    "ENTROPY": ("uncontrolled", "scores[1]", "entropy"),
    "ADDRESSES": ("uncontrolled", "scores[1]", "addresses"),
    **({"ENCODING": ("locale", "scores[1]", "encoding")} if LINUX else {}),
    **({"TIME_ZONE": ("time zone", "scores[1]", "time_zone")} if LINUX else {}),
    "CACHE_KEY": ("earlier match", "scores[1]", "cache_key"),
    "CLASS_ATTRIBUTE": ("earlier match", "scores[1]", "Counted"),
    "VARIABLE": ("environment variable", "scores[1]", "variable"),
    "WORKING_FOLDER": ("working folder", "scores[1]", "working_folder"),
    "FOLDER_ORDER": ("folder order", "scores[1]", "folder_order"),
    "IN_ASSERT": ("assert", "scores[1]", "in_assert"),
    "FLOAT_SUM": ("python", "scores[1]", "float_sum"),
    "LAST_BIT": ("computer", "scores[1]", "last_bit"),
    "SYSTEM": ("computer", "scores[1]", "system"),
    "LOG_LEVEL": ("logging", "scores[1]", "log_level"),
    "GARBAGE": ("garbage collection", "scores[1]", "Haunted"),
    "FILE": ("file", "scores[1]", "file"),
    "NETWORK": ("network", "scores[1]", "network"),
    "THREAD": ("thread", "scores[1]", "thread"),
    "PROGRAM": ("process", "scores[1]", "program"),
    "REFUSAL": ("refused move", "coins[1]", "PaysFirst"),
    "HIDDEN_REFUSAL": ("refused move", "strikes", "Strikes"),
    "DIGEST": ("digest()", "pile[0]", "SortsInDigest"),
    "DESCRIBE": ("describe()", "pile[0]", "SortsInDescribe"),
    "DECIDER": ("decider()", "coins[0]", "ChargesInDecider"),
    "PENDING_CHANCE": ("pending_chance()", "asked", "CountsAsking"),
    "SHARED_COPY": ("copy", "pile[0]", "copy_sharing"),
    "USED_SETUP": ("rebuilt match", "scores[1]", "DealsFromSetup"),
}


@pytest.fixture(scope="module")
def gallery(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gallery")
    (folder / "prize.txt").write_text("5")
    for name in ("clubs", "hearts", "stars"):
        (folder / "suits" / name).mkdir(parents=True)
    return Path(shutil.copy(Path(__file__).with_name("gallery.py"), folder)).resolve()


@pytest.fixture
def check(gallery, capsys):
    def run(game):
        status = main([f"{gallery}:{game}", "check", "--games", "1", "--json"])
        *lines, result = capsys.readouterr().out.splitlines()
        return status, "\n".join(lines), json.loads(result)

    return run


@pytest.mark.parametrize("game", GALLERY)
def test_a_bug_is_pinned_to_its_move_field_cause_and_line(check, gallery, game):
    cause, field, owner = GALLERY[game]
    status, text, result = check(game)
    assert (status, [(each["move"], each["cause"]) for each in result["findings"]]) == (1, [(4, cause)]), text
    (found,) = result["findings"]
    assert field in [each["name"] for each in found["fields"]], text
    source = found["source"]
    (node,) = (each for each in ast.parse(gallery.read_text()).body if getattr(each, "name", "") == owner)
    assert source["code"].endswith("# the bug"), text
    assert node.lineno <= source["line"] <= node.end_lineno
    assert all(words in text for words in ("after move 4 ", field, f"gallery.py, line {source['line']}"))


@pytest.mark.parametrize("game", GALLERY)
def test_the_same_game_without_its_bug_passes(check, game):
    status, text, result = check(f"{game}_MENDED")
    assert (status, result["findings"], result["moves"]) == (0, [], 8), text


def test_late_imports_logs_and_sound_caches_are_only_noted(check):
    status, text, result = check("BUSY")
    assert (status, result["findings"], "copies" in result["tried"]) == (0, [], True), text
    assert result["environments"] > check("CLOCK_MENDED")[2]["environments"], "more clocks, as it reads one"
    assert any("prize.txt. Every peer must get the same" in note for note in result["notes"])


def test_a_wrong_move_that_raises_another_error_is_noted(check):
    status, text, result = check("FUSSY")
    assert (status, "raised KeyError" in result["notes"][0]) == (0, True), text
    assert "refused moves (none was found)" in result["not_tried"]


def test_a_wrong_move_that_ends_the_process_is_among_what_was_not_tried(check):
    status, text, result = check("QUITS")
    assert (status, "rebuilt matches" in result["tried"]) == (0, False), text
    assert any("status 3" in each for each in result["not_tried"])
