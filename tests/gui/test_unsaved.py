"""A game that is not on disk is never said to be, and is not left without an offer to save it."""

import os

import pytest
from PySide6.QtWidgets import QDialog, QFileDialog, QLineEdit

from carcanet.expansions import make_setup
from carcanet.records import read_record
from carcanet.table import Table, past_games
from gui.window.lobby.screen import LobbyScreen
from gui.window.past.replay import ReplayScreen
from gui.window.result.screen import ResultScreen
from gui.window.start.screen import StartScreen
from protocol.replication.voting import Voting
from tests.gui.evening import answer, dialog_of, knock, let_in, press, take_turns, words_in
from tests.gui.hands import Mouse, click, local_table, play_to_the_end, settle, showing, until
from tests.gui.test_carrying_on import play_apart
from tests.table.test_saving import fill_the_disk


def choose_file(window, path):
    dialog = until(lambda: next((d for d in window.findChildren(QFileDialog) if d.isVisible()), None))
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()
    settle()


def short_game(open_window):
    table = Table.local("Ann", setup=make_setup(tiles=3), seed=b"short")
    table.lobby.add_seat("Bo")
    table.lobby.start()
    take_turns(1, window := open_window(table=table))
    return window


@pytest.fixture
def unsaved(open_window, monkeypatch, home):
    window = open_window(table=local_table())
    take_turns(1, window)
    fill_the_disk(monkeypatch, home)
    take_turns(2, window)
    until(window.unsaved.isVisible)
    return window


def test_the_window_says_so_on_every_page_for_as_long_as_it_lasts(open_window, monkeypatch, home):
    window = open_window(table=local_table())
    take_turns(1, window)
    with monkeypatch.context() as disk:
        fill_the_disk(disk, home)
        take_turns(1, window)
        until(window.unsaved.isVisible)
        assert words_in(window.unsaved).startswith("This game is not saved. ")
        assert not window.notice_bar.isVisible()
        window.open_past_games()
        until(lambda: window.page.complete)
        assert window.unsaved.isVisible()
        window.go_back()
    until(lambda: not window.unsaved.isVisible())
    window.leave_table()
    assert "It is saved" in words_in(dialog_of(window))


def test_saving_elsewhere_asks_again_if_it_fails_and_the_game_goes_on_there(unsaved, tmp_path):
    (tmp_path / "taken.carcanet").write_text("A letter")
    click(unsaved.unsaved.save)
    choose_file(unsaved, tmp_path / "taken.carcanet")
    assert "left alone" in words_in(dialog_of(unsaved))
    answer(unsaved, "Save elsewhere…")
    choose_file(unsaved, tmp_path / "friday")
    until(lambda: not unsaved.unsaved.isVisible())
    take_turns(1, unsaved)
    assert read_record(tmp_path / "friday.carcanet").history == unsaved.table.history
    assert (tmp_path / "taken.carcanet").read_text() == "A letter"


def test_for_an_unsaved_key_no_other_place_is_offered(open_window, monkeypatch, home, tmp_path):
    fill_the_disk(monkeypatch, home)
    take_turns(1, window := open_window(table=local_table()))
    until(window.unsaved.isVisible)
    click(window.unsaved.save)
    choose_file(window, tmp_path / "friday.carcanet")
    until(lambda: words_in(window.unsaved).startswith("The moves are saved, but this computer's key is not."))
    assert not window.unsaved.save.isVisible()
    window.leave_table()
    answer(window, "Leave")
    showing(window, StartScreen)


def carry_on(window):
    window.carry_on(window.table.position)
    assert "saved" not in words_in(dialog_of(window))
    answer(window, "Play on this computer")


WAYS_OUT = {
    "leave": (lambda window: window.leave_table(), lambda window: isinstance(window.page, StartScreen)),
    "close": (lambda window: window.close(), lambda window: not window.isVisible()),
    "carry on": (carry_on, lambda window: isinstance(window.page, LobbyScreen)),
}


@pytest.mark.parametrize("way", WAYS_OUT)
@pytest.mark.parametrize("saving", [True, False])
def test_every_way_out_offers_another_place_or_to_leave_all_the_same(unsaved, tmp_path, way, saving):
    (leave, has_left), table = WAYS_OUT[way], unsaved.table
    leave(unsaved)
    assert words_in(dialog_of(unsaved)).startswith("This game is not saved. ")
    answer(unsaved, "Cancel")
    assert (unsaved.table, has_left(unsaved)) == (table, False)
    leave(unsaved)
    answer(unsaved, "Save elsewhere…" if saving else "Leave without saving")
    if saving:
        choose_file(unsaved, tmp_path / "friday.carcanet")
        assert read_record(tmp_path / "friday.carcanet").history == table.history
    until(lambda: has_left(unsaved) and table._ended.is_set())
    assert "not saved" not in words_in(unsaved)
    assert not any(dialog.isVisible() for dialog in unsaved.findChildren(QDialog))


def test_one_who_was_about_to_hand_over_and_stayed_is_asked_again_on_closing(pair, monkeypatch, home):
    host = pair[0]
    fill_the_disk(monkeypatch, home)
    take_turns(1, *pair)
    until(host.unsaved.isVisible)
    monkeypatch.setattr(Voting, "agreed", lambda voting, log: None)
    host.leave_table()
    assert words_in(dialog_of(host)) == "Leave this game? It is not saved."
    answer(host, "Leave, and let a bot play")
    answer(host, "Leave without saving")
    until(lambda: host.table.holdups.handing_over)
    assert not host.close()
    answer(host, "Cancel")


def test_a_result_that_is_not_saved_has_no_replay_and_a_rematch_asks_first(
    open_window, monkeypatch, home, tmp_path
):
    window = short_game(open_window)
    fill_the_disk(monkeypatch, home)
    play_to_the_end(Mouse(window))
    result = showing(window, ResultScreen)
    assert (result.replay.isEnabled(), result.coach.isEnabled()) == (False, False)
    for way_out in (result.leave, result.rematch):
        click(way_out)
        answer(window, "Cancel")
    click(window.unsaved.save)
    choose_file(window, tmp_path / "friday.carcanet")
    until(result.replay.isEnabled)
    click(result.replay)
    assert showing(window, ReplayScreen).slider.maximum() == len(window.table.history)


def test_moves_set_aside_on_a_full_disk_are_not_said_to_be_kept(wifi, pair, monkeypatch, home, tmp_path):
    fill_the_disk(monkeypatch, home)
    asked, _ = play_apart(pair, wifi)
    ours = list(asked.table.history)
    assert "Ours is not saved yet." in words_in(asked.page.presence)
    press(asked, "Join them")
    until(lambda: "set aside" in asked.notice.text())
    assert "kept" not in asked.notice.text()
    click(asked.unsaved.save)
    choose_file(asked, tmp_path / "friday.carcanet")
    assert read_record(asked.table.saving.aside_path).history == ours
    assert str(asked.table.saving.aside_path) in asked.notice.text()


def test_a_game_that_ends_with_nobody_asked_can_still_be_saved(
    pair, open_window, monkeypatch, home, tmp_path
):
    host = pair[0]
    fill_the_disk(monkeypatch, home)
    watcher = let_in(host, knock(open_window, host))
    until(lambda: watcher.table.history == host.table.history and host.table.watchers.watching)
    host.table.watchers.send_out(*host.table.watchers.watching)
    until(lambda: "The game that you left is not saved." in watcher.notice.text())
    assert watcher.notice.text().startswith("A player has sent you out of the game.")
    click(watcher.notice_bar.remedy)
    choose_file(watcher, tmp_path / "friday.carcanet")
    assert read_record(tmp_path / "friday.carcanet").history == host.table.history


def test_a_result_counts_towards_the_evening_of_its_record_whatever_the_files_date(open_window):
    play_to_the_end(Mouse(window := short_game(open_window)))
    result = showing(window, ResultScreen)
    until(lambda: result.standings.rows)
    os.utime(window.table.saving.path, (10**9, 10**9))
    click(result.replay)
    window.go_back()
    until(lambda: len(showing(window, ResultScreen).standings.rows) == 2)
    assert past_games()[0].when > 10**9
