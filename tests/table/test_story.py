"""Who chose each move and how long it took: the same on every peer, after a resume and in the replay."""

import os
import time
from dataclasses import replace

import trio

from carcanet.cli import main
from carcanet.expansions import make_setup
from carcanet.records import read_record
from carcanet.table import Table, past_games, unfinished_games
from tests.table.helpers import (
    AUTO,
    QUIET,
    leave,
    lobby,
    play_apart,
    play_by_hand,
    play_turn,
    resume,
    running,
    started,
    take_back,
    until,
    until_turn_of,
)


async def seat_a_latecomer(ann, lee):
    lee.evening.ask_for_seat(*lee.evening.open_seats, "Lee")
    await until(lambda: ann.evening.request)
    ann.evening.answer(ann.evening.request, agreed=True)
    await until(lambda: any(seat.mine for seat in lee.seats) and not ann.holdups.on_hold)


async def with_a_bot_and_a_watcher(nursery, clock=None):
    (ann,) = await lobby(nursery, 0)
    ann.lobby.add_bot("easy")
    ann.lobby.set_clock(clock)
    lee = running(nursery, Table.join(ann.addresses[0], "Lee", watch=True, options=QUIET))
    await until(lambda: len(ann.watchers.watching))
    ann.lobby.start()
    await until(lambda: ann.my_turn and lee.game)
    return ann, lee


async def test_a_hint_marks_its_turn_for_everyone_even_across_a_restart(nursery):
    ann, bob = await started(nursery)
    await until_turn_of(ann, [ann, bob])
    first = len(ann.history)
    ann.evening.note_hint()
    await leave(ann)
    ann = resume(nursery, ann.saving.path)
    await play_by_hand([ann, bob], 6)
    marks = [bob.evening.credit(index).chooser for index in range(first, first + 6)]
    assert marks == ["hint"] * 2 + ["person"] * 4
    hints = [int(seat.name == "Ann") for seat in bob.seats]
    assert ann.evening.hints == bob.evening.hints == read_record(bob.saving.path).hints == hints


async def test_seating_a_latecomer_does_not_put_the_movers_clock_back(nursery):
    ann, lee = await with_a_bot_and_a_watcher(nursery, clock=600)
    await until(lambda: ann.evening.time_left <= 597)
    await seat_a_latecomer(ann, lee)
    assert max(ann.evening.time_left, lee.evening.time_left) <= 598


async def test_thinking_times_outlive_a_resume_and_are_in_the_record(nursery):
    ann, bob = await started(nursery)
    await until(lambda: max(ann.evening.thinking) >= 1.5 and max(bob.evening.thinking) >= 1.5)
    await play_by_hand([ann, bob], 2)
    await leave(ann, bob)
    times = [Table.resume(table.saving.path).evening.thinking for table in (ann, bob)]
    assert (times[0][0] >= 1.5, times[0]) == (True, times[1])
    assert read_record(ann.saving.path).thinking == times[0]


async def test_a_move_made_as_the_time_was_up_is_the_clocks(nursery):
    ann, bob = await lobby(nursery, setup=make_setup(tiles=1))
    ann.lobby.set_clock(1)
    ann.lobby.start()
    await until(lambda: ann.settled and bob.settled)
    record = read_record(bob.saving.path)
    assert {(credit.chooser, credit.for_person) for credit in record.credits} == {("clock", True)}
    assert record.moves_by_others == set(range(len(record.history)))


async def test_a_latecomer_is_not_coached_for_the_turns_before_they_came(nursery, capsys):
    ann, lee = await with_a_bot_and_a_watcher(nursery)
    await play_apart(ann, 8)
    await until(lambda: ann.my_turn)
    await seat_a_latecomer(ann, lee)
    seat, before = [seat.name for seat in ann.seats].index("Lee"), list(ann.history)
    await play_by_hand([ann, lee], 4)
    bots = {index for index, turn in enumerate(before) if turn.seat == seat}
    assert read_record(lee.saving.path).moves_by_others == bots
    await trio.to_thread.run_sync(main, ["review", str(lee.saving.path)])
    tiles = sum(before[index].move.verb == "tile" for index in bots)
    told = [line for line in capsys.readouterr().out.splitlines() if "Left out" in line]
    assert told == [f"Left out: {tiles} turns that somebody else played for Lee."]


async def test_the_replay_keeps_a_bots_moves_its_own_and_tells_of_each_change(nursery, capsys):
    ann, lee = await with_a_bot_and_a_watcher(nursery)
    await play_apart(ann, 4)
    while ann.game.decision.kind != "tile":
        await play_apart(ann, len(ann.history) + 1)
    await play_turn(ann)
    await take_back(ann)
    await seat_a_latecomer(ann, lee)
    await play_by_hand([ann, lee], 4)
    await trio.to_thread.run_sync(main, ["replay", str(lee.saving.path)])
    told = capsys.readouterr().out
    order = [
        told.index(words) for words in (". Easy bot: ", "Ann took a turn back", "Lee took over from Easy bot")
    ]
    assert order == sorted(order)
    assert told.index(". Lee: ") > order[-1]


async def test_a_games_date_is_in_its_record_whatever_becomes_of_the_file(nursery):
    began = int(time.time())
    finished = await lobby(nursery, options=AUTO, setup=make_setup(tiles=2))
    finished[0].lobby.start()
    unfinished = await started(nursery)
    await until(lambda: all(table.settled for table in finished))
    await leave(*finished, *unfinished)
    for table in (*finished, *unfinished):
        os.utime(table.saving.path, (10**9, 10**9))
    dates = [game.when for game in past_games()] + [game.when.timestamp() for game in unfinished_games()]
    assert (len(dates), min(dates) >= began) == (4, True)


async def test_autoplay_is_a_bot_where_a_person_is_at_the_computer_and_the_player_where_nobody_is(nursery):
    (ann,) = await lobby(nursery, 0, AUTO, setup=make_setup(tiles=2))
    bob = running(nursery, Table.join(ann.addresses[0], "Bob", options=replace(AUTO, unattended=True)))
    await until(lambda: len(ann.seats) == 2)
    ann.lobby.start()
    await until(lambda: ann.settled and bob.settled)
    credits = read_record(bob.saving.path).credits
    assert {(credit.name, credit.chooser) for credit in credits} == {("Ann", "bot"), ("Bob", "person")}
