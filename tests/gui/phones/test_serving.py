"""Bad requests and bad messages: each is refused with its reason, and the game goes on."""

import sys
from urllib.parse import urlsplit

import pytest
import trio
from wsproto import events

from carcanet.table import Table
from gui.web.serving import limits
from tests.gui.phones.thumb import WITH_PHONES
from tests.gui.phones.wire import Wire, connect, invited, seated
from tests.table.helpers import running, until

pytestmark = pytest.mark.usefixtures("qapp", "no_faults")
HANDSHAKE = (
    "Connection: Upgrade\r\nUpgrade: websocket\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
)


@pytest.fixture
async def game(nursery):
    """Mei, on a phone, against a bot."""
    table = running(nursery, Table.local("Ann", seed=b"1", options=WITH_PHONES))
    mei = await seated(nursery, table, "Mei")
    table.lobby.add_bot("random")
    table.lobby.remove_seat(table.seats[0].id)
    table.lobby.start()
    await until(lambda: mei.page["your_turn"])
    return table, mei


async def goes_on(table, mei):
    moves = len(table.history)
    await mei.take_turn()
    await until(lambda: len(table.history) > moves)


async def answer_to(link, request):
    stream, answer = await connect(link), b""
    await stream.send_all(request.replace("HOST", urlsplit(link).netloc).encode("latin-1"))
    async for data in stream:
        answer += data
    head, _, body = answer.partition(b"\r\n\r\n")
    return int(head.split()[1]), head.decode(), body


def get(path, more=""):
    return f"GET {path} HTTP/1.1\r\nHost: HOST\r\nConnection: close\r\n{more}\r\n"


async def test_the_page_may_load_nothing_from_elsewhere(game):
    status, head, body = await answer_to(game[1].link, get("/"))
    assert (status, body[:9]) == (200, b"<!doctype")
    assert "default-src 'none'; script-src 'self'" in head
    assert "unsafe" not in head


REFUSED = [
    *((get(path), 404) for path in ("/../site.py", "/%2e%2e/site.py", "//etc/passwd", "/..\\site.py")),
    *((get(path), 404) for path in ("/jsconfig.json", "/pictures/../main.js", "/pictures/guess/128")),
    *((get(f"/pictures/icon/{size}"), 404) for size in ("100", "0", "99999999", "-32", "1e3")),
    *((get(f"/pictures/{strip}"), 404) for strip in ("icon,icon/32", "icon,dark-wood/1024", "icon,/32")),
    (get("/").replace("HOST", "rebound.example"), 421),
    (get("/").replace("HOST", "127.0.0.1:1"), 421),
    ("GET / HTTP/1.0\r\n\r\n", 421),
    (get("/", "Origin: http://other.example\r\n"), 403),
    (f"GET /socket HTTP/1.1\r\nHost: HOST\r\n{HANDSHAKE}Origin: http://other.example\r\n\r\n", 403),
    (f"GET /socket HTTP/1.1\r\nHost: HOST\r\n{HANDSHAKE}Origin: null\r\n\r\n", 403),
    (f"GET /socket HTTP/1.1\r\nHost: HOST\r\n{HANDSHAKE}\r\n", 403),
    (get("/socket", "Origin: http://HOST\r\n"), 400),
    (get("/").replace("GET", "POST"), 405),
    (get("/").replace("GET", "HEAD"), 405),
    (get("/", "Content-Length: 99999999999\r\n"), 413),
    (get("/", "Transfer-Encoding: chunked\r\n") + "5\r\nhello\r\n", 413),
    (get("/" + "a" * 100_000), 431),
    (get("/", "Cookie: x\r\n" * 2000), 431),
    ("\x16\x03\x01\x02\x00 hello\r\n\r\n", 400),
]


async def test_a_bad_request_is_refused(game):
    for request, expected in REFUSED:
        status, _, body = await answer_to(game[1].link, request)
        assert status == expected, request[:80]
        assert body.endswith(b"\n") or request.startswith("HEAD")
    await goes_on(*game)


async def test_a_slow_request_and_a_silent_socket_run_out_of_time(game, nursery, monkeypatch):
    monkeypatch.setattr(limits, "REQUEST_SECONDS", 0.5)
    silent = await Wire(game[1].link).open(nursery, hello=False)
    assert (await answer_to(game[1].link, "GET / HTTP/1.1\r\nHo"))[::2] == (
        408,
        b"The request took too long.\n",
    )
    await until(lambda: silent.closed == "No message came in time.")
    await goes_on(*game)


async def test_endless_requests_are_refused(nursery, monkeypatch):
    monkeypatch.setattr(limits, "REQUEST_BURST", 5)
    monkeypatch.setattr(limits, "REQUESTS_PER_SECOND", 0)
    table = running(nursery, Table.local("Ann", options=WITH_PHONES))
    (link,) = table.phones.links(table.phones.invite())
    assert [(await answer_to(link, get("/")))[0] for _ in range(7)] == [200] * 5 + [429] * 2


async def test_a_hundred_sockets_keep_no_phone_out(game, nursery):
    table, mei = game
    idle = [await connect(mei.link) for _ in range(100)]
    assert (await idle[0].receive_some()).startswith(b"HTTP/1.1 503")
    watcher = await invited(nursery, table, watch=True)
    assert watcher.page["board"]
    await goes_on(*game)
    assert mei.closed is None
    for stream in idle:
        await stream.aclose()


@pytest.mark.skipif(sys.platform != "linux", reason="needs more addresses on loopback")
async def test_the_busiest_address_makes_room_for_the_others(game, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CONNECTIONS", 6)
    first = await connect(game[1].link, "127.0.0.2")
    crowd = [await connect(game[1].link, "127.0.0.3") for _ in range(5)]
    assert (await crowd[0].receive_some()).startswith(b"HTTP/1.1 503")
    await first.send_all(get("/").replace("HOST", urlsplit(game[1].link).netloc).encode())
    assert (await first.receive_some()).startswith(b"HTTP/1.1 200")
    await goes_on(*game)


BAD_MESSAGES = {
    "A message is too long.": [events.TextMessage("x" * 500, message_finished=False)] * 5,
    "A message is not text.": [events.BytesMessage(b"{}")],
    "A message is not JSON.": [events.TextMessage("[" * 2000)],
    "That is no message of the page.": [events.TextMessage('{"look": [1e999, 0]}')],
    "Too many messages.": [events.TextMessage("{}")] * 2000,
    "Too much was sent.": [events.Pong(bytes(125))] * 2000,
}


@pytest.mark.parametrize("reason", BAD_MESSAGES)
async def test_a_bad_message_costs_its_socket(game, nursery, reason):
    watcher = await invited(nursery, game[0], watch=True)
    await watcher.stream.send_all(b"".join(map(watcher._wire.send, BAD_MESSAGES[reason])))
    await until(lambda: watcher.closed is not None)
    assert watcher.closed == reason
    await goes_on(*game)


@pytest.mark.parametrize(
    "hello", [[], {"codes": "x"}, {"codes": [1, 2], "languages": []}, {"choose": "close"}]
)
async def test_nothing_is_shown_without_a_code(game, nursery, hello):
    stranger = await Wire(game[1].link).open(nursery, hello=False)
    await stranger.send(hello)
    await until(lambda: stranger.closed)
    assert (stranger.closed, stranger.heard) == ("The first message must give a code.", [])


async def test_a_used_or_guessed_code_shows_nothing(game, nursery):
    table, mei = game
    withdrawn = table.phones.invite(watch=True)
    table.phones.withdraw(withdrawn)
    place = mei.link.partition("#")[0]
    for link in (
        mei.link,
        f"{place}#{withdrawn.code}",
        f"{place}#",
        f"{place}#{mei.token[:-1]}",
        f"{place}#\ud800",
    ):
        stranger = await Wire(link).open(nursery)
        assert stranger.refusal["text"].startswith("This code has been used")
        assert (stranger.page, stranger.token) == ({}, None)
    await goes_on(*game)


async def test_a_choice_from_an_older_position_or_out_of_turn_does_nothing(game, nursery):
    table, mei = game
    watcher, stale = await invited(nursery, table, watch=True), mei.page["board"]["aims"][0]["id"]
    await watcher.ask(choose=stale)
    await mei.lay_tile()
    confirm, moves = mei.button("Confirm"), len(table.history)
    await watcher.ask(choose=confirm)
    assert watcher.toasts == ["That cannot be chosen now. Nothing was sent."] * 2
    assert len(table.history) == moves
    await mei.ask(choose=confirm)
    await until(
        lambda: (
            len(table.history) > moves
            and mei.page["your_turn"]
            and table.turn_of(table.phones.present[0].seat)
        )
    )
    moves = len(table.history)
    for id_ in (stale, confirm):
        await mei.ask(choose=id_)
    assert mei.toasts[-2:] == watcher.toasts[:2]
    assert (len(table.history), mei.button("Take back")) == (moves, None)


async def test_a_phone_that_reads_nothing_holds_nobody_up(game, nursery):
    table, _ = game
    async with trio.open_nursery() as reading:
        deaf = await invited(reading, table, watch=True)
        reading.cancel_scope.cancel()
    for _ in range(3):
        await goes_on(*game)
    await deaf.stream.aclose()
