"""The first release's own code, taken from git, at one table with today's. Real processes, on loopback."""

import io
import json
import subprocess
import sys
import tarfile
from importlib import import_module
from pathlib import Path

import pytest

from protocol.old_names import OLD_NAMES
from tests.cli.processes import PATIENCE, PEER, read_until, result

ROOT = Path(__file__).parents[2]
FIRST_RELEASE = "51af404"
QUICK = (*PEER, "--no-discovery", "--autoplay", "random")


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    command = ["git", "archive", FIRST_RELEASE, "carcanet", "gui", "protocol"]
    try:
        archive = subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("needs the project's git history")
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(folder := tmp_path_factory.mktemp("first"), filter="data")
    return folder


def address_of(host):
    return read_until(host, "Hosting").split()[-1]


@pytest.mark.parametrize("first_hosts", [True, False])
def test_a_table_that_needs_nothing_new_has_players_and_spectators_of_both(spawn, first, first_hosts):
    hosts, joins = (first, ROOT) if first_hosts else (ROOT, first)
    host = spawn("host", "--expansions", "inns,dragon", *QUICK, release=hosts)
    spectator = spawn("join", address := address_of(host), "--watch", *QUICK, release=joins)
    read_until(spectator, "Joined")
    guest = spawn("join", address, *QUICK, release=joins)
    assert result(guest)["digest"] == result(host)["digest"] == result(spectator)["digest"]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (("--expansions", "robbers", "--rules", "published"), "rules or tiles are newer"),
        (
            ("--from", ROOT / "tests/records/golden/format-1.carcanet", "--at", 9),
            "carried on from a position",
        ),
    ],
)
def test_at_a_table_that_needs_more_both_ends_learn_who_must_update(spawn, first, flags, words):
    host = spawn("host", *flags, *QUICK)
    guest = spawn("join", address_of(host), *QUICK, release=first)
    out, _ = guest.communicate(timeout=PATIENCE)
    assert "you-need-a-newer-release" in json.loads(out.splitlines()[-1])["message"]
    assert words in (complaint := host.stderr.readline())
    assert "They must update" in complaint


def test_the_first_releases_second_game_still_runs(tmp_path):
    (pig := tmp_path / "pig.py").write_text(Path(__file__).with_name("pig.py.txt").read_text())
    loopback = ("--bind", "127.0.0.1")
    runs = [("simulate", "3"), *((how, tmp_path.name, tmp_path / how, *loopback) for how in ("host", "join"))]
    processes = [
        subprocess.Popen([sys.executable, pig, *run], stdout=subprocess.PIPE, text=True) for run in runs
    ]
    try:
        simulated, *scores = (each.communicate(timeout=PATIENCE)[0].splitlines()[-1] for each in processes)
    finally:
        for process in processes:
            process.kill()
    assert (simulated, scores[0]) == ("3 seeds, 0 failures", scores[1])
    assert [process.returncode for process in processes] == [0, 0, 0]


@pytest.mark.parametrize(("old", "new"), [each for each in OLD_NAMES.items() if isinstance(each[1], str)])
def test_a_module_that_has_moved_is_the_same_under_both_paths(old, new):
    assert import_module(old) is import_module(new)


def test_modules_that_were_split_up_still_give_their_classes():
    from protocol.log import Entry, Log, Opening, Terms
    from protocol.state import PeerState, Phase

    from carcanet.table import Table
    from carcanet.table.controls import TableControls

    assert [kind.__name__ for kind in (Entry, Log, Opening, Terms, Phase)] == [
        "Entry",
        "Log",
        "Opening",
        "Terms",
        "Phase",
    ]
    assert (TableControls, PeerState) == (Table, import_module("protocol.core").Peer)
