from multiprocessing import active_children

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from carcanet.records import game_from_text, save_position
from gui.window.coach import coaching
from gui.window.coach.screen import CoachScreen
from gui.window.past.replay import ReplayScreen
from gui.window.past.screen import PastScreen
from tests.cli.test_review import GAME
from tests.gui.evening import answer
from tests.gui.hands import LEFT, MARKUP, Keyboard, click, showing, until
from tests.gui.test_carrying_on import start_from_the_lobby


@pytest.fixture
def record(home):
    coaching._finished.clear()
    path = home / "games" / "game.carcanet"
    save_position(path, game_from_text(GAME.replace("player: Bo", f"player: {MARKUP}")))
    return path


def reviewed(window):
    page = showing(window, CoachScreen)
    until(lambda: page.work is None)
    return page


def test_a_past_games_worst_turn_is_shown_and_mended_by_mouse(open_window, record):
    window = open_window()
    window.open_past_games()
    past = showing(window, PastScreen)
    until(past.coach.isEnabled)
    click(past.coach)
    page = reviewed(window)
    assert page.reason.text() == "The better move completes Ann's city, for 8 points."
    assert (page.played.board.scene.last_tiles, page.played.board.scene.state.scores) == ({0: (0, 1)}, [0, 0])
    assert (page.better.board.scene.last_tiles, page.better.board.scene.state.scores) == (
        {0: (0, -2)},
        [8, 0],
    )

    QTest.mouseClick(page.chart, LEFT, pos=page.chart.point(1, 0).toPoint())
    assert (page.reason.text(), len(page.board.scene.state.board.tiles)) == ("Before tile 2", 2)
    assert (page.board.isVisible(), page.played.isVisible()) == (True, False)
    second = page.players.visualItemRect(page.players.rows[1]).center()
    QTest.mouseClick(page.players.viewport(), LEFT, pos=second)
    assert MARKUP in page.status.text() + page.heading.text()
    QTest.mouseClick(
        page.players.viewport(), LEFT, pos=page.players.visualItemRect(page.players.rows[0]).center()
    )
    QTest.mouseClick(page.chart, LEFT, pos=page.chart.point(0, 0).toPoint())
    QTest.mouseClick(page.chart, LEFT, pos=page.chart.badges()[0].toPoint())
    click(page.play_better)
    answer(window, "Play on this computer")
    start_from_the_lobby(window)
    assert (len(window.table.history), window.table.game.scores) == (6, [8, 0])

    window.open_coach(record)
    assert showing(window, CoachScreen).work is None
    click(window.page.retry)
    answer(window, "Play on this computer")
    start_from_the_lobby(window)
    assert (len(window.table.history), window.table.game.state.drawn.id) == (4, "base/CFFF")


def test_leaving_ends_the_work_and_the_keys_reach_everything(open_window, record):
    window, others = open_window(), set(active_children())
    window.open_replay(record)
    click(showing(window, ReplayScreen).coach)
    work, keys = window.page.work, Keyboard(window)
    keys.key(Qt.Key.Key_Escape)
    until(lambda: not work.thread.is_alive())
    assert set(active_children()) == others

    click(showing(window, ReplayScreen).coach)
    until(lambda: set(active_children()) - others)
    (worker,) = set(active_children()) - others
    worker.kill()
    page = reviewed(window)
    assert page.status.text() == "The coach stopped before it had finished."
    keys.tab_to(page.again)
    keys.key(Qt.Key.Key_Space)
    assert reviewed(window).turns.count()
    keys.tab_to(page.chart)
    keys.key(Qt.Key.Key_Home)
    keys.key(Qt.Key.Key_Right)
    assert page.reason.text() == "Before tile 2"
    keys.tab_to(page.turns)
    keys.key(Qt.Key.Key_Home)
    assert page.better.isVisible()
    keys.tab_to(page.players)
    keys.key(Qt.Key.Key_Down)
    assert page.players.currentItem().text(0) == MARKUP
    assert "Ann's city" not in page.reason.text()
