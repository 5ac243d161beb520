"""A short game in Safari's engine and in Firefox, with a mouse, where they are installed."""

import os

import pytest

from carcanet.expansions import make_setup
from carcanet.table import Phase, Table
from scripts.browsers import missing, open_browser
from tests.gui.hands import until
from tests.gui.phones.thumb import WITH_PHONES, Thumb, serving_meanwhile


@pytest.mark.parametrize("browser", ["webkit", "firefox"])
def test_a_short_game(run, no_faults, browser, tmp_path):
    if lacking := missing(browser) or (
        "a display" if browser == "webkit" and "DISPLAY" not in os.environ else ""
    ):
        pytest.skip(f"needs {lacking}: see docs/developing.md")
    table = run(Table.local("Ann", setup=make_setup(tiles=12), seed=b"short", options=WITH_PHONES))
    table.lobby.add_bot("random")
    with serving_meanwhile(open_browser(browser)) as driver:
        driver.set_window_size(500, 900)
        guest = Thumb(driver)
        guest.open(table.phones.links(table.phones.invite())[0])
        guest.sit("小美", "green")
        guest.sees("You are seated")
        table.lobby.remove_seat(table.seats[0].id)
        table.lobby.start()
        while until(lambda: table.phase is Phase.OVER or ((seat := table.deciding_seat) and seat.phone)):
            if table.phase is Phase.OVER:
                break
            guest.await_turn()
            guest.take_turn(table)
            if len(table.history) in (7, 8):
                driver.refresh()
        guest.sees("Final count", "footer")
        guest.confirm()
        assert guest.scores() == table.game.scores
        until(lambda: guest.run("return [...land.children].every((picture) => picture.naturalWidth)"))
        driver.save_screenshot(tmp_path / "result.png")
