"""Saved games, stand-ins and rematches, over real sockets, files and rules."""

import os
import secrets
import shutil
from dataclasses import replace

import pytest
import trio

from carcanet.expansions import make_setup
from carcanet.records import read_record
from carcanet.table import (
    BotOffer,
    ChatLine,
    GameBrowser,
    Options,
    Phase,
    Table,
    forget_game,
    unfinished_games,
)
from tests.table.helpers import (
    AUTO,
    QUIET,
    codes,
    leave,
    lobby,
    play_by_hand,
    resume,
    seat_of,
    started,
    until,
)


@pytest.fixture
async def saved(nursery, tmp_path):
    """A hot-seat game that was left after four moves."""
    table = Table.local("Ann", seed=b"saved", options=Options(save=tmp_path / "game"))
    table.lobby.add_seat("小明")
    table.lobby.start()
    nursery.start_soon(table.run)
    await until(lambda: table.game)
    await play_by_hand([table], 4)
    assert unfinished_games() == []
    await leave(table)
    return table.saving.path


async def test_a_local_game_is_listed_resumed_and_finished(nursery, saved, home):
    (game,) = unfinished_games()
    assert (game.players, game.moves, game.path, game.local) == (("Ann", "小明"), 4, saved, True)
    (key,) = (home / "keys").glob("*.key")
    assert os.name == "nt" or key.stat().st_mode & 0o077 == 0
    table = resume(nursery, saved, options=AUTO)
    assert table._peer.identity.secret in key.read_bytes()
    assert Table.resume(saved).failure.code == "key-in-use"
    await until(lambda: table.settled)
    await leave(table)
    assert table._peer.identity.secret not in saved.read_bytes()
    assert (table.is_local, unfinished_games(), list((home / "keys").iterdir())) == (True, [], [])
    again = Table.resume(saved)
    assert (again.phase, again.game.digest()) == (Phase.OVER, table.game.digest())


async def test_a_forgotten_game_can_still_be_resumed(nursery, saved):
    forget_game(saved)
    assert unfinished_games() == []
    await leave(resume(nursery, saved))
    assert len(unfinished_games()) == 1


async def test_a_record_without_its_key_or_with_damage_is_left_alone(saved, home):
    (key,) = (home / "keys").glob("*.key")
    for path, code in ((saved, "record-damaged"), (key, "key-damaged")):
        whole = path.read_bytes()
        path.write_bytes(damaged := whole[:-200] + b"\xff" + whole[-199:])
        assert (Table.resume(saved).failure.code, path.read_bytes()) == (code, damaged)
        path.write_bytes(whole)
    key.write_bytes(whole.replace(b"carcanet-key\1", b"carcanet-key\2"))
    assert Table.resume(saved).failure.code == "key-format"
    key.unlink()
    assert Table.resume(saved).failure.code == "key-missing"


@pytest.mark.parametrize("zeros", [0, 1, 512])
async def test_a_cut_at_any_byte_of_the_last_move_loses_nothing_that_was_sent(nursery, saved, home, zeros):
    (key,) = (home / "keys").glob("*.key")
    record, journal = saved.read_bytes(), key.read_bytes()
    last = len(record) - record.rindex(b"\x65entry") + 1
    for cut in range(2, last, 7):
        # The key file is written first, and nothing is sent until both are.
        for path, data, other, moves in ((saved, record, journal, 4), (key, journal, record[:-last], 3)):
            path.write_bytes(data[:-cut] + bytes(zeros))
            ({saved, key} - {path}).pop().write_bytes(other)
            await leave(table := resume(nursery, saved))
            assert len(table.history) == len(read_record(saved).history) == moves


async def test_peers_that_share_a_home_each_find_their_own_key(nursery, tmp_path):
    tables = await started(nursery, 2)
    await play_by_hand(tables, 3)
    await leave(*tables)
    moved = shutil.move(tables[2].saving.path, tmp_path / "moved")
    assert Table.resume(moved).failure.code == "key-ambiguous"
    ann = resume(nursery, tables[0].saving.path)
    await until(lambda: ann.addresses)
    bob = resume(nursery, tables[1].saving.path, ann.addresses[0])
    cat = resume(nursery, moved, ann.addresses[0], player="Cat")
    await until(lambda: all(seat.connected for table in (ann, bob, cat) for seat in table.seats))
    assert [[seat.name for seat in table.seats if seat.mine] for table in (ann, bob, cat)] == [
        ["Ann"],
        ["Bob"],
        ["Cat"],
    ]
    await play_by_hand([ann, bob, cat], 6)


async def test_offering_a_bot_withdrawing_and_reclaiming(nursery):
    ann, bob, cat = await started(nursery, 2)
    await leave(ann)
    await until(lambda: not any(seat_of("Ann", table).connected for table in (bob, cat)))
    absent = seat_of("Ann", bob).id
    bob.holdups.offer_bot(absent)
    await until(lambda: seat_of("Ann", cat).offer == BotOffer(("Bob",), ("Cat",), False))
    bob.holdups.withdraw_offer(absent)
    await until(lambda: seat_of("Ann", cat).offer == BotOffer((), ("Bob", "Cat"), False))
    bob.holdups.offer_bot(absent)
    cat.holdups.offer_bot(absent)
    await until(lambda: seat_of("Ann", cat).stand_in and seat_of("Ann", bob).stand_in)
    assert (seat_of("Ann", bob).mine, seat_of("Ann", bob).bot) == (True, "easy")
    ann = resume(nursery, ann.saving.path)
    await until(
        lambda: ann._peer.sync.log.chapter > 1 and len({table._head() for table in (ann, bob, cat)}) == 1
    )
    assert seat_of("Ann", ann).mine
    await play_by_hand([ann, bob, cat], 6)


async def test_handing_over_leaves_and_the_last_player_cannot(nursery):
    ann, bob = await started(nursery)
    ann.holdups.hand_over()
    await ann._ended.wait()
    assert seat_of("Ann", bob).stand_in
    bob.holdups.hand_over()
    await until(lambda: codes(bob) == ["nobody-to-hand-over"])
    assert [game.path for game in unfinished_games()] == [ann.saving.path]


async def test_two_branches_meet_and_one_is_saved_aside(nursery):
    tables = await started(nursery)
    await leave(*tables)
    slow = replace(QUIET, pace_ms=20)
    for alone in tables:
        table = resume(nursery, alone.saving.path, options=slow)
        table.holdups.offer_bot(next(seat.id for seat in table.seats if not seat.mine))
        await until(lambda table=table: any(seat.stand_in for seat in table.seats))
        while len(table.history) < 4:
            await until(lambda table=table: table.my_turn)
            table.play(table.game.decision.moves[:1])
            await trio.sleep(0.01)
        await leave(table)
    ann = resume(nursery, tables[0].saving.path, options=replace(QUIET, pace_ms=600_000))
    await until(lambda: ann.addresses)
    bob = resume(nursery, tables[1].saving.path, ann.addresses[0], options=ann.options)
    await until(lambda: ann.holdups.branch_question or bob.holdups.branch_question)
    loser, winner = (ann, bob) if ann.holdups.branch_question else (bob, ann)
    before = list(loser.history)
    assert (loser.holdups.branch_question.move, loser.holdups.branch_question.set_aside) == (0, len(before))
    loser.holdups.accept_branch()
    await until(lambda: not any(seat.stand_in for seat in loser.seats + winner.seats))
    assert (loser.history_version, winner.history_version) == (1, 0)
    assert codes(loser) == ["moves-set-aside", "taken-for-absent"]
    (aside,) = loser.saving.path.parent.glob("*.aside-1.carcanet")
    assert read_record(aside).history == before
    assert loser.saving.path.read_bytes() == winner.saving.path.read_bytes()


async def test_passphrase_name_and_chat_in_the_lobby(nursery):
    (ann,) = await lobby(nursery, 0, passphrase="old")
    ann.lobby.set_passphrase("new")
    ann.lobby.set_name("Friday")
    await until(lambda: ann.name == "Friday")
    wrong = Table.join(ann.addresses[0], "Bob", passphrase="old", options=QUIET)
    await wrong.run()
    eve = Table.join(ann.addresses[0], "Eve", watch=True, passphrase="new", options=QUIET)
    nursery.start_soon(eve.run)
    await until(lambda: len(eve.watchers.watching) == len(ann.watchers.watching) == 1)
    eve.chat.say("<b>hi</b>")
    await until(lambda: ann.chat.lines)
    assert (wrong.failure.code, eve.lobby.locked) == ("passphrase-wrong", True)
    assert ann.chat.lines == eve.chat.lines == (ChatLine("Eve", None, "<b>hi</b>"),)


async def test_a_rematch_seats_the_same_people_whoever_clicks_first(nursery):
    ann, bob = await lobby(nursery, options=AUTO, setup=make_setup(expansions=("inns",)))
    ann.lobby.set_passphrase("set after Bob came")
    bob.lobby.recolour(bob.seats[1].id, "purple")
    bob.lobby.add_bot("random")
    await until(lambda: len(ann.seats) == 3 and ann.lobby.locked)
    ann.lobby.start()
    await until(lambda: ann.phase is bob.phase is Phase.OVER)
    nursery.start_soon((new_bob := bob.rematch()).run)
    await until(lambda: new_bob.addresses)
    nursery.start_soon((new_ann := ann.rematch()).run)
    await until(lambda: len(new_bob.seats) == 3)
    for old, new in ((ann, new_ann), (bob, new_bob)):
        assert {replace(seat, id=0, connected=True) for seat in old.seats} == {
            replace(seat, id=0) for seat in new.seats
        }
        assert (new.setup, new.name, new.lobby.locked) == (old.setup, old.name, True)
    new_ann.lobby.start()
    await until(lambda: len(new_bob.history) > 3)


async def test_a_local_rematch_starts_at_once_and_one_without_its_creator_fails(nursery, saved, monkeypatch):
    monkeypatch.setattr("carcanet.table.table.REMATCH_SECONDS", 0.5)
    local, (ann, bob) = resume(nursery, saved, options=AUTO), await started(nursery, options=AUTO)
    await until(lambda: local.settled and ann.settled and bob.settled)
    nursery.start_soon((again := local.rematch()).run)
    await until(lambda: again.history)
    await leave(ann)
    await (alone := bob.rematch()).run()
    assert (alone.failure.code, alone.failure.params) == ("no-rematch", {"who": "Ann"})


async def test_a_full_disk_gives_one_warning_and_catches_up(nursery, saved, monkeypatch):
    def full(descriptor):
        raise OSError(28, "full")

    table = resume(nursery, saved)
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        await play_by_hand([table], 3)
    await play_by_hand([table], 1)
    assert (codes(table), len(read_record(saved).history)) == (["disk-full"], 8)


async def test_two_games_of_one_name_are_listed_apart_and_outlive_their_creator(nursery):
    name, seen = secrets.token_hex(4), replace(QUIET, discovery=True)
    browser = GameBrowser("127.0.0.1")
    nursery.start_soon(browser.run)

    def listed():
        return [(game.host, game.started, game.locked) for game in browser.games if game.name == name]

    ann = Table.host("Ann", name=name, max_seats=2, start_when_full=True, options=seen)
    nursery.start_soon(ann.run)
    nursery.start_soon((bob := Table.find(name, "Bob", options=seen)).run)
    await until(lambda: bob.game)
    await leave(ann)
    nursery.start_soon(Table.host("Cat", name=name, passphrase="x", options=seen).run)
    await until(lambda: listed() == [("Cat", False, True), ("Ann", True, False)])
