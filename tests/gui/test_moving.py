"""Making one move: trying, turning, taking back, confirming."""

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from carcanet.engine import parse_move
from carcanet.engine.aids import outlook
from carcanet.expansions.dragon import FAIRY
from carcanet.expansions.sheep import FLOCKS
from gui.art.places import locate, spot_point
from gui.story.cards import cards_for
from gui.turn.choices import tool_id
from gui.turn.composer import Composer
from gui.turn.draft import Draft
from gui.window.board.camera import cell_rect
from gui.window.play.screen import PlayScreen
from tests.gui.hands import LEFT, PLAYERS, Keyboard, Mouse, click, local_table, settle, showing, until
from tests.scene import Scene, piece


@pytest.fixture
def mouse(open_window):
    window = open_window(table=local_table())
    showing(window, PlayScreen)
    settle()
    return Mouse(window)


def _composer(scene):
    sent = []
    return Composer(scene.state, PLAYERS, lambda: None, sent.extend), sent


def test_nothing_is_sent_until_confirmed_and_all_can_be_taken_back(mouse):
    page, table = mouse.page, mouse.window.table
    digest, draft = table.game.digest(), page.viewer.composer.draft
    mouse.choose(lambda target: target.move.verb == "tile")
    mouse.choose(lambda target: target.move.verb == "place")
    assert [move.verb for move in draft.moves] == ["tile", "place"]
    click(page.bar.handles["back"])
    click(page.bar.handles["back"])
    settle()
    assert (draft.moves, table.history, table.game.digest()) == ([], [], digest)
    assert list(page.board.scene.state.board.tiles) == [(0, 0)]


def test_the_round_buttons_on_the_board_confirm_a_tile_with_no_follower(mouse):
    mouse.choose(lambda target: target.move.verb == "tile")
    QTest.mouseClick(mouse.page.board, LEFT, pos=mouse.page.board.handle_positions()["confirm"].toPoint())
    assert [turn.move.verb for turn in until(lambda: mouse.window.table.history)] == ["tile", "pass"]


def test_another_spot_or_cell_replaces_the_choice(mouse):
    draft = mouse.page.viewer.composer.draft
    mouse.choose(lambda target: target.move.verb == "tile")
    for segment in (0, 1):
        mouse.choose(lambda target, segment=segment: target.move.segment == segment)
        assert [move.segment for move in draft.moves] == [None, segment]
    first = draft.cell
    mouse.choose(lambda target: target.move.verb == "tile")
    assert (len(draft.moves), draft.cell == first) == (1, False)


@pytest.mark.parametrize(
    ("tile", "cell", "turns"),
    [("CFFF", (0, 1), [1, 2, 3, 1]), ("CFFF", (0, -1), [2, 2, 2, 2]), ("FRFR", (1, 0), [0, 0, 0, 0])],
)
def test_rotation_goes_through_the_legal_ways_that_differ(tile, cell, turns):
    draft = Draft(Scene().draw(tile).state)
    draft.choose(draft.orientations(cell)[0], 0)
    seen = []
    for _ in turns:
        seen.append(draft.moves[0].turns)
        draft.rotate()
    assert seen == turns


def test_a_flying_machine_on_a_plain_field_has_four_ways():
    assert len(Draft(Scene("flier").draw("flier/FFFF.2").state).orientations((0, 1))) == 4


@pytest.mark.parametrize(
    ("expansion", "tile", "action", "chance"),
    [
        ("flier", "flier/FRFR.2", "fly follower", "roll"),
        ("sheep", "FRFR", "place shepherd 1,0:1", "token"),
        ("", "FRFR", "pass", "draw"),
    ],
)
def test_a_draft_stops_before_chance(expansion, tile, action, chance):
    draft = Draft(Scene(expansion).draw(tile).state)
    draft.choose(parse_move("tile 1,0 r0"), 0)
    draft.choose(parse_move(action), 1)
    assert (draft.question, draft.state.decision.kind) == (None, chance)


def test_after_the_roll_there_is_nothing_to_take_back(qapp):
    composer, _ = _composer(Scene("flier").turn("flier/FRFR.2 1,0", "fly follower", "roll 1"))
    assert (composer.draft.question.kind, composer.handles) == ("land", [])


def test_choosing_a_counter_is_one_click_and_shows_which_earns_a_message(qapp):
    composer, sent = _composer(
        Scene("messages", pieces="follower 0,0:0 p1", scores=[0, 6]).turn("CFFF 0,-1 r2")
    )
    assert composer.words[0] == "Bo, choose a counter for +4 (city)"
    assert [choice.label for choice in composer.choices] == [
        "Counter 6 → 10 · earns a message",
        "Messenger 0 → 4",
        "Counter · No message",
    ]
    composer.select(composer.choices[1].id)
    assert sent == [parse_move("advance messenger")]


def test_no_message_is_promised_to_a_player_who_may_not_draw(qapp):
    scene = Scene("messages", pieces="follower 0,0:0 p1", scores=[0, 6], preset="published")
    assert _composer(scene.turn("CFFF 0,-1 r2"))[0].choices[0].label == "Counter 6 → 10"


def test_stabling_shows_what_it_pays(qapp):
    scene = Scene("sheep", pieces="shepherd 0,0:3 p0; shepherd 0,0:3 p1", slots={FLOCKS: ((0, 4), (1, 3))})
    assert _composer(scene.turn("FFFF 0,1"))[0].choices[0].label == "Stable: +7"


@pytest.mark.parametrize("seal", ["on", "off"])
@pytest.mark.parametrize(("message", "worth"), [("farmers", 2), ("smallest-road", 1), ("knights", 0)])
def test_a_messages_card_shows_what_it_pays(qapp, seal, message, worth):
    pieces = "follower 0,0:0 p0; follower 0,0:1 p0; follower 0,0:3 p0"
    scene = Scene("messages", pieces=pieces, scores=[1, 0], message_seal=seal).turn("CFFF 0,-1 r2")
    scene.do("advance counter", "read", f"message {message}")
    (card,) = cards_for(scene.state.events, scene.state, PLAYERS)
    assert (card.title.startswith("Ann drew a message"), card.text.splitlines()[1]) == (
        True,
        f"Worth {worth}",
    )


def test_the_wheels_card_explains_the_event(qapp):
    scene = Scene("wheel").draw("wheel/FRFR.3")
    (card,) = cards_for(scene.state.events, scene.state, PLAYERS)
    assert card[1:3] == (
        "The pig on the wheel stopped at Storm",
        "Everyone scores 1 for each follower in their supply.",
    )


def test_a_refused_cell_says_why(mouse):
    mouse.click_at(cell_rect((1, 1)).center())
    assert mouse.page.bar.detail.text() == "A tile must touch another along a side."


@pytest.mark.parametrize(
    ("expansion", "tile", "cell", "why"),
    [
        ("", "FFFF", (0, -1), "This tile does not fit. The cell needs: city to the south."),
        (
            "river",
            "river/FWFW",
            (0, 1),
            "A river tile must continue the river, not turn it back, and leave it room to flow on.",
        ),
    ],
)
def test_the_reasons_for_a_cell(qapp, expansion, tile, cell, why):
    assert _composer(Scene(expansion).draw(tile))[0].why_not(cell) == why


def test_a_refused_spot_says_why(mouse):
    board, reasons = mouse.page.board, []
    scene = Scene("inns", pieces="follower 0,0:1 p1", farmers="off").lay("CRFR 1,0")
    board.show_scene(_composer(scene)[0].dress(board.scene))
    board.refused.disconnect()
    board.refused.connect(reasons.append)
    for spot in ("1,0:1", "1,0:3"):
        mouse.click_at(spot_point(scene.state, piece(f"any {spot} p0").spot))
    assert reasons == ["This feature already has a follower.", "This game is played without farmers."]


def test_a_hint_drafts_a_legal_move_and_says_why_but_sends_nothing(mouse):
    click(mouse.page.hint)
    until(lambda: mouse.page.bar.detail.text().startswith("Hint: "))
    assert mouse.page.viewer.composer.draft.moves[0] in mouse.window.table.game.decision.moves
    assert not mouse.window.table.history


def test_arrow_keys_go_to_the_choice_in_that_direction(mouse):
    keys, board = Keyboard(mouse.window), mouse.page.board
    for key, extreme in ((Qt.Key.Key_Down, max), (Qt.Key.Key_Up, min)):
        for _ in range(4):
            keys.key(key)
        assert locate(board.pointed.place).y() == extreme(
            locate(target.place).y() for target in board.scene.targets
        )


def _scroll(board, angle, pixels=(0, 0), phase=Qt.ScrollPhase.NoScrollPhase):
    at, nothing = QPointF(100, 100), (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(
        board, QWheelEvent(at, at, QPoint(*pixels), QPoint(*angle), *nothing, phase, False)
    )


def test_dragging_and_a_touchpad_pan_and_choose_nothing(mouse):
    board = mouse.page.board
    start = board.projection.to_screen(locate(board.scene.targets[0].place))
    mouse.drag(start.toPoint(), start.toPoint() + QPoint(40, 0))
    _scroll(board, (0, 120), (0, 30), Qt.ScrollPhase.ScrollUpdate)
    assert board.projection.to_screen(locate(board.scene.targets[0].place)) == start + QPointF(40, 30)
    assert not mouse.page.viewer.composer.draft.moves


def test_the_wheel_and_a_pinch_zoom_about_the_pointer_and_fit_undoes_it(mouse):
    board, at = mouse.page.board, QPointF(100, 100)
    camera, under = board.camera, board.projection.to_board(at)
    _scroll(board, (0, 120))
    device = QPointingDevice.primaryPointingDevice()
    pinch = QNativeGestureEvent(
        Qt.NativeGestureType.ZoomNativeGesture, device, 2, at, at, at, 0.25, QPointF()
    )
    QApplication.sendEvent(board, pinch)
    assert board.camera.zoom == pytest.approx(camera.zoom * 1.2 * 1.25)
    assert (board.projection.to_board(at) - under).manhattanLength() < 3
    click(mouse.page.fit)
    assert board.camera == camera


def test_the_prompt_explains_the_marks_on_the_drawn_tile(qapp):
    assert _composer(Scene("dragon").draw("dragon/CCFC.2"))[0].words[1] == (
        "Shield: counts as one more tile of its city. "
        "Portal: your follower may go on any free, unfinished feature."
    )


def test_enter_does_not_decline_a_message(qapp):
    scene = Scene("messages", pieces="follower 0,0:0 p0", scores=[1, 0], messenger="off").turn("CFFF 0,-1 r2")
    composer, sent = _composer(scene)
    composer.handle("confirm")
    assert (sent, [choice.label for choice in composer.choices]) == ([], ["Draw a message", "No message"])


@pytest.mark.parametrize(
    ("start", "texts"),
    [
        (0, ["Counter 1 → 5", "Messenger 0 → 4"]),
        (2, ["Counter 3 → 7 · earns a message", "Messenger 0 → 4"]),
        (1, ["Counter 2 → 6", "Messenger 0 → 4 · earns a message"]),
    ],
)
def test_the_promise_of_a_message_counts_the_fairys_points_still_to_come(qapp, start, texts):
    for number, text in enumerate(texts):
        scene = Scene("messages dragon", pieces="follower 0,0:0 p0", slots={FAIRY: (0, 0)}, scores=[start, 0])
        assert _composer(scene.turn("CFFF 0,-1 r2"))[0].choices[number].label == text
        assert outlook(scene.state) == [start + 1 + 4 + 3, 0]
        assert (scene.do(scene.moves[number]).asks == "read-message") == text.endswith("message")


def test_a_message_that_depends_on_a_later_choice_is_only_a_prospect(qapp):
    pieces = "follower 0,0:1 p0; follower 1,-1:0 p0"
    scene = Scene("messages", "FFRF -1,0 r3; CFFF 1,-1 r2", pieces, scores=[2, 0]).turn("CRRR 1,0")
    assert _composer(scene)[0].choices[0].label == "Counter 2 → 5 · may earn a message"


@pytest.mark.parametrize("expansions", ["dragon", "dragon messages"])
def test_the_points_shown_before_confirming_are_the_moves_own(qapp, expansions):
    composer, _ = _composer(Scene(expansions, pieces="follower 0,0:1 p1", slots={FAIRY: (0, 0)}).draw("CFFF"))
    composer.suggest([parse_move("tile 0,-1 r2"), parse_move("place follower 0,-1:0")])
    assert composer.trial.points == ((0, 4),)


def test_buttons_name_the_robbers_targets_and_the_extra_tile(qapp):
    scene = Scene("robbers messages").lay("robbers/FRFR 1,0")
    labels = [choice.label for choice in _composer(scene)[0].choices]
    assert labels == ["Bo · Counter", "Bo · Messenger", "Leave the robber"]
    scene = Scene("messages", pieces="follower 0,0:0 p0", scores=[1, 0], preset="published")
    scene.turn("CFFF 0,-1 r2").do("advance counter", "message another-tile")
    assert [choice.label for choice in _composer(scene)[0].choices] == ["Play another tile", "Take 2 points"]


def test_picking_a_figure_twice_keeps_it_and_picking_the_fairy_twice_puts_her_down(qapp):
    composer, _ = _composer(Scene("inns dragon").lay("FRFR 1,0"))
    for tool, left in ((("place", "big"), ("place", "big")), (("fairy", ""), ("place", "follower"))):
        for _ in range(2):
            assert composer.select(tool_id(tool))
        assert composer.tool == left


def test_the_second_click_of_a_double_click_confirms_nothing(mouse):
    mouse.choose(lambda target: target.move.verb == "tile")
    confirm, middle = mouse.page.bar.handles["confirm"], QPointF(20, 10)
    for kind in (QEvent.Type.MouseButtonDblClick, QEvent.Type.MouseButtonRelease):
        QApplication.sendEvent(
            confirm, QMouseEvent(kind, middle, middle, LEFT, LEFT, Qt.KeyboardModifier.NoModifier)
        )
    assert mouse.page.viewer.composer is not None


def test_esc_returns_the_keys_to_the_board_and_a_resting_mouse_keeps_its_caption(mouse):
    page, keys = mouse.page, Keyboard(mouse.window)
    keys.tab_to(page.history.list)
    keys.key(Qt.Key.Key_Escape)
    assert mouse.window.focusWidget() is page.board
    QTest.mouseMove(page.board, page.board.projection.to_screen(QPointF(50, 85)).toPoint())
    settle()
    page.refresh()
    assert page.board.caption.startswith("Field")
