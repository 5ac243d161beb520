"""Choosing variants in the lobby, for the table and for single seats."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from carcanet.expansions import make_setup
from carcanet.table import Table
from gui.window.lobby.screen import LobbyScreen
from gui.window.play.screen import PlayScreen
from tests.gui.hands import LOOPBACK, click, lobby_for_two, showing, until


def choose(combo, text):
    combo.showPopup()
    combo.view().setCurrentIndex(combo.model().index(combo.findText(text), 0))
    QTest.keyClick(combo.view(), Qt.Key.Key_Return)


@pytest.fixture
def window(open_window):
    table = Table.local("Ann", options=LOOPBACK)
    for name in ("Bo", "Cat"):
        table.lobby.add_seat(name)
    window = open_window(table=table)
    lobby = showing(window, LobbyScreen)
    until(lambda: len(lobby.rows) == 3)
    lobby.setup.tabs.setCurrentIndex(1)
    return window


def test_none_of_it_is_in_sight_until_it_is_asked_for(window):
    rules = window.page.setup.rules
    hidden = [rules.seats, *(rules.switches[name] for name in ("hand", "teams", "fields"))]
    assert not any(part.isVisible() for part in hidden)
    click(rules.variants)
    assert all(part.isVisible() for part in hidden)
    assert not rules.switches["princess"].isVisible()


def test_teams_wait_for_a_fourth_and_partners_and_a_head_start_reach_the_game(window):
    lobby, table, rules = window.page, window.table, window.page.setup.rules
    click(rules.variants)
    choose(rules.switches["teams"], "Add up")
    until(lambda: not lobby.start.isEnabled())
    assert lobby.status.text() == "Teams need four or six players."
    table.lobby.add_seat("Dee")
    until(lobby.start.isEnabled)
    for colour, partner in (("red", "Cat"), ("blue", "Ann")):
        choose(rules.seats.lines[colour].lists["partner"], partner)
    assert rules.seats.lines["green"].lists["partner"].currentText() == "By lot"
    rules.seats.lines["blue"].head_start.setValue(15)
    table.lobby.recolour(table.seats[1].id, "purple")
    until(lambda: dict(table.setup.switches).get("head_start.purple"))
    assert dict(table.setup.switches) == {"teams": "sum", "partner.purple": "red", "head_start.purple": "15"}
    assert window.settings.setup["switches"] == {"teams": "sum"}
    until(lobby.start.isEnabled)
    click(lobby.start)
    showing(window, PlayScreen)
    names = [seat.name for seat in table.seats]
    assert (abs(names.index("Ann") - names.index("Bo")), table.game.scores[names.index("Bo")]) == (2, 15)


def test_what_was_set_for_a_player_who_has_left_holds_up_the_start_until_it_is_cleared(window):
    lobby, line = window.page, window.page.setup.rules.seats.lines["green"]
    line.head_start.setValue(5)
    window.table.lobby.remove_seat(window.table.seats[2].id)
    until(lambda: "Nobody plays Green" in lobby.status.text())
    assert (lobby.start.isEnabled(), line.head_start.isVisible()) == (False, True)
    line.head_start.setValue(0)
    until(lobby.start.isEnabled)


def test_a_newcomer_does_not_inherit_what_was_set_for_the_colour(window):
    table = window.table
    window.page.setup.rules.seats.lines["green"].head_start.setValue(40)
    table.lobby.remove_seat(table.seats[2].id)
    table.lobby.add_bot("hard")
    until(lambda: table.seats[-1].bot and not table.setup.switches)
    assert table.seats[-1].colour == "green"


def test_the_first_editions_fields_are_refused_with_a_barn_either_way_round(window):
    panel = window.page.setup
    panel.show_setup(make_setup(["mayor"]))
    click(panel.variants)
    choose(panel.switches["fields"], "First edition")
    assert (panel.switches["fields"].currentText(), panel.refusal.isVisible()) == ("Current", True)
    assert "Barn" in panel.refusal.text()
    panel.parts["mayor"].boxes["barn"].click()
    choose(panel.switches["fields"], "First edition")
    assert not panel.refusal.isVisible()
    panel.boxes["bridges"].click()
    assert ("Castle" in panel.refusal.text(), panel.boxes["bridges"].isChecked()) == (True, False)


def test_a_guest_sees_who_is_helped_and_cannot_change_it(open_window):
    host, visitor = lobby_for_two(open_window)
    host.table.lobby.set_setup(make_setup(switches={"aids": "purist", "aids.blue": "on"}))
    visitor.page.setup.tabs.setCurrentIndex(1)
    aids = visitor.page.setup.rules.seats.lines["blue"].lists["aids"]
    until(aids.isVisible)
    assert (aids.currentText(), aids.isEnabled()) == ("On", False)
    assert "Aids (Blue): On" in visitor.page.setup.changes.text()
