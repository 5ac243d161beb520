"""Files that are shared, full, unwritable, removed, old or cut short."""

import errno
import os
import shutil
from dataclasses import replace

import pytest

from carcanet.expansions import make_setup
from carcanet.records import RecordError, read_record, reader
from carcanet.records.files import Appender, unwritable
from carcanet.table import Phase, Table, forget_game, unfinished_games
from tests.table.helpers import (
    QUIET,
    all_seated,
    codes,
    leave,
    let_bots_play,
    lobby,
    play_apart,
    play_by_hand,
    play_turn,
    resume,
    started,
    until,
)


def holds(path, table):
    return path.exists() and path.stat().st_size and read_record(path).history == table.history


def key_of(table, home):
    return next((home / "keys").glob(f"*-{table._peer.key[:8].hex()}.key"), None)


def refuse_new_files(patch, number):
    opened = os.open

    def refusing(path, flags, *more, **named):
        if flags & os.O_CREAT:
            raise OSError(number, os.strerror(number))
        return opened(path, flags, *more, **named)

    patch.setattr(os, "open", refusing)


@pytest.mark.parametrize("exists", [False, True])
async def test_two_guests_given_one_file_each_get_a_whole_record(nursery, tmp_path, monkeypatch, exists):
    shared = tmp_path / "shared.carcanet"
    if exists:
        shared.touch()
    # As for two programs that both look before either has written.
    monkeypatch.setattr("carcanet.records.writer.check_free", lambda path: None)
    (ann,) = await lobby(nursery, 0)
    guests = [Table.join(ann.addresses[0], name, options=replace(QUIET, save=shared)) for name in "BC"]
    for guest in guests:
        nursery.start_soon(guest.run)
    await until(lambda: len(ann.seats) == 3)
    ann.lobby.start()
    await until(lambda: all(guest.game for guest in guests))
    await play_by_hand([ann, *guests], 4)
    assert all(holds(guest.saving.path, ann) for guest in guests)
    assert sorted((guest.saving.path == shared, codes(guest)) for guest in guests) == [
        (False, ["record-in-use"]),
        (True, []),
    ]


@pytest.mark.parametrize(
    ("number", "code"), [(errno.ENOSPC, "disk-full"), (errno.EROFS, "record-unwritable")]
)
async def test_a_home_that_fails_at_the_start_gets_the_record_and_the_key_later(
    nursery, monkeypatch, number, code
):
    with monkeypatch.context() as disk:
        refuse_new_files(disk, number)
        ann, bob = await started(nursery)
        await play_by_hand([ann, bob], 3)
    await play_by_hand([ann, bob], 1)
    await leave(ann)
    assert codes(ann) == [code]
    assert [game.moves for game in unfinished_games()] == [4]
    again = resume(nursery, ann.saving.path)
    await play_by_hand([again, bob], 2)


@pytest.mark.skipif(os.name == "nt", reason="Windows lets nobody remove a file that is open")
async def test_files_that_are_removed_or_rolled_back_in_play_are_written_again(nursery, home):
    ann, bob = await started(nursery)
    old = bob.saving.path.read_bytes()
    await play_by_hand([ann, bob], 3)
    key = key_of(ann, home).read_bytes()
    shutil.rmtree(home / "keys")
    ann.saving.path.unlink()
    bob.saving.path.write_bytes(old)
    await until(lambda: holds(ann.saving.path, ann) and holds(bob.saving.path, bob) and key_of(ann, home))
    assert key_of(ann, home).read_bytes() == key
    assert Table.resume(ann.saving.path).failure.code == "key-in-use"


async def test_a_record_that_something_else_has_overwritten_is_left_alone(nursery, tmp_path):
    (ann,) = await lobby(nursery, 0, replace(QUIET, save=tmp_path / "game"))
    ann.lobby.add_seat("Bob")
    ann.lobby.start()
    await until(lambda: ann.game)
    (tmp_path / "game").write_text("A letter")
    await play_by_hand([ann], 2)
    assert (codes(ann), (tmp_path / "game").read_text()) == (["record-exists"], "A letter")
    await leave(ann)
    assert [(game.path, game.moves) for game in unfinished_games()] == [(ann.saving.path, 2)]


async def test_a_game_is_not_set_aside_on_disk_until_its_copy_is_safe(nursery, wifi, monkeypatch):
    ann, bob = await started(nursery)
    wifi.off()
    for table, moves in ((ann, 4), (bob, 20)):
        await let_bots_play(table)
        await play_apart(table, moves)
    lost = list(ann.history)
    wifi.on()
    await until(lambda: ann.holdups.branch_question)
    with monkeypatch.context() as disk:
        refuse_new_files(disk, errno.ENOSPC)
        ann.holdups.accept_branch()
        await until(lambda: all_seated(ann, bob))
        assert (read_record(ann.saving.path).history, "disk-full" in codes(ann)) == (lost, True)
    await until(lambda: holds(ann.saving.path, bob))
    assert read_record(ann.saving.aside_path).history == lost


@pytest.mark.parametrize("kept", [None, 0, 10, 200])
async def test_a_record_that_is_missing_or_cut_in_its_opening_is_listed_and_fetched_again(nursery, kept):
    ann, bob = await started(nursery)
    await play_by_hand([ann, bob], 5)
    await leave(ann)
    whole = ann.saving.path.read_bytes()
    ann.saving.path.unlink() if kept is None else ann.saving.path.write_bytes(whole[:kept])
    assert [(game.path, game.problem.code) for game in unfinished_games()] == [
        (ann.saving.path, "record-lost")
    ]
    again = resume(nursery, ann.saving.path)
    await until(lambda: again.game and all_seated(again, bob))
    assert (again.saving.path, ann.saving.path.read_bytes(), codes(again)) == (ann.saving.path, whole, [])
    await play_by_hand([again, bob], 3)


async def test_a_damaged_key_is_listed_with_its_reason_and_can_be_dismissed(nursery, home):
    ann, _ = await started(nursery)
    await leave(ann)
    key_of(ann, home).write_bytes(b"\xff")
    (game,) = unfinished_games()
    assert (game.problem.code, game.path, Table.resume(game.key).resumed_from) == (
        "key-damaged",
        *[ann.saving.path] * 2,
    )
    forget_game(game.key)
    assert unfinished_games() == []


async def test_an_old_copy_of_a_record_waits_for_the_rest_and_does_not_hide_the_real_one(
    nursery, tmp_path, wifi
):
    ann, bob = await started(nursery)
    copy = shutil.copy(ann.saving.path, tmp_path / "copy")
    await play_by_hand([ann, bob], 12)
    await leave(ann)
    wifi.off()
    stale = resume(nursery, copy, options=replace(QUIET, takeover=0), player="Ann")
    await until(lambda: stale.addresses)
    assert (stale.holdups.stale, stale.holdups.listening, stale.my_turn) == (True, True, False)
    await leave(stale)
    assert [game.path for game in unfinished_games()] == [ann.saving.path]
    wifi.on()
    stale = resume(nursery, copy, player="Ann")
    await until(lambda: all_seated(stale, bob))
    await play_by_hand([stale, bob], 4)


async def test_junk_after_a_record_is_not_read_to_its_end(nursery, monkeypatch):
    ann, _ = await started(nursery)
    await leave(ann)
    with ann.saving.path.open("ab") as file:
        file.write(b"\x01" * 100_000)
    values, end_of_value = [], reader.end_of_value
    monkeypatch.setattr(reader, "end_of_value", lambda *where: values.append(where) or end_of_value(*where))
    table = Table.resume(ann.saving.path)
    assert (table.phase, table.failure.code) == (Phase.FAILED, "record-damaged")
    assert len(values) < 20


@pytest.mark.parametrize("code", ["record-damaged", "record-replaced"])
async def test_a_record_that_is_damaged_or_replaced_is_left_alone_and_fetched_by_its_key(nursery, code):
    (ann, bob), (stranger, _) = await started(nursery), await started(nursery)
    await play_by_hand([ann, bob], 6)
    await leave(ann)
    whole = ann.saving.path.read_bytes()
    spoilt = (
        whole[:-300] + bytes([whole[-300] ^ 0xFF]) + whole[-299:]
        if code == "record-damaged"
        else stranger.saving.path.read_bytes()
    )
    ann.saving.path.write_bytes(spoilt)
    (game,) = unfinished_games()
    again = resume(nursery, game.key)
    await until(lambda: again.game and all_seated(again, bob))
    assert (codes(again), ann.saving.path.read_bytes(), again.saving.path.read_bytes()) == (
        [code],
        spoilt,
        whole,
    )


async def test_dismissing_a_game_whose_file_another_has_taken_leaves_the_other_listed(nursery, tmp_path):
    for name in ("Bob", "Cat"):
        (tmp_path / "friday").unlink(missing_ok=True)
        (ann,) = await lobby(nursery, 0, replace(QUIET, save=tmp_path / "friday"))
        ann.lobby.add_seat(name)
        ann.lobby.start()
        await until(lambda ann=ann: ann.game)
        await leave(ann)
    forget_game(next(game.key for game in unfinished_games() if game.problem))
    assert [set(game.players) for game in unfinished_games()] == [{"Ann", "Cat"}]


def fill_the_disk(patch, folder):
    """From now on nothing more can be written under `folder`."""
    add = Appender.add

    def refusing(file, data):
        if file.path.is_relative_to(folder):
            raise unwritable(file.path, OSError(errno.ENOSPC, "full"))
        add(file, data)

    patch.setattr(Appender, "add", refusing)


async def test_a_game_is_unsaved_for_as_long_as_the_disk_is_full_and_subscribers_hear(
    nursery, home, monkeypatch
):
    ann, bob = await started(nursery)
    heard = []
    ann.subscribe(lambda: heard.append(ann.saving.unsaved and ann.saving.unsaved.code))
    with monkeypatch.context() as disk:
        fill_the_disk(disk, home)
        await play_by_hand([ann, bob], 3)
        assert (ann.saving.unsaved.code, read_record(ann.saving.path).history) == ("disk-full", [])
    await until(lambda: heard[-1] is None)
    assert holds(ann.saving.path, ann)


@pytest.mark.parametrize("has_left", [False, True])
async def test_with_a_full_disk_the_game_and_the_moves_set_aside_can_be_saved_elsewhere(
    nursery, wifi, home, tmp_path, monkeypatch, has_left
):
    ann, bob = await started(nursery)
    fill_the_disk(monkeypatch, home)
    wifi.off()
    for table, moves in ((ann, 4), (bob, 20)):
        await let_bots_play(table)
        await play_apart(table, moves)
    lost = list(ann.history)
    wifi.on()
    await until(lambda: ann.holdups.branch_question)
    ann.holdups.accept_branch()
    await until(lambda: all_seated(ann, bob))
    await leave(*[ann] * has_left)
    assert (ann.saving.unsaved.code, ann.saving.aside_path) == ("disk-full", None)
    (tmp_path / "taken").write_text("A letter")
    with pytest.raises(RecordError, match="left alone"):
        ann.saving.save_as(tmp_path / "taken")
    ann.saving.save_as(tmp_path / "stick" / "friday.carcanet")
    assert (ann.saving.unsaved, read_record(ann.saving.aside_path).history) == (None, lost)
    await play_by_hand([ann, bob], 0 if has_left else 2)
    assert holds(tmp_path / "stick" / "friday.carcanet", bob)


async def test_a_key_that_was_never_saved_is_missed_only_until_the_game_is_over(
    nursery, home, tmp_path, monkeypatch
):
    fill_the_disk(monkeypatch, home)
    ann, bob = await lobby(nursery, setup=make_setup(tiles=1))
    ann.lobby.start()
    await until(lambda: ann.game and bob.game)
    ann.saving.save_as(tmp_path / "friday.carcanet")
    assert ann.saving.unsaved.code == "key-unsaved"
    await play_turn(ann if ann.my_turn else bob)
    await until(lambda: ann.phase is Phase.OVER)
    assert (ann.saving.unsaved, holds(tmp_path / "friday.carcanet", ann)) == (None, True)


@pytest.mark.parametrize("has_left", [False, True])
async def test_a_game_saved_elsewhere_is_never_resumed_from_the_shorter_record_left_behind(
    nursery, home, tmp_path, monkeypatch, has_left
):
    ann, bob = await started(nursery)
    await play_by_hand([ann, bob], 2)
    await leave(bob)
    await let_bots_play(ann)
    with monkeypatch.context() as disk:
        fill_the_disk(disk, home)
        await play_apart(ann, 12)
        await leave(*[ann] * has_left)
        ann.saving.save_as(tmp_path / "friday.carcanet")
        await leave(ann)
    (game,) = (game for game in unfinished_games() if game.path != bob.saving.path)
    assert game.problem.code == "record-lost"
    assert resume(nursery, tmp_path / "friday.carcanet", player="Ann").history == ann.history
