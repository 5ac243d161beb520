import json
from pathlib import Path

import pytest

from carcanet.records import read_record

# Ann could complete her city with the third tile, and does not.
GAME = """carcanet game 1
player: Ann
player: Bo

draw base/FCFC.1
tile 0,-1 r1
place follower 0,-1:0
draw base/FRFR
tile 1,0 r0
place follower 1,0:0
draw base/CFFF
tile 0,1 r2
pass
"""


@pytest.fixture
def record(carcanet, tmp_path):
    (tmp_path / "game.txt").write_text(GAME, "utf-8")
    assert carcanet("import", tmp_path / "game.txt", tmp_path / "game.carcanet")[0] == 0
    return tmp_path / "game.carcanet"


def test_an_unfinished_game_is_reviewed_alike_as_a_record_and_as_text(carcanet, record):
    status, out, err = carcanet("review", record, "--json")
    assert (status, err) == (0, [])
    assert carcanet("review", record.with_suffix(".txt"))[1] == out[:-1]
    assert out[0] == "Not finished. Scores after 6 moves: Ann 0, Bo 0"
    result = json.loads(out[-1])
    assert (result["players"], result["over"]) == (["Ann", "Bo"], False)
    assert [(each["tile"], each["move"]) for each in result["chances"]] == [(1, 0), (2, 2), (3, 4), (4, 6)]
    worst = result["mistakes"][0][0]
    assert (worst["move"], worst["tile"], worst["played"]) == (5, 3, ["tile 0,1 r2", "pass"])
    assert worst["reason"] == "The better move completes Ann's city, for 8 points."
    assert f"     {worst['reason']}" in out
    assert 0 < worst["chance"] < worst["better_chance"] < 1
    assert worst["better"][0] in map(str, read_record(record, worst["at"]).game.decision.moves)


def test_the_chances_stand_under_chinese_names_and_an_unfinished_game_has_no_end(carcanet, tmp_path):
    (tmp_path / "game.txt").write_text(GAME.replace("Ann", "向日葵"), "utf-8")
    out = carcanet("review", tmp_path / "game.txt")[1]
    head, *rows = out[out.index("Chance of winning") + 1 :][:5]
    assert head == "  Tile  向日葵    Bo"
    assert [(row[:6].strip(), len(row)) for row in rows] == [(tile, len(head) + 3) for tile in "1234"]


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (Path.unlink, "record-unreadable"),
        (lambda path: path.write_bytes(b"hello"), "not-a-record"),
        (lambda path: path.write_text(GAME + "tile 9,9 r0\n"), "bad-text"),
    ],
)
def test_a_bad_file_gets_one_clear_line(carcanet, record, spoil, code):
    spoil(record)
    status, out, (line,) = carcanet("review", record, "--json")
    assert (status, json.loads(out[-1])["error"]) == (1, code)
    assert str(record) in line
