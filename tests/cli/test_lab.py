"""simulate, diff, check and replay --state."""

import json
import shlex
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from carcanet.expansions import make_setup, new_game
from carcanet.records import RecordError, save_game
from carcanet.records.compare import Side, compare
from carcanet.records.report import Report, ReportError, parse_report, write_report
from protocol.lab import environments
from protocol.simulation.disk import Disk


def save(path, choices, seed=b"lab"):
    game, moves = new_game(make_setup(), 2, seed), []
    for choice in choices:
        moves.append(game.decision.moves[choice])
        game.apply(moves[-1])
    save_game(path, make_setup(), ["Ann", "Bob"], seed, moves)
    return game


@pytest.fixture
def report(tmp_path):
    game = save(tmp_path / "game", [0, 1, 0])
    return Report("Ann", {"python": "3.11"}, 3, game.describe(), (tmp_path / "game").read_bytes())


@pytest.mark.parametrize("flags", [("--seeds", 4), ("--expansions", "all", "--seeds", 1)])
def test_simulate_plays_carcassonne(carcanet, flags):
    status, out, _ = carcanet("simulate", *flags, "--jobs", 1, "--json")
    result = json.loads(out[-1])
    assert (status, result["seeds"], result["failures"]) == (0, flags[-1], [])
    assert result["reached"]["ending: finished"]


def test_simulate_gives_one_digest_however_many_jobs(carcanet):
    runs = [carcanet("simulate", "--stand-in", "--seeds", 6, "--jobs", jobs)[1] for jobs in (1, 2)]
    assert runs[0][-1] == runs[1][-1]


def test_a_failure_prints_its_timeline_and_a_command_that_repeats_it(carcanet, monkeypatch):
    monkeypatch.setattr(Disk, "remember", lambda disk, notes: None)
    flags = ("--expansions", "inns", "--rules", "published", "--first", 5, "--seeds", 1, "--json")
    status, out, _ = carcanet("simulate", *flags)
    assert (status, json.loads(out[-1])["failures"]) == (1, [5])
    assert any("the game starts" in line for line in out)
    (command,) = (line.partition(": carcanet ")[2] for line in out if line.startswith("Repeat it"))
    assert carcanet(*shlex.split(command))[1][-1] == out[-2]


def test_the_stand_in_takes_no_setup(carcanet):
    assert carcanet("simulate", "--stand-in", "--expansions", "inns")[0] == 2


@pytest.mark.parametrize(
    ("choices", "seed", "move", "words"),
    [
        ([0, 1, 0], b"lab", None, "They agree on all 3 moves"),
        ([0, 1], b"lab", 3, "where B ends"),
        ([0, 0, 0], b"lab", 2, "supply / follower Ann"),
        ([0, 1, -1], b"lab", 3, "tiles / "),
        ([0], b"other", 0, "different games"),
    ],
)
def test_diff_of_two_records(carcanet, tmp_path, choices, seed, move, words):
    save(tmp_path / "a", [0, 1, 0])
    save(tmp_path / "b", choices, seed)
    status, out, _ = carcanet("diff", tmp_path / "a", tmp_path / "b", "--json")
    assert (status, json.loads(out[-1])["move"]) == (move is not None, move)
    assert words in "\n".join(out[:-1])


def test_diff_of_a_report_names_fields_and_systems_in_plain_text(carcanet, tmp_path, report):
    state = {**report.state, "scores": [0, 7], "\x1b[2J": 1}
    write_report(tmp_path / "a", report)
    write_report(tmp_path / "b", replace(report, peer="\x1b[2J", system={"python": "3.14"}, state=state))
    out = carcanet("diff", tmp_path / "a", tmp_path / "b")[1]
    assert {"Their python differs: A has 3.11, B has 3.14", "  scores / Bob: A has 0, B has 7"} <= set(out)
    assert "\x1b" not in "".join(out)
    assert "  scores / Bob: A has 0, B has 7" in carcanet("diff", tmp_path / "game", tmp_path / "b")[1]


def test_check_of_a_report_names_the_fields(carcanet, tmp_path, report, monkeypatch):
    monkeypatch.setattr(environments, "other_pythons", list)
    write_report(tmp_path / "a", replace(report, state={**report.state, "scores": [0, 7]}, digest="00" * 32))
    status, out, _ = carcanet("check", tmp_path / "a")
    assert (status, out[1]) == (1, "  scores: the usual run has [0, 0], Ann's report has [0, 7]")


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda text: text[:-20], "not valid JSON"),
        (lambda text: '{"a":' * 100_000, "not valid JSON"),
        (lambda text: "{}", "not a Carcanet desync report"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "report format 2"),
        (lambda text: text.replace('"move": 3', '"move": true'), "'move'"),
        (lambda text: text.replace('"record": "', '"record": "é'), "'record'"),
        (lambda text: text.replace('"buried": {}', f'"buried": {"[" * 50}{"]" * 50}'), "'state'"),
        (lambda text: text.replace('"record": "', '"record": "AAAA'), "not a Carcanet game record"),
    ],
)
def test_a_damaged_report_is_one_line(carcanet, tmp_path, report, damage, words):
    write_report(path := tmp_path / "report", report)
    path.write_text(damage(path.read_text()), encoding="utf-8")
    status, _, (line,) = carcanet("diff", tmp_path / "game", path)
    assert status == 1
    assert words in line


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("mutated")
    game = save(path / "game", [0, 1, 0])
    write_report(path / "report", Report("Ann", {}, 3, game.describe(), (path / "game").read_bytes()))
    assert parse_report((path / "report").read_bytes(), path).move == 3
    return path


@given(st.sampled_from(["game", "report"]), st.integers(0, 4000), st.integers(0, 3), st.binary(max_size=3))
def test_a_mutated_file_gives_only_the_documented_errors(folder, name, start, length, insert):
    data = (folder / name).read_bytes()
    start %= len(data)
    (folder / "mutated").write_bytes(data[:start] + insert + data[start + length :])
    try:
        side = Side(folder / "mutated")
    except (RecordError, ReportError):
        return
    compare(Side(folder / "game"), side)


def test_replay_dumps_the_state_at_any_move(carcanet, tmp_path):
    save(tmp_path / "long", [0, 1, 0])
    state = json.loads(json.dumps(save(tmp_path / "short", [0, 1]).describe()))
    assert json.loads("".join(carcanet("replay", tmp_path / "long", "--to", 2, "--state")[1])) == state
    assert json.loads(carcanet("replay", tmp_path / "short", "--state", "--json")[1][-1])["state"] == state
