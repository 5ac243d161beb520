"""The list of tiles, and their sheet."""

import json

import pytest
from PySide6.QtGui import QImage

from carcanet.cli import main
from tests.cli.processes import PATIENCE


@pytest.fixture
def tiles(capsys):
    def run(*arguments):
        status = main(["tiles", "--json", *map(str, arguments)])
        *lines, last = capsys.readouterr().out.splitlines()
        return status, lines, json.loads(last)

    return run


def test_each_design_has_its_name_count_and_numbered_segments(tiles):
    status, lines, found = tiles()
    assert (status, len(lines), sum(tile["count"] for tile in found["tiles"])) == (0, 24, 71)
    assert "base/CFFC.2  x2  0 city N W with shield; 1 field E S" in lines
    (start,) = (tile for tile in found["tiles"] if tile["starts_at"])
    assert (start["name"], start["starts_at"]) == ("base/CRFR", ["0,0"])
    assert start["segments"][3] == {"number": 3, "kind": "field", "touches": ["ESE", "S", "WSW"], "marks": []}


def test_a_set_up_lists_its_own_tiles_and_where_it_starts(tiles):
    lines = tiles("--expansions", "river")[1]
    assert "river/FWFF   x0  0 field N E S W; water E; spring; starts at 0,0" in lines


def test_the_sheet_is_a_picture_and_overwrites_nothing(tiles, tmp_path, qapp):
    sheet = tmp_path / "sheet.png"
    assert tiles("--sheet", sheet)[2]["sheet"] == str(sheet)
    assert QImage(str(sheet)).width() > 1000
    sheet.write_text("precious")
    refusals = [tiles("--sheet", path) for path in (sheet, tmp_path / "sheet.txt", sheet / "in.png")]
    assert [found["error"] for _, _, found in refusals] == ["record-exists", "usage", "record-unwritable"]
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


def test_the_list_loads_no_qt(spawn):
    out, imports = spawn("tiles", python=("-X", "importtime")).communicate(timeout=PATIENCE)
    assert ("base/CFFF" in out, "carcanet.engine" in imports, "PySide6" in imports) == (True, True, False)
