"""`--phones`, in a real process with no window."""

import json
import re
import sys
from functools import partial

import pytest
import trio

from carcanet.cli.phones import RESULT_SECONDS
from tests.gui.phones.wire import Wire
from tests.table.helpers import until

PEER = ("--headless", "--no-discovery", "--bind", "127.0.0.1", "--port", 0)


async def link_in(process, words):
    while words not in (line := await trio.to_thread.run_sync(process.stdout.readline)):
        assert line, process.stderr.read()
    return re.search(r"http://\S+", line)[0]


async def play_to_the_end(phone):
    while not phone.button("Rematch"):
        await until(lambda: phone.page["your_turn"] or phone.button("Skip") or phone.button("Rematch"))
        if phone.page["your_turn"]:
            await phone.take_turn()
        elif phone.button("Skip"):
            await phone.press("Skip")


async def test_a_phone_plays_a_game_and_a_rematch(spawn, nursery):
    host = spawn("host", "--phones", 1, "--tiles", 4, "--autoplay", "random", "--json", *PEER)
    mei = await Wire(await link_in(host, "Phone 1"), locale="zh-Hant-HK").open(nursery)
    assert mei.page["prompt"]["heading"] == "請入座"
    mei = await mei.again(nursery)
    await mei.ask(name="Mei", colour="purple")
    await play_to_the_end(mei)
    await mei.press("Rematch")
    await until(lambda: mei.closed is not None)

    mei = await mei.again(nursery)
    await mei.press("Start the game")
    await play_to_the_end(mei)
    # It leaves at once, and the host must not wait for it to see the end.
    await mei.stream.aclose()
    printed, errors = await trio.to_thread.run_sync(partial(host.communicate, timeout=RESULT_SECONDS / 2))
    results = [json.loads(line) for line in printed.splitlines() if line.startswith("{")]
    assert (host.returncode, errors) == (0, "")
    assert ["Mei" in result["players"] and result["over"] for result in results] == [True, True]


@pytest.mark.skipif(sys.platform != "linux", reason="needs more addresses on loopback")
async def test_a_phone_at_a_new_address_is_let_in_by_a_line_that_is_printed(spawn, nursery):
    host = spawn("host", "--phones", 1, *PEER)
    mei = await Wire(await link_in(host, "Phone 1")).open(nursery)
    await mei.ask(name="Mei", colour="")
    await until(lambda: mei.page["board"])
    for source in ("127.0.0.2", "127.0.0.3"):
        assert (await mei.again(nursery, source=source)).page == {}
        mei = await Wire(await link_in(host, f"{source} says that it is Mei"), source).open(nursery)
        await mei.lay_tile()


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (("--phones", 6), "not a whole number from 0 to 5"),
        (("--phones", 2, "--players", 2), "You, 2 phones and 0 bots do not fit in 2 seats."),
    ],
)
def test_more_phones_than_seats_are_refused(spawn, flags, complaint):
    host = spawn("host", *flags, *PEER)
    assert complaint in host.communicate()[1]
    assert host.returncode == 2
