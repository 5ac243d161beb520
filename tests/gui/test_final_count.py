"""The final count as a show, and the result after it."""

from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFontMetrics
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from carcanet.engine import Setup
from carcanet.engine.awards import FINAL
from carcanet.engine.events import Scored
from carcanet.engine.tiles import FIELD
from carcanet.expansions import make_setup
from carcanet.table import Options, Table
from gui.story.final_count import count_steps
from gui.story.result import by_scores
from gui.window.past.replay import ReplayScreen
from gui.window.result.ranking import Ranking
from gui.window.result.screen import ResultScreen
from tests.gui.hands import click, settle, showing, until
from tests.gui.told import GAMES, SIX, told_game

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.mark.parametrize("name", GAMES)
def test_the_steps_add_up_to_the_engines_scores_with_the_fields_last(name):
    game = told_game(name)
    state, events = game.moves[-1].after, [event for move in game.moves for event in move.turn.events]
    steps, scores = count_steps(state, events, SIX), [0] * state.players
    in_play = [e.award for e in events if isinstance(e, Scored) and e.award.occasion != FINAL]
    for award in in_play:
        scores[award.player] += award.points
    assert scores != state.scores
    for step in steps:
        assert step.lines
        for award, line in zip(step.awards, step.lines, strict=False):
            scores[award.player] += award.points
            assert line.text.startswith(f"{SIX[award.player].name} +{award.points} ·")
            if award.spot:
                feature = state.board.feature(award.spot)
                assert (step.light.spots, step.is_field) == (set(feature.spots), feature.kind == FIELD)
    assert scores == state.scores
    fields = [step.is_field for step in steps]
    assert fields[-1]
    assert fields == sorted(fields)


@pytest.fixture
def ended(open_window):
    def opened(animations):
        table = Table.local(
            "Ann", setup=make_setup(tiles=12), seed=b"count", options=Options(autoplay="random")
        )
        table.lobby.add_seat("Bo")
        table.lobby.start()
        window = open_window(table=table, animations=animations)
        return window, showing(window, ResultScreen)

    return opened


def _running_timers(page):
    return [timer for timer in page.findChildren(QTimer) if timer.isActive()]


def test_the_count_plays_by_itself_and_keeps_the_winner_for_the_end(ended, monkeypatch):
    for name in ("_STEP_MS", "_WATCHING_MS", "_LINE_MS"):
        monkeypatch.setattr(f"gui.window.result.count.{name}", 20)
    monkeypatch.setattr("gui.window.result.celebration._CONFETTI_SECONDS", 0.1)
    window, page = ended(animations=True)
    assert page.count.playing
    assert not any(part.isVisible() for part in (page.headline, page.ranking, page.rematch, page.chart))
    seen = []
    page.count.stepped.connect(lambda: seen.append((page.count.ranking.scores, page.board.scene.light)))
    page.count.finished.connect(lambda: seen.append(page.confetti.isVisible()))
    until(page.headline.isVisible)
    assert seen[-2:] == [(window.table.game.scores, page.count.steps[-1].light), True]
    assert page.board.scene.light is None
    until(lambda: not _running_timers(page))


def test_it_is_stepped_paused_and_skipped_by_mouse_and_keys(ended):
    window, page = ended(animations=True)
    count = page.count
    click(count.pause)
    count.start(playing=False)
    for key, position in ((Qt.Key.Key_Right, 1), (Qt.Key.Key_Space, 2), (Qt.Key.Key_Left, 1)):
        QTest.keyClick(window.focusWidget(), key)
        assert (count.position, count.ranking.scores) == (position, count.scores_after(position))
    QTest.keyClick(window.focusWidget(), Qt.Key.Key_P)
    assert count.playing
    click(count.next)
    assert (count.position, count.playing, page.board.scene.light) == (2, False, count.steps[1].light)
    click(count.previous)

    window.settings.theme = "dark"
    window._apply_settings()
    page = until(lambda: window.page is not page and window.page)
    assert (page.count.position, page.count.playing, page.count.isVisible()) == (1, False, True)
    page.board.setFocus()
    QTest.keyClick(page.board, Qt.Key.Key_Escape)
    assert page.headline.isVisible()

    click(page.replay)
    click(showing(window, ReplayScreen).close_button)
    page = showing(window, ResultScreen)
    assert (page.count.position, page.confetti.isVisible()) == (None, False)
    click(page.watch)
    assert (page.count.position, page.count.playing) == (0, True)
    click(page.count.skip)
    assert page.rematch.isVisible()


def test_without_animations_the_result_comes_at_once_and_the_count_waits_to_be_stepped(ended):
    window, page = ended(animations=False)
    assert (page.headline.isVisible(), page.confetti.isVisible()) == (True, False)
    click(page.watch)
    for step in page.count.steps:
        click(page.count.next)
        settle()
        assert step.lines[0].text in [
            label.text() for label in page.count.findChildren(QLabel) if label.isVisible()
        ]
        assert not page.count.playing
    assert page.count.ranking.scores == window.table.game.scores
    click(page.count.next)
    assert (page.headline.isVisible(), page.confetti.isVisible()) == (True, False)


@pytest.mark.parametrize(
    ("before", "scores", "first", "second"),
    [
        ([9, 5, 1], [9, 8, 1], "Ann wins with 9 points", "1 point ahead of Bo."),
        (
            [9, 5, 1],
            [9, 20, 1],
            "Bo wins with 20 points",
            "11 points ahead of Ann. Came from 4 points behind in the final count!",
        ),
        (
            [190, 150, 99],
            [198, 160, 200],
            "Cy wins with 200 points",
            "2 points ahead of Ann. From last to first in the final count!",
        ),
        ([9, 5, 1], [9, 5, 9], "Ann and Cy share the win with 9 points", "Level to the last point."),
    ],
)
def test_the_banner_tells_how_it_was_won(before, scores, first, second):
    result = by_scores(SIX[:3], Setup(), scores)
    assert (result.headline, result.story(before)) == (first, second)


def test_ties_share_a_place_and_a_long_name_is_written_whole():
    assert [placing.place for placing in by_scores(SIX[:4], Setup(), [5, 9, 9, 1]).placings] == [3, 1, 1, 4]
    name = "Wilhelmina Wolfenwoodham"
    ranking = Ranking(by_scores([SimpleNamespace(name=name, colour="red")], Setup(), [1]))
    assert QFontMetrics(ranking.name_font(name, 180)).horizontalAdvance(name) <= 180
