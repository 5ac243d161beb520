"""Evenings that went wrong with nobody cheating, over real sockets."""

import time
from dataclasses import replace

import trio

from carcanet.records import read_record
from carcanet.table import Phase, Table, unfinished_games
from tests.table.helpers import (
    AUTO,
    QUIET,
    all_seated,
    codes,
    leave,
    let_bots_play,
    lobby,
    play_apart,
    play_by_hand,
    resume,
    seat_of,
    started,
    until,
)


def by_chapter_hash(tables):
    """Lowest first, which is the one that the first release preferred whatever had been played."""
    return sorted(tables, key=lambda table: table._peer.sync.log.steps[0].hash)


async def test_the_long_game_goes_on_when_two_players_each_took_over(nursery, wifi):
    tables = await started(nursery, options=replace(QUIET, takeover=0.5))
    wifi.off()
    await until(lambda: all(seat.mine for table in tables for seat in table.seats))
    short, long = by_chapter_hash(tables)
    await play_apart(long, 30)
    await play_apart(short, 6)
    played, lost = list(long.history), list(short.history)
    wifi.on()
    await until(lambda: short.holdups.branch_question or long.holdups.branch_question)
    assert long.holdups.branch_question is None
    question = short.holdups.branch_question
    assert (question.ours.moves, question.theirs.moves) == (len(lost), len(played))
    assert (question.ours.players, question.theirs.players) in ((("Ann",), ("Bob",)), (("Bob",), ("Ann",)))
    assert not short.my_turn
    short.play(short.game.decision.moves[:1])
    await until(lambda: codes(short) == ["choose-first"])
    short.holdups.accept_branch()
    await until(lambda: all_seated(*tables))
    assert (short.history, read_record(short.saving.aside_path).history) == (played, lost)


async def test_a_sleeper_does_not_take_over_before_the_wifi_is_back(nursery, wifi, monkeypatch):
    (ann,) = await lobby(nursery, 0)
    bob = Table.join(ann.addresses[0], "Bob", options=replace(QUIET, takeover=0))
    nursery.start_soon(bob.run)
    await until(lambda: len(ann.seats) == 2)
    ann.lobby.start()
    await until(lambda: ann.game and bob.game)
    # A sleep shows as the wall clock's lead over the one that stands still meanwhile.
    wall = time.time
    monkeypatch.setattr(time, "time", lambda: wall() + 600)
    wifi.off()
    await until(lambda: not seat_of("Ann", bob).connected)
    await trio.sleep(1)
    assert not seat_of("Ann", bob).stand_in
    wifi.on()
    await play_by_hand([ann, bob], 4)


async def test_an_empty_branch_does_not_beat_an_evenings_play(nursery, wifi):
    tables = await started(nursery, 3, replace(QUIET, pace_ms=600_000))
    wifi.off()
    for table in tables[:2]:
        await let_bots_play(table)
    leaver = by_chapter_hash(tables[:2])[0]
    rest = [table for table in tables if table is not leaver]
    await leave(leaver)
    wifi.on()
    await until(lambda: all(sum(seat.stand_in for seat in table.seats) == 1 for table in rest))
    for table in rest:
        await leave(table)
    rest = [resume(nursery, table.saving.path, options=replace(AUTO, pace_ms=50)) for table in rest]
    await until(lambda: rest[0].addresses)
    for table in rest[1:]:
        table.holdups.seek(rest[0].addresses[0])
    await until(lambda: len(rest[0].history) >= 12)
    played = [turn.move for turn in rest[0].history]
    back = resume(nursery, leaver.saving.path, rest[0].addresses[0], options=leaver.options)
    await until(lambda: any(table.holdups.branch_question for table in rest) or all_seated(back, *rest))
    assert [table.holdups.branch_question for table in (back, *rest)] == [None] * 4
    assert [turn.move for turn in back.history[: len(played)]] == played


async def test_a_player_who_returns_after_the_bots_computer_has_left_is_not_stuck(nursery):
    ann, bob = await started(nursery)
    bob.holdups.hand_over()
    await bob._ended.wait()
    await leave(ann)
    bob = resume(nursery, bob.saving.path)
    await until(lambda: seat_of("Ann", bob).offer)
    assert (seat_of("Bob", bob).connected, seat_of("Ann", bob).offer.needed) == (True, ("Bob",))
    bob.holdups.offer_bot(seat_of("Ann", bob).id)
    await until(lambda: seat_of("Ann", bob).stand_in and not seat_of("Bob", bob).stand_in)
    await play_apart(bob, len(bob.history) + 4)


async def test_a_resumed_guest_makes_no_move_before_it_has_heard_from_anyone(nursery, wifi):
    tables = await started(nursery)
    gone, staying = sorted(tables, key=lambda table: not table.my_turn)
    await leave(gone)
    await let_bots_play(staying)
    await play_apart(staying, 6)
    wifi.off()
    back = resume(nursery, gone.saving.path, options=AUTO)
    await trio.sleep(1)
    assert back.history == []
    wifi.on()
    await until(lambda: all_seated(back, staying))
    assert codes(back) == ["taken-for-absent"]


async def test_a_move_chosen_just_before_a_change_of_seats_is_still_made(nursery):
    gone, mover = sorted(await started(nursery), key=lambda table: table.my_turn)
    await leave(gone)
    held, post = [], mover._runner.post
    mover._runner.post = held.append
    mover.play(mover.game.decision.moves[:1])
    mover._runner.post = post
    await let_bots_play(mover)
    post(*held)
    await until(lambda: mover.history)
    assert codes(mover) == []


async def test_a_last_move_that_reached_nobody_keeps_the_game_on_the_list(nursery, wifi):
    tables = await started(nursery)
    while True:
        (mover,) = (table for table in tables if table.my_turn)
        trial = mover.game.copy()
        trial.apply(trial.decision.moves[0])
        if trial.decision is None:
            break
        await play_by_hand(tables, 1)
    (waiting,) = (table for table in tables if table is not mover)
    wifi.off()
    mover.play(mover.game.decision.moves[:1])
    await until(lambda: mover.phase is Phase.OVER)
    await leave(mover)
    assert [game.path for game in unfinished_games()] == [mover.saving.path]
    assert not mover.saving.delivered
    wifi.on()
    again = resume(nursery, mover.saving.path)
    await until(lambda: again.settled and waiting.settled)
    await leave(again, waiting)
    assert (again.saving.delivered, unfinished_games()) == (True, [])


async def test_a_guest_who_drops_out_of_the_lobby_gets_the_same_seat_back(nursery, wifi):
    ann, bob = await lobby(nursery)
    bob.lobby.recolour(bob.seats[1].id, "purple")
    await until(lambda: ann.seats[1].colour == "purple")
    before = ann.seats
    wifi.off()
    await until(lambda: len(ann.seats) == 1 and (bob.failure or bob.lobby.reconnecting))
    wifi.on()
    await until(lambda: bob.failure or (ann.seats == before and not bob.lobby.reconnecting))
    assert (bob.failure, seat_of("Bob", bob).mine) == (None, True)


async def test_chat_survives_a_resume_and_stays_out_of_the_record(nursery):
    ann, bob = await lobby(nursery)
    ann.chat.say("Before the start")
    await until(lambda: bob.chat.lines)
    ann.lobby.start()
    await until(lambda: bob.game)
    bob.chat.say("晚安")
    await until(lambda: len(ann.chat.lines) == 2)
    await leave(ann, bob)
    again = resume(nursery, ann.saving.path)
    assert [line.text for line in again.chat.lines] == ["Before the start", "晚安"]
    assert "晚安".encode() not in ann.saving.path.read_bytes()
