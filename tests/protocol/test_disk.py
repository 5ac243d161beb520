"""Records and the library's folder outlast the same trouble with a disk."""

import os
import sys
from types import SimpleNamespace

import pytest

from carcanet.records.files import write_whole
from protocol import Folder, disk
from protocol.wire.notes import SeatAsked


def busy_at_first(action):
    """As a file is that a virus scanner holds."""
    refused = set()

    def attempt(path, *more, **how):
        if path not in refused and os.path.basename(path) != "lock":
            refused.add(path)
            raise PermissionError
        refused.discard(path)
        return action(path, *more, **how)

    return attempt


def test_a_file_that_is_held_for_a_moment_is_written_all_the_same(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "replace", busy_at_first(os.replace))
    write_whole(tmp_path / "whole", b"all")
    with Folder(tmp_path / "game") as folder:
        folder.remember([SeatAsked(1)])
        once = (tmp_path / "game" / "journal").read_bytes()
        with monkeypatch.context() as patch:
            patch.setattr(os, "open", busy_at_first(os.open))
            folder.remember([SeatAsked(1)])
    assert [(tmp_path / name).read_bytes() for name in ("whole", "game/journal")] == [b"all", 2 * once]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no fcntl")
def test_on_a_mac_a_key_and_its_journal_go_past_the_drives_cache(tmp_path, monkeypatch):
    flushed = []
    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr("fcntl.F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr("fcntl.fcntl", lambda file, what: flushed.append((os.fstat(file).st_ino, what)))
    write_whole(tmp_path / "own key", b"secret", private=True)
    write_whole(tmp_path / "own record", b"moves")
    with Folder(tmp_path) as folder:
        folder.write([])
        folder.remember([SeatAsked(1)])
        folder.remember([SeatAsked(2)])
    assert flushed == [
        ((tmp_path / name).stat().st_ino, 51) for name in ("own key", "key", "journal", "journal")
    ]
