"""Games as text: out and back, as people type and save them, and damaged."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from carcanet.bots import play_out
from carcanet.cli import main
from carcanet.engine import Generator
from carcanet.expansions import EXPANSIONS, make_setup, new_state
from carcanet.records import (
    RecordError,
    TextError,
    game_from_text,
    game_to_text,
    read_position,
    read_record,
    save_game,
    save_position,
)
from carcanet.records.text import reading
from carcanet.records.text.files import read_text_game
from carcanet.records.text.lines import MAX_TEXT_BYTES

GOLDEN = Path(__file__).with_name("golden")
HEADER = "carcanet game 1\nplayer: Ann\nplayer: Bob\n"
TEXT = game_to_text(read_position(GOLDEN / "expansions" / "flier.carcanet", 24))
DIGEST = read_record(GOLDEN / "expansions" / "flier.carcanet", 24).game.digest()


def digest_of(text):
    return game_from_text(text).match().digest()


@pytest.mark.parametrize("name", [*EXPANSIONS, "all"])
def test_a_random_game_goes_out_and_comes_back_with_the_same_digest(tmp_path, name):
    seats, seed = 2 + len(name) % 5, name.encode()
    setup = make_setup([name], "published" if len(name) % 2 else "house", {"hints": "off"})
    game, moves = play_out(setup, ["random"] * seats, seed)
    names = ["Ann # 1", "小明：Ｂ", "name: x", "  ", "Eve", "Fay"][:seats]
    save_game(tmp_path / "out", setup, names, seed, moves)
    first = read_record(tmp_path / "out")
    save_position(tmp_path / "in", game_from_text(game_to_text(first.position)))
    assert (tmp_path / "in").read_bytes() == (tmp_path / "out").read_bytes()
    assert (first.game.digest(), first.seed, first.moves) == (game.digest(), seed, moves)
    assert game_from_text(game_to_text(first.position, draws=True)) == first.position


@pytest.mark.parametrize("name", ["format-2.carcanet", "revisions/fairy-on-return-1.carcanet"])
def test_a_reshuffle_and_an_earlier_revision_come_back_too(tmp_path, name):
    assert main(["export", str(GOLDEN / name), str(tmp_path / "text")]) == 0
    assert main(["import", str(tmp_path / "text"), str(tmp_path / "record")]) == 0
    assert read_record(tmp_path / "record").game.digest() == read_record(GOLDEN / name).game.digest()


def test_a_game_whose_every_draw_is_dictated_is_that_game_and_can_go_out_again(tmp_path):
    state, luck, lines = new_state(make_setup(["all"]), 2), Generator(5), []
    while decision := state.decision:
        flights = [move for move in decision.moves if move.verb == "fly"]
        lines.append(luck.choice(flights or decision.moves))
        state.apply(lines[-1])
    assert {"draw", "roll", "token", "message"} <= {move.verb for move in lines}
    save_position(
        tmp_path / "typed", game_from_text(HEADER + "expansions: all\n" + "\n".join(map(str, lines)))
    )
    record = read_record(tmp_path / "typed")
    assert (record.game.scores, record.game.state.board.tiles) == (state.scores, state.board.tiles)
    assert digest_of(game_to_text(record.position)) == record.game.digest()
    middle = record.position.at(101)
    assert digest_of(game_to_text(middle)) == middle.match().digest()


def test_with_its_draws_written_out_a_game_outlives_a_change_of_seed():
    position = game_from_text(TEXT)
    reseeded = re.sub("seed: .*", "seed: ff", game_to_text(position, draws=True))
    assert game_from_text(reseeded).match().game.state.board.tiles == position.match().game.state.board.tiles


def full_width(text):
    return "".join(chr(ord(c) + 0xFEE0) if "!" <= c <= "~" else "\u3000" if c == " " else c for c in text)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "\r").encode("utf-16-le"),
        lambda text: b"\xfe\xff" + text.encode("utf-16-be"),
        lambda text: "\n\n" + text.replace("\n", " \t\n\n  ").rstrip(),
        lambda text: text.replace(",", " , ").replace(":", " : ").replace(" r", "\u00a0 r"),
        str.upper,
        full_width,
        lambda text: text.replace(",", "、").replace("-", "−"),
        lambda text: "```text\n" + re.sub(r"(?m)^(tile|place|pass)", r"12. \1", text) + "```",
    ],
)
def test_as_people_type_and_save_it_it_is_the_same_game(tmp_path, saved):
    data = saved(TEXT)
    (tmp_path / "game").write_bytes(data if isinstance(data, bytes) else data.encode())
    assert digest_of(data) == read_position(tmp_path / "game").match().digest() == DIGEST


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("", 1, "begins with 'carcanet game 1'"),
        ("\n# hello\ncarcanet game 2", 3, "text format 2"),
        ("carcanet game 1\nplayer: Ann\ntile 1,0 r0", 3, "2 to 6 lines"),
        (HEADER + "player: x\n" * 5, 8, "2 to 6 lines"),
        (HEADER + "player pink: Cat", 4, "a colour of their own"),
        (HEADER + "expansions: inns\nexpansions: ins", 5, "'ins' is no expansion"),
        ("carcanet game 1\nexpansion: inns\nplayer: A\nplayer: B", 2, "'expansion' is no setting"),
        (HEADER + "set: farmers", 4, "SWITCH=VALUE"),
        (HEADER + "seed: 01\n\nseed: 02", 6, "already given in line 4"),
        (HEADER + "seed: xyz", 4, "hex digits"),
        (HEADER + "seed: " + "00" * 300, 4, "over 256 bytes"),
        (HEADER + "revision: 99", 4, "revision 99"),
        (HEADER + "revision: two", 4, "not a number"),
        (HEADER + "draw base/XXXX", 4, "The legal moves are: draw base/CCCC; draw base/CCFC.1;"),
        (
            HEADER + "draw base/CCCC\ntile 1,0 r0",
            5,
            "with base/CCCC. The legal moves are: tile 0,-1 r0; tile 0,-1 r1;",
        ),
        (
            HEADER + "draw base/CCCC\ntile 0,-1 r0\npass\ndraw base/CCCC",
            7,
            "legal moves are: draw base/CCFC.1;",
        ),
        (HEADER + "draw base/CCCC\ntile 0,-1 r0\nrules: house", 6, "belongs before the first move"),
        (HEADER + "\x1b[2Jboom", 4, "boom' is not possible"),
        (HEADER + "x" * 2000, 4, "at most 1000 characters"),
        (HEADER.encode() + "player: 小明".encode("big5"), 4, "save the file as UTF-8"),
        (b" " * (MAX_TEXT_BYTES + 1), 1, "at most"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_wrong_line_is_named_by_its_number(text, line, words):
    with pytest.raises(TextError) as refusal:
        game_from_text(text)
    assert (refusal.value.line, words in refusal.value.reason, "\x1b" in str(refusal.value)) == (
        line,
        True,
        False,
    )


@settings(max_examples=150)
@given(
    st.integers(0, len(TEXT)),
    st.integers(0, 40),
    st.text(max_size=6) | st.sampled_from(TEXT.splitlines(True)),
)
def test_mutated_text_gives_a_game_that_goes_out_and_back_or_a_numbered_error(start, length, insert):
    text = TEXT[:start] + insert + TEXT[start + length :]
    try:
        position = game_from_text(text)
    except TextError as error:
        line = error.line
    else:
        assert digest_of(game_to_text(position)) == position.match().digest()
        return
    assert 1 <= line <= len(re.split(r"\r\n|\r|\n", text))


def test_the_commands_overwrite_nothing_and_write_nothing_for_a_wrong_text(tmp_path, capsys):
    record, text = GOLDEN / "format-1.carcanet", tmp_path / "text"
    text.write_text(HEADER + "pass")
    for arguments, code in (
        (("export", record, text), "record-exists"),
        (("import", text, tmp_path / "new"), "bad-text"),
    ):
        assert main([*map(str, arguments), "--json"]) == 1
        assert json.loads(capsys.readouterr().out)["error"] == code
    assert (text.read_text(), list(tmp_path.iterdir())) == (HEADER + "pass", [text])


def test_replays_json_is_enough_to_play_the_game_again(capsys):
    main(["replay", str(GOLDEN / "format-1.carcanet"), "--json"])
    found = json.loads(capsys.readouterr().out.splitlines()[-1])
    text = f"{HEADER}seed: {found['seed']}\nrules: {found['setup']['preset']}\n" + "\n".join(found["history"])
    assert digest_of(text).hex() == found["digest"]


def test_a_setting_repeated_many_times_makes_the_set_up_only_once(monkeypatch):
    made, make = [], reading.make_setup
    monkeypatch.setattr(reading, "make_setup", lambda *choices: made.append(choices) or make(*choices))
    position = game_from_text("carcanet game 1\n" + "expansions: inns\n" * 8000 + "player: A\nplayer: B")
    assert (position.setup.expansions, len(made)) == (("inns",), 2)


def test_a_text_over_the_limit_is_told_the_limit(tmp_path):
    (path := tmp_path / "big.txt").write_bytes(b"carcanet game 1\n" + b"#\n" * 10 * 2**20)
    with pytest.raises(RecordError, match="up to 2 MiB"):
        read_text_game(path)
    with pytest.raises(RecordError, match="up to 16 MiB"):
        read_position(path)


@pytest.mark.parametrize("typed", ["2025-03-14 20:30+08:00", "2025-03-14T12:30:00Z"])
def test_a_date_is_read_with_its_time_zone(typed):
    assert game_from_text(f"carcanet game 1\ndate: {typed}\nplayer: A\nplayer: B").date == 1_741_955_400


@pytest.mark.parametrize("typed", ["14/03/2025", "1850-01-01", ""])
def test_a_date_that_could_be_misread_is_refused(typed):
    with pytest.raises(TextError, match="line 2: a date is written like"):
        game_from_text(f"carcanet game 1\ndate: {typed}\nplayer: A\nplayer: B")
