import json

import pytest

from carcanet.engine.tiles import ANY_SIDE, read_tiles
from carcanet.expansions import DESIGNS, abbot
from tests.reference import SHARED, needs_reference


def _as_in_the_reference(design):
    marks = dict(design.marks)
    return {
        "count": design.count,
        # Inside Carcassonne, the reference calls a side with nothing on it a field.
        "sides": design.sides.replace(ANY_SIDE, "F"),
        "river": sorted(design.river),
        "flight": marks.pop("flight", None),
        "wheel": int(marks.pop("wheel", 0)),
        "marks": sorted(marks),
        "segments": [(s.kind, sorted(s.touches), sorted(s.cities), sorted(s.marks)) for s in design.segments],
    }


@needs_reference
def test_every_tile_equals_the_reference():
    files = (SHARED / "tiles.jsonl", SHARED / "more" / "tiles.jsonl")
    tiles = [json.loads(line) for path in files for line in path.read_text("utf-8").splitlines()]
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
        for tile in tiles
    }
    # The reference lists neither the blank nor the abbey, of which no deck has any.
    printed = [design for design in DESIGNS.values() if design.count and design not in abbot.LATER_GARDENS]
    assert {design.id: _as_in_the_reference(design) for design in printed} == reference
    replaced = {tile["id"]: tile["replaces"] for tile in tiles if "replaces" in tile}
    assert {design.id: abbot.replaces(design) for design in abbot.TILES} == replaced


@pytest.mark.parametrize("clause", ["castle N", "moat", "road NNE", "city X"])
def test_a_mistyped_segment_is_refused(clause):
    with pytest.raises(ValueError, match="not a segment"):
        read_tiles("box", f"FFFF 1 {clause}")
