from dataclasses import replace

import trio

from carcanet.table import Options, Phase, Table

QUIET = Options(bind="127.0.0.1", port=0, discovery=False)
AUTO = replace(QUIET, autoplay="random")


async def until(condition, seconds=25):
    with trio.fail_after(seconds):
        while not condition():
            await trio.sleep(0.005)


def running(nursery, table):
    nursery.start_soon(table.run)
    return table


async def lobby(nursery, guests=1, options=QUIET, **hosting):
    tables = [Table.host("Ann", name="Test", options=options, **hosting)]
    nursery.start_soon(tables[0].run)
    await until(lambda: tables[0].addresses)
    for name in ("Bob", "Cat", "Dan")[:guests]:
        tables.append(Table.join(tables[0].addresses[0], name, options=options))
        nursery.start_soon(tables[-1].run)
        await until(lambda: all(len(table.seats) == len(tables) for table in tables))
    return tables


async def started(nursery, guests=1, options=QUIET):
    tables = await lobby(nursery, guests, options)
    tables[0].lobby.start()
    await until(lambda: all(table.game for table in tables))
    return tables


def has_drawn(table, moves):
    return len(table.history) == moves and not table.drawing_seat


async def let_in(player, watcher):
    await until(lambda: player.watchers.knocking)
    player.watchers.let_in(*player.watchers.knocking)
    await until(lambda: watcher.game)


async def play_by_hand(tables, moves):
    """Make that many more moves, each at whichever table must."""
    for length in range(len(tables[0].history) + 1, len(tables[0].history) + moves + 1):
        await until(lambda: any(table.my_turn for table in tables))
        (table,) = (table for table in tables if table.my_turn)
        table.play(table.game.decision.moves[:1])
        await until(lambda length=length: all(has_drawn(table, length) for table in tables))
    assert {table.phase for table in tables} == {Phase.PLAYING}
    assert len({table.game.digest() for table in tables}) == 1


def codes(table):
    return [problem.code for problem in table.take_problems()]


async def leave(*tables):
    for table in tables:
        table.leave()
        await table._ended.wait()


def resume(nursery, path, *peers, options=QUIET, **how):
    table = Table.resume(path, peers, options=options, **how)
    nursery.start_soon(table.run)
    return table


def seat_of(name, table):
    return next(seat for seat in table.seats if seat.name == name)


async def play_apart(table, moves):
    """At a table whose other seats are bots', play until the game has at least that many moves."""
    while len(table.history) < moves:
        await until(lambda: table.my_turn)
        length = len(table.history)
        table.play(table.game.decision.moves[:1])
        await until(lambda length=length: len(table.history) > length)
    await until(lambda: table.my_turn)


async def let_bots_play(table):
    """Agree to a bot for everyone else, once they are seen to be absent."""
    others = [seat.id for seat in table.seats if not seat.mine]
    await until(lambda: all(seat.offer for seat in table.seats if seat.id in others))
    for seat in others:
        table.holdups.offer_bot(seat)
    await until(lambda: all(seat.mine for seat in table.seats))


def all_seated(*tables):
    seated = all(seat.connected and not seat.stand_in for table in tables for seat in table.seats)
    seated = seated and not any(table.drawing_seat for table in tables)
    return seated and len({table.game.digest() for table in tables}) == 1


async def play_turn(table):
    """One whole turn at a table whose turn it is."""
    for _ in range(2):
        await until(lambda: table.my_turn)
        length = len(table.history)
        table.play(table.game.decision.moves[:1])
        await until(lambda length=length: len(table.history) > length)


async def until_turn_of(table, tables):
    while not (table.my_turn and table.game.decision.kind == "tile"):
        await play_by_hand(tables, 1)


async def take_back(table, *agreeing):
    version = table.history_version
    table.evening.take_back()
    for other in agreeing:
        await until(lambda other=other: other.evening.request)
        other.evening.answer(other.evening.request, agreed=True)
    await until(lambda: table.history_version != version)


async def agree_to_a_bot(name, *tables):
    for table in tables:
        await until(lambda table=table: seat_of(name, table).offer)
        table.holdups.offer_bot(seat_of(name, table).id)
    await until(lambda: all(seat_of(name, table).stand_in for table in tables))
