"""A whole evening in real windows over sockets, by mouse."""

import time

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from carcanet.expansions import make_setup
from carcanet.records import read_record
from gui.turn.choices import tool_id
from gui.window.board.camera import cell_rect
from gui.window.lobby.screen import LobbyScreen
from gui.window.play.screen import PlayScreen
from gui.window.result.screen import ResultScreen
from protocol import limits
from tests.gui.evening import (
    answer,
    from_the_menu,
    history_of,
    in_step,
    knock,
    let_in,
    press,
    run_out_of_time,
    statuses,
    take_turns,
    type_answer,
)
from tests.gui.hands import (
    MARKUP,
    Mouse,
    click,
    click_once_there,
    lobby_for_two,
    local_table,
    play_to_the_end,
    settle,
    showing,
    until,
)
from tests.gui.tour import turn_to_the_rules


def pick(combo, text):
    combo.showPopup()
    view = combo.view()
    index = combo.model().index(combo.findText(text), 0)
    view.scrollTo(index)
    place = view.visualRect(index).center()
    QTest.mouseMove(view.viewport(), place)
    view.setCurrentIndex(index)
    QTest.keyClick(view, Qt.Key.Key_Return)
    settle()


def type_tiles(lobby, count):
    lobby.length.tiles.setFocus()
    lobby.length.tiles.selectAll()
    QTest.keyClicks(lobby.length.tiles, f"{count}\r")


def test_an_evening_with_a_take_back_a_timeout_a_latecomer_a_rematch_and_standings(open_window):
    ann, bo = lobby_for_two(open_window)
    click(ann.page.add_bot)
    type_tiles(ann.page, 15)
    pick(ann.page.length.clock, "5:00")
    until(
        lambda: (
            bo.page.length.summary.text().startswith("15 tiles")
            and bo.page.length.clock.currentText() == "5:00"
        )
    )
    click(ann.page.start)
    take_turns(2, ann, bo)

    mover = in_step(ann, bo)
    other, before = bo if mover is ann else ann, mover.table.game.digest()
    take_turns(1, mover)
    click_once_there(lambda: mover.page.buttons.take_back)
    press(other, "Agree")
    until(lambda: all(window.table.game.digest() == before for window in (ann, bo)))
    assert in_step(ann, bo) is mover
    assert "took back" in history_of(other)[0]

    moves = len(mover.table.history)
    run_out_of_time(mover)
    until(lambda: len(other.table.history) > moves)
    assert in_step(ann, bo) is other

    cy = let_in(ann, knock(open_window, ann))
    press(cy, "Take over from Easy bot")
    for window in (ann, bo):
        press(window, "Agree")
    everyone = (ann, bo, cy)
    until(lambda: all(statuses(window) == {"Ann": "", "Bo": "", "Cy": ""} for window in everyone))

    games = []
    for rematch in (True, False):
        play_to_the_end(*map(Mouse, everyone))
        games.append(dict(zip([seat.name for seat in ann.table.seats], ann.table.game.scores, strict=True)))
        assert {read_record(window.table.saving.path).game.digest() for window in everyone} == {
            ann.table.game.digest()
        }
        if rematch:
            click(showing(bo, ResultScreen).rematch)
            until(
                lambda: any("rematch: Bo" in label.text() for label in cy.page.presence.findChildren(QLabel))
            )
            for window in (cy, ann):
                click(showing(window, ResultScreen).rematch)
            lobby = showing(ann, LobbyScreen)
            until(lambda lobby=lobby: len(lobby.rows) == 3)
            assert (ann.table.setup.tiles, ann.table.evening.clock) == (15, 300)
            click(lobby.start)
            for window in everyone:
                showing(window, PlayScreen)
    expected = {
        (
            name,
            2,
            sum(game[name] == max(game.values()) for game in games),
            sum((game[name] > s) + (game[name] >= s) for game in games for s in game.values()) / 4 - 0.5,
        )
        for name in ("Ann", "Bo", "Cy")
    }
    for window in everyone:
        until(lambda window=window: set(showing(window, ResultScreen).standings.rows) == expected)


def test_a_click_on_agree_counts_though_somebody_else_agrees_while_the_button_is_down(open_window):
    ann, bo = lobby_for_two(open_window)
    click(ann.page.add_bot)
    until(lambda: len(bo.page.rows) == 3)
    click(ann.page.start)
    cy = let_in(ann, knock(open_window, ann))
    for window in (ann, bo, cy):
        showing(window, PlayScreen)
    in_step(ann, bo, cy)
    press(cy, "Take over from Easy bot")
    agree = until(lambda: bo.page.presence.buttons.get("Agree"))
    settle()
    QTest.mousePress(agree, Qt.MouseButton.LeftButton)
    press(ann, "Agree")
    until(lambda: any("Still to agree: Bo." in line.text() for line in bo.page.presence.findChildren(QLabel)))
    QTest.mouseRelease(agree, Qt.MouseButton.LeftButton)
    until(lambda: "Cy" in statuses(ann))


def test_a_click_on_a_choice_counts_though_news_comes_while_the_button_is_down(open_window):
    window = open_window(table=local_table(["inns"]))
    until(lambda: Mouse(window).must_move)
    Mouse(window).choose(lambda target: target.move.verb == "tile")
    settle()
    choice, made = next(pair for pair in window.page.bar.choices if not pair[0].selected)
    QTest.mousePress(made, Qt.MouseButton.LeftButton)
    window.page.refresh()
    settle()
    QTest.mouseRelease(made, Qt.MouseButton.LeftButton)
    assert tool_id(window.page.viewer.composer.tool) == choice.id


def test_ctrl_z_undoes_a_draft_first_and_then_a_confirmed_turn_against_bots(open_window):
    window = open_window(table=local_table(others=(), bots=("easy",)))
    take_turns(1, window)
    before = until(lambda: window.page.viewer.composer and window.table.game.digest())
    take_turns(1, window)
    after = until(lambda: window.page.viewer.composer and window.table.game.digest())
    Mouse(window).choose(lambda target: target.move.verb == "tile")
    QTest.keyClick(window.page.board, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    settle()
    assert (window.page.viewer.composer.draft.moves, window.table.game.digest()) == ([], after)
    QTest.keyClick(window.page.board, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    until(lambda: window.table.game.digest() == before and window.page.viewer.composer)


def test_while_waiting_you_see_where_the_tile_fits_and_can_point_nudge_and_be_read(pair):
    mover = in_step(*pair)
    waiting = next(window for window in pair if window is not mover)
    settle()
    fits = {target.move.cell for target in mover.page.board.scene.targets}
    assert waiting.page.board.scene.fits == fits
    # What reaches a table in its first moment counts as old news.
    read, settled = set(), time.monotonic() + limits.HEARTBEAT_SECONDS
    until(lambda: time.monotonic() > settled)
    Mouse(waiting).click_at(cell_rect(min(fits)).center())
    until(lambda: mover.page.board.scene.pointer and mover.page.board.scene.pointer[0] == min(fits))
    click(waiting.page.buttons.nudge)
    waiting.table.chat.say(MARKUP)
    names = [seat.name for window in (waiting, mover) for seat in window.table.seats if seat.mine]
    expected = {f"{names[0]} nudges {names[1]}", f"{names[0]}: {MARKUP}"}
    # Each line shows only for a moment.
    until(lambda: read.update(text for text, _ in mover.page.talk.toasts.lines) or read >= expected)
    assert mover.page.viewer.composer is not None


def test_a_break_a_bot_for_someone_away_and_an_early_finish_from_the_menu(pair, monkeypatch):
    monkeypatch.setattr(limits, "OBJECT_SECONDS", 0)
    ann, bo = pair
    from_the_menu(ann, "Take a break")
    until(
        lambda: (
            "Go on playing" in bo.page.presence.buttons
            and not (ann.page.viewer.composer or bo.page.viewer.composer)
        )
    )
    press(bo, "Go on playing")
    from_the_menu(ann, "Bo is away: ask for a bot")
    until(lambda: statuses(ann)["Bo"] == "away")
    take_turns(2, ann)
    until(lambda: ann.page.viewer.composer)
    press(bo, "I am back")
    until(lambda: statuses(ann)["Bo"] == "")
    from_the_menu(bo, "Finish this round and score…")
    answer(bo, "Finish this round")
    press(ann, "Agree")
    until(lambda: ann.table.evening.last_round and bo.table.evening.last_round)
    play_to_the_end(Mouse(ann), Mouse(bo))
    assert ann.table.game.state.tiles_left > 50


def test_a_draft_outlasts_a_break(pair):
    mover = in_step(*pair)
    Mouse(mover).choose(lambda target: target.move.verb == "tile")
    drafted = list(mover.page.viewer.composer.draft.moves)
    from_the_menu(mover, "Take a break")
    until(lambda: not mover.page.viewer.composer)
    press(mover, "Go on playing")
    assert until(lambda: mover.page.viewer.composer).draft.moves == drafted != []


def test_a_ready_made_setup_is_chosen_and_ones_own_is_saved_under_a_name(open_window):
    window = open_window()
    click(window.page.local)
    lobby = showing(window, LobbyScreen)
    pick(lobby.length.setups, "Classic 13")
    turn_to_the_rules(lobby.setup)
    until(lambda: window.table.setup == make_setup(["all"]))
    type_tiles(lobby, 60)
    until(lambda: lobby.length.summary.text().startswith("60 tiles"))
    click(lobby.length.save)
    type_answer(window, MARKUP)
    pick(lobby.length.setups, "A first game")
    until(lambda: window.table.setup.tiles == 40)
    click((again := open_window()).page.local)
    pick(showing(again, LobbyScreen).length.setups, MARKUP)
    until(lambda: again.table.setup == make_setup(["all"], tiles=60))
