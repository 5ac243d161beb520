import json

import pytest

from carcanet.engine.tiles import read_tiles
from carcanet.expansions import DESIGNS
from tests.reference import SHARED, needs_reference


def _as_in_the_reference(design):
    marks = dict(design.marks)
    return {
        "count": design.count,
        "sides": design.sides,
        "river": sorted(design.river),
        "flight": marks.pop("flight", None),
        "wheel": int(marks.pop("wheel", 0)),
        "marks": sorted(marks),
        "segments": [(s.kind, sorted(s.touches), sorted(s.cities), sorted(s.marks)) for s in design.segments],
    }


@needs_reference
def test_every_tile_equals_the_reference():
    reference = {
        tile["id"]: {
            "count": tile["count"],
            "sides": tile["sides"],
            "river": sorted(tile.get("river", ())),
            "flight": tile.get("flight"),
            "wheel": tile.get("wheel", 0),
            "marks": sorted(tile.get("marks", ())),
            "segments": [
                (s["kind"], *(sorted(s.get(key, ())) for key in ("touches", "cities", "marks")))
                for s in tile["segments"]
            ],
        }
        for tile in map(json.loads, (SHARED / "tiles.jsonl").read_text("utf-8").splitlines())
    }
    # The reference does not list the blank, which has nothing on it.
    assert {name: _as_in_the_reference(d) for name, d in DESIGNS.items() if d.segments} == reference


@pytest.mark.parametrize("clause", ["castle N", "road NNE", "city X"])
def test_a_mistyped_segment_is_refused(clause):
    with pytest.raises(ValueError, match="not a segment"):
        read_tiles("box", f"FFFF 1 {clause}")
