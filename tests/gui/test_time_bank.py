"""Time banks and resigning in real windows, by mouse."""

from carcanet.expansions import make_setup
from carcanet.records import read_record
from carcanet.table import TimeBank
from carcanet.table.championship import CHAMPIONSHIP_BANK, championship_setup
from gui.window.lobby.screen import LobbyScreen
from gui.window.play.screen import PlayScreen
from gui.window.result.screen import ResultScreen
from tests.gui.evening import answer, from_the_menu, history_of, in_step, seated, statuses, take_turns
from tests.gui.hands import click, lobby_for_two, showing, until
from tests.gui.test_game_night import pick
from tests.gui.tour import turn_to_the_rules


def empty_the_bank(window):
    """Minutes are not waited for."""
    window.table._peer.sync.timer._spent += window.table.evening.bank.seconds


def test_a_championship_game_is_lost_on_time_and_the_rematch_has_the_same_clock(open_window):
    ann, bo = lobby_for_two(open_window)
    pick(ann.page.length.setups, "Championship")
    until(lambda: (bo.table.setup, bo.page.length.bank.bank) == (championship_setup(), CHAMPIONSHIP_BANK))
    assert not bo.page.length.bank.isEnabled()
    assert ann.page.length.setups.currentText() == "Championship"
    click(ann.page.start)
    take_turns(1, ann, bo)
    slow = in_step(ann, bo)
    quick, name = bo if slow is ann else ann, slow.settings.name
    until(lambda: quick.page.clock.who.text() == name and "13:00" < quick.page.clock.time.text() <= "15:00")
    until(lambda: quick.page.clock.time.width() >= quick.page.clock.time.sizeHint().width())
    empty_the_bank(slow)
    for window in (ann, bo):
        page = showing(window, ResultScreen)
        assert page.headline.text() == f"{quick.settings.name} wins"
        assert page.banner.story.text() == f"{name} ran out of time"
    assert read_record(quick.table.saving.path).result == slow.table.evening.result
    for window in (ann, bo):
        click(window.page.rematch)
    showing(bo, LobbyScreen)
    until(lambda: bo.page.length.bank.bank == CHAMPIONSHIP_BANK)


def test_the_lobby_sets_a_bank_and_leaving_the_championship_takes_its_clock_away(open_window):
    ann, _ = lobby_for_two(open_window)
    length, evening = ann.page.length, ann.table.evening
    pick(length.setups, "Championship")
    until(lambda: evening.bank)
    pick(length.setups, "The base game")
    until(lambda: (ann.table.setup, evening.bank) == (make_setup(), None))
    turn_to_the_rules(ann.page.setup)
    for box, text, bank in [
        (length.bank.time, "5:00 each", TimeBank(300)),
        (length.bank.gain, "+5 s a turn", TimeBank(300, 5)),
        (length.bank.on_time, "The player loses", TimeBank(300, 5, loses=True)),
    ]:
        pick(box, text)
        until(lambda bank=bank: evening.bank == bank)
    assert length.summary.text().endswith("about 15 minutes")


def test_a_bot_plays_on_for_one_of_three_who_resigns_and_the_next_to_resign_ends_the_game(open_window):
    ann, bo = seated(open_window, "Ann", "Bo", bots=["random"])
    from_the_menu(bo, "Resign…")
    answer(bo, "Resign")
    until(lambda: statuses(ann)["Bo"] == "resigned")
    take_turns(2, ann)
    assert isinstance(bo.page, PlayScreen)
    assert "Bo resigned" in history_of(ann)
    assert any(line.startswith("Bo") and "(played by a bot)" in line for line in history_of(ann))
    from_the_menu(ann, "Resign…")
    answer(ann, "Resign")
    page = showing(bo, ResultScreen)
    assert (page.headline.text(), page.banner.story.text()) == (
        "Random bot wins",
        "Bo resigned · Ann resigned",
    )
    assert not page.watch.isEnabled()
