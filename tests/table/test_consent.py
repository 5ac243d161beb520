"""What people played or agreed to is not undone by one player or a bot. Each is on a socket of its own."""

import errno
import socket
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import replace

import pytest
import trio

from carcanet.records import read_record
from carcanet.table import Table, unfinished_games
from protocol import limits
from tests.table.helpers import (
    QUIET,
    agree_to_a_bot,
    codes,
    leave,
    let_bots_play,
    lobby,
    play_by_hand,
    play_turn,
    resume,
    running,
    seat_of,
    started,
    take_back,
    until,
    until_turn_of,
)

_DIALLER = ContextVar("dialler", default=None)


class Room:
    """Tables of which one at a time can lose the Wi-Fi."""

    def __init__(self, dial):
        self._dial, self._streams, self._cut_off = dial, [], None

    async def dial(self, host, port):
        stream, ends = await self._dial(host, port), (_DIALLER.get(), port)
        self._streams.append((ends, stream))
        if self._touches_cut_off(ends):
            stream.socket.close()
            raise OSError(errno.ENETUNREACH, "Network is unreachable")
        return stream

    async def seat(self, nursery, *names):
        tables = []
        for name in names:
            table = Table.join(tables[0].addresses[0], name, options=QUIET) if tables else None
            tables.append(table or Table.host(name, options=QUIET))
            nursery.start_soon(self._run, tables[-1])
            await until(lambda: tables[0].addresses and len(tables[0].seats) == len(tables))
        tables[0].lobby.start()
        await until(lambda: all(table.game for table in tables))
        return tables

    def cut_off(self, table):
        self._cut_off = table
        for ends, stream in self._streams:
            if self._touches_cut_off(ends):
                with suppress(OSError):
                    stream.socket.shutdown(socket.SHUT_RDWR)

    def heal(self):
        self._cut_off = None

    def _touches_cut_off(self, ends):
        return self._cut_off and (ends[0] is self._cut_off or ends[1] == self._cut_off.addresses[0].port)

    async def _run(self, table):
        _DIALLER.set(table)
        await table.run()


@pytest.fixture
def room(monkeypatch):
    room = Room(trio.open_tcp_stream)
    monkeypatch.setattr(trio, "open_tcp_stream", room.dial)
    return room


async def people_play(tables, moves):
    """Until they have made that many, with a bot's in between."""
    for _ in range(moves):
        await until(lambda: any(table.my_turn for table in tables))
        (table,) = (table for table in tables if table.my_turn)
        length = len(table.history)
        table.play(table.game.decision.moves[:1])
        await until(lambda length=length: all(len(each.history) > length for each in tables))
    await until(lambda: any(table.my_turn for table in tables))


async def healed(room, *tables):
    room.heal()
    await until(
        lambda: any(t.holdups.branch_question for t in tables) or len({t._head() for t in tables}) == 1
    )


async def assert_eight_moves_outrank_anns(room, ann, bob, cat):
    await people_play([bob, cat], 8)
    played = [turn.move for turn in bob.history]
    await healed(room, ann, bob, cat)
    assert (bob.holdups.branch_question, cat.holdups.branch_question, ann.holdups.branch_question) == (
        None,
        None,
        None,
    )
    assert [turn.move for turn in ann.history[: len(played)]] == played


async def test_the_moves_of_a_bot_that_plays_for_now_count_for_nothing(nursery, room):
    ann, bob, cat = await room.seat(nursery, "Ann", "Bob", "Cat")
    room.cut_off(ann)
    await let_bots_play(ann)
    ann.evening.set_away(True)
    await agree_to_a_bot("Ann", bob, cat)
    await until(lambda: len(ann.history) > 45)
    ann.bots.set_pace(600_000)
    await assert_eight_moves_outrank_anns(room, ann, bob, cat)


async def test_one_turn_tried_five_times_counts_once(nursery, room):
    ann, bob, cat = await room.seat(nursery, "Ann", "Bob", "Cat")
    await until_turn_of(ann, [ann, bob, cat])
    room.cut_off(ann)
    await let_bots_play(ann)
    ann.bots.set_pace(600_000)
    for _ in range(5):
        await play_turn(ann)
        await take_back(ann)
    await agree_to_a_bot("Ann", bob, cat)
    await assert_eight_moves_outrank_anns(room, ann, bob, cat)


async def test_a_take_back_cannot_undo_the_moves_of_a_player_who_is_not_there(nursery, room):
    ann, bob = await room.seat(nursery, "Ann", "Bob")
    await play_by_hand([ann, bob], 6)
    await until_turn_of(ann, [ann, bob])
    played, version = list(bob.history), ann.history_version
    room.cut_off(bob)
    await let_bots_play(ann)
    ann.evening.take_back()
    await until(lambda: ann._problems or ann.history_version != version)
    assert ann.history == played
    assert [(found.code, found.params) for found in ann.take_problems()] == [
        ("take-back-needs", {"who": "Bob"})
    ]
    # Her own turn since then, and the bot's, are hers to undo.
    await play_turn(ann)
    await take_back(ann)
    await healed(room, ann, bob)
    assert bob.history == played


async def test_a_take_back_that_was_agreed_is_not_undone_unasked_and_a_copy_is_kept(nursery, room):
    ann, bob, cat = tables = await room.seat(nursery, "Ann", "Bob", "Cat")
    await play_by_hand(tables, 4)
    await until_turn_of(bob, tables)
    blunderer, other = sorted((ann, cat), key=lambda table: not table.seats[bob.history[-1].seat].mine)
    room.cut_off(bob)
    await play_turn(bob)
    for table in (ann, cat):
        table.bots.set_pace(600_000)
    await agree_to_a_bot("Bob", ann, cat)
    await take_back(blunderer, other)
    await until(lambda: len(ann.history) == len(cat.history))
    agreed = list(ann.history)
    await healed(room, ann, bob, cat)
    assert ann.history == cat.history == agreed
    await until(lambda: ann.holdups.branch_question and cat.holdups.branch_question)
    assert ann.holdups.branch_question.ours.changes == ("take-back",)
    ann.holdups.accept_branch()
    await until(lambda: ann.saving.aside_path)
    assert (read_record(ann.saving.aside_path).history, "agreement-set-aside" in codes(ann)) == (agreed, True)


async def test_a_latecomers_key_is_on_disk_before_anyone_hears_it_ask(nursery, home):
    (ann,) = await lobby(nursery, 0, replace(QUIET, pace_ms=600_000))
    ann.lobby.add_bot("easy")
    lee = running(nursery, Table.join(ann.addresses[0], "Lee", watch=True, options=QUIET))
    await until(lambda: len(ann.watchers.watching))
    ann.lobby.start()
    await until(lambda: lee.evening.open_seats)
    assert len(list((home / "keys").glob("*.key"))) == 1
    lee.evening.ask_for_seat(*lee.evening.open_seats, "Lee")
    await until(lambda: ann.evening.request)
    assert len(list((home / "keys").glob("*.key"))) == 2
    request = ann.evening.request
    await leave(lee)
    await until(lambda: not len(ann.watchers.watching))
    ann.evening.answer(request, agreed=True)
    await trio.sleep(1)
    assert (ann.evening.request, ann.evening.changes) == (None, [])


async def test_an_empty_key_file_is_no_damaged_game(home):
    (home / "keys").mkdir()
    (home / "keys" / f"{'ab' * 16}-{'cd' * 8}.key").touch()
    assert unfinished_games() == []


async def test_a_player_whose_seat_has_gone_to_a_latecomer_is_told(nursery):
    ann, bob = await lobby(nursery, options=replace(QUIET, pace_ms=600_000))
    lee = running(nursery, Table.join(ann.addresses[0], "Lee", watch=True, options=QUIET))
    await until(lambda: len(ann.watchers.watching))
    ann.lobby.start()
    await until(lambda: bob.game and lee.game)
    await leave(bob)
    await agree_to_a_bot("Bob", ann)
    await until(lambda: lee.evening.open_seats)
    lee.evening.ask_for_seat(seat_of("Bob", ann).id, "Lee")
    await until(lambda: ann.evening.request)
    ann.evening.answer(ann.evening.request, agreed=True)
    await until(lambda: not lee.watching)
    bob = resume(nursery, bob.saving.path)
    await until(lambda: bob.watching)
    told = [(found.code, found.params["who"]) for found in bob.take_problems()]
    assert told == [("taken-for-absent", "Ann"), ("seat-given", "Lee")]
    await until(lambda: {watcher.name for watcher in ann.watchers.watching} == {"Bob"})


async def test_the_limit_on_take_backs_names_itself(nursery, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CHANGES", 1)
    ann, bob = await started(nursery)
    await until_turn_of(ann, [ann, bob])
    await play_turn(ann)
    await take_back(ann, bob)
    await play_turn(ann)
    ann.evening.take_back()
    await until(lambda: ann._problems)
    assert [(found.code, found.params) for found in ann.take_problems()] == [
        ("too-many-changes", {"most": 1})
    ]
