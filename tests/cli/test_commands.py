import json
import socket
from pathlib import Path

import pytest

from carcanet.bots import choose
from carcanet.cli import main
from carcanet.expansions import make_setup, new_game
from carcanet.records import save_game

PEER = ("--headless", "--bind", "127.0.0.1", "--no-discovery")


@pytest.fixture
def refused(carcanet):
    """The code and the sentence of a command that must fail."""

    def run(*arguments):
        status, out, (line,) = carcanet(*arguments, "--json")
        error = json.loads(out[-1])
        assert status in (1, 2)
        assert line == f"carcanet: {error['message']}"
        assert "\x1b" not in line
        return error["error"], line

    return run


@pytest.fixture
def record(tmp_path):
    game, moves = new_game(make_setup(), 2, b"cli"), []
    while len(moves) < 40:
        moves.append(choose("easy", game.state, bytes([len(moves)])))
        game.apply(moves[-1])
    save_game(tmp_path / "game", make_setup(), ["Ann", "Bob"], b"cli", moves)
    return tmp_path / "game", game, moves


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (("dance",), "usage", "invalid choice"),
        (("join",), "usage", "HOST:PORT"),
        (("--as", "Ann", "host", *PEER), "usage", "flags go after"),
        (("host", *PEER, "--players", "7"), "usage", "from 2 to 6"),
        (("host", *PEER, "--port", "70000"), "usage", "from 0 to 65535"),
        (("host", *PEER, "--bots", "genius"), "usage", "'genius' is not a bot level"),
        (("host", *PEER, "--players", "2", "--bots", "easy,easy"), "usage", "do not fit"),
        (("host", *PEER, "--set", "farmers"), "usage", "SWITCH=VALUE"),
        (("host", *PEER, "--expansions", "catapult"), "bad-setup", "catapult"),
        (("host", *PEER, "--bind", "laptop"), "bad-bind", "'laptop'"),
        (("join", "\x1b[2J:x", *PEER), "bad-address", "is not an address"),
        (("join", "--game", "Ours", *PEER), "needs-discovery", "by address"),
        (("list", "--bind", "127.0.0.1", "--wait", "nan"), "usage", "number of seconds"),
        (("list", "--bind", "laptop"), "bad-bind", "'laptop'"),
        (("replay", "no such file"), "record-unreadable", "no such file"),
        (("replay", __file__), "not-a-record", "test_commands.py"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_mistakes_get_one_line(refused, arguments, code, words):
    found, line = refused(*arguments)
    assert found == code
    assert words in line


def test_a_port_in_use(refused):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        code, line = refused("host", *PEER, "--port", port)
    assert code == "port-in-use"
    assert str(port) in line


def test_an_address_where_nothing_listens(refused, monkeypatch):
    monkeypatch.setattr("protocol.limits.JOIN_SECONDS", 0.5)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        code, line = refused("join", address, *PEER)
    assert code == "no-listener"
    assert address in line


def test_save_refuses_a_file_that_holds_something(refused, tmp_path):
    (tmp_path / "thesis").write_text("years of work")
    assert refused("host", *PEER, "--bots", "easy", "--save", tmp_path / "thesis")[0] == "record-exists"
    assert (tmp_path / "thesis").read_text() == "years of work"


def test_replay_lists_moves_and_scores(carcanet, record):
    path, game, moves = record
    status, out, err = carcanet("replay", path, "--json")
    assert (status, err, out[1]) == (0, [], f"   1. Ann: {moves[0]}")
    assert any(line.startswith(" " * 8) for line in out)
    result = json.loads(out[-1])
    assert result.pop("history") == [str(move) for move in moves[:40]]
    assert {"seed", "setup"} <= result.keys()
    assert {key: value for key, value in result.items() if key not in ("seed", "setup")} == {
        "scores": game.scores,
        "moves": 40,
        "digest": game.digest().hex(),
        "players": ["Ann", "Bob"],
        "over": False,
        "places": None,
        "forfeits": None,
        "chosen_by": ["person"] * 40,
        "hints": [0, 0],
        "thinking": [0, 0],
        "date": None,
    }


def test_replay_stops_where_asked(carcanet, refused, record):
    assert json.loads(carcanet("replay", record[0], "--to", 7, "--json")[1][-1])["moves"] == 7
    assert "only 40 moves" in refused("replay", record[0], "--to", 41)[1]


def test_replay_of_a_torn_or_damaged_record(carcanet, refused, record):
    path, data = record[0], record[0].read_bytes()
    path.write_bytes(data[:-10])
    status, out, (warning,) = carcanet("replay", path, "--json")
    assert (status, json.loads(out[-1])["moves"]) == (0, 39)
    assert "cut short" in warning
    path.write_bytes(data[:2000] + b"damage" + data[2006:])
    assert refused("replay", path)[0] == "record-damaged"


def test_resume_prints_a_finished_game_and_refuses_what_it_cannot_play(refused, tmp_path, capsys):
    golden = Path(__file__).parents[1] / "records" / "golden" / "format-1.carcanet"
    assert main(["resume", str(golden), *PEER, "--json"]) == 0
    digest = json.loads(capsys.readouterr().out.splitlines()[-1])["digest"]
    assert digest == golden.with_suffix(".digest").read_text().strip()
    (tmp_path / "half").write_bytes(golden.read_bytes()[:5000])
    assert refused("resume", str(tmp_path / "half"), *PEER)[0] == "key-missing"
    assert refused("resume", str(tmp_path / "none"), *PEER)[0] == "record-unreadable"
    assert refused("resume", str(golden), "--peer", "1.2.3", *PEER)[0] == "bad-address"
    assert refused("resume", str(golden), "--save", "other", *PEER)[0] == "usage"
    assert refused("resume", str(golden), "--takeover", "nan", *PEER)[0] == "usage"
