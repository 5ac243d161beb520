"""An event in the window. `phones/test_event.py` plays a whole one."""

import os
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox, QLineEdit

from gui.window.event.screen import EventScreen
from gui.window.play.screen import PlayScreen
from gui.window.start.screen import StartScreen
from tests.gui.hands import LOOPBACK, click, click_once_there, showing, until
from tests.gui.organising import answer, dialog_of, enter, organise


def test_a_passphrase_a_taken_name_and_coming_back_to_the_table(open_window):
    olga, twin = open_window("Olga"), open_window("olga")
    event = organise(olga, "sesame", rounds=1)
    enter(twin, event)
    answer(twin, "OK", "sesame")
    assert "has entered already" in dialog_of(twin).findChild(QLineEdit).accessibleName()
    answer(twin, "OK", "Olga B")
    click_once_there(lambda: olga.page.start)
    game = showing(twin, PlayScreen) and twin.table.name
    click(twin.strip.button)
    click(showing(twin, EventScreen).close_button)
    answer(twin, "Close")
    start = showing(twin, StartScreen)
    ((resume, _),) = until(lambda: start.unfinished.buttons)
    click(resume)
    showing(twin, PlayScreen)
    assert twin.table.name == game
    until(lambda: all(seat.connected for seat in olga.table.seats))


def test_f11_fills_the_screen_and_gives_it_back(open_window):
    window = open_window()
    for full in (True, False):
        QTest.keyClick(window, Qt.Key.Key_F11)
        until(lambda full=full: window.isFullScreen() == full)


def test_an_event_is_entered_from_the_list_of_games_with_one_click(open_window):
    options, name = replace(LOOPBACK, discovery=True), f"Night {os.getpid()}"
    olga, ann = open_window("Olga", options=options), open_window("Ann", options=options)
    event = organise(olga, name=name)
    (item,) = until(lambda: ann.page.games.findItems(name, Qt.MatchFlag.MatchStartsWith))
    assert "an event" in item.text()
    assert item.text().endswith(" tiles · 15:00 each")
    ann.page.games.setCurrentItem(item)
    assert ann.page.join.text() == "Enter"
    QTest.mouseClick(ann.page.join, Qt.MouseButton.LeftButton)
    until(lambda: event.state.present == ["Olga", "Ann"])


def test_an_events_screens_fit_a_small_laptop_in_german(open_window):
    window = open_window(language="de")
    window.resize(910, 460)
    event = organise(window)
    for name in ("W" * 32, "Bo", "Cy"):
        event.desk.add_entrant(name)
    until(lambda: len(event.state.entrants) == 4)
    click_once_there(lambda: window.page.start)
    until(lambda: window.page.tables.buttons)
    window.page.standings.selectRow(1)
    until(window.page.entrant.isVisible)
    window.open_past_games()
    until(lambda: window.page.complete)
    assert window.size().toTuple() == (910, 460)


def test_a_no_show_is_undone_and_nobody_is_taken_out_unasked(open_window):
    window = open_window()
    event, page = organise(window, rounds=1), window.page
    event.desk.add_entrant("Bo")
    click_once_there(lambda: page.start)
    click_once_there(lambda: page.tables.buttons.get((1, "No-show…")))
    click(dialog_of(window).findChild(QCheckBox))
    answer(window, "Mark as a no-show")
    click_once_there(lambda: page.tables.buttons.get((1, "Undo the no-show")))
    until(lambda: event.state.playing and page.changes.count() == 2)
    page.standings.selectRow(0)
    click(page.entrant)
    assert len(event.state.present) == 2
    answer(window, "Take out")
    until(lambda: len(event.state.present) == 1)
