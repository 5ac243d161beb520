"""Real processes, real sockets and real zeroconf, all on the loopback interface."""

import os
import secrets
import signal

import pytest

from carcanet.records import read_record
from tests.cli.processes import PATIENCE, PEER, result


def test_three_processes_find_each_other_and_agree(spawn, tmp_path):
    name = f"卡卡頌 {secrets.token_hex(4)}"
    commands = [("join", "--game", name), ("host", "--name", name, "--players", 3), ("join", "--game", name)]
    peers = [
        spawn(*command, *PEER, "--as", f"P{number}", "--save", tmp_path / f"{number}", hash_seed=number)
        for number, command in enumerate(commands, 1)
    ]
    results = [result(peer) for peer in peers]
    replays = [spawn("replay", played["record"], "--json", hash_seed=9) for played in results]
    results += [result(replay) for replay in replays]
    assert len({(tuple(each["scores"]), each["moves"], each["digest"]) for each in results}) == 1
    assert sorted(results[0]["players"]) == ["P1", "P2", "P3"]
    assert all(each["over"] for each in results)
    assert results[0]["moves"] > 70
    assert min(results[0]["scores"]) > 0


def test_list_shows_a_waiting_host(spawn):
    name = secrets.token_hex(4)
    host = spawn("host", "--name", name, "--as", "Ann", "--players", 4, "--bots", "easy", *PEER)
    address = host.stdout.readline().split()[-1]
    for wait in (2, 5, 20, 60):
        games = result(spawn("list", "--bind", "127.0.0.1", "--wait", wait, "--json"))["games"]
        if found := [game for game in games if game["name"] == name and game["taken"] == 2]:
            break
    (game,) = found
    assert (game["host"], game["addresses"], game["capacity"]) == ("Ann", [address], 4)
    assert (game["started"], game["compatible"]) == (False, True)


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to a single process")
def test_ctrl_c_is_one_line(spawn):
    # A shell's background job inherits an ignored SIGINT, and would pass that on.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    host = spawn("host", *PEER)
    signal.signal(signal.SIGINT, previous)
    host.stdout.readline()
    host.send_signal(signal.SIGINT)
    assert host.communicate(timeout=PATIENCE)[1] == "carcanet: Interrupted.\n"
    assert host.returncode == 130


def test_closed_pipes_end_a_listing_but_not_a_game(spawn, tmp_path):
    playing = (
        "host",
        "--bots",
        "random",
        "--autoplay",
        "random",
        "--no-discovery",
        "--save",
        tmp_path / "game",
    )
    for arguments, status in (((*playing, *PEER), 0), (("replay", tmp_path / "game"), 141)):
        process = spawn(*arguments)
        process.stdout.close()
        assert (process.stderr.read(), process.wait(PATIENCE)) == ("", status)
    assert result(spawn("replay", tmp_path / "game", "--json"))["over"]


def test_headless_play_never_loads_qt(spawn):
    playing = ("host", "--bots", "random", "--autoplay", "random", "--no-discovery")
    imports = spawn(*playing, *PEER, python=("-X", "importtime")).communicate(timeout=PATIENCE)[1]
    assert "carcanet.table" in imports
    assert "PySide6" not in imports


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGHUP")
def test_a_headless_game_outlives_its_terminal(spawn, tmp_path):
    ours, terminal = os.openpty()
    flags = ("--bots", "random", "--tiles", "10", "--pace", "50", "--save", tmp_path / "game")
    host = spawn("host", *flags, *PEER, "--no-discovery", stdout=terminal, stderr=terminal)
    os.close(terminal)
    with open(ours, "rb", buffering=0) as screen:
        next(line for line in screen if b"Playing" in line)
    host.send_signal(signal.SIGHUP)
    assert (host.wait(PATIENCE), read_record(tmp_path / "game").game.decision) == (0, None)
