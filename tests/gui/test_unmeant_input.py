"""Input that must not do what was not meant. It goes to the system's window, as real input does."""

from types import SimpleNamespace

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QLineEdit,
    QPushButton,
    QSlider,
    QSpinBox,
    QTabBar,
    QWidget,
)

from gui.art.places import locate
from gui.window.app import application
from gui.window.board.viewport import Framing
from gui.window.controls.guard import REPEATS, Guard
from gui.window.controls.keys import key_of, latin_key
from gui.window.controls.widgets import column, scrolling
from gui.window.play.screen import PlayScreen
from tests.gui.evening import press
from tests.gui.hands import LEFT, Mouse, click, lobby_for_two, local_table, settle, showing, until

Key, Modifier = Qt.Key, Qt.KeyboardModifier
PLAIN = Modifier.NoModifier


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Time passes only when a test says so."""
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr("gui.window.controls.guard.monotonic", lambda: clock.now)
    return clock


@pytest.fixture
def window(open_window, clock):
    """Ann holds a tile that can lie several ways."""
    window = open_window(table=local_table(seed=b"2"), tips=False)
    showing(window, PlayScreen)
    settle()
    clock.now += 5
    return window


@pytest.fixture
def form(qtbot):
    application()
    form = QWidget()
    form.setLayout(column())
    form.resize(300, 200)
    qtbot.addWidget(form)
    form.show()
    activate(form)
    Guard.of(form)
    return form


def activate(window):
    window.activateWindow()
    until(window.isActiveWindow)


def key_event(key, text="", modifiers=PLAIN, scan=0, virtual=0):
    return QKeyEvent(QEvent.Type.KeyPress, key, modifiers, scan, virtual, 0, text)


def strike(window, *event, **native):
    QApplication.sendEvent(window.windowHandle(), key_event(*event, **native))
    settle()


def type_in(window, text):
    for letter in text:
        strike(window, Key.Key_Return if letter == "\n" else ord(letter.upper()), letter.strip("\n"))


def compose(window, unfinished, finished=""):
    event = QInputMethodEvent(unfinished, [])
    event.setCommitString(finished)
    QApplication.sendEvent(window.focusWidget(), event)


def tap(window, at, act=QTest.mouseClick):
    act(window.windowHandle(), LEFT, PLAIN, at)
    settle()


def middle(widget):
    return widget.mapTo(widget.window(), widget.rect().center())


def place_of(window, point):
    board = window.page.board
    return board.mapTo(window, board.projection.to_screen(point).toPoint())


def turnable_cell(window):
    draft = window.page.viewer.composer.draft
    return next(t for t in window.page.board.scene.targets if len(draft.orientations(t.move.cell)) > 1)


def guest_typing(open_window):
    host, guest = lobby_for_two(open_window)
    activate(guest)
    guest.page.chat.entry.setFocus()
    return host, guest


def said(window):
    return [line.text for line in until(lambda: window.table.chat.lines)]


# Typing


def test_a_line_begun_in_the_lobby_is_sent_as_chat_and_outlasts_a_take_back(open_window, clock):
    host, guest = guest_typing(open_window)
    type_in(guest, "wait")
    click(host.page.start)
    showing(guest, PlayScreen)
    if not guest.table.my_turn:
        showing(host, PlayScreen)
        Mouse(host).take_turn()
    until(lambda: guest.page.viewer.composer)
    moves = len(guest.table.history)
    clock.now += 5
    type_in(guest, " one second please\n")
    assert (said(host), len(guest.table.history)) == (["wait one second please"], moves)

    Mouse(guest).take_turn()
    guest.page.chat.entry.setFocus()
    type_in(guest, "sory")
    strike(guest, Key.Key_Left)
    before = guest.page
    guest.table.evening.take_back()
    press(host, "Agree")
    until(lambda: guest.page is not before)
    type_in(guest, "r")
    assert (guest.page.chat.entry.text(), guest.page.chat.entry.isVisible()) == ("sorry", True)


def test_the_game_waits_for_a_word_that_is_being_composed(open_window):
    host, guest = guest_typing(open_window)
    lobby = guest.page
    compose(guest, "ㄉㄥˇ")
    click(host.page.start)
    until(lambda: guest.table.game)
    settle()
    assert guest.page is lobby
    compose(guest, "", "等")
    showing(guest, PlayScreen)
    compose(guest, "", "一下")
    type_in(guest, "\n")
    assert said(host) == ["等一下"]


def test_the_rest_of_a_name_is_dropped_when_its_field_goes(open_window, clock):
    window = open_window()
    window.page.findChild(QLineEdit).setFocus()
    type_in(window, "Joh")
    window.sit(local_table())
    composer = showing(window, PlayScreen).viewer.composer
    for letter in "n n \n":
        clock.now += 1
        type_in(window, letter)
    assert (composer.draft.moves, window.table.history) == ([], [])
    type_in(window, "n ")
    assert composer.draft.cell


def test_tab_ends_typing_so_that_the_next_screen_takes_keys(form):
    form.layout().addWidget(field := QLineEdit())
    field.show()
    field.setFocus()
    type_in(form, "Jo")
    strike(form, Key.Key_Tab)
    Guard.of(form).screen_changed(typing_goes_on=False)
    field.clear()
    type_in(form, "e")
    assert field.text() == "e"


def test_keys_and_clicks_that_were_on_their_way_when_the_turn_changed_do_nothing(window, clock):
    Mouse(window).take_turn()
    draft = until(lambda: window.page.viewer.composer).draft
    cell = place_of(window, locate(window.page.board.scene.targets[0].place))
    clock.now += 0.2
    type_in(window, "n ")
    tap(window, cell)
    assert draft.moves == []
    clock.now += 1
    tap(window, cell)
    assert draft.cell


def test_a_press_from_before_the_turn_changed_is_no_click(window, clock):
    tap(window, middle(window.page.board), QTest.mousePress)
    chosen = []
    window.page.board.clicked = lambda *click: chosen.append(click)
    window.table.play([window.table.game.decision.moves[0]])
    until(lambda: window.page.viewer.composer.draft.begins_with("action"))
    clock.now += 1
    tap(window, middle(window.page.board), QTest.mouseRelease)
    assert chosen == []


# The wheel


def scroll(widget, angle, phase=Qt.ScrollPhase.NoScrollPhase):
    at = QPointF(widget.rect().center())
    event = QWheelEvent(at, at, QPoint(), QPoint(*angle), Qt.MouseButton.NoButton, PLAIN, phase, False)
    QApplication.sendEvent(widget, event)


@pytest.mark.parametrize("kind", [QComboBox, QSpinBox, QSlider, QTabBar])
def test_the_wheel_scrolls_the_page_and_leaves_a_control_alone(form, kind):
    control, rest = kind(), QWidget()
    for text in "abc":
        getattr(control, "addItem", getattr(control, "addTab", len))(text)
    value = getattr(control, "currentIndex", None) or control.value
    (getattr(control, "setCurrentIndex", None) or control.setValue)(1)
    rest.setMinimumHeight(900)
    form.layout().addWidget(page := scrolling(column(control, rest)))
    until(page.verticalScrollBar().maximum)
    at = control.mapTo(form, QPoint(8, 8))
    QTest.wheelEvent(form.windowHandle(), QPointF(at), QPoint(0, -120))
    settle()
    assert (value(), page.verticalScrollBar().value() > 0) == (1, True)


def test_a_smooth_wheel_zooms_and_a_touchpad_keeps_panning(window):
    board = window.page.board
    zoom = board.camera.zoom
    scroll(board, (0, 0), Qt.ScrollPhase.ScrollBegin)
    assert board.following
    board._scrolled_at -= 1
    for _ in range(8):
        scroll(board, (0, 15))
    assert board.camera.zoom == pytest.approx(zoom * 1.2)
    scroll(board, (0, 7))
    board._scrolled_at += 60
    scroll(board, (0, 120))
    assert board.camera.zoom == pytest.approx(zoom * 1.2)


# Double clicks


def test_a_double_or_triple_click_on_a_cell_only_lays_the_tile(window, clock):
    draft, target = window.page.viewer.composer.draft, turnable_cell(window)
    for dx in (-36, -12, 12, 36):
        for dy in (-36, -12, 12, 36):
            clock.now += 1
            at = place_of(window, locate(target.place) + QPointF(dx, dy))
            tap(window, at, QTest.mouseDClick)
            tap(window, at + QPoint(2, 2))
            assert draft.moves == [target.move]
            window.page.viewer.composer.handle("back")
            settle()


def test_clicks_that_rotate_never_take_a_dot_that_turns_under_them(window, clock):
    board, draft, target = window.page.board, window.page.viewer.composer.draft, turnable_cell(window)
    window.page.viewer.composer.choose(target)
    dot = locate(next(t for t in board.scene.targets if t.move.verb == "place").place)
    window.page.viewer.composer.handle("back")
    at, seen = place_of(window, dot), set()
    for _ in range(5):
        clock.now += 1
        tap(window, at)
        assert len(draft.moves) == 1
        seen.add(draft.moves[0].turns)
    assert len(seen) == len(draft.orientations(draft.cell))
    clock.now += 1
    QTest.mouseMove(window.windowHandle(), at + QPoint(30, 30))
    tap(
        window, place_of(window, locate(next(t for t in board.scene.targets if t.move.verb == "place").place))
    )
    assert [move.verb for move in draft.moves] == ["tile", "place"]


@pytest.mark.parametrize(("repeats", "presses"), [(False, 1), (True, 2)])
def test_a_double_click_does_not_press_the_button_that_takes_the_place_of_the_first(form, repeats, presses):
    made = []

    def renew():
        if made:
            made[-1].hide()
        made.append(button := QPushButton("Remove", form))
        button.setProperty(REPEATS, repeats)
        button.clicked.connect(renew)
        button.show()

    renew()
    tap(form, middle(made[0]), QTest.mouseDClick)
    assert len(made) - 1 == presses


# Layouts

# For each system, what it reports of the keys that an American keyboard labels R, O, N, 1 and 6.
PLACES = {
    "win32": [{"scan": code} for code in (19, 24, 49, 2, 7)],
    "linux": [{"scan": code} for code in (27, 32, 57, 10, 15)],
    "darwin": [{"virtual": code} for code in (15, 31, 45, 18, 22)],
}


@pytest.mark.parametrize("platform", PLACES)
@pytest.mark.parametrize(
    "typed", ["кщт16", "ρον16", "רםמ16", "قخى١٦", "พนืๅุ", "ron&-", "ron+ž", "ｒｏｎ１６", "ㄐㄟㄙㄅˊ"]
)
def test_a_key_means_the_same_in_every_layout(platform, typed):
    events = [key_event(ord(c.upper()), c, **place) for c, place in zip(typed, PLACES[platform], strict=True)]
    assert "".join(chr(latin_key(event, platform)) for event in events) == "RON16"


@pytest.mark.parametrize(
    ("event", "meant"),
    [
        ((ord("P"), "p", PLAIN, 27), "P"),  # Dvorak
        ((ord("'"), "'", PLAIN, 24), "'"),
        ((ord("+"), "+", Modifier.ShiftModifier, 10), "+"),  # Swiss
        ((ord("1"), "1", Modifier.KeypadModifier, 87), "1"),
        ((Key.Key_unknown, "", PLAIN, 27), "R"),
        ((ord("К"), "к"), "R"),
    ],
)
def test_what_a_key_says_counts_before_where_it_lies(event, meant):
    assert chr(latin_key(key_event(*event), "linux")) == meant


def test_letters_and_shortcuts_work_under_a_russian_layout(window):
    page = window.page
    page.viewer.composer.choose(turnable_cell(window))
    laid = page.viewer.composer.draft.moves[0]
    type_in(window, "кщт")
    assert (
        page.viewer.composer.draft.moves[0] != laid,
        page.farms.isChecked(),
        bool(page.board.pointed),
    ) == (True,) * 3
    strike(window, ord("Я"), "", Modifier.ControlModifier)
    assert page.viewer.composer.draft.moves == []
    assert key_of(key_event(Key.Key_R, "", Modifier.ControlModifier)) != Key.Key_R


def test_a_number_box_takes_full_width_digits(form):
    form.layout().addWidget(box := QSpinBox())
    box.show()
    box.setFocus()
    box.selectAll()
    compose(form, "", "４")
    type_in(form, "２")
    assert box.value() == 42


# Language and theme


@pytest.mark.parametrize(("setting", "value"), [("theme", "dark"), ("language", "zh_TW")])
def test_a_new_language_or_theme_keeps_the_draft_and_the_view(window, setting, value):
    mouse, old = Mouse(window), window.page
    mouse.choose(lambda target: target.move.verb == "tile")
    mouse.choose(lambda target: target.move.verb == "place")
    old.board.zoom(1.5)
    old.farms.click()
    moves, camera = list(old.viewer.composer.draft.moves), old.board.camera
    setattr(window.settings, setting, value)
    window._on_settings()
    page = window.page
    settle()
    assert (page is old, page.board.camera, page.board.framing) == (False, camera, Framing.FREE)
    assert page.farms.isChecked()
    mouse.confirm()
    assert [turn.move for turn in until(lambda: window.table.history)] == moves
