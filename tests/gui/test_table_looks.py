"""What moves on the table, what is announced, and how it makes room."""

from dataclasses import replace
from itertools import combinations
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QInputDevice, QPointingDevice, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from carcanet.engine import parse_move
from carcanet.engine.events import Happened
from carcanet.expansions import make_setup
from carcanet.expansions.circus import ANIMALS
from gui.art import figure_pixmap
from gui.art.places import locate
from gui.board.places import middle_of
from gui.board.targets import SPOT, Target
from gui.story.cards import Card, cards_for
from gui.story.last_tiles import announcement
from gui.story.players import PlayerCard, player_cards
from gui.story.result import by_scores
from gui.turn.scene import Scene as BoardScene
from gui.turn.view import stage_of
from gui.window.board import sprites
from gui.window.board.board_view import BoardView
from gui.window.controls.widgets import row
from gui.window.panels import flights
from gui.window.panels.player_row import Detail, PlayerRow
from gui.window.panels.players import PlayersPanel
from gui.window.play.screen import PlayScreen
from tests.gui.hands import PLAYERS, Mouse, click, local_table, settle, showing, until
from tests.scene import Scene, ring

FOUR = [*PLAYERS, SimpleNamespace(name="Cy", colour="green"), SimpleNamespace(name="Di", colour="yellow")]


@pytest.fixture
def board(qtbot):
    board = BoardView()
    qtbot.addWidget(board)
    board.resize(600, 400)
    board.show()
    return board


def on_screen(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


def test_followers_fly_home_and_points_to_their_owners_who_show_them_on_arrival(qtbot, monkeypatch):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(flights, "time", SimpleNamespace(monotonic=lambda: clock.now))
    screen, board, players = QWidget(), BoardView(), PlayersPanel(2)
    qtbot.addWidget(screen)
    screen.setLayout(row((board, 2), (players, 1)))
    screen.resize(900, 400)
    screen.show()
    under_way = flights.Flights(screen, board, players).under_way
    scene = Scene(pieces="follower 0,0:0 p0; follower 0,0:0 p1").turn("CFFF 0,-1 r2")
    players.show_state(scene.state, PLAYERS, aids=False)
    board.show_scene(BoardScene(scene.state, PLAYERS), scene.events)

    assert sorted((each.figure, each.points) for each in under_way) == [("", 4)] * 2 + [("follower", 0)] * 2
    assert all(on_screen(board).contains(each.geometry()) for each in under_way)
    scores = [each.geometry() for each in under_way if each.points]
    assert not any(one.intersects(other) for one, other in combinations(scores, 2))
    for clock.now, left in ((1.29, 4), (1.74, 2)):
        landing = [each for each in under_way if bool(each.points) == (left == 2)]
        until(lambda landing=landing: all(on_screen(f.row).contains(f.geometry().center()) for f in landing))
        assert (len(under_way), [shown.score for shown in players.rows]) == (left, [0, 0])
    clock.now = 2
    until(lambda: not under_way)
    assert [shown.score for shown in players.rows] == [4, 4]


def test_a_hurried_frame_makes_few_pictures_and_later_ones_are_whole(board, monkeypatch):
    scene = BoardScene(Scene(tiles=f"FFFF 0,2; {ring(0, 2)}", pieces="follower 0,2:0 p0").state, PLAYERS)
    board.animated = False
    board.show_scene(scene)
    whole, made, render = board.grab().toImage(), [], sprites.render
    monkeypatch.setattr(sprites, "render", lambda *wish: made.append(wish) or render(*wish))
    monkeypatch.setattr(sprites, "_MAKING_SECONDS", 1e-9)
    board.animated, board.easel.sprites = True, sprites.Sprites()
    # The last board's pictures stand in.
    assert (board.grab().toImage() == whole, len(made)) == (True, 1)
    board.easel.sprites = sprites.Sprites()
    assert board.grab().toImage() != whole
    until(lambda: board.grab().toImage() == whole)


def test_the_last_tiles_are_announced_three_times():
    scene, said = Scene(deck=" ".join(["FRFR"] * 8 + ["FFRR"] * 4), players=4), {}
    while scene.asks:
        before = scene.state.tiles_to_lay
        if words := announcement(before, scene.do(scene.moves[-1]).state):
            said[scene.state.tiles_to_lay] = words
    assert said == {10: "Only 10 tiles left", 3: "Only 3 tiles left", 0: "The last tile!"}


def test_each_show_has_its_own_animal(qapp):
    scene = BoardScene(Scene("circus").state, PLAYERS, {0: (0, 0)})
    shows = [Happened("animal", 0, str(worth), (0, 0)) for worth in ANIMALS]
    cards = list(cards_for(shows, scene.state, PLAYERS))
    assert cards[-1].title == "Star of the show: Elephant, worth 7"
    assert [token.figure for show in shows for _, token in scene.journeys(show)] == [c.figure for c in cards]
    assert len({bytes(figure_pixmap(card.figure, 24).toImage().bits()) for card in cards}) == len(ANIMALS)


def test_the_panels_fold_away_and_the_game_goes_on(open_window):
    window = open_window(table=local_table(["messages"]))
    page = showing(window, PlayScreen)
    window.resize(910, 480)
    settle()
    open_size = page.board.size()
    click(page.fold)
    until(lambda: page.board.width() > open_size.width() + 200 and page.board.height() > open_size.height())
    assert (page.history.isVisible(), all(row.isVisible() for row in page.players.rows)) == (False, True)
    Mouse(window).take_turn()
    assert (window.settings.folded, page.history.isVisible()) == (True, False)
    QTest.keyClick(page.board, Qt.Key.Key_B)
    until(page.history.isVisible)


def test_in_a_small_window_no_auction_or_card_hides_what_is_being_decided(open_window):
    window = open_window(table=local_table(), folded=True)
    page = showing(window, PlayScreen)
    window.resize(910, 480)
    sale = Scene("bridges").lay("bridges/FFFF 0,1").decline_until("lot").do("lot base/CFFF", "lot base/FFFF")
    page.stage.show_stage(stage_of(sale.state, PLAYERS), PLAYERS)
    page._arrange()
    until(page.history.isVisible)
    settle()
    assert not on_screen(page.stage).intersects(on_screen(page.board))
    assert not page.fold.isEnabled()

    window.settings.folded = False
    page.refresh()
    settle()
    page.board.zoom(2)
    page.cards.deal([Card("tile-back", "Tip", "A few words. " * 12)], page.viewer.state)
    assert (page.cards.isVisible(), on_screen(page.cards).intersects(on_screen(page.board))) == (True, False)
    window.resize(1600, 1000)
    page.board.fit()
    until(lambda: on_screen(page.board).contains(on_screen(page.cards)))


def test_a_card_has_the_hand_the_team_and_how_the_seat_differs(open_window):
    switches = {"hand": "2", "teams": "sum", "head_start.red": "10", "hints.blue": "off"}
    table = local_table(others=("Bo", "Cy", "Di"), **switches)
    showing(open_window(table=table), PlayScreen)
    state = table.game.state
    cards = {card.colour: card for card in player_cards(state, table.seats, aids=False)}
    assert [len(card.hand) for card in cards.values()] == [len(state.hand(seat)) for seat in range(4)]
    assert all(card.hand and list(card.held) == ["follower"] for card in cards.values())
    partner = cards[cards["red"].partner]
    assert cards["red"].notes == (f"Team with {partner.name}: 10", "head start 10")
    assert cards["blue"].notes[1:] == ("no hints",)
    assert (partner.partner, partner.score, partner.team_score) == ("red", 0, 10)


def test_a_tip_is_whole_where_the_players_have_pushed_the_history_out_of_view(open_window):
    window = open_window(table=local_table(others=("Bo", "Cy", "Di"), teams="sum", hand="2"))
    window.resize(910, 480)
    page = showing(window, PlayScreen)
    settle()
    page.cards.deal([Card("tile-back", "Tip", "A few words. " * 12)], page.viewer.state)
    assert page.cards.visibleRegion().boundingRect() == page.cards.rect()


def test_notes_that_do_not_fit_side_by_side_stand_one_under_another(qtbot):
    notes = ("Team with Bo: 0", "head start 10", "no aids or marks", "no hints")
    qtbot.addWidget(row := PlayerRow())
    row.show_card(PlayerCard("Ann", hand=("base/CFFF",) * 3, notes=notes))
    row.resize(900, 100)
    assert row.note_lines() == [" · ".join(notes)]
    wide = row.height_with(Detail.LINE)
    row.resize(260, 100)
    assert (row.note_lines(), row.height_with(Detail.LINE) > wide) == (list(notes), True)


@pytest.mark.parametrize(
    ("teams", "scores", "headline", "story", "order"),
    [
        (
            "sum",
            [50, 40, 10, 30],
            "Bo and Di win with 70 points",
            "10 points ahead of Ann and Cy.",
            [1, 3, 0, 2],
        ),
        ("lower", [9, 9, 20, 30], "Bo and Di win with 9 points", "The partners' higher score", [3, 1, 2, 0]),
        ("sum", [5, 6, 5, 4], "Ann, Bo, Cy and Di share the win with 10 points", "Level", [0, 2, 1, 3]),
    ],
)
def test_the_best_team_wins_whoever_has_the_most_points(teams, scores, headline, story, order):
    result = by_scores(FOUR, make_setup([], switches={"teams": teams}), scores)
    assert (result.headline, result.story(scores)[: len(story)], result.order) == (headline, story, order)


@pytest.mark.parametrize("platform", ["wayland", "cocoa", "xcb"])
def test_a_wheel_zooms_though_it_calls_itself_a_touchpad(board, monkeypatch, platform):
    monkeypatch.setattr(QApplication, "platformName", lambda: platform)
    kind, can = QInputDevice.DeviceType.TouchPad, QInputDevice.Capability.Scroll
    device = QPointingDevice("any mouse", 9, kind, QPointingDevice.PointerType.Finger, can, 1, 3)

    def zoom_by(angle, phase):
        before, at, plain = board.camera.zoom, QPointF(50, 50), Qt.KeyboardModifier.NoModifier
        rest = Qt.MouseButton.NoButton, plain, phase, False, Qt.MouseEventSource.MouseEventNotSynthesized
        board.wheelEvent(QWheelEvent(at, at, QPoint(0, 2), QPoint(0, angle), *rest, device))
        return round(board.camera.zoom / before, 2)

    assert zoom_by(120, Qt.ScrollPhase.NoScrollPhase) == 1.2
    assert zoom_by(30, Qt.ScrollPhase.NoScrollPhase) == (1 if platform == "xcb" else 1.05)
    assert zoom_by(120, Qt.ScrollPhase.ScrollUpdate) == 1
    if platform != "xcb":
        # Straight after a stroke, and by the odd amounts of a smooth wheel.
        assert zoom_by(16, Qt.ScrollPhase.NoScrollPhase) == 1.02


@pytest.mark.parametrize("following", [True, False])
def test_the_view_goes_to_a_far_choice_while_a_tile_is_on_trial(board, following):
    state = Scene(tiles="FFFF 0,1; FFFF 20,1; FFFF 40,1").state
    near, far = (Target(parse_move(f"place follower {x},1:0"), 1, SPOT, middle_of((x, 1))) for x in (20, 40))
    board.animated = False
    scene = BoardScene(state, PLAYERS, trial_cell=(0, 1))
    board.show_scene(scene)
    board.following = following
    for wanted, chosen in ((near, None), (far, far)):
        assert not board.projection.visible.contains(locate(wanted.place))
        board.show_scene(replace(scene, targets=[near, far], chosen=chosen))
        assert board.projection.visible.contains(locate(wanted.place))
