from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QLabel,
    QLineEdit,
    QListWidget,
    QScrollArea,
    QSlider,
    QWidget,
)

from carcanet.records import read_record
from carcanet.table import Phase, Table
from gui.story.tally import by_source, over_time
from gui.window.board.board_view import BoardView
from gui.window.board.export import save_board
from gui.window.lobby.screen import LobbyScreen
from gui.window.past.replay import ReplayScreen
from gui.window.play.screen import PlayScreen
from gui.window.result.screen import ResultScreen
from gui.window.start.screen import StartScreen
from tests.gui.hands import (
    LOOPBACK,
    MARKUP,
    Keyboard,
    Mouse,
    click,
    lobby_for_two,
    local_table,
    settle,
    showing,
    until,
)
from tests.gui.tour import texts, tour, turn_to_the_rules
from tests.scene import Scene

CONTROLS = QAbstractButton | QComboBox | QLineEdit | QListWidget | QSlider | BoardView


def _check_that_tab_reaches_every_control(window, stop):
    wanted = {
        widget
        for widget in window.page.findChildren(QWidget)
        if isinstance(widget, CONTROLS)
        and widget.isVisible()
        and widget.isEnabled()
        and not widget.objectName()
    }
    for _ in range(2 * len(wanted)):
        Keyboard(window).key(Qt.Key.Key_Tab)
        wanted.discard(window.focusWidget())
    assert not [widget.accessibleName() for widget in wanted], stop


# What a 1366x768 screen leaves for a window, at 100% and at 150%.
@pytest.mark.parametrize("size", [(1366, 700), (910, 460)], ids=["100%", "150%"])
def test_every_screen_fits_a_small_laptop_names_its_controls_and_shows_a_name_as_typed(open_window, size):
    if not QFontDatabase.families():
        pytest.skip("Qt has no fonts here, so sizes mean nothing")
    window = open_window(MARKUP)
    window.resize(*size)
    for stop in tour(window, grand=size[0] < 1000):
        assert window.size().toTuple() == size, stop
        for area in window.findChildren(QScrollArea):
            assert not area.isVisible() or area.widget().width() <= area.viewport().width(), stop
        for widget in window.findChildren(QWidget):
            if isinstance(widget, QLabel):
                assert widget.textFormat() == Qt.TextFormat.PlainText, (stop, widget.text())
            assert "x</b>" not in widget.toolTip(), stop
            if widget.isVisible() and isinstance(widget, CONTROLS):
                assert widget.accessibleName(), (stop, widget)
            if widget.isVisible() and isinstance(widget, QAbstractButton):
                assert widget.width() >= widget.sizeHint().width(), (stop, widget.text())
        if stop in ("start", "lobby", "rules", "robber", "result", "replay"):
            _check_that_tab_reaches_every_control(window, stop)
        assert any(MARKUP in text for text in texts(window)), stop


def test_a_game_on_the_network_appears_can_be_joined_and_vanishes(open_window, guest):
    discovering = replace(LOOPBACK, discovery=True)
    window = open_window("Bo", options=discovering)
    name = f"{MARKUP} {id(window) % 10**8}"

    def listed():
        games = showing(window, StartScreen).games
        return [n for n in range(games.count()) if games.item(n).text().startswith(name)]

    other = Table.host("Ann", name=name, options=discovering)
    guest.spawn(other.run)
    window.page.games.setCurrentRow(until(listed)[0])
    click(window.page.join)
    assert showing(window, LobbyScreen).title.text() == name
    click(window.page.leave)
    until(listed)
    other.leave()
    until(lambda: not listed())


def test_a_guest_sees_the_hosts_choices_explained_and_cannot_change_them(open_window):
    host, visitor = lobby_for_two(open_window)
    panel = host.page.setup
    click(panel.boxes["dragon"])
    QTest.keyClick(panel.switches["fairy"], Qt.Key.Key_Down)
    until(lambda: visitor.table.setup.switches == (("fairy", "published"),))
    settle()
    seen = visitor.page.setup
    assert [name for name, box in seen.boxes.items() if box.isVisible()] == ["dragon"]
    assert seen.boxes["dragon"].accessibleDescription().startswith("A dragon eats figures")
    assert (seen.changes.isVisible(), seen.changes.text()) == (True, "Changed rules – Fairy: Published")
    assert visitor.page.seats.lines[1] == "1 expansion · Custom rules"
    click(seen.boxes["dragon"])
    assert seen.boxes["dragon"].isChecked()
    book = visitor.findChild(QDialog)
    assert any(
        label.isVisible() and label.text() == "Princess & Dragon" for label in book.findChildren(QLabel)
    )
    book.close()
    turn_to_the_rules(seen)
    shown = [label.text() for label in visitor.page.findChildren(QLabel) if label.isVisible()]
    assert "She moves beside one follower of yours, and favours only that one." in shown
    assert not visitor.page.start.isVisible()


@pytest.mark.parametrize(("first", "second"), [("river", "wheel"), ("wheel", "river")])
def test_the_wheel_and_the_river_refuse_each_other_with_the_reason(open_window, first, second):
    window = open_window()
    click(window.page.local)
    panel = showing(window, LobbyScreen).setup
    click(panel.boxes[first])
    click(panel.boxes[second])
    assert panel.refusal.text().endswith("each replaces the start tile.")
    assert until(lambda: window.table.setup.expansions) == (first,)
    assert not panel.boxes[second].isChecked()


def test_names_colours_and_bots_reach_everyone_and_the_host_can_remove_a_guest(open_window):
    host, visitor = lobby_for_two(open_window)
    own = visitor.page.rows[visitor.table.seats[1].id]
    own.name.selectAll()
    QTest.keyClicks(own.name, "Cy\r")
    QTest.keyClick(own.colour, Qt.Key.Key_End)
    until(lambda: host.table.seats[1].colour == "purple")
    click(host.page.add_bot)
    until(lambda: len(visitor.page.rows) == 3)
    seats = [(seat.name, seat.colour, seat.bot) for seat in visitor.table.seats]
    assert seats == [("Ann", "red", None), ("Cy", "purple", None), ("Easy bot", "blue", "easy")]
    click(host.page.rows[host.table.seats[1].id].remove)
    showing(visitor, StartScreen)
    assert visitor.notice.text() == "The host removed you from the game."


def test_a_wrong_address_gets_a_message_and_the_start_screen_stays(open_window):
    window = open_window()
    QTest.keyClicks(window.page.address, "127.0.0.1:port\r")
    assert window.notice.isVisible()
    assert "is not an address" in window.notice.text()
    assert isinstance(window.page, StartScreen)


def test_a_port_in_use_gets_a_message(open_window):
    host, _ = lobby_for_two(open_window)
    port = host.table.addresses[0].port
    second = open_window(options=replace(LOOPBACK, port=port))
    click(second.page.host)
    assert until(second.notice.text).startswith(f"Port {port} is already in use")
    assert (isinstance(second.page, StartScreen), host.table.phase) == (True, Phase.LOBBY)


def test_a_turn_is_announced_and_a_missing_player_is_shown(open_window, monkeypatch):
    alerted = []
    monkeypatch.setattr(QApplication, "alert", alerted.append)
    host, visitor = lobby_for_two(open_window)
    click(host.page.start)
    for window in (host, visitor):
        showing(window, PlayScreen)
    first, second = (host, visitor) if host.table.my_turn else (visitor, host)
    assert (alerted, second.windowTitle()) == ([first], "Carcanet")
    assert second.page.bar.heading.text().endswith("is placing a tile")
    Mouse(first).take_turn()
    until(lambda: second.windowTitle() == "Your turn – Carcanet")
    assert alerted == [first, second]
    second.close()
    until(lambda: [row.status for row in first.page.players.rows] == ["", "not connected"])
    assert "to reconnect" in first.page.bar.detail.text()


def test_the_replay_steps_and_scrubs_to_the_recorded_scores(open_window):
    window = open_window(table=local_table(["inns"], others=(), bots=["random"], autoplay="random"))
    click(showing(window, ResultScreen).replay)
    replay, path = showing(window, ReplayScreen), window.table.saving.path
    click(replay.forward)
    assert len(replay.board.scene.state.board.tiles) == 2
    for move in (replay.slider.maximum(), 60):
        replay.slider.setValue(move)
        assert [row.score for row in replay.players.rows] == read_record(path, move).game.scores
    click(replay.play)
    until(lambda: replay.slider.value() > 60)
    click(replay.close_button)
    showing(window, ResultScreen)


def test_a_damaged_record_gets_a_message(open_window, tmp_path):
    window, path = open_window(), tmp_path / "game.carcanet"
    path.write_bytes(b"hello")
    window.open_replay(path)
    assert window.notice.text().endswith("is not a Carcanet game record.")


def test_points_by_source_and_over_time():
    scene = Scene(deck="CFFF FRFR").turn("CFFF 0,-1 r2", "place follower 0,-1:0")
    scene.turn("FRFR 1,0", "place follower 1,0:1")
    assert by_source(scene.events, 2) == {"city": [4, 0], "field": [0, 3]}
    assert over_time(scene.events, 2) == [[0, 4, 4, 4], [0, 0, 0, 3]]


def test_the_board_is_saved_alike_as_png_and_svg(qapp, tmp_path):
    state = Scene(tiles="CFFF 0,-1 r2; FRFR 1,0", pieces="follower 1,0:0 p1").state
    for name in ("board.png", "board.svg"):
        save_board(tmp_path / name, state, ["red", "blue"])
    png = QImage(str(tmp_path / "board.png"))
    svg = QImage(png.size(), png.format())
    svg.fill(Qt.GlobalColor.transparent)
    with QPainter(svg) as painter:
        QSvgRenderer(str(tmp_path / "board.svg")).render(painter)
    assert png.size().toTuple() == (360, 360)
    for image in (png, svg):
        empty, grass = image.pixelColor(280, 80), image.pixelColor(190, 322)
        assert (empty.alpha(), grass.alpha()) == (0, 255)
        assert grass.green() > max(grass.red(), grass.blue())
        blue = sum(
            image.pixelColor(x, 255).blue() > 200 > image.pixelColor(x, 255).red() for x in range(180, 330)
        )
        assert blue > 5


def test_animations_run_and_then_leave_the_board_idle(open_window):
    window = open_window(table=local_table(), animations=True)
    page = showing(window, PlayScreen)
    window.table.play(window.table.game.decision.moves[:1])
    until(page.board.is_moving)
    until(lambda: not page.board.is_moving())
