"""Long names and many buttons, where there is little room for them."""

from dataclasses import replace

import pytest
from PySide6.QtGui import QFont, QFontMetrics

from carcanet.table import MAX_NAME_CHARS, Table
from gui.window.app import application
from gui.window.controls.name_plate import name_plate
from gui.window.lobby.screen import LobbyScreen
from gui.window.panels.prompt import Choice, PromptBar
from gui.window.panels.scoreline import scoreline
from gui.window.play.screen import PlayScreen
from tests.gui.evening import seated
from tests.gui.hands import Mouse, settle, showing, until

LONG = "Wolfgang Amadeus Mozart-Salzburg"


def letters(lines):
    return "".join(lines).replace(" ", "")


@pytest.mark.parametrize("name", ["Ann", "", LONG, "x" * MAX_NAME_CHARS, "卡" * 20])
def test_a_name_is_whole_and_within_its_room(qapp, name):
    font = QFont(application().font())
    font.setPixelSize(14)
    plate = name_plate(name, font, 120)
    assert letters(plate.lines) == letters([name])
    assert plate.width <= 120
    if QFontMetrics(font).horizontalAdvance(name) <= 120:
        assert plate == (font, (name,))
    assert name_plate(name, font, 40).width <= 41


def test_the_longest_name_is_whole_at_its_seat_and_in_the_game(open_window):
    table = Table.local(LONG)
    for name in "BCDEF":
        table.lobby.add_seat(name)
    window = open_window(table=table)
    seat = showing(window, LobbyScreen).rows[table.seats[0].id]
    assert letters(seat.name.plate.lines) == letters([LONG])
    assert seat.name.plate.width < seat.name.width()
    table.lobby.start()
    shown = next(row for row in showing(window, PlayScreen).players.rows if row.name == LONG)
    shown.show_card(replace(shown.card, is_you=True, deciding=True))
    shown.grab()
    assert letters(shown.shown_name) == letters([LONG])


# In a low window the buttons go under the tile, and not beside it.
@pytest.mark.parametrize(("height", "taken"), [(700, 110), (200, 18)])
def test_choices_take_no_more_rows_than_they_need_at_any_width(qtbot, height, taken):
    application()
    bar = PromptBar()
    bar.panel.may_show_cards = False
    qtbot.addWidget(bar)
    bar.show()
    bar.offer([Choice(text, text, None, print) for text in ("A", "One long choice " * 2, "B", "C")], ())
    buttons = [made for _, made in bar.choices]
    needed = sum(made.sizeHint().width() + 4 for made in buttons) + taken
    for width, rows in ((needed, 1), (needed - 10, 2), (needed, 1)):
        bar.resize(width, height)
        settle()
        assert len({made.y() for made in buttons}) == rows
        assert all(bar.rect().contains(made.geometry()) for made in buttons)


def test_a_score_does_not_run_into_a_numbered_name(qapp):
    assert scoreline(["Easy bot 3", "Ann"], [30, 4]) == "Easy bot 3: 30, Ann: 4"


def test_in_a_narrow_window_the_clock_leaves_the_prompt_its_room(open_window):
    (window,) = seated(open_window, "Ann", bots=["easy"], clock=300)
    Mouse(window).choose(lambda target: target.move.verb == "tile")
    bar, clock = window.page.bar, window.page.clock
    for size, beside_the_prompt in (((910, 480), False), ((1366, 700), True)):
        window.resize(*size)
        until(lambda beside=beside_the_prompt: (bar.width() < window.page.board.width()) == beside)
        assert (clock.isVisible(), bar.rect().contains(bar.handles["confirm"].geometry())) == (True, True)
