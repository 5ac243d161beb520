"""What was on the screen a moment ago must neither linger nor take a click."""

from types import SimpleNamespace

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from carcanet.engine.grid import Spot
from carcanet.expansions import make_setup
from carcanet.table import Options, Table
from gui.board.light import light_feature
from gui.window.play.screen import PlayScreen
from gui.window.result.screen import ResultScreen
from tests.gui.hands import LEFT, Mouse, click, local_table, settle, showing, until


def test_confirming_a_move_puts_out_the_light_on_an_earlier_score(open_window):
    window = open_window(table=local_table(), tips=False)
    page = showing(window, PlayScreen)
    Mouse(window).choose(lambda target: target.move.verb == "tile")
    page.board.show_light(light_feature(window.table.game.state, Spot((0, 0), 0)))
    click(page.bar.handles["confirm"])
    until(lambda: window.table.history)
    assert page.board.light is None


def test_a_click_meant_to_skip_the_count_does_not_leave_when_it_has_just_ended(open_window, monkeypatch):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr("gui.window.controls.guard.monotonic", lambda: clock.now)
    table = Table.local("Ann", setup=make_setup(tiles=12), seed=b"count", options=Options(autoplay="random"))
    table.lobby.add_seat("Bo")
    table.lobby.start()
    window = open_window(table=table, animations=True)
    page = showing(window, ResultScreen)

    def click_leave():
        settle()
        at = page.leave.mapTo(window, page.leave.rect().center())
        QTest.mouseClick(window.windowHandle(), LEFT, Qt.KeyboardModifier.NoModifier, at)
        settle()

    clock.now += 5
    page.count.finish()
    click_leave()
    assert window.table is table
    clock.now += 5
    click_leave()
    until(lambda: window.table is None)


def test_what_chance_brought_with_the_last_move_is_shown_with_the_result(open_window):
    table = Table.local("Ann", setup=make_setup(["sheep"], tiles=2), seed=b"1")
    table.lobby.add_seat("Bo")
    table.lobby.start()
    window = open_window(table=table, tips=False)
    showing(window, PlayScreen)
    while decision := table.game.state.decision:
        count = len(table.history)
        table.play([next((m for m in decision.moves if m.what == "shepherd"), decision.moves[0])])
        until(lambda count=count: len(table.history) > count)
    page = showing(window, ResultScreen)
    [card] = page.cards.cards
    assert " drew " in card.title
    assert page.cards.isVisible()
