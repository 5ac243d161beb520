"""Headless peers when files, output or other players fail them. Real processes, on loopback."""

import json
import os
import shutil
import sys
from pathlib import Path

import pytest
import trio

from carcanet.records import read_record
from carcanet.table import Table
from tests.cli.processes import PATIENCE, PEER, read_until, result
from tests.table.helpers import QUIET, leave, lobby, seat_of, until

GOLDEN = Path(__file__).parents[1] / "records" / "golden"
WHOLE = GOLDEN / "format-1.carcanet"
QUICK = (*PEER, "--no-discovery", "--autoplay", "random")


def address_of(host):
    return read_until(host, "Hosting").split()[-1]


async def test_a_headless_peer_goes_along_with_a_vote_and_says_so(nursery, spawn):
    ann, bob = await lobby(nursery)
    headless = spawn("join", ann.addresses[0], "--as", "Cat", *QUICK)
    await until(lambda: len(ann.seats) == 3)
    ann.lobby.start()
    await until(lambda: ann.game and bob.game)
    await leave(bob)
    await until(lambda: seat_of("Bob", ann).offer)
    ann.holdups.offer_bot(seat_of("Bob", ann).id)
    await until(lambda: seat_of("Bob", ann).stand_in)
    vote = await trio.to_thread.run_sync(read_until, headless, "Agreed to a bot")
    assert vote.startswith("Agreed to a bot for Bob: Ann")


@pytest.mark.skipif(sys.platform != "linux", reason="needs terminals, and a device that is always full")
@pytest.mark.parametrize("output", ["full", "full, errors too", "closed terminal"])
def test_output_that_cannot_be_written_does_not_end_a_game(spawn, tmp_path, output):
    host = spawn("host", *QUICK)
    if output == "closed terminal":
        terminal, sink = os.openpty()
        os.close(terminal)
    else:
        sink = os.open("/dev/full", os.O_WRONLY)
    streams = {"stdout": sink} if output == "full" else {"stdout": sink, "stderr": sink}
    guest = spawn("join", address_of(host), *QUICK, "--save", tmp_path / "game", **streams)
    os.close(sink)
    complaint = guest.communicate(timeout=PATIENCE)[1]
    assert guest.returncode == 0
    assert complaint in (None, "carcanet: Cannot write the output: No space left on device.\n")
    assert read_record(tmp_path / "game").game.digest().hex() == result(host)["digest"]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("command", [("replay", WHOLE), ("diff", WHOLE, WHOLE, "--json")])
def test_any_other_command_whose_output_is_lost_fails_in_one_line(spawn, command):
    with open("/dev/full", "w") as full:
        process = spawn(*command, stdout=full)
    complaints = process.communicate(timeout=PATIENCE)[1].splitlines()
    assert (process.returncode, len(complaints), "No space left" in complaints[0]) == (1, 1, True)


def test_a_game_plays_without_any_console(carcanet, monkeypatch, tmp_path):
    with monkeypatch.context() as console:
        console.setattr("sys.stdout", None)
        console.setattr("sys.stderr", None)
        assert carcanet("host", "--bots", "random", *QUICK, "--save", tmp_path / "game")[0] == 0
    assert read_record(tmp_path / "game").game.decision is None


def test_host_from_gives_the_old_seats_to_new_people_and_the_record_replays(spawn):
    host = spawn("host", "--from", WHOLE, "--at", 40, "--as", "Cy", *QUICK)
    guest = spawn("join", address_of(host), "--as", "Di", *QUICK)
    played = result(guest)
    assert (
        played["digest"]
        == result(host)["digest"]
        == result(spawn("replay", played["record"], "--json"))["digest"]
    )
    assert read_record(Path(played["record"])).history[:40] == read_record(WHOLE, 40).history
    assert played["players"] == ["Cy", "Di"]


@pytest.mark.parametrize(
    ("flags", "status", "words"),
    [
        (("--at", 3), 2, "need a saved game"),
        (("--shuffle",), 2, "need a saved game"),
        (("--from", WHOLE), 1, "Choose an earlier move"),
        (("--from", WHOLE, "--at", 9999), 2, "has only"),
        (("--from", WHOLE, "--at", 3, "--players", 3), 2, "2 seats, not 3"),
        (("--from", WHOLE, "--at", 3, "--bots", "easy,easy"), 2, "do not fit in 2 seats"),
        (("--from", WHOLE, "--at", 3, "--expansions", "inns"), 2, "keeps its expansions"),
        (
            ("--from", GOLDEN.parents[2] / "docs" / "pictures" / "move-en.png"),
            1,
            "not a Carcanet game record",
        ),
    ],
)
def test_a_position_that_cannot_be_hosted_is_refused_in_one_line(carcanet, flags, status, words):
    found, _, (complaint,) = carcanet("host", *flags, *QUICK)
    assert (found, words in complaint) == (status, True)


def test_a_record_without_its_key_is_refused_with_the_command_that_plays_on(carcanet, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(GOLDEN / "unfinished-1.carcanet", "friday")
    status, out, (complaint,) = carcanet("resume", "friday", *QUICK)
    assert (status, json.loads(out[-1])["error"]) == (1, "key-missing")
    command = complaint.partition(": carcanet ")[2].split()
    assert command == ["host", "--from", "friday", "--at", "18"]
    status, out, _ = carcanet(*command, "--bots", "random", *QUICK)
    assert (status, json.loads(out[-1])["over"]) == (0, True)


@pytest.mark.parametrize("record_lost", [False, True])
async def test_joining_your_own_game_again_takes_your_seat(nursery, spawn, record_lost):
    ann, bob = await lobby(nursery)
    ann.lobby.start()
    await until(lambda: ann.game and bob.game)
    await leave(bob)
    if record_lost:
        bob.saving.path.unlink()
    spawn("join", ann.addresses[0], "--as", "Bob", *QUICK)
    await until(lambda: not seat_of("Bob", ann).connected)
    await until(lambda: seat_of("Bob", ann).connected)


async def test_a_peer_whose_last_move_reached_nobody_says_so_and_fails(nursery, carcanet, monkeypatch):
    earlier = read_record(WHOLE)
    last_mover = earlier.seats[earlier.history[-1].seat].name
    position = earlier.position.at(len(earlier.history) - 1)
    ann = Table.host("Host", position=position, start_when_full=True, options=QUIET)
    nursery.start_soon(ann.run)
    await until(lambda: ann.addresses)
    nursery.start_soon((last := Table.join(ann.addresses[0], last_mover, options=QUIET)).run)
    await until(lambda: ann.game and last.my_turn)
    await leave(ann, last)
    monkeypatch.setattr("carcanet.cli.play.LINGER_SECONDS", 0.1)
    monkeypatch.setattr(Table, "run", lambda table, run=Table.run: table.holdups.go_on_alone() or run(table))
    status, out, _ = await trio.to_thread.run_sync(carcanet, "resume", last.saving.path, *QUICK)
    assert (status, json.loads(out[-1])["error"]) == (1, "undelivered")
