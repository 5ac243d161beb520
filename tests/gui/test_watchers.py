"""Knocking, being let in and being sent out, by mouse."""

from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from carcanet.table import Table
from gui.window.lobby.screen import ConnectingScreen, LobbyScreen
from gui.window.play.screen import PlayScreen
from gui.window.start.screen import StartScreen
from tests.gui.evening import in_step, knock, knock_at, let_in, pick_from, start_from_the_lobby, words_in
from tests.gui.hands import LEFT, LOOPBACK, MARKUP, Mouse, click, lobby_for_two, settle, showing, until


@pytest.fixture
def stranger_at(guest):
    """Makes tables with no window, which knock. One left running would hold up the end of the test."""
    tables = []

    def knocking(window, name):
        tables.append(Table.join(window.table.addresses[0], name, watch=True, options=LOOPBACK))
        guest.spawn(tables[-1].run)
        return tables[-1]

    yield knocking
    for table in tables:
        table.leave()


def on_window(widget):
    """Where real input would go, past the guard against stray clicks."""
    top = widget.window()
    return top.windowHandle(), LEFT, Qt.KeyboardModifier.NoModifier, widget.mapTo(top, widget.rect().center())


def test_a_knock_shows_to_every_player_and_one_click_lets_the_watcher_in(pair, open_window):
    ann, bo = pair
    watcher = knock(open_window, ann, MARKUP)
    until(lambda: showing(watcher, ConnectingScreen).heading.text() == "Waiting for a player to let you in…")
    for window in pair:
        line = until(lambda window=window: knock_at(window, MARKUP))
        assert (line.text.text(), line.text.textFormat()) == (
            f"{MARKUP} asks to watch.",
            Qt.TextFormat.PlainText,
        )
    let_in(bo, watcher)
    for window in (ann, bo, watcher):
        until(lambda window=window: words_in(window.page.door) == f"Watching: {MARKUP}")
    assert not watcher.page.door.send_out.isVisible()


def test_a_knock_disturbs_neither_a_move_on_trial_nor_a_click_under_way(pair, stranger_at, monkeypatch):
    clock = SimpleNamespace(now=1e9)
    monkeypatch.setattr("gui.window.controls.guard.monotonic", lambda: clock.now)
    mover = in_step(*pair)
    page, moves = mover.page, len(mover.table.history)
    Mouse(mover).choose(lambda target: target.move.verb == "tile")
    settle()
    clock.now += 5

    def looks():
        return (
            list(page.viewer.composer.draft.moves),
            page.board.geometry(),
            page.bar.geometry(),
            mover.focusWidget(),
        )

    before = looks()
    QTest.mousePress(*on_window(page.bar.handles["confirm"]))
    eve = stranger_at(mover, "Eve")
    until(lambda: knock_at(mover, "Eve"))
    settle()
    assert looks() == before
    QTest.mouseRelease(*on_window(page.bar.handles["confirm"]))
    until(lambda: len(mover.table.history) > moves)

    # A click at the very moment that a knock appears was aimed at what lay there before.
    pressed = []
    (button := knock_at(mover, "Eve").let_in).pressed.connect(lambda: pressed.append(clock.now))
    for wait in (0, 5):
        clock.now += wait
        QTest.mouseClick(*on_window(button))
    until(lambda: eve.game)
    assert (pressed, mover.focusWidget()) == ([clock.now], before[-1])


def test_a_knock_reaches_a_player_who_is_looking_at_past_games(pair, stranger_at):
    host = pair[0]
    host.open_past_games()
    eve = stranger_at(host, "Eve")
    (line,) = until(lambda: host.door.knocks).values()
    click(line.let_in)
    until(lambda: eve.game)
    host.go_back()
    until(lambda: words_in(host).count("Watching: Eve") == 1)


def test_one_who_is_refused_or_sent_out_is_told_why(pair, open_window):
    ann, bo = pair
    refused = knock(open_window, ann)
    click(until(lambda: knock_at(bo, "Cy")).refuse)
    showing(refused, StartScreen)
    assert refused.notice.text() == "The players did not let you in."
    watcher = let_in(ann, knock(open_window, ann, "Di & Ed"))
    until(bo.page.door.send_out.isVisible)
    click(bo.page.door.send_out)
    pick_from(bo.page.door.menu, "Send out Di && Ed")
    showing(watcher, StartScreen)
    assert watcher.notice.text() == "A player has sent you out of the game."
    until(lambda: not (ann.page.door.isVisible() or bo.page.door.isVisible()))


def test_many_knocks_take_little_room_move_no_button_from_under_a_click_and_go_at_once(pair, stranger_at):
    host, door = pair[0], pair[0].page.door
    first = stranger_at(host, "First")
    button = until(lambda: knock_at(host, "First")).let_in
    settle()
    QTest.mousePress(button, LEFT)
    place, crowd = on_window(button), []
    for number in range(5):
        crowd.append(stranger_at(host, f"{'W' * 20}{number}"))
        until(lambda: len(host.table.watchers.knocking) == 1 + len(crowd))
    settle()
    assert on_window(button) == place
    QTest.mouseRelease(button, LEFT)
    until(lambda: first.game and door.more.text() == "3 more ask to watch.")
    settle()
    assert (len(door.knocks), door.width() <= 360, door.height() < host.height() / 4) == (2, True, True)
    click(door.refuse_all)
    until(lambda: all(table.failure for table in crowd) and words_in(door) == "Watching: First")


def test_the_lobby_lists_its_watchers_and_can_let_anyone_watch(open_window):
    host, visitor = lobby_for_two(open_window)
    early = knock(open_window, host, "Eve")
    until(lambda: words_in(host.page.door) == words_in(visitor.page.door) == "Watching: Eve")
    showing(early, LobbyScreen)
    assert (visitor.page.door.send_out.isVisible(), visitor.page.anyone.isEnabled()) == (False, False)
    click(host.page.door.send_out)
    pick_from(host.page.door.menu, "Send out Eve")
    showing(early, StartScreen)
    click(host.page.anyone)
    until(visitor.page.anyone.isChecked)
    start_from_the_lobby(host)
    showing(knock(open_window, host), PlayScreen)
    until(lambda: words_in(host.page.door) == "Watching: Cy")
