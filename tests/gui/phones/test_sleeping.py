"""However a phone is lost, it comes back to its seat with nothing typed."""

import re

import pytest

from carcanet.records import read_record
from gui.web.serving import limits
from gui.web.serving.websocket import WebSocket
from tests.gui.hands import until
from tests.gui.phones.positions import NAMES, phone_asked, saved_at
from tests.gui.phones.thumb import by_id

MOMENTS = {"a turn": ("tile", "", 0, 6), "an auction": ("bid", "bridges", 6)}
WAITING = "Waiting for the computer that invited you"


def begin_a_move(phone):
    if phone.ids("#aims .cell"):
        phone.lay_tile()
    else:
        phone.tap(by_id(next(id_ for id_ in phone.ids("#choices button") if " move bid " in id_)))


def lock_the_screen(phone, table, monkeypatch):
    """The page stands still, with its socket open, until the computer gives that up."""
    driver, tab = phone.driver, phone.driver.current_window_handle
    monkeypatch.setattr(limits, "SILENCE_SECONDS", 1.0)
    phone.tap("#tools .history")
    driver.execute_cdp_cmd("Page.setWebLifecycleState", {"state": "frozen"})
    until(lambda: not table.phones.present[0].connected)
    monkeypatch.undo()
    assert all(seat.connected and not seat.bot for seat in table.seats)
    driver.execute_cdp_cmd("Page.setWebLifecycleState", {"state": "active"})
    driver.switch_to.new_window("tab")
    driver.close()
    driver.switch_to.window(tab)
    until(lambda: table.phones.present[0].connected and not phone.text("#waiting"))
    phone.tap("#sheet-close")


def reload(phone, table, monkeypatch):
    phone.driver.refresh()


def close_the_tab(phone, table, monkeypatch):
    """And scan whatever code the computer has on show."""
    phone.change_tab()
    until(lambda: not table.phones.present[0].connected)
    phone.become()
    phone.open(table.phones.links(table.phones.invite(watch=True))[0])


def lose_the_wifi(phone, table, monkeypatch):
    """Nothing reaches the phone any more, and no socket is closed to tell it so."""

    async def lost(socket, data):
        pass

    monkeypatch.setattr(WebSocket, "_write", lost)
    phone.tap("#tools .history", answered=False)
    phone.sees(WAITING)
    monkeypatch.undo()
    phone.run("dispatchEvent(new Event('online'))")
    phone.tap("#sheet-close")


@pytest.mark.parametrize("moment", MOMENTS)
@pytest.mark.parametrize("lose", [lock_the_screen, reload, close_the_tab, lose_the_wifi])
def test_the_move_on_trial_is_still_there(new_phone, run, lose, moment):
    table, phone = phone_asked(run, new_phone, *MOMENTS[moment])
    moves, mover = len(table.history), table.game.decision.player
    begin_a_move(phone)
    with pytest.MonkeyPatch.context() as monkeypatch:
        lose(phone, table, monkeypatch)
    phone.await_turn()
    assert len(table.history) == moves
    phone.confirm()
    until(lambda: len(table.history) > moves)
    assert (table.history[moves].seat, len(table.phones.present)) == (mover, 1)


@pytest.mark.parametrize("moment", MOMENTS)
def test_a_computer_that_is_killed_and_resumed_has_its_phone_again(new_phone, spawn, tmp_path, moment):
    (position, decider), record = saved_at(*MOMENTS[moment]), tmp_path / "game.carcanet"
    peer = ("--headless", "--no-discovery", "--bind", "127.0.0.1", "--port", 0)
    (other,) = set(NAMES) - {decider}
    host = spawn("host", "--from", position, "--as", other, "--phones", 1, "--save", record, *peer)
    phone = new_phone(re.fullmatch(r"Phone 1: (http://\S+)\n", host.stdout.readline())[1])
    phone.sit(decider)
    phone.await_turn()
    begin_a_move(phone)
    host.kill()
    phone.sees(WAITING)
    assert not phone.is_called
    moves = len(read_record(record).history)

    spawn("resume", record, *peer)
    phone.await_turn()
    assert len(read_record(record).history) == moves
    begin_a_move(phone)
    phone.confirm()
    until(lambda: len(read_record(record).history) > moves)
    assert NAMES[read_record(record).history[moves].seat] == decider


def test_of_two_tabs_the_one_that_is_tapped_has_the_seat(new_phone, run):
    _, first = phone_asked(run, new_phone, "tile")
    second = new_phone(first.driver.current_url)
    first.sees("This seat is now open in another tab.")
    first.tap("#retry", answered=False)
    second.sees("This seat is now open in another tab.")
    first.await_turn()
