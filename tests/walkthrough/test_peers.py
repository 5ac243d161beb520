"""A release with the walk-through's expansion and one without, as real processes on loopback."""

import json

import pytest

from tests.cli.processes import PATIENCE, PEER, read_until, result
from tests.walkthrough.project import ROOT, with_wells

QUICK = (*PEER, "--no-discovery", "--autoplay", "random")


@pytest.fixture(scope="module")
def later(tmp_path_factory):
    """It also has one tile of Inns and Cathedrals altered."""
    project = with_wells(tmp_path_factory.mktemp("later"))
    file = project / "carcanet" / "expansions" / "inns.py"
    file.write_text(file.read_text().replace("road E W +inn", "road E W"))
    return project


def refusal_of(guest):
    out, _ = guest.communicate(timeout=PATIENCE)
    return guest.returncode, json.loads(out.splitlines()[-1])


@pytest.mark.parametrize("later_hosts", [True, False])
def test_they_play_a_base_game_together(spawn, later, later_hosts):
    hosts, joins = (later, ROOT) if later_hosts else (ROOT, later)
    host = spawn("host", *QUICK, release=hosts)
    guest = spawn("join", read_until(host, "Hosting").split()[-1], *QUICK, release=joins)
    assert result(guest)["digest"] == result(host)["digest"]


def test_with_the_expansion_on_both_are_told_what_the_guest_lacks(spawn, later):
    host = spawn("host", "--expansions", "wells", *QUICK, release=later)
    status, refusal = refusal_of(spawn("join", read_until(host, "Hosting").split()[-1], "--as", "Bo", *QUICK))
    assert (status, refusal["error"]) == (1, "we-lack")
    assert "lacks the expansion 'wells'" in refusal["message"]
    assert "Bo cannot play this game: this release lacks the expansion 'wells'" in host.stderr.readline()


def test_one_altered_tile_in_the_setup_is_refused(spawn, later):
    host = spawn("host", "--expansions", "inns", *QUICK, release=later)
    status, refusal = refusal_of(spawn("join", read_until(host, "Hosting").split()[-1], *QUICK))
    assert (status, refusal["error"]) == (1, "rules-differ")
    assert "other rules or tiles" in host.stderr.readline()
