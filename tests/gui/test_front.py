"""The start screen's ways in, and the lobby's table and boxes."""

from dataclasses import replace
from itertools import product

import pytest
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QPushButton, QScrollArea

from carcanet import table as tables
from carcanet.bots import LEVELS
from carcanet.expansions import EXPANSIONS, PRESETS, SWITCHES, make_setup
from gui.i18n import LANGUAGES
from gui.window.guide.screen import GuideScreen
from gui.window.lobby.length import READY_MADE
from gui.window.lobby.screen import LobbyScreen
from gui.window.lobby.setup import SetupPanel
from gui.window.play.screen import PlayScreen
from gui.window.start import landscape
from gui.window.start.screen import StartScreen
from gui.words.names import BOT_NOTES
from tests.gui.hands import LOOPBACK, Keyboard, click, settle, showing, until
from tests.gui.tour import turn_to_the_rules


@pytest.fixture
def panel(qtbot):
    made = SetupPanel(editable=True)
    qtbot.addWidget(made)
    made.chosen = []
    made.changed.connect(made.chosen.append)
    return made


def test_the_landscape_could_be_laid_in_a_game():
    cells = product(range(len(landscape.ROWS[0])), range(len(landscape.ROWS)))
    sides = {cell: (tile := landscape.tile_at(*cell))[0].turned_sides(tile[1]) for cell in cells}
    for (x, y), (_, east, south, _) in sides.items():
        assert sides.get((x + 1, y), east * 4)[3] == east
        assert sides.get((x, y + 1), south * 4)[0] == south


def test_what_arrives_late_moves_nothing_and_then_all_is_still(open_window, home):
    (home / "keys").mkdir(exist_ok=True)
    window = open_window()
    page, events = window.page, []
    controls = (page.learn, page.host, page.past, page.games, page.join, page.address)
    places = [control.mapTo(window, control.rect().center()) for control in controls]
    (home / "keys" / f"{1:032x}-00.key").write_bytes(b"damaged")
    page.refresh()
    until(lambda: page.landscape.complete and page.unfinished.buttons)
    assert [control.mapTo(window, control.rect().center()) for control in controls] == places

    class Watcher(QObject):
        def eventFilter(self, watched, event):
            events.append(event.type())
            return False

    for _ in range(3):
        settle()
    for part in (page, *page.findChildren(QObject)):
        part.installEventFilter(Watcher(part))
    QTest.qWait(250)
    assert {QEvent.Type.Paint, QEvent.Type.Timer}.isdisjoint(events)


def test_a_newcomer_is_led_to_the_guided_game_and_a_player_to_hosting(open_window):
    window = open_window()
    Keyboard(window).key(Qt.Key.Key_Return)
    showing(window, GuideScreen)
    window.go_back()
    click(showing(window, StartScreen).bots)
    lobby = showing(window, LobbyScreen)
    until(lobby.start.isEnabled)
    click(lobby.start)
    showing(window, PlayScreen)
    assert {seat.bot for seat in window.table.seats} == {None, "easy", LEVELS[2]}
    until(lambda: window.table.saving.path)
    window.go_home()
    page = showing(window, StartScreen)
    assert (window.focusWidget(), page.learn.isVisible()) == (page.host, True)


def test_the_list_of_games_looks_for_our_seat_in_each_only_once(open_window, guest, monkeypatch):
    asked, options = [], replace(LOOPBACK, discovery=True)
    monkeypatch.setattr(tables, "own_game", lambda game, player: asked.append(game))
    page, name = open_window("Bo", options=options).page, f"Party {id(asked) % 10**8}"
    other = tables.Table.host("Ann", name=name, options=options)
    guest.spawn(other.run)
    found = until(lambda: next((game for game in page._found if game.name == name), None))
    other.lobby.add_seat("Cy")
    until(lambda: any(game.game == found.game and game.taken == 2 for game in page._found))
    assert asked.count(found.game) == 1
    other.leave()


def test_an_empty_seat_offers_a_person_and_every_level_of_bot(open_window):
    window = open_window()
    click(window.page.local)
    lobby = showing(window, LobbyScreen)
    until(lambda: lobby.rows)
    click(lobby.seats.free[1])
    menu = until(QApplication.activePopupWidget)
    assert isinstance(menu, QMenu)
    assert sum(not action.isSeparator() for action in menu.actions()) == 1 + len(LEVELS)
    QTest.keyClick(menu, Qt.Key.Key_Up)
    QTest.keyClick(menu, Qt.Key.Key_Return)
    until(lambda: len(lobby.rows) == 2)
    assert window.table.seats[1].bot == LEVELS[-1]
    assert [seat.isVisible() for seat in lobby.seats.free] == [False, False, True, True, True, True]
    assert lobby.level_note.text() == BOT_NOTES[LEVELS[-1]]


@pytest.mark.parametrize("way", ["local", "host"])
def test_a_lobby_leaves_no_widget_behind(open_window, way):
    window = open_window()
    before = QApplication.topLevelWidgets()
    click(getattr(window.page, way))
    until(lambda: showing(window, LobbyScreen).rows)
    window.go_home()
    settle()
    assert [each for each in QApplication.topLevelWidgets() if not (each.parent() or each in before)] == []


def test_tab_goes_round_the_table_in_the_order_of_the_seats(open_window):
    window = open_window()
    click(window.page.bots)
    lobby, keys = showing(window, LobbyScreen), Keyboard(window)
    own, first, second = until(lambda: len(lobby.rows) == 3 and lobby.rows.values())
    wanted = [own.name, *(part for seat in (first, second) for part in (seat.colour, seat.name, seat.remove))]
    own.colour.setFocus()
    for control in (*wanted, *lobby.seats.free[3:], lobby.level):
        keys.key(Qt.Key.Key_Tab)
        assert window.focusWidget() is control


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_is_named_only_while_no_switch_differs_from_it(panel, preset):
    title = f"{preset.capitalize()} rules"
    for name, switch in SWITCHES.items():
        owner = [each for each in EXPANSIONS if name.startswith(f"{each}.")]
        owner += [each for each, part in EXPANSIONS.items() if switch in part.variants]
        other = next(value for value in switch.values if value != switch.under(preset))
        panel.show_setup(make_setup(owner, preset, {name: other}))
        assert (panel.preset.currentText(), panel.preset.placeholderText()) == ("", "Custom rules"), name
        assert not panel.changes.isHidden()
    panel.show_setup(make_setup([], preset, {"farmers": "off"}))
    QTest.keyClick(panel.preset, Qt.Key.Key_Home if preset == PRESETS[0] else Qt.Key.Key_End)
    assert (panel.preset.currentText(), panel.chosen) == (title, [make_setup([], preset)])


def test_a_switch_goes_back_in_the_box_with_its_expansion(panel):
    panel.show_setup(make_setup(["dragon"], switches={"fairy": "published", "hints": "off"}))
    panel.boxes["dragon"].click()
    assert panel.chosen == [make_setup(switches={"hints": "off"})]


def test_a_box_that_would_be_refused_says_so_beforehand_and_until_the_way_is_clear(panel):
    panel.grand.click()
    assert {name for name, box in panel.boxes.items() if box.toolTip()} == {"blank", "wheel"}
    panel.boxes["blank"].click()
    # As when the table reports the last choice.
    panel.show_setup(panel.chosen[-1])
    assert panel.refusal.text() == panel.boxes["blank"].accessibleDescription() != ""
    panel.boxes["mayor"].click()
    assert (panel.refusal.text(), panel.boxes["blank"].toolTip(), panel.grand.isChecked()) == ("", "", False)


def test_the_largest_set_is_ready_made():
    assert make_setup(["grand"]) in READY_MADE.values()


@pytest.mark.parametrize("language", LANGUAGES)
def test_both_screens_fit_a_small_laptop_at_150_percent_under_a_notice(open_window, language):
    if not QFontDatabase.families():
        pytest.skip("Qt has no fonts here, so sizes mean nothing")
    window = open_window(language=language)
    window.resize(910, 460)

    def check():
        window.notify("Something has happened.")
        for _ in range(3):
            settle()
        assert window.size().toTuple() == (910, 460)
        for area in window.findChildren(QScrollArea):
            assert not area.isVisible() or area.widget().width() <= area.viewport().width()
        for made in window.page.findChildren(QPushButton):
            assert not made.isVisible() or made.width() >= made.sizeHint().width(), made.text()

    check()
    click(window.page.host)
    lobby = showing(window, LobbyScreen)
    for control in (lobby.setup.grand, *[lobby.add_bot] * 5):
        control.click()
    until(lambda: len(lobby.rows) == 6 and lobby.address.text())
    check()
    turn_to_the_rules(lobby.setup)
    click(lobby.setup.variants)
    check()
