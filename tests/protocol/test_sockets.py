"""The transport and discovery, on the loopback interface."""

import secrets
import socket
from dataclasses import replace

import pytest
import trio

from protocol import limits
from protocol.network.discovery import Advert, Browser, announce
from protocol.network.interfaces import listen
from protocol.network.transport import Node
from protocol.peer import Peer, Phase, version_of
from protocol.wire.addresses import Address
from protocol.wire.keys import Identity
from protocol.wire.messages import AddSeat, Bye
from tests.protocol.standin import RULES, Disk

LOOPBACK = "127.0.0.1"


async def until(condition):
    with trio.fail_after(60):
        while not condition():
            await trio.sleep(0.01)


async def start(nursery, bind=LOOPBACK, join=None, rules=RULES):
    peer = Peer(rules, Identity(secrets.token_bytes(32)), secrets.token_bytes(32))
    if join:
        peer.join([join], "Guest")
    else:
        peer.host("Test", {"goal": 10}).request(AddSeat("Host", None))
    listener = listen(bind, 0)
    peer.listening([bind], listener.getsockname()[1])
    node = Node(peer, Disk(), lambda problems: None, bind)
    await nursery.start(node.run, listener)
    return peer, node


def has_ipv6_loopback():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


@pytest.mark.parametrize(
    ("bind", "name"),
    [
        (LOOPBACK, LOOPBACK),
        (LOOPBACK, "localhost"),
        pytest.param("::1", "::1", marks=pytest.mark.skipif(not has_ipv6_loopback(), reason="no IPv6 here")),
    ],
)
async def test_three_peers_form_a_mesh_and_finish(nursery, bind, name):
    host, _ = nodes = await start(nursery, bind)
    table = [nodes] + [await start(nursery, bind, Address(name, host.switchboard.port)) for _ in range(2)]
    await until(lambda: len(host.terms.seats) == 3)
    host.start()
    await until(lambda: all(len(peer.links.admitted()) == 2 and peer.sync for peer, _ in table))

    def move():
        for peer, node in table:
            if peer.sync.log.next_author == peer.key:
                peer.play("1")
                node.flush()
        return all(peer.sync.ending.settled for peer, _ in table)

    await until(move)
    assert len({peer.sync.log.match.digest() for peer, _ in table}) == 1


async def test_a_link_that_is_not_read_is_dropped(nursery):
    host, node = await start(nursery)
    async with await trio.open_tcp_stream(LOOPBACK, host.switchboard.port):
        await until(lambda: host.links.all)
        (link,) = host.links.all.values()
        for _ in range(limits.MAX_QUEUED_BYTES // 32):
            host.links.send(link, Bye("x" * 32))
        node.flush()
        assert not host.links.all
    assert host.phase is Phase.LOBBY


async def test_games_appear_change_and_vanish(nursery, monkeypatch):
    # A service of its own keeps tests that run side by side apart.
    rules = replace(RULES, name=f"t{secrets.token_hex(5)}")
    browser = Browser(version_of(rules), LOOPBACK, lambda: None)
    nursery.start_soon(browser.run)
    adverts = {}

    async def in_scope(function, *args):
        scope = trio.CancelScope()

        async def run():
            with scope:
                await function(*args)

        nursery.start_soon(run)
        return scope

    async def serve(name, its_rules):
        async with trio.open_nursery() as inner:
            peer, _ = await start(inner, rules=its_rules)
            adverts[name] = Advert(peer.terms.game, name, "小明", 1, 4, False, False)
            announcing[name] = await in_scope(
                announce, rules.name, LOOPBACK, [LOOPBACK], peer.switchboard.port, lambda: adverts[name]
            )

    announcing = {}
    dying = await in_scope(serve, "卡卡頌", rules)
    await in_scope(serve, "Newer", replace(rules, release="2.0", fingerprint=b"new"))
    await until(lambda: len(browser.games) == 2)
    assert [(game.name, game.host, game.compatible) for game in browser.games] == [
        ("Newer", "小明", False),
        ("卡卡頌", "小明", True),
    ]
    adverts["卡卡頌"] = replace(adverts["卡卡頌"], taken=3)
    await until(lambda: [game.taken for game in browser.games] == [1, 3])

    # One says goodbye while its port still answers; the other's port dies while it is still announced.
    announcing["Newer"].cancel()
    dying.cancel()
    await until(lambda: not browser.games)
    await until(lambda: [game.name for game in browser.unanswered] == ["卡卡頌"])

    # A host that is killed says no goodbye, and is not taken for one behind a firewall.
    monkeypatch.setattr("zeroconf.Zeroconf.async_send", lambda *arguments, **more: None)
    await until(lambda: not browser.unanswered)
