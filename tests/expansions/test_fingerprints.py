"""A set-up's fingerprint covers what that set-up plays with, and nothing else."""

from dataclasses import replace

import pytest

from carcanet.engine.base_game import BaseGame
from carcanet.expansions import EXPANSIONS, fingerprint, make_setup, setup_fingerprint

PLAIN, CORRECTED = make_setup(["dragon"]), make_setup(["dragon", "blank"])
DRAGON = EXPANSIONS["dragon"]


def _segment(design, **changes):
    return replace(design, segments=(design.segments[0]._replace(**changes), *design.segments[1:]))


ALTERATIONS = {
    "count": lambda design: replace(design, count=design.count + 1),
    "name": lambda design: replace(design, id="dragon/other"),
    "sides": lambda design: replace(design, sides="WWWW"),
    "mark": lambda design: replace(design, marks={**design.marks, "hill": ""}),
    "segment's mark": lambda design: _segment(design, marks=("wine",)),
    "segment's sides": lambda design: _segment(design, touches=("W",)),
}


def test_the_handshakes_fingerprint_does_not_depend_on_the_tiles(monkeypatch):
    before = fingerprint()
    monkeypatch.setattr(DRAGON, "tiles", ())
    assert fingerprint() == before


def test_the_revision_is_part_of_it():
    assert setup_fingerprint(PLAIN) != setup_fingerprint(replace(PLAIN, revision=2))


def test_a_corrected_setups_fingerprint_is_pinned_for_later_releases():
    assert (
        setup_fingerprint(CORRECTED).hex()
        == "f22809280119a9dd5beb601b4444420d409c66813d870afb9232fb9aa9b4946f"
    )


def test_corrected_setups_differ_by_each_of_their_choices():
    others = [
        make_setup(["dragon", "blank", "inns"]),
        make_setup(["dragon", "blank"], "published", {"fairy": "house"}),
        make_setup(["dragon", "blank"], switches={"farmers": "off"}),
    ]
    assert len({setup_fingerprint(setup) for setup in (CORRECTED, *others)}) == 4


@pytest.mark.parametrize("setup", [PLAIN, CORRECTED], ids=["plain", "corrected"])
@pytest.mark.parametrize("part", [BaseGame, DRAGON])
@pytest.mark.parametrize("alteration", ALTERATIONS)
def test_one_altered_tile_in_the_setup_changes_it(monkeypatch, setup, part, alteration):
    before = setup_fingerprint(setup)
    monkeypatch.setattr(part, "tiles", (*part.tiles[:-1], ALTERATIONS[alteration](part.tiles[-1])))
    assert setup_fingerprint(setup) != before
    assert len(setup_fingerprint(setup)) == 32


def test_so_does_a_tile_that_is_not_in_the_deck(monkeypatch):
    setup, wheel = make_setup(["wheel"]), EXPANSIONS["wheel"]
    before = setup_fingerprint(setup)
    monkeypatch.setattr(wheel, "other_tiles", wheel.other_tiles[1:])
    assert setup_fingerprint(setup) != before


@pytest.mark.parametrize("setup", [PLAIN, CORRECTED], ids=["plain", "corrected"])
@pytest.mark.parametrize("change", [{"house": "published"}, {"values": ("house", "published", "wild")}])
def test_so_does_an_altered_switch(monkeypatch, setup, change):
    before = setup_fingerprint(setup)
    monkeypatch.setattr(DRAGON, "switches", (DRAGON.switches[0]._replace(**change),))
    assert setup_fingerprint(setup) != before


def test_so_does_another_number_of_followers(monkeypatch):
    before = setup_fingerprint(PLAIN)
    monkeypatch.setattr(BaseGame, "figures", (BaseGame.figures[0]._replace(each=8),))
    assert setup_fingerprint(PLAIN) != before


def test_an_altered_expansion_that_is_not_in_play_changes_nothing(monkeypatch):
    before = (setup_fingerprint(PLAIN), setup_fingerprint(CORRECTED))
    monkeypatch.setattr(EXPANSIONS["robbers"], "tiles", ())
    monkeypatch.setattr(EXPANSIONS["robbers"], "switches", ())
    assert (setup_fingerprint(PLAIN), setup_fingerprint(CORRECTED)) == before
