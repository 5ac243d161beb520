"""The game of docs/library.md, on loopback, and the folder that it keeps its files in."""

import secrets
import subprocess
import sys
from pathlib import Path

import pytest

from protocol.storage.folder import Folder
from protocol.wire.codec import Malformed
from tests.protocol.standin import RULES, Network

PIG = Path(__file__).parents[2] / "docs" / "examples" / "pig.py"


@pytest.fixture
def pig():
    processes = []

    def start(*arguments):
        command = [sys.executable, PIG, *map(str, arguments)]
        processes.append(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        return processes[-1]

    yield start
    for process in processes:
        with process:
            process.kill()


def test_it_uses_nothing_of_carcassonne():
    assert "carcanet" not in PIG.read_text()


def test_it_gets_the_simulator(pig):
    assert pig("simulate", 15).communicate()[0] == "15 seeds, 0 failures\n"


def test_it_gets_a_lobby_discovery_and_recovery(pig, tmp_path):
    name, loopback = secrets.token_hex(6), ("--bind", "127.0.0.1")
    ann = pig("host", name, tmp_path / "Ann", *loopback)
    bob = pig("join", name, tmp_path / "Bob", *loopback)
    # Unless the other wins in its first turn, which holding at 12 rules out, both get to move.
    for player in (ann, bob):
        assert player.stdout.readline().startswith("Move ")
    for player in (ann, bob):
        player.kill()
        player.wait()
    # Both come back at new ports, so only discovery can bring them together.
    again = [pig("join", name, tmp_path / player, *loopback) for player in ("Ann", "Bob")]
    results = {player.communicate(timeout=200)[0].splitlines()[-1] for player in again}
    assert ([player.returncode for player in again], len(results)) == ([0, 0], 1)
    assert (tmp_path / "Ann" / "record").read_bytes() == (tmp_path / "Bob" / "record").read_bytes()


def test_a_folder_is_locked_cuts_torn_writes_and_keeps_what_it_replaces(tmp_path):
    net = Network()
    ann, _ = net.game(2)
    net.play(4)
    with Folder(tmp_path) as folder:
        assert folder.load(RULES) is None
        with pytest.raises(OSError, match="lock"):
            Folder(tmp_path)
        folder.write(ann.disk)
        whole, key = (tmp_path / "record").read_bytes(), folder.identity.key
        folder.rewrite(ann.disk[:4])
    assert (tmp_path / "aside-1").read_bytes() == whole
    (tmp_path / "record").write_bytes(whole[:-9])
    with Folder(tmp_path) as folder:
        assert (folder.identity.key, folder.load(RULES).log.entries) == (key, ann.log.entries[:3])
        folder.write(ann.disk[4:])
    assert (tmp_path / "record").read_bytes() == whole
    (tmp_path / "key").write_bytes(b"\x80")
    with pytest.raises(Malformed, match="format 1"):
        Folder(tmp_path)
