"""The view of a board that has outgrown the window, and what must stay in sight on it."""

from functools import cache

import pytest
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from carcanet.engine.chance import Generator
from carcanet.engine.grid import Spot
from carcanet.engine.tiles import ENCIRCLED
from carcanet.expansions import DESIGNS, make_setup, new_game
from carcanet.expansions.dragon import FAIRY
from carcanet.expansions.mage import WIZARDS
from gui.art import region
from gui.art.places import locate
from gui.board.places import OnSegment, Place
from gui.turn.composer import Composer
from gui.turn.layout import tokens
from gui.turn.scene import Scene
from gui.window.board.board_view import BoardView
from gui.window.board.camera import cell_rect
from tests import scene as arranged
from tests.gui.hands import LEFT, PLAYERS, click, settle


@cache
def turns():
    """Of a sprawling game: the state before each tile is laid."""
    game, luck, states = new_game(make_setup(["inns"]), 2, b"far"), Generator(3), []
    while game.decision:
        if game.decision.kind == "tile":
            states.append(game.state.copy())
        game.apply(luck.choice(game.decision.moves))
    return states


def latest(state):
    return next(reversed(state.board.tiles))


def show(board, state, mine=False):
    scene = Scene(state, PLAYERS, {0: latest(state)})
    board.show_scene(Composer(state, PLAYERS, lambda: None, print).dress(scene) if mine else scene)


@pytest.fixture
def board(qtbot):
    board = BoardView()
    qtbot.addWidget(board)
    board.animated = False
    board.resize(1024, 530)
    board.show()
    settle()
    return board


def test_every_tile_is_seen_being_laid_at_a_size_that_can_be_read(board):
    for state in turns():
        show(board, state)
        assert board.camera.zoom >= 64
        assert board.projection.visible.contains(cell_rect(latest(state)))
    assert board.outgrown


def test_a_view_that_the_player_has_moved_stays_until_asked_to_follow(board):
    show(board, turns()[60])
    assert board.follow_button.isHidden()
    board.pan(QPointF(40, 40))
    camera = board.camera
    for state in turns()[61:]:
        show(board, state, mine=True)
    assert board.camera == camera
    QTest.keyClick(board, Qt.Key.Key_F)
    assert all(board.projection.visible.contains(cell_rect(cell)) for cell in state.board.tiles)
    click(board.follow_button)
    assert (board.camera.zoom, board.follow_button.isHidden()) == (64, True)


def test_the_button_to_follow_keeps_off_the_latest_tile(board):
    show(board, state := turns()[60])
    board.pan(QPointF(1, 1))
    usual, tile = QRectF(board.follow_button.geometry()), cell_rect(latest(state))
    board.pan(usual.center() - board.projection.to_screen(tile.center()))
    assert usual.contains(board.projection.to_screen(tile.center()))
    assert not usual.intersects(QRectF(board.follow_button.geometry()))


def test_a_player_may_look_away_from_a_tile_on_trial(board):
    composer = Composer(turns()[-1], PLAYERS, lambda: None, print)
    composer.suggest([min(turns()[-1].decision.moves, key=lambda move: move.cell)])
    scene = composer.dress(Scene(turns()[-1], PLAYERS))
    board.show_scene(scene)
    board.pan(QPointF(-5000, 0))
    board.show_scene(scene)
    assert not board.projection.visible.intersects(cell_rect(scene.trial_cell))


def test_signposts_count_the_places_out_of_view_and_lead_to_them(board):
    show(board, turns()[-1], mine=True)
    unseen = [
        target
        for target in board.scene.targets
        if not board.projection.visible.contains(locate(target.place))
    ]
    assert sum(sign.choices for sign in board.signposts()) == len(unseen) > 0
    sign = board.signposts()[0]
    QTest.mouseClick(board, LEFT, pos=sign.at.toPoint())
    show(board, turns()[-1], mine=True)
    assert board.projection.visible.contains(sign.nearest)
    assert board.following


def test_a_notice_keeps_off_the_latest_tile(board):
    notice, corners = QWidget(board), set()
    notice.resize(300, 180)
    board.corners.add(notice)
    notice.show()
    for state in turns()[40:]:
        show(board, state)
        tile = cell_rect(latest(state))
        on_screen = QRectF(*map(board.projection.to_screen, (tile.topLeft(), tile.bottomRight())))
        assert not on_screen.intersects(QRectF(notice.geometry()))
        corners.add(notice.pos().toTuple())
    assert len(corners) > 1


@pytest.mark.parametrize("turns", range(4))
def test_a_monk_stands_within_his_monasterys_wall_and_an_abbot_in_his_garden(qapp, turns):
    places = [
        (design, turns, index)
        for design in DESIGNS.values()
        for index, segment in enumerate(design.segments)
        if segment.kind in ENCIRCLED
    ]
    assert len(places) > 20
    for place in places:
        assert region(*place).contains(locate(Place((0, 0), 0j, OnSegment(*place, doorstep=True)))), place


@pytest.mark.parametrize("segment", range(4))
def test_the_fairy_hides_no_follower(qapp, segment):
    state = arranged.Scene("dragon", pieces=f"follower 0,0:{segment} p0", slots={FAIRY: (0, 0)}).state
    fairy, follower = tokens(state, ["red", "blue"])
    assert (fairy.figure, QLineF(locate(fairy.place), locate(follower.place)).length() > 25) == (
        "fairy",
        True,
    )


@pytest.mark.parametrize("segment", range(2))
def test_nor_does_the_mage(qapp, segment):
    slots = {WIZARDS["mage"]: Spot((0, 0), segment)}
    state = arranged.Scene("mage", pieces=f"follower 0,0:{segment} p0", slots=slots).state
    follower, mage = tokens(state, ["red", "blue"])
    assert (mage.figure, QLineF(locate(mage.place), locate(follower.place)).length() > 25) == ("mage", True)
