"""Leaving, resuming, standing in, watching and talking, as the window offers them."""

from dataclasses import replace

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QLineEdit

from carcanet.table import Table
from gui.window.lobby.screen import LobbyScreen
from gui.window.result.screen import ResultScreen
from gui.window.start.screen import StartScreen
from tests.gui.evening import (
    answer,
    dialog_of,
    let_in,
    press,
    resume_first,
    statuses,
    take_turns,
    type_answer,
)
from tests.gui.hands import (
    LOOPBACK,
    MARKUP,
    Mouse,
    click,
    lobby_for_two,
    local_table,
    play_to_the_end,
    settle,
    showing,
    until,
)


def test_a_game_left_on_this_computer_is_resumed_with_one_click_or_dismissed(open_window):
    window = open_window(table=local_table())
    take_turns(3, window)
    digest, path = window.table.game.digest(), window.table.saving.path
    window.leave_table()
    answer(window, "Leave")
    resume_first(window)
    assert window.table.game.digest() == digest
    take_turns(1, window)
    window.go_home()
    click(until(lambda: window.page.unfinished.buttons)[0][1])
    assert (window.page.unfinished.buttons, path.exists()) == ([], True)


def test_a_bot_stands_in_for_a_player_who_then_returns_to_the_seat(pair):
    host, visitor = pair
    visitor.go_home()
    until(lambda: statuses(host)["Bo"] == "not connected")
    press(host, "Let a bot play")
    until(lambda: statuses(host)["Bo"] == "a bot stands in")
    take_turns(3, host)
    resume_first(visitor)
    until(lambda: statuses(host) == statuses(visitor) == {"Ann": "", "Bo": ""})
    play_to_the_end(Mouse(host), Mouse(visitor))
    assert host.table.game.digest() == visitor.table.game.digest()


def test_a_player_hands_over_and_the_window_goes_home(pair):
    host, visitor = pair
    host.leave_table()
    answer(host, "Leave, and let a bot play")
    showing(host, StartScreen)
    until(lambda: statuses(visitor)["Ann"] == "a bot stands in")
    take_turns(2, visitor)


def test_on_new_ports_without_discovery_one_typed_address_is_enough(pair):
    host, visitor = pair
    for window in pair:
        window.go_home()
    for number, window in enumerate(pair):
        start = showing(window, StartScreen)
        until(
            lambda start=start, number=number: start.refresh() or len(start.unfinished.buttons) == 2 - number
        )
        resume_first(window)
    until(lambda: host.table.addresses and visitor.table.addresses)
    press(visitor, "Try an address…")
    assert str(visitor.table.addresses[0]) in type_answer(visitor, f" {host.table.addresses[0]} ")
    until(lambda: not host.page.presence.isVisible() and not visitor.page.presence.isVisible())
    take_turns(2, host, visitor)


def test_two_who_played_on_apart_are_asked_before_one_side_is_set_aside(pair):
    paths = [window.table.saving.path for window in pair]
    for window in pair:
        window.go_home()
    until(lambda: pair[0].page.refresh() or len(pair[0].page.unfinished.buttons) == 2)
    for window, path in zip(pair, paths, strict=True):
        window.sit(Table.resume(path, options=LOOPBACK))
        press(window, "Let a bot play")
        take_turns(2, window)
        # Or its bot could overtake the other game while the question is on its way.
        until(lambda window=window: window.table.my_turn)
    pair[0].table.holdups.seek(until(lambda: pair[1].table.addresses)[0])
    asked = until(lambda: next((window for window in pair if window.table.holdups.branch_question), None))
    press(asked, "Join them")
    until(lambda: all(statuses(window) == {"Ann": "", "Bo": ""} for window in pair))
    take_turns(2, *pair)
    until(lambda: pair[0].table.game.digest() == pair[1].table.game.digest())
    settle()
    assert pair[0].page.history.list.count() == pair[1].page.history.list.count()


def test_a_latecomer_is_asked_for_the_passphrase_and_offered_to_watch(open_window):
    host, visitor = lobby_for_two(open_window)
    QTest.keyClicks(host.page.passphrase, "open sesame")
    until(lambda: host.table.lobby.locked)
    click(host.page.start)
    take_turns(2, host, visitor)
    late = open_window("Cy")
    QTest.keyClicks(late.page.address, f"{host.table.addresses[0]}\r")
    asked = []
    while True:
        until(lambda: host.page.door.knocks or any(d.isVisible() for d in late.findChildren(QDialog)))
        if host.page.door.knocks:
            break
        if dialog_of(late).findChild(QLineEdit):
            asked.append(type_answer(late, "open sesame" if asked else "guess"))
        else:
            answer(late, "Watch")
    let_in(host, late)
    assert asked == ["That game needs a passphrase.", "That is not the game's passphrase."]
    until(lambda: late.table.game.digest() == host.table.game.digest())
    until(lambda: host.page.door.watching.text() == "Watching: Cy")
    assert late.page.viewer.composer is None


def test_chat_shows_text_as_typed_counts_unread_lines_and_confirms_no_move(pair):
    speaker, listener = pair if pair[0].table.my_turn else reversed(pair)
    Mouse(speaker).choose(lambda target: target.move.verb == "tile")
    draft, moves = speaker.page.viewer.composer.draft, len(speaker.table.history)
    speaker.page.tabs.setCurrentWidget(speaker.page.chat)
    QTest.keyClicks(speaker.page.chat.entry, f"{MARKUP} r1\r")
    tabs, chat = listener.page.tabs, listener.page.chat
    until(chat.lines.count)
    assert chat.lines.item(0).text() == f"{speaker.table.deciding_seat.name}: {MARKUP} r1"
    assert tabs.tabText(tabs.indexOf(chat)) == "Chat (1)"
    tabs.setCurrentWidget(chat)
    assert tabs.tabText(tabs.indexOf(chat)) == "Chat"
    assert (len(draft.moves), len(speaker.table.history)) == (1, moves)


def test_a_rematch_is_one_click_each(open_window):
    bots = replace(LOOPBACK, autoplay="random")
    host = open_window(table=Table.host("Ann", max_seats=2, start_when_full=True, options=bots))
    visitor = open_window(table=Table.join(until(lambda: host.table.addresses)[0], "Bo", options=bots))
    click(showing(visitor, ResultScreen).rematch)
    assert visitor.page.heading.text().endswith("to press Rematch…")
    click(showing(host, ResultScreen).rematch)
    lobby = showing(visitor, LobbyScreen)
    until(lambda: len(lobby.rows) == 2)
    assert [(seat.name, seat.colour) for seat in visitor.table.seats] == [("Ann", "red"), ("Bo", "blue")]


def test_a_rematch_on_this_computer_starts_at_once(open_window):
    window = open_window(table=local_table(["inns"], autoplay="random"))
    result, first = showing(window, ResultScreen), window.table
    click(result.rematch)
    until(lambda: window.table.history)
    assert window.table is not first
    assert (window.table.setup, {seat.name for seat in window.table.seats}) == (first.setup, {"Ann", "Bo"})
