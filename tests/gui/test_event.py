"""An event by mouse: three windows and a table on cardboard go through two rounds."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QLineEdit, QPushButton

from gui.window.big.window import BOARDS
from gui.window.event.desk import ResultForm
from gui.window.event.plan import PlanScreen
from gui.window.event.screen import EventScreen
from gui.window.play.screen import PlayScreen
from gui.window.start.screen import StartScreen
from tests.gui.hands import MARKUP, Mouse, click, click_once_there, play_to_the_end, showing, until


def dialog_of(window):
    return until(lambda: next((each for each in window.findChildren(QDialog) if each.isVisible()), None))


def answer(window, words, typed=""):
    dialog = dialog_of(window)
    if typed:
        dialog.findChild(QLineEdit).setText(typed)
    click(next(each for each in dialog.findChildren(QPushButton) if each.text() == words))


def pick(box, value):
    box.setCurrentIndex(at := box.findData(value))
    box.activated.emit(at)


def organise(window, passphrase="", rounds=2, tiles=0):
    click(window.page.run_event)
    plan = showing(window, PlanScreen)
    plan.passphrase.setText(passphrase)
    pick(plan.rounds, rounds)
    plan.tiles.setValue(tiles or plan.tiles.minimum())
    click(plan.done)
    showing(window, EventScreen)
    return until(lambda: window.attending.event.addresses and window.attending.event)


def enter(window, event):
    window.page.address.setText(str(event.addresses[0]))
    click(window.page.join_address)


def type_result(window, words, number, *scores):
    click_once_there(lambda: window.page.tables.buttons.get((number, words)))
    for box, score in zip(dialog_of(window).findChild(ResultForm).scores, scores, strict=True):
        box.selectAll()
        QTest.keyClicks(box, str(score))
    answer(window, "Save")


def test_three_windows_and_a_cardboard_table_go_through_two_rounds(open_window):
    olga, ann, bo = windows = [open_window(name) for name in ("Olga", "Ann", "Bo")]
    event = organise(olga)
    for window in (ann, bo):
        enter(window, event)
        until(lambda window=window: "You are in" in showing(window, EventScreen).advice.text())
    click(olga.page.add)
    answer(olga, "OK", MARKUP)
    until(lambda: len(ann.page.standings.lines) == 4)
    click(olga.page.big)
    olga.big_screen.showing.setCurrentIndex(BOARDS)
    for number in (1, 2):
        click_once_there(lambda: olga.page.start)
        until(lambda number=number: len(event.state.rounds) == number)
        (cardboard,) = (table for table in event.state.playing if MARKUP in table.players)
        seated = [window for window in windows if window.settings.name not in cardboard.players]
        (other,) = set(windows) - set(seated)
        for window in seated:
            until(
                lambda w=window, n=number: isinstance(w.page, PlayScreen) and w.table.lobby.event.round == n
            )
        until(lambda other=other: "on cardboard" in showing(other, EventScreen).advice.text())
        (board,) = until(lambda: list(olga.big_screen.boards.shown.values()))
        assert {(line.name, line.clock[:2]) for line in board.scores.lines} <= {
            (window.settings.name, minutes) for window in seated for minutes in ("15", "14", "13")
        }
        play_to_the_end(*map(Mouse, seated))
        if olga in seated:
            click(olga.strip.button)
        showing(olga, EventScreen)
        type_result(olga, "Type the result…", cardboard.number, 71, 17)
        until(lambda: not event.state.playing)
    type_result(olga, "Correct…", cardboard.number, 17, 71)
    for window in windows:
        window.go_home()
        page = showing(window, EventScreen)
        until(lambda page=page: page.changes.count() == 3)
        assert page.stage.text() == "Final standings"
        assert "corrected to" in page.changes.item(0).text()
        assert [line.figures for line in page.standings.lines] == [
            e.figures for e in olga.page.standings.lines
        ]
    assert until(lambda: olga.big_screen.poster.isVisible() and olga.big_screen.poster.view.podium)
    assert all(not table.is_bye and table.result for each in event.state.rounds for table in each.tables)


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
