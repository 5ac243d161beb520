"""The prompt's lines and rule, and the bar that calls a player back from another page."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QLabel

from carcanet.expansions import make_setup
from gui.window.coach.screen import CoachScreen
from gui.window.lobby.screen import LobbyScreen
from gui.window.play.screen import PlayScreen
from gui.window.result.screen import ResultScreen
from tests.gui.evening import dialog_of, in_step, seated, take_turns, words_in
from tests.gui.hands import (
    Mouse,
    click,
    click_once_there,
    local_table,
    play_to_the_end,
    settle,
    showing,
    until,
)


def with_a_tile_on_trial(open_window, **settings):
    window = open_window(table=local_table(["inns", "mayor", "traders"]), **settings)
    page = showing(window, PlayScreen)
    Mouse(window).choose(lambda target: target.move.verb == "tile")
    settle()
    return window, page.bar


def point_at(widget, kind=QEvent.Type.Enter):
    QApplication.sendEvent(widget, QEvent(kind))
    settle()


def test_each_button_carries_its_line_where_there_is_room(open_window):
    _, bar = with_a_tile_on_trial(open_window)
    assert len(bar.choices) > 1
    assert all(
        made.is_card and bar.rect().contains(made.mapTo(bar, made.rect().bottomRight()))
        for _, made in bar.choices
    )


def test_otherwise_one_line_tells_of_what_is_pointed_at_and_the_board_stays_put(open_window):
    window, bar = with_a_tile_on_trial(open_window, tips=False)
    height, line = window.page.board.height(), bar.panel.line
    assert bar.choices[0][0].explanation in line.text()
    for choice, made in [*bar.choices, *((choice, made) for made, choice in bar.panel.closed.items())]:
        point_at(made)
        assert (choice.explanation in line.text(), window.page.board.height()) == (True, height)
    assert line.text().startswith("Barn is not possible here.")


def test_a_rule_is_offered_in_full_the_first_time_and_opens_at_its_paragraph(open_window):
    window, bar = with_a_tile_on_trial(open_window)
    mouse = Mouse(window)
    mouse.press("tool place wagon")
    assert bar.panel.rule.text() == "See the rule: Wagon"
    click(bar.panel.rule)
    book = dialog_of(window)
    (paragraph,) = until(
        lambda: [
            line
            for line in book.findChildren(QLabel)
            if line.text().startswith("Your wagon") and line.property("role")
        ]
    )
    assert not paragraph.visibleRegion().isEmpty()
    book.close()
    mouse.confirm()
    until(lambda: window.table.history and mouse.must_move)
    mouse.choose(lambda target: target.move.verb == "tile")
    assert (bar.panel.rule.text(), bar.panel.rule.isVisible()) == ("?", True)


def test_a_player_on_another_page_is_called_for_a_turn_and_a_rematch_and_waited_for(open_window):
    ann, bo = seated(open_window, "Ann", "Bo", setup=make_setup(tiles=3))
    mover = in_step(ann, bo)
    reader = bo if mover is ann else ann
    reader.open_past_games()
    assert not reader.summons.isVisible()
    take_turns(1, mover)
    click_once_there(lambda: reader.summons.buttons.get("Back to the table"))
    showing(reader, PlayScreen)
    play_to_the_end(Mouse(ann), Mouse(bo))

    bo.open_coach(bo.table.saving.path)
    showing(bo, CoachScreen)
    click(showing(ann, ResultScreen).rematch)
    lobby = showing(ann, LobbyScreen)
    until(lambda: "Waiting for players of the last game: Bo." in lobby.status.text())
    until(lambda: words_in(bo.summons) == "Asked for a rematch: Ann.")
    click_once_there(lambda: bo.summons.buttons.get("Rematch"))
    showing(bo, LobbyScreen)
    until(lambda: len(lobby.rows) == 2 and "Waiting" not in lobby.status.text())
