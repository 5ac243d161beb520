"""The guided first game, taken by mouse and by keys, with and without mistakes."""

import random

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from carcanet.engine.awards import total
from carcanet.engine.events import Laid
from carcanet.engine.scoring import worth
from carcanet.expansions import make_setup
from gui.art.places import locate
from gui.guide.progress import BEGINNINGS, COUNT, FAREWELL, LEARNER, STEPS, TUTOR, GuideProgress, Need
from gui.window.board.camera import cell_rect
from gui.window.guide.screen import GuideScreen
from gui.window.help.book import RuleBook
from gui.window.play.screen import PlayScreen
from gui.window.start.screen import StartScreen
from tests.gui.hands import LEFT, RIGHT, Keyboard, click, settle, showing
from tests.gui.learner import click_board, follow_the_arrow, open_guide

# A turn is at most: help, a cell, three turnings, a dot, taking back, and confirming.
CLICKS_A_STEP = 9


def step_of(task):
    return next(number for number, step in enumerate(STEPS) if step.task.startswith(task))


def at_step(window, task):
    window.page._go_to(step_of(task))
    settle()
    return window.page


def click_cell(page, cell):
    click_board(page.board, page.board.projection.to_screen(cell_rect(cell).center()))


def finish_step(page):
    number = page.progress.number
    for _ in range(CLICKS_A_STEP):
        follow_the_arrow(page)
        if page.progress.number != number:
            break
    assert page.progress.number == number + 1


def blunder(page, dice):
    """A click on some choice or anywhere on the board, or on one of the bar's buttons but Confirm."""
    board = page.board
    anywhere = QPointF(dice.randrange(board.width()), dice.randrange(board.height()))
    choices = [board.projection.to_screen(locate(target.place)) for target in board.scene.targets]
    buttons = [made for name, made in page.bar.handles.items() if made.isVisible() and name != "confirm"]
    if buttons and dice.random() < 0.2:
        click(dice.choice(buttons))
    else:
        position = dice.choice(choices) if choices and dice.random() < 0.6 else anywhere
        if board.rect().contains(position.toPoint()):
            click_board(board, position, RIGHT if dice.random() < 0.15 else LEFT)


def test_the_players_take_turns_and_the_words_give_the_engines_points():
    progress, told = GuideProgress(), []
    for number in range(COUNT):
        progress.go_to(number)
        words = progress.step.text.format(**progress.facts)
        assert not any(letter.isdigit() for letter in progress.step.text + progress.step.follower)
        assert not progress.wanted or progress.state.decision.player == LEARNER
        assert bool(progress.step.follower) == (len(progress.wanted) == 2)
        for award in progress.awards:
            assert award.spot in progress.state.board.feature(progress.step.about).spots
            assert str(award.points) in words
            told.append((award.player, award.source, award.points))
    assert told == [
        *((LEARNER, "road", 5), (LEARNER, "city", 8), (TUTOR, "city", 4), (LEARNER, "monastery", 9)),
        *((TUTOR, "road", 7), (LEARNER, "city", 6), (TUTOR, "city", 6), (LEARNER, "city", 4)),
    ]
    assert (progress.shown_state.scores, progress.state.scores) == ([32, 17], [41, 29])
    assert progress.state.decision is None


def test_a_move_that_the_learner_must_find_completes_more_than_any_other():
    progress = GuideProgress()
    for number in (number for number, step in enumerate(STEPS) if step.unaided):
        progress.go_to(number)
        values = {}
        for move in progress.state.decision.moves:
            state = progress.state.copy()
            state.apply(move)
            features = state.board.completed_by(move.cell)
            value = sum(total(worth(state, feature, LEARNER, True)) for feature in features)
            values[move.cell] = max(value, values.get(move.cell, 0))
        assert values.pop(progress.wanted[0].cell) > max(values.values())


def test_it_is_played_through_by_mouse_with_wrong_clicks_at_every_step(open_window, home):
    window, dice, needs = open_guide(open_window), random.Random(15), set()
    window.resize(910, 470)
    page, progress = window.page, window.page.progress
    while (number := progress.number) < COUNT:
        for _ in range(5 if page.composer else 1):
            settle()
            blunder(page, dice)
            if progress.number != number:
                break
            if page.composer:
                needs.add(need := progress.need(page.composer.draft))
                assert page.tutor.task.text()
                if need is not Need.CONFIRMING and page.bar.handles["confirm"].isVisible():
                    click(page.bar.handles["confirm"])
                    assert (progress.number, page.tutor.task.text()[:14]) == (number, "Not quite yet.")
        else:
            finish_step(page)
    assert needs >= {Need.CELL, Need.OTHER_CELL, Need.TURNING}
    for _ in range(len(page.count.steps) + 1):
        assert progress.number == COUNT
        blunder(page, dice)
        click(page.count.next)
    assert (len(page.count.steps), progress.number) == (4, FAREWELL)
    assert page.banner.isVisible()
    assert "41 to 29" in page.tutor.words.text()
    assert (window.width(), window.height()) == (910, 470)
    assert [path.name for path in home.rglob("*") if path.is_file() and "settings" not in path.name] == []
    click(page.next)
    showing(window, PlayScreen)
    assert ([seat.bot for seat in window.table.seats if seat.bot], window.table.setup.expansions) == (
        ["easy"],
        (),
    )


def test_a_lesson_is_taken_by_keys(open_window):
    window = open_guide(open_window)
    keys, page = Keyboard(window), window.page
    keys.tab_to(page.lessons[1])
    keys.key(Qt.Key.Key_Space)
    while page.progress.lesson == 1:
        need = page.composer and page.progress.need(page.composer.draft)
        if need in (Need.CELL, Need.FOLLOWER):
            keys.choose(lambda target: locate(target.place) == page.board.aim)
        elif need is Need.TURNING:
            keys.rotate()
        else:
            keys.confirm()
    assert (page.progress.number, page.players.rows[LEARNER].score) == (BEGINNINGS[2], 5)


def test_each_kind_of_wrong_click_is_answered(open_window):
    page = at_step(open_guide(open_window), "FFRR 1,1")

    def dot(segment):
        point = next(locate(t.place) for t in page.board.scene.targets if t.move.segment == segment)
        click_board(page.board, page.board.projection.to_screen(point))
        return page.tutor.task.text()

    click_cell(page, (0, -1))
    assert "does not fit" in page.tutor.task.text()
    click_cell(page, (2, 0))
    assert "fits there too" in page.tutor.task.text()
    while page.progress.need(page.composer.draft) is not Need.FOLLOWER:
        follow_the_arrow(page)
    assert "allowed too" in dot(1)
    assert "That's it" in dot(0)
    follow_the_arrow(page)
    follow_the_arrow(page)
    assert "Keep your follower" in dot(0)
    click_board(page.board, page.board.projection.to_screen(locate(page.board.scene.refused[0][0])))
    assert "already has a follower" in page.tutor.task.text()
    finish_step(page)
    assert page.board.scene.light.spots == set(page.progress.state.board.feature(STEPS[4].about).spots)


@pytest.mark.parametrize("asks", [True, False])
def test_a_later_move_is_shown_only_on_request_or_after_two_misses(open_window, asks):
    page = at_step(open_guide(open_window), "CFFF 1,-1")
    click_cell(page, (0, 1))
    assert (page.board.aim, page.board.ghost) == (None, None)
    click(page.show_me) if asks else click_cell(page, (2, 0))
    assert page.board.aim == cell_rect((1, -1)).center()


def test_going_back_skipping_and_leaving(open_window):
    window = open_guide(open_window)
    page = window.page
    assert not page.back.isEnabled()
    click(page.lessons[2])
    assert [row.score for row in page.players.rows] == [5, 0]
    click(page.back)
    click(page.back)
    assert [row.score for row in page.players.rows] == [0, 0]
    assert [tab.isChecked() for tab in page.lessons].index(True) == 1
    assert (
        len(page.board.scene.state.board.tiles)
        == 1 + sum(isinstance(e, Laid) for e in page.progress.events)
        == 5
    )
    click(page.leave)
    showing(window, StartScreen)


def test_the_rules_are_the_lessons_and_not_those_of_the_last_lobby(open_window):
    window = open_guide(open_window, setup=make_setup(["river"], switches={"farmers": "off"}).to_data())
    window._show_rules()
    book = window.findChild(RuleBook)
    assert book.chapters.item(2).text() == "Other expansions"
    assert any("Red's field" in label.text() for label in book.findChildren(QLabel))


def test_a_double_click_on_next_passes_over_nothing(open_window):
    page = open_guide(open_window).page
    page._go_to(step_of("CFFF 1,-1") + 1)
    number = page.progress.number
    click(page.next)
    QTest.mouseDClick(page.next, LEFT)
    assert page.progress.number == number + 1


def test_a_half_made_move_outlasts_a_change_of_language_and_theme(open_window):
    window = open_guide(open_window)
    old = at_step(window, "CFFC.2")
    follow_the_arrow(old)
    moves, words = list(old.composer.draft.moves), old.bar.heading.text()
    window.settings.language, window.settings.theme = "zh_TW", "dark"
    window._apply_settings()
    page = showing(window, GuideScreen)
    assert page is not old
    assert page.composer.draft.moves == moves != []
    assert page.bar.heading.text() != words
    finish_step(page)
    click(page.lessons[-1])
    click(page.count.next)
    window.settings.theme = "light"
    window._apply_settings()
    assert (window.page is not page, window.page.count.position) == (True, 1)


def test_nothing_lies_over_the_right_cell_wherever_else_the_tile_is_tried(open_window):
    window = open_guide(open_window)
    window.resize(910, 470)
    for task in ("CFFF 3,0", "FFRR -1,-1"):
        page = at_step(window, task)
        board, right = page.board, page.progress.wanted[0].cell
        for wrong in [target for target in board.scene.targets if target.move.cell != right]:
            board.chosen.emit(wrong)
            assert board.rect().contains(board.aim_position.toPoint())
            handles = map(board.projection.to_board, board.handle_positions().values())
            assert not any(cell_rect(right).contains(point) for point in handles)
            click_board(board, board.aim_position)
            assert page.composer.draft.cell == right
