"""Every way in which the window keeps an evening going."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from carcanet.engine.describe import describe
from carcanet.records import read_record
from carcanet.table import Phase, Table, unfinished_games
from gui.window.lobby.screen import LobbyScreen
from gui.window.past.replay import ReplayScreen
from gui.window.play.screen import PlayScreen
from gui.window.start.screen import StartScreen
from protocol.replication.voting import Voting
from tests.gui.evening import (
    answer,
    dialog_of,
    press,
    resume_first,
    start_from_the_lobby,
    statuses,
    take_turns,
    words_in,
)
from tests.gui.hands import LOOPBACK, click, lobby_for_two, local_table, settle, showing, until

WHOLE = Path(__file__).parents[1] / "records" / "golden" / "format-1.carcanet"


def play_apart(pair, wifi):
    """Returns the window whose game is the shorter, once it has been asked, and the other."""
    wifi.off()
    for window, turns in zip(pair, (2, 5), strict=True):
        press(window, "Let a bot play")
        take_turns(turns, window)
        until(lambda window=window: window.table.my_turn)
    wifi.on()
    until(lambda: "Join them" in pair[0].page.presence.buttons)
    return pair


def test_double_clicking_your_own_game_in_the_list_takes_your_seat(open_window):
    seen = replace(LOOPBACK, discovery=True)
    host = open_window(table=Table.host("Ann", max_seats=2, start_when_full=True, options=seen))
    visitor = open_window("Bo", Table.join(until(lambda: host.table.addresses)[0], "Bo", options=LOOPBACK))
    take_turns(2, host, visitor)
    visitor.close()
    until(unfinished_games)
    start = showing(again := open_window("Bo", options=seen), StartScreen)
    (item,) = until(lambda: start.games.findItems(host.table.name, Qt.MatchFlag.MatchStartsWith))
    start.games.setCurrentItem(item)
    assert start._own(replace(start._chosen(), started=False)), "even if the list is a moment behind"
    place = start.games.visualItemRect(item).center()
    QTest.mouseClick(start.games.viewport(), Qt.MouseButton.LeftButton, pos=place)
    QTest.mouseDClick(start.games.viewport(), Qt.MouseButton.LeftButton, pos=place)
    showing(again, PlayScreen)
    assert [seat.name for seat in again.table.seats if seat.mine] == ["Bo"]
    take_turns(2, host, again)


def test_typing_the_address_of_your_own_game_takes_your_seat(pair):
    host, visitor = pair
    visitor.go_home()
    until(unfinished_games)
    QTest.keyClicks(visitor.page.address, f"{host.table.addresses[0]}\r")
    showing(visitor, PlayScreen)
    take_turns(2, host, visitor)
    assert [seat.name for seat in visitor.table.seats if seat.mine] == ["Bo"]


def test_a_player_whose_seat_a_departed_computers_bot_holds_has_the_button(pair):
    host, visitor = pair
    visitor.table.holdups.hand_over()
    showing(visitor, StartScreen)
    path = until(unfinished_games)[0].path
    host.go_home()
    visitor.sit(Table.resume(path, options=LOOPBACK))
    until(lambda: statuses(visitor)["Ann"] == "not connected")
    assert statuses(visitor)["Bo"] == "back, waiting for the seat"
    press(visitor, "Let a bot play")
    take_turns(2, visitor)


def test_a_resumed_window_offers_no_move_until_its_player_goes_on_alone(pair):
    mover, other = sorted(pair, key=lambda window: not window.table.my_turn)
    path = mover.table.saving.path
    for window in pair:
        window.go_home()
    until(lambda: len(unfinished_games()) == 2)
    mover.resume(path)
    assert (showing(mover, PlayScreen).viewer.composer, other.table) == (None, None)
    assert "Waiting to hear from another player" in words_in(mover.page.presence)
    press(mover, "Go on alone")
    take_turns(1, mover)


def test_no_move_is_offered_while_the_seats_are_changing(pair, monkeypatch):
    mover = until(lambda: next((window for window in pair if window.page.viewer.composer), None))
    with monkeypatch.context() as stall:
        stall.setattr(Voting, "agreed", lambda voting, log: None)
        next(window for window in pair if window is not mover).table.holdups.hand_over()
        until(lambda: mover.table.holdups.changing_seats)
        settle()
        assert (mover.page.viewer.composer, mover.windowTitle()) == (None, "Carcanet")
    take_turns(1, mover)


def test_both_games_are_shown_and_ours_can_be_kept_as_its_own(wifi, pair):
    asked, other = play_apart(pair, wifi)
    ours, theirs = (window.table.game.digest() for window in (asked, other))
    question, old = asked.table.holdups.branch_question, asked.table.saving.path
    text = words_in(asked.page.presence)
    assert f"Here: Ann · moves: {len(asked.table.history) - question.move}," in text
    assert f"There: Bo · moves: {len(other.table.history) - question.move}," in text
    until(lambda: statuses(other)["Ann"] == "in a separate game")
    press(asked, "Keep ours as its own game…")
    answer(asked, "Play on this computer")
    start_from_the_lobby(asked)
    assert (asked.table.game.digest(), other.table.game.digest()) == (ours, theirs)
    assert {seat.name: seat.bot for seat in asked.table.seats} == {"Ann": None, "Bo": "easy"}
    take_turns(2, asked)
    until(lambda: asked._running == {asked.table})
    settle()
    assert old not in [game.path for game in unfinished_games()]


def test_a_game_that_was_set_aside_can_be_played_on_from_its_notice(wifi, pair):
    asked, other = play_apart(pair, wifi)
    ours = asked.table.game.digest()
    press(asked, "Join them")
    until(asked.notice_bar.remedy.isVisible)
    assert asked.table.game.digest() == other.table.game.digest()
    asked.notify("Something else")
    assert str(asked.table.saving.aside_path) in asked.notice.text()
    click(asked.notice_bar.remedy)
    answer(asked, "Play on this computer")
    start_from_the_lobby(asked)
    assert asked.table.game.digest() == ours


def test_a_replay_is_played_on_from_any_move_by_other_people(open_window):
    host, earlier = open_window("Cy"), read_record(WHOLE, 21)
    host.open_replay(WHOLE)
    replay = showing(host, ReplayScreen)
    replay.slider.setValue(replay.slider.maximum())
    assert not replay.carry_on.isEnabled()
    replay.slider.setValue(21)
    click(replay.carry_on)
    answer(host, "Host a game")
    lobby = showing(host, LobbyScreen)
    until(lambda: "still need a player" in lobby.status.text() and host.table.addresses)
    assert not lobby.start.isEnabled()
    visitor = open_window("Di", Table.join(host.table.addresses[0], "Di", options=LOOPBACK))
    until(lambda: len(lobby.rows) == 2)
    guests_place = list(lobby.rows.values())[1].colour
    assert guests_place.currentText() == earlier.seats[1].name
    QTest.keyClick(guests_place, Qt.Key.Key_Up)
    click(lobby.shuffle)
    until(showing(visitor, LobbyScreen).shuffle.isChecked)
    start_from_the_lobby(host)
    assert [seat.name for seat in host.table.seats] == ["Di", "Cy"]
    assert (host.table.history, host.table.game.scores) == (earlier.history, earlier.game.scores)
    take_turns(3, host, visitor)


def test_a_stopped_game_is_played_on_from_before_the_desync(open_window):
    host = open_window(table=Table.host("Ann", max_seats=2, start_when_full=True, options=LOOPBACK))
    astray = replace(LOOPBACK, desync_at=1)
    visitor = open_window("Bo", Table.join(until(lambda: host.table.addresses)[0], "Bo", options=astray))
    mover = until(lambda: next((each.table for each in (host, visitor) if each.table.my_turn), None))
    mover.play(mover.game.decision.moves[:1])
    until(lambda: host.table.phase is Phase.STOPPED)
    press(host, "Play on from here…")
    answer(host, "Play on this computer")
    start_from_the_lobby(host)
    assert (host.table.history, {seat.name for seat in host.table.seats}) == ([], {"Ann", "Bo"})
    take_turns(2, host)


def test_a_game_whose_key_is_missing_is_played_on_with_its_bots(open_window, home):
    window = open_window(table=local_table(others=(), bots=("easy",)))
    take_turns(2, window)
    until(lambda: window.table.my_turn)
    # The new game is sealed, so all is as it was but for the seed.
    path, game = window.table.saving.path, describe(window.table.game.state)
    window.go_home()
    until(unfinished_games)
    shutil.rmtree(home / "keys")
    window.resume(path)
    until(lambda: "has no key" in window.notice.text())
    click(window.notice_bar.remedy)
    answer(window, "Play on this computer")
    start_from_the_lobby(window)
    assert (window.table.game.describe(), [seat.bot for seat in window.table.seats]) == (game, [None, "easy"])


def test_a_save_cut_in_its_opening_is_listed_with_a_word_and_fetched_again(pair):
    host, visitor = pair
    path = visitor.table.saving.path
    visitor.go_home()
    until(unfinished_games)
    path.write_bytes(path.read_bytes()[:100])
    visitor.page.refresh()
    assert "was cut short" in words_in(visitor.page.unfinished)
    resume_first(visitor)
    take_turns(2, host, visitor)


def test_a_guest_who_drops_out_of_the_lobby_is_told_and_seated_again(open_window, wifi):
    host, visitor = lobby_for_two(open_window)
    wifi.off()
    until(lambda: "Trying to get your seat back" in visitor.page.status.text())
    wifi.on()
    until(lambda: "chooses the rules" in visitor.page.status.text())
    start_from_the_lobby(host)
    take_turns(2, host, visitor)


@pytest.mark.parametrize(("bot", "first"), [("easy", "Play on this computer"), (None, "Host a game")])
def test_after_a_game_against_bots_this_computer_is_offered_first(open_window, bot, first):
    window, position = open_window(), read_record(WHOLE).position.at(4)
    person, *others = (replace(seat, bot=None) for seat in position.seats)
    seats = (person, *(replace(seat, bot=bot) for seat in others))
    window.carry_on(replace(position, played=replace(position.played, seats=seats)))
    assert dialog_of(window).focusWidget().text() == first
