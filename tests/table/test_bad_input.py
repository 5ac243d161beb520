"""Over real sockets and the real rules: one clear message each, and a game in progress is unharmed."""

from contextlib import suppress
from dataclasses import replace

import trio

from carcanet.records import read_record
from carcanet.records.match import rules
from carcanet.table import Address, GameBrowser, Phase, Table
from protocol.wire.entries import Entry
from tests.table.helpers import QUIET, codes, lobby, play_by_hand, started, until


async def failure_of(table):
    await table.run()
    assert (table.phase, codes(table)) == (Phase.FAILED, [])
    return table.failure


async def test_a_full_game(nursery):
    ann, _ = await lobby(nursery, max_seats=2)
    assert (await failure_of(Table.join(ann.addresses[0], "Cat", options=QUIET))).code == "full"
    assert len(ann.seats) == 2


async def test_a_started_game_and_its_port(nursery):
    tables = await started(nursery)
    address = tables[0].addresses[0]
    assert (await failure_of(Table.join(address, "Cat", options=QUIET))).code == "started"
    found = await failure_of(Table.host("Cat", options=replace(QUIET, port=address.port)))
    assert (found.code, found.params) == ("port-in-use", {"port": address.port})
    await play_by_hand(tables, 4)


async def test_another_version(nursery, monkeypatch):
    tables = await started(nursery)
    monkeypatch.setattr(
        "carcanet.table.running.arriving.rules", lambda: replace(rules(), release="9.9", fingerprint=b"new")
    )
    found = await failure_of(Table.join(tables[0].addresses[0], "Cat", options=QUIET))
    assert "carcanet 9.9" in found.sentence
    assert f"carcanet {rules().release}" in found.sentence
    await play_by_hand(tables, 4)
    assert codes(tables[0]) == ["other-version"]


async def test_garbage_from_a_stranger(nursery):
    tables = await started(nursery)
    for _ in range(3):
        async with await trio.open_tcp_stream("127.0.0.1", tables[0].addresses[0].port) as stream:
            with suppress(trio.BrokenResourceError):
                await stream.send_all(b"GET / HTTP/1.1\r\n\r\n")
                while await stream.receive_some():
                    pass
    await play_by_hand(tables, 4)
    assert codes(tables[0]) == ["bad-message"]


async def test_something_that_is_not_a_game(nursery):
    async def web_server(stream):
        with suppress(trio.BrokenResourceError):
            await stream.send_all(b"HTTP/1.1 400 Bad Request\r\n\r\n")
            while await stream.receive_some():
                pass

    (listener,) = await trio.open_tcp_listeners(0, host="127.0.0.1")
    nursery.start_soon(trio.serve_listeners, web_server, [listener])
    found = await failure_of(Table.join(Address(*listener.socket.getsockname()), "Cat", options=QUIET))
    assert found.code == "bad-message"


async def test_an_illegal_move(nursery):
    tables = await started(nursery)
    liar, victim = sorted(tables, key=lambda table: not table.my_turn)
    links, log = liar._peer.links, liar._peer.sync.log
    entry = Entry(log.opening.terms.game, 0, 1, log.hashes[0], "tile 50,50 r0", bytes(32), b"")
    links.broadcast(replace(entry, signature=liar._peer.identity.sign("move", entry.hash)))
    await until(lambda: codes(victim) == ["illegal-move"])
    await play_by_hand(tables, 4)
    assert codes(victim) == []


async def test_a_desync_stops_both_and_keeps_the_game(nursery):
    tables = await started(nursery)
    await play_by_hand(tables, 2)
    tables[1].game.state.scores[0] += 1
    (mover,) = (table for table in tables if table.my_turn)
    mover.play(mover.game.decision.moves[:1])
    await until(lambda: {table.phase for table in tables} == {Phase.STOPPED})
    assert [(table.failure.code, table.failure.params["number"]) for table in tables] == [("desync", 3)] * 2
    assert read_record(tables[0].saving.path).stopped == tables[0].failure


async def test_discovery_that_cannot_start_does_not_stop_the_game(nursery, monkeypatch):
    def broken(*arguments):
        raise OSError(19, "No such device")

    monkeypatch.setattr("zeroconf.Zeroconf", broken)
    options = replace(QUIET, discovery=True)
    tables = await started(nursery, options=options)
    await until(lambda: codes(tables[0]) == ["no-discovery"])
    await play_by_hand(tables, 2)
    assert (await failure_of(Table.find("Test", "Cat", options=options))).code == "no-discovery"
    browser = GameBrowser("127.0.0.1")
    await browser.run()
    assert (browser.failure.code, browser.games) == ("no-discovery", [])
