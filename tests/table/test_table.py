import re
import socket
from dataclasses import replace
from pathlib import Path

import pytest
import trio
import trio.testing

from carcanet.engine import parse_move
from carcanet.expansions import make_setup
from carcanet.records import read_record
from carcanet.table import PROBLEMS, Options, Phase, Table
from tests.table.helpers import AUTO, codes, let_in, lobby, play_by_hand, started, until


async def hot_seat(nursery, **local):
    table = Table.local("Ann", seed=b"table", **local)
    table.lobby.add_seat("Bob")
    table.lobby.start()
    nursery.start_soon(table.run)
    await until(lambda: table.game)
    return table


async def test_a_local_game_needs_no_socket_and_is_saved(nursery, monkeypatch, home):
    monkeypatch.setattr(socket, "socket", None)
    table = Table.local("../Ann", options=Options(autoplay="random"))
    table.lobby.add_bot("random")
    table.lobby.start()
    nursery.start_soon(table.run)
    await until(lambda: table.settled)
    assert (table.phase, table.addresses, table.saving.path.parent) == (Phase.OVER, (), home / "games")
    record = read_record(table.saving.path)
    assert (record.game.digest(), record.history) == (table.game.digest(), table.history)


async def test_moves_confirmed_together_are_made_together_or_not_at_all(nursery):
    table = await hot_seat(nursery)
    trial = table.game.copy()
    first = trial.decision.moves[0]
    trial.apply(first)
    table.play([first, parse_move("tile 50,50 r0")])
    await until(lambda: codes(table) == ["move-refused"])
    assert not table.history
    table.play([first, trial.decision.moves[0]])
    await until(lambda: table.history)
    assert len(table.history) == 2


async def test_a_double_click_plays_once():
    async with trio.open_nursery() as nursery:
        table = await hot_seat(nursery)
        table.play(table.game.decision.moves[:1])
        table.play(table.game.decision.moves[:1])
        table.leave()
    assert (len(table.history), codes(table)) == (1, [])


async def test_subscribers_hear_of_changes_and_of_nothing_else(nursery, autojump_clock):
    table, heard = await hot_seat(nursery), []
    unsubscribe = table.subscribe(lambda: heard.append(len(table.history)))
    await play_by_hand([table], 2)
    await trio.sleep(10)
    unsubscribe()
    await play_by_hand([table], 1)
    assert heard == [1, 2]


async def test_bots_keep_to_the_pace(nursery, mock_clock):
    table = Table.local("Ann", options=Options(autoplay="random", pace_ms=60_000))
    table.lobby.add_bot("random")
    table.lobby.start()
    nursery.start_soon(table.run)
    for _ in range(50):
        mock_clock.jump(1)
        await trio.testing.wait_all_tasks_blocked(0.002)
    assert (table.phase, len(table.history)) == (Phase.PLAYING, 0)
    mock_clock.rate = 100
    while not table.history:
        await trio.sleep(1)


async def test_quick_changes_to_the_set_up_build_on_one_another(nursery):
    ann, bob = await lobby(nursery)
    for name in ("inns", "messages", "ferries"):
        ann.lobby.set_setup(make_setup([*ann.setup.expansions, name]))
    bob.lobby.set_setup(make_setup(["gold"]))
    assert "gold" not in bob.setup.expansions
    await until(lambda: "ferries" in bob.setup.expansions)
    assert ann.setup == bob.setup == make_setup(["inns", "messages", "ferries"])


async def test_the_lobby_is_the_same_at_every_table(nursery):
    ann, bob = await lobby(nursery)
    setup = make_setup(expansions=("inns",))
    ann.lobby.set_setup(setup)
    ann.lobby.set_max_seats(3)
    await until(lambda: bob.lobby.max_seats == 3)
    bob.lobby.rename(bob.seats[1].id, " 小明\x1b ")
    bob.lobby.recolour(bob.seats[1].id, "purple")
    bob.lobby.add_bot("easy")
    bob.lobby.add_seat("One too many")
    await until(lambda: codes(bob) == ["full"])
    assert [(seat.name, seat.colour, seat.bot, seat.mine) for seat in bob.seats] == [
        ("Ann", "red", None, False),
        ("小明", "purple", None, True),
        ("Easy bot", "blue", "easy", True),
    ]
    assert [replace(seat, mine=not seat.mine) for seat in ann.seats] == list(bob.seats)
    assert (bob.name, bob.setup, bob.is_host, ann.is_host) == ("Test", setup, False, True)
    bob.lobby.start()
    await until(lambda: codes(bob) == ["not-yours"])
    bob.leave()
    await until(lambda: len(ann.seats) == 1)


async def test_three_tables_finish_alike_with_a_spectator(nursery):
    tables = await started(nursery, 2, AUTO)
    await until(lambda: len(tables[1].history) > 5)
    tables.append(Table.join(tables[1].addresses[0], "", watch=True, options=AUTO))
    nursery.start_soon(tables[-1].run)
    await let_in(tables[0], tables[-1])
    await until(lambda: all(table.settled for table in tables))
    assert len({table.saving.path for table in tables}) == 4
    assert len({table.saving.path.read_bytes() for table in tables}) == 1
    assert [codes(table) for table in tables] == [[]] * 4


async def test_only_the_deciding_table_can_move(nursery):
    tables = await started(nursery)
    (waiter,) = (table for table in tables if not table.my_turn)
    waiter.play(waiter.game.decision.moves[:1])
    await until(lambda: codes(waiter) == ["not-your-turn"])
    await play_by_hand(tables, 4)


async def test_a_player_who_leaves_is_shown_as_absent(nursery):
    ann, bob = await started(nursery)
    bob.leave()
    await until(lambda: [seat.name for seat in ann.seats if not seat.connected] == ["Bob"])
    assert ann.phase is Phase.PLAYING


async def test_an_unwritable_home_gives_one_warning(nursery, home):
    (home / "games").write_text("in the way")
    table = await hot_seat(nursery)
    await play_by_hand([table], 3)
    assert (codes(table), table.saving.path) == (["record-unwritable"], None)


async def test_a_save_path_taken_during_the_lobby_is_left_alone(nursery, home, tmp_path):
    table = Table.local("Ann", options=Options(save=tmp_path / "game"))
    table.lobby.add_seat("Bob")
    nursery.start_soon(table.run)
    await until(lambda: len(table.seats) == 2)
    (tmp_path / "game").write_text("someone else's")
    table.lobby.start()
    await until(lambda: table.game)
    assert (codes(table), table.saving.path.parent) == (["record-exists"], home / "games")
    assert (tmp_path / "game").read_text() == "someone else's"


@pytest.mark.parametrize("package", ["protocol", "carcanet/records", "carcanet/table"])
def test_every_code_in_the_source_has_a_sentence(package):
    source = "".join(path.read_text("utf-8") for path in (Path(__file__).parents[2] / package).rglob("*.py"))
    used = set(re.findall(r'(?:problem|RecordError)\(\s*"([a-z-]+)"', source))
    assert used
    assert used <= set(PROBLEMS)
