"""Who gets into a game under way, over real sockets."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
import trio

from carcanet.records import read_record
from carcanet.records.reader import skim_record
from carcanet.table import Phase, Table
from carcanet.table.files.keyfile import key_path
from protocol.wire.passphrase import stretch
from tests.table.helpers import (
    AUTO,
    QUIET,
    agree_to_a_bot,
    codes,
    leave,
    let_in,
    lobby,
    play_by_hand,
    resume,
    running,
    seat_of,
    started,
    until,
)

GOLDEN = Path(__file__).parents[1] / "records" / "golden"
# So that a bot's seat never moves by itself.
SLOW = replace(QUIET, pace_ms=600_000)


def watcher_at(nursery, table, name="Eve", **how):
    return running(nursery, Table.join(table.addresses[0], name, watch=True, options=QUIET, **how))


def names(watchers):
    return [watcher.name for watcher in watchers]


async def test_a_stranger_gets_no_move_and_no_chat_until_any_one_player_says_yes(nursery):
    ann, bob = await started(nursery)
    eve = watcher_at(nursery, ann)
    await until(lambda: eve.game or eve.watchers.we_are_knocking)
    ann.chat.say("between us")
    await play_by_hand([ann, bob], 4)
    assert (eve.game, eve.chat.lines, eve.saving.path, eve.phase) == (None, (), None, Phase.CONNECTING)
    await until(lambda: names(bob.watchers.knocking) == ["Eve"])
    await let_in(bob, eve)
    await play_by_hand([ann, bob, eve], 2)
    await until(lambda: all(names(table.watchers.watching) == ["Eve"] for table in (ann, bob, eve)))
    assert (ann.watchers.knocking, bob.watchers.knocking, eve.chat.lines) == ((), (), ())


async def test_any_player_turns_a_knock_away_or_sends_a_watcher_out(nursery):
    ann, bob = await started(nursery)
    eve = watcher_at(nursery, ann)
    await until(lambda: bob.watchers.knocking)
    bob.watchers.send_out(*bob.watchers.knocking)
    await until(lambda: eve.failure)
    await let_in(ann, fay := watcher_at(nursery, ann, "Fay"))
    await until(lambda: bob.watchers.watching)
    bob.watchers.send_out(*bob.watchers.watching)
    await until(lambda: fay.failure and not ann.watchers.watching and not bob.watchers.watching)
    assert (eve.failure.code, fay.failure.code, fay.phase) == ("not-let-in", "sent-out", Phase.FAILED)
    await play_by_hand([ann, bob], 2)
    assert fay.history == []


@pytest.mark.parametrize("how", ["anyone watches", "all are headless", "came to the lobby"])
async def test_some_watchers_need_not_ask(nursery, how):
    ann, bob = await lobby(nursery, options=replace(QUIET, unattended=how == "all are headless"))
    ann.lobby.set_anyone_watches(how == "anyone watches")
    eve = watcher_at(nursery, ann) if how == "came to the lobby" else None
    await until(lambda: not eve or names(bob.watchers.watching) == ["Eve"])
    ann.lobby.start()
    await until(lambda: ann.game and bob.game)
    eve = eve or watcher_at(nursery, bob)
    await until(lambda: eve.game and all(row.linked for row in eve.traffic.rows()))
    await leave(ann)
    await until(lambda: names(bob.watchers.watching) == ["Eve"])


async def test_with_every_player_away_a_stranger_gets_no_seat_until_a_person_says_yes(nursery):
    ann, bob = await lobby(nursery, options=SLOW)
    ann.lobby.add_bot("easy")
    eve = watcher_at(nursery, ann)
    await until(lambda: len(ann.watchers.watching) and len(bob.seats) == 3)
    ann.lobby.start()
    await until(lambda: ann.game and bob.game and eve.game)
    for table in (ann, bob):
        table.evening.set_away(True)
    await until(lambda: sum(seat.away for seat in eve.seats) == 2)
    eve.evening.ask_for_seat(*eve.evening.open_seats, "Eve")
    await until(lambda: not eve.watching or (ann.evening.request and bob.evening.request))
    # Several ticks, in which an unasked yes would have gone round.
    await trio.sleep(1)
    assert eve.watching
    assert set(eve.evening.request.needed) == {"Ann", "Bob"}
    bob.evening.answer(bob.evening.request, agreed=True)
    await until(lambda: not eve.watching)


async def test_a_record_holds_nothing_of_the_passphrase_which_outlives_a_resume(nursery):
    ann = running(nursery, Table.host("Ann", passphrase="open sesame", options=QUIET))
    await until(lambda: ann.addresses)
    bob = running(nursery, Table.join(ann.addresses[0], "Bob", passphrase="open sesame", options=QUIET))
    await until(lambda: len(ann.seats) == 2)
    ann.lobby.start()
    await until(lambda: ann.game and bob.game)
    salt = bob._peer.links.admitted()[0].hello.salt
    await leave(ann, bob)
    record = bob.saving.path.read_bytes()
    assert (salt in record, stretch("open sesame", salt).key in record) == (False, False)
    bob = resume(nursery, bob.saving.path)
    await until(lambda: bob.addresses)
    guess = watcher_at(nursery, bob, passphrase="open barley")
    await let_in(bob, watcher_at(nursery, bob, passphrase="open sesame"))
    await until(lambda: guess.failure)
    assert (bob.lobby.locked, guess.failure.code) == (True, "passphrase-wrong")


@pytest.mark.parametrize("who_calls", ["the latecomer", "the one who was absent"])
async def test_a_latecomer_and_a_player_who_missed_it_link_next_day_in_spite_of_a_passphrase(
    nursery, who_calls
):
    ann = running(nursery, Table.host("Ann", passphrase="open sesame", options=SLOW))
    ann.lobby.add_bot("easy")
    await until(lambda: ann.addresses)
    cat = running(nursery, Table.join(ann.addresses[0], "Cat", passphrase="open sesame", options=SLOW))
    lee = watcher_at(nursery, ann, "Lee", passphrase="open sesame")
    await until(lambda: len(ann.seats) == 3 and len(ann.watchers.watching))
    ann.lobby.start()
    await until(lambda: cat.game and lee.game)
    await leave(cat)
    await agree_to_a_bot("Cat", ann)
    lee.evening.ask_for_seat(seat_of("Easy bot", ann).id, "Lee")
    await until(lambda: ann.evening.request)
    ann.evening.answer(ann.evening.request, agreed=True)
    await until(lambda: any(seat.mine for seat in lee.seats))
    await leave(ann, lee)
    first, second = (cat, lee) if who_calls == "the latecomer" else (lee, cat)
    first = resume(nursery, first.saving.path, options=SLOW)
    await until(lambda: first.addresses)
    second = resume(nursery, second.saving.path, first.addresses[0], options=SLOW)
    await until(lambda: all({"Lee", "Cat"} <= connected(table) for table in (first, second)), seconds=20)


def connected(table):
    return {seat.name for seat in table.seats if seat.connected}


async def test_a_table_that_the_second_release_left_unfinished_links_and_finishes(nursery, tmp_path, home):
    """It has a passphrase, a clock, chat, a latecomer whom Cat never met, and a take-back of Cat's moves."""
    saved = Path(shutil.copytree(GOLDEN / "unfinished-2", tmp_path / "saved"))
    shutil.copytree(saved / "keys", home / "keys")
    before = read_record(saved / "Ann.carcanet")
    cat = resume(nursery, saved / "Cat.carcanet", options=AUTO, player="Cat")
    await until(lambda: cat.addresses)
    stranger = watcher_at(nursery, cat)
    lee = resume(nursery, saved / "Lee.carcanet", cat.addresses[0], options=AUTO, player="Lee")
    await until(lambda: "Lee" in connected(cat))
    await let_in(cat, eve := watcher_at(nursery, cat, passphrase="open sesame"))
    ann = resume(nursery, saved / "Ann.carcanet", cat.addresses[0], options=AUTO, player="Ann")
    await until(lambda: all(table.settled for table in (ann, cat, lee)) and eve.phase is Phase.OVER)
    after = read_record(saved / "Cat.carcanet")
    assert (after.history[:16], after.seed) == (before.history, before.seed)
    assert "not-sealed" in codes(ann)
    assert [change.kind for change in after.changes] == ["take-back", "seat"]
    assert (stranger.failure.code, [line.text for line in ann.chat.lines]) == ("passphrase-needed", ["hello"])


async def test_a_game_with_a_passphrase_that_the_first_release_left_unfinished_finishes(
    nursery, tmp_path, home
):
    saved = Path(shutil.copy(GOLDEN / "unfinished-1.carcanet", tmp_path))
    (home / "keys").mkdir()
    game = read_record(saved)
    shutil.copy(GOLDEN / "unfinished-1.key", key_path(skim_record(saved).opening.terms.game, bytes(8)))
    table = resume(nursery, saved, options=AUTO)
    table.holdups.go_on_alone()
    await until(lambda: table.phase is Phase.OVER)
    assert (table.lobby.locked, read_record(saved).history[:18]) == (True, game.history)


async def test_a_former_player_who_is_sent_out_stays_out_and_gets_in_by_neither_key(nursery):
    ann, bob, cat = await lobby(nursery, 2, SLOW)
    lee = watcher_at(nursery, ann, "Lee")
    await until(lambda: ann.watchers.watching)
    ann.lobby.start()
    await until(lambda: bob.game and cat.game and lee.game)
    await leave(cat)
    await agree_to_a_bot("Cat", ann, bob)
    await until(lambda: lee.evening.open_seats)
    lee.evening.ask_for_seat(*lee.evening.open_seats, "Lee")
    for table in (ann, bob):
        await until(lambda table=table: table.evening.request)
        table.evening.answer(table.evening.request, agreed=True)
    await until(lambda: not lee.watching)
    cat = resume(nursery, cat.saving.path)
    await until(lambda: names(ann.watchers.watching) == ["Cat"] and cat.watching)
    ann.watchers.send_out(*ann.watchers.watching)
    await until(lambda: cat.failure and cat._peer.key in bob._peer.sync._statuses.own.sent_out)
    await leave(ann, bob, cat, lee)
    bob = resume(nursery, bob.saving.path)
    await until(lambda: bob.addresses)
    knocker = watcher_at(nursery, bob, "Cat")
    await until(lambda: bob.watchers.knocking)
    bob.watchers.send_out(*bob.watchers.knocking)
    await until(lambda: knocker.failure)
    cat = resume(nursery, cat.saving.path, bob.addresses[0])
    await until(lambda: cat.failure)
    assert (knocker.turned_away_from_own, cat.failure.code) == (None, "sent-out")
