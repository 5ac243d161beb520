"""A set-up's fingerprint covers what that set-up plays with, and nothing else."""

from dataclasses import replace

import pytest

from carcanet.engine.base_game import BaseGame
from carcanet.expansions import EXPANSIONS, PRESETS, fingerprint, make_setup, setup_fingerprint
from carcanet.expansions.first_release import PARTS

# As the first release prints it.
FIRST = bytes.fromhex("bd2cc609d8d0cc0b5524ecb7eb5f21b47276909e5f1e20d9046eb2a8464bd5eb")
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


def test_the_handshakes_fingerprint_never_changes(monkeypatch):
    monkeypatch.setattr(DRAGON, "tiles", ())
    assert fingerprint() == FIRST


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("name", list(PARTS)[1:])
def test_what_the_first_release_plays_alike_has_its_fingerprint(name, preset):
    setup = replace(make_setup([name], preset, {"fairy": "published", "hints": "off"}), revision=1)
    assert setup_fingerprint(setup) == FIRST != setup_fingerprint(replace(setup, revision=2))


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


@pytest.mark.parametrize("setup", [PLAIN, CORRECTED], ids=["first", "corrected"])
@pytest.mark.parametrize("part", [BaseGame, DRAGON])
@pytest.mark.parametrize("alteration", ALTERATIONS)
def test_one_altered_tile_in_the_setup_changes_it(monkeypatch, setup, part, alteration):
    before = setup_fingerprint(setup)
    monkeypatch.setattr(part, "tiles", (*part.tiles[:-1], ALTERATIONS[alteration](part.tiles[-1])))
    assert setup_fingerprint(setup) not in (before, FIRST)
    assert len(setup_fingerprint(setup)) == 32


def test_so_does_a_tile_that_is_not_in_the_deck(monkeypatch):
    setup, wheel = make_setup(["wheel"]), EXPANSIONS["wheel"]
    monkeypatch.setattr(wheel, "other_tiles", wheel.other_tiles[1:])
    assert setup_fingerprint(setup) != FIRST


@pytest.mark.parametrize("setup", [PLAIN, CORRECTED], ids=["first", "corrected"])
@pytest.mark.parametrize("change", [{"house": "published"}, {"values": ("house", "published", "wild")}])
def test_so_does_an_altered_switch(monkeypatch, setup, change):
    before = setup_fingerprint(setup)
    monkeypatch.setattr(DRAGON, "switches", (DRAGON.switches[0]._replace(**change),))
    assert setup_fingerprint(setup) not in (before, FIRST)


def test_so_does_another_number_of_followers(monkeypatch):
    monkeypatch.setattr(BaseGame, "figures", (BaseGame.figures[0]._replace(each=8),))
    assert setup_fingerprint(PLAIN) != FIRST


def test_an_altered_expansion_that_is_not_in_play_changes_nothing(monkeypatch):
    before = setup_fingerprint(CORRECTED)
    monkeypatch.setattr(EXPANSIONS["robbers"], "tiles", ())
    monkeypatch.setattr(EXPANSIONS["robbers"], "switches", ())
    assert (setup_fingerprint(PLAIN), setup_fingerprint(CORRECTED)) == (FIRST, before)
