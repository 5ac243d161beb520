"""The expansion of docs/expansions.md, added to a copy of the project just as that page says."""

import json

import pytest

from carcanet.bots import play_out
from carcanet.engine import SetupError
from carcanet.expansions import fingerprint, make_setup, setup_fingerprint, setup_from_data
from tests.walkthrough.project import ROOT, python_in, with_wells

# What a peer makes of some set-ups: their data, their fingerprints and the end of a game of each.
PEER = """
import json, sys
from carcanet.bots import play_out
from carcanet.expansions import fingerprint, make_setup, setup_fingerprint
setups = [make_setup(*arguments) for arguments in json.loads(sys.argv[1])]
digests = [play_out(setup, ["random"] * 2, b"peers")[0].digest().hex() for setup in setups]
tables = [[s.to_data(), setup_fingerprint(s).hex(), digest] for s, digest in zip(setups, digests)]
print(json.dumps({"hello": fingerprint().hex(), "tables": tables}))
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return with_wells(tmp_path_factory.mktemp("wells"))


def _pytest_in(folder, *arguments):
    """How many tests ran there. All of them must pass."""
    summary = python_in(folder, "-m", "pytest", "-q", *arguments).splitlines()[-1]
    assert "skipped" not in summary
    return int(summary.partition(" passed")[0])


def _peer(folder, *setups):
    return json.loads(python_in(folder, "-c", PEER, json.dumps(setups)))


def test_it_adds_three_files_and_changes_only_the_catalogue(project):
    files = [p.relative_to(project) for p in project.rglob("*.py")]
    new = {file.as_posix() for file in files if not (ROOT / file).exists()}
    assert new == {f"{place}/expansions/wells.py" for place in ("carcanet", "carcanet/bots", "gui")}
    changed = [
        file.as_posix()
        for file in files
        if (ROOT / file).exists() and (ROOT / file).read_bytes() != (project / file).read_bytes()
    ]
    assert changed == ["carcanet/expansions/catalogue.py"]


def test_its_rules_hold_and_bots_and_a_window_play_it(project):
    assert _pytest_in(project, "tests/walkthrough/wells.py", "-k", "not plain") > 5


def test_with_its_rules_alone_bots_and_a_plain_window_play_it(tmp_path):
    project = with_wells(tmp_path, only="carcanet/expansions/")
    assert _pytest_in(project, "tests/walkthrough/wells.py", "-k", "plain or whole_game") > 2


def test_the_suites_that_cover_every_expansion_take_it_in(project):
    suites = (
        "tests/expansions/test_combinations.py",
        "tests/test_expansion_names.py",
        "tests/art/test_figures.py",
    )
    assert _pytest_in(project, *suites, "-k", "wells and not published") > 14


def test_a_peer_with_it_and_one_without_agree_on_every_setup_that_leaves_it_out(project):
    chosen = [[]], [["all"]], [["inns", "robbers"], "published"]
    theirs = _peer(project, *chosen, [[], "house", {"deep_wells": "on"}])
    assert theirs["hello"] == fingerprint().hex()
    for arguments, (data, print_, digest) in zip((*chosen, [[]]), theirs["tables"], strict=True):
        setup = setup_from_data(data)
        assert (setup, setup_fingerprint(setup).hex()) == (make_setup(*arguments), print_)
        assert play_out(setup, ["random"] * 2, b"peers")[0].digest().hex() == digest


def test_when_it_is_on_a_peer_without_it_is_told_what_it_lacks(project):
    ((data, print_, _),) = _peer(project, [["inns", "wells"], "house", {"deep_wells": "on"}])["tables"]
    assert print_ != fingerprint().hex()
    with pytest.raises(SetupError) as refusal:
        setup_from_data(data)
    assert str(refusal.value) == "this release lacks the expansion 'wells', the switch 'deep_wells'"


def test_a_peer_with_one_altered_tile_differs_only_where_that_tile_is_in_play(tmp_path):
    project = with_wells(tmp_path)
    file = project / "carcanet" / "expansions" / "inns.py"
    file.write_text(file.read_text().replace("road E W +inn", "road E W"))
    base, inns = (print_ for _, print_, _ in _peer(project, [[]], [["inns"]])["tables"])
    assert base == setup_fingerprint(make_setup()).hex()
    assert inns != setup_fingerprint(make_setup(["inns"])).hex()


def test_its_look_needs_no_qt(project):
    script = "import sys; sys.modules['PySide6'] = None; from gui.expansions import look_of; "
    assert python_in(project, "-c", script + "print(look_of('wells').title)").strip() == "Wishing Wells"
