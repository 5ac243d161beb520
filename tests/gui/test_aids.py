"""What the window counts for a player equals what the engine then pays."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from carcanet.bots.selfplay import play_out
from carcanet.engine.aids import appraise, tiles_that_fit
from carcanet.engine.awards import FINAL
from carcanet.engine.events import Scored
from carcanet.engine.flow import END
from carcanet.engine.tiles import KINDS
from carcanet.expansions import make_setup, new_game
from carcanet.expansions.dragon import FAIRY
from carcanet.expansions.mage import WIZARDS
from gui.art.places import locate, spot_point
from gui.art.scene.marks import guides
from gui.expansions.wheel import crown_place
from gui.story.lines import event_lines
from gui.turn.scene import Scene as BoardScene
from gui.window.board.board_view import BoardView
from gui.window.board.camera import cell_rect
from gui.window.panels.players import PlayersPanel
from gui.window.panels.track import ScoreTrack
from gui.window.play.screen import PlayScreen
from tests.art.pictures import painted
from tests.gui.hands import LEFT, PLAYERS, Mouse, click, local_table, settle, showing
from tests.scene import Scene, piece


def _hover(board, point):
    QTest.mouseMove(board, QPoint(1, 1))
    QTest.mouseMove(board, board.projection.to_screen(point).toPoint())
    settle()
    return board.caption


@pytest.fixture
def board(qtbot):
    board = BoardView()
    qtbot.addWidget(board)
    board.animated = False
    board.resize(1600, 1600)
    board.show()
    return board


def _ended(state):
    """The engine's own final scoring, run on a copy by emptying its deck."""
    state = state.copy()
    for design, count in list(state.deck.unseen.items()):
        for _ in range(count):
            state.deck.take(design)
    state.deck.buried.clear()
    state.go_to(END)
    state.advance()
    return state


@pytest.mark.parametrize("preset", ["house", "published"])
def test_hover_values_and_if_it_ended_now_equal_the_final_scoring(board, preset):
    setup, panel, checked = make_setup(["all"], preset), PlayersPanel(2), 0
    game = new_game(setup, 2, b"aids")
    for number, move in enumerate(play_out(setup, ["random"] * 2, b"aids")[1]):
        if game.decision.kind == "tile" and number % 15 == 0:
            ended = _ended(game.state)
            panel.show_state(game.state, PLAYERS, aids=True)
            assert [row.card.if_ended for row in panel.rows] == ended.scores
            board.show_scene(BoardScene(game.state.copy(), PLAYERS, aids=True))
            for award in (event.award for event in ended.events if isinstance(event, Scored)):
                assert award.occasion == FINAL
                if award.source in KINDS:
                    board.point_at(None, spot_point(game.state, award.spot))
                    _, owners, value = board.caption.split(" · ")
                    assert PLAYERS[award.player].name in owners
                    assert str(award.points) in value.partition(" now")[0].split()
                    checked += 1
        game.apply(move)
    assert checked > 50


def test_hovering_gives_owners_and_the_value_now_and_when_completed(board):
    scene = Scene("inns", "FCFC.1 0,-1 r1; inns/FRFR.2 1,0", "follower 0,0:0 p1")
    board.show_scene(BoardScene(scene.state.copy(), PLAYERS, aids=True))
    city, road = (piece(f"any {spot} p0").spot for spot in ("0,-1:0", "1,0:0"))
    assert _hover(board, spot_point(scene.state, city)) == "City · Bo · 3 now, 6 if completed"
    assert _hover(board, spot_point(scene.state, road)) == "Road · nobody's · 0 now, 4 if completed"
    # The closing tile adds its own two points.
    assert scene.turn("CFFF 0,-2 r2").scores == [0, 6 + 2]
    assert appraise(scene.state, city).now == [8]


def test_an_empty_cell_says_how_many_tiles_fit_and_dead_holes_are_marked(board):
    state = Scene(deck="FFFF FFFF FRFR CCCC").draw("FFFF").state
    board.show_scene(BoardScene(state, PLAYERS, aids=True))
    assert _hover(board, cell_rect((0, 1)).center()) == "Tiles left that fit here: 3"
    assert (tiles_that_fit(state, (1, 0)), BoardScene(state, PLAYERS, aids=True).dead_holes) == (1, [])
    assert BoardScene(Scene(deck="FFFF FRFR").state, PLAYERS, aids=True).dead_holes == [(0, -1)]


def test_the_farm_overlay_covers_each_owned_field_in_its_owners_colours(qapp):
    state = Scene(tiles="FFFF 0,1", pieces="follower 0,0:3 p0; follower 0,1:1 p1; follower 0,0:1 p0").state
    ((_, colours),) = BoardScene(state, PLAYERS, farms=True).owned_fields
    plain, farmed = (painted(guides(BoardScene(state, PLAYERS, farms=on))) for on in (False, True))
    points = [spot_point(state, piece(f"any {s} p0").spot).toPoint() for s in ("0,1:1", "0,0:3", "0,0:2")]
    inside = [plain.pixel(point) != farmed.pixel(point) for point in points]
    assert (colours, inside) == (["red", "blue"], [True, True, False])


@pytest.mark.parametrize("switch", ["on", "off"])
def test_the_set_up_turns_the_aids_and_hints_off(open_window, switch):
    page = showing(open_window(table=local_table(aids=switch, hints=switch)), PlayScreen)
    settle()
    shown = [
        bool(_hover(page.board, cell_rect((0, 0)).center())),
        page.players.rows[0].card.if_ended is not None,
        page.tabs.isTabVisible(page.tabs.indexOf(page.deck)),
        page.farms.isVisible(),
        page.hint.isVisible(),
    ]
    assert shown == [switch == "on"] * 5


def test_the_tiles_left_add_up_to_the_deck(open_window):
    window = open_window(table=local_table())
    page = showing(window, PlayScreen)
    page.tabs.setCurrentWidget(page.deck)
    Mouse(window).take_turn()
    settle()
    items = [page.deck.item(number) for number in range(page.deck.count())]
    assert sum(int(item.text()[2:]) for item in items if not item.isHidden()) == 69
    assert page.tiles_left.text() == "Tiles left: 69"


def test_a_line_of_the_history_and_the_arrow_bring_a_move_into_view(open_window):
    window = open_window(table=local_table())
    page, mouse = showing(window, PlayScreen), Mouse(window)
    for _ in range(12):
        mouse.take_turn()
        settle()
    board = page.board
    assert len(board.scene.last_tiles) == 2

    def look_away(cell):
        board.zoom(99)
        far = max(board.scene.state.board.tiles, key=lambda c: abs(c[0] - cell[0]) + 2 * abs(c[1] - cell[1]))
        board.bring_into_view(cell_rect(far).center() * 2 - cell_rect(cell).center())
        assert not board.projection.visible.intersects(cell_rect(cell))

    first, lines = window.table.history[0].move.cell, page.history.list
    look_away(first)
    lines.scrollToBottom()
    QTest.mouseClick(lines.viewport(), LEFT, pos=lines.visualItemRect(lines.item(lines.count() - 1)).center())
    assert board.projection.visible.contains(cell_rect(first).center())

    latest = [*board.scene.last_tiles.values()][-1]
    look_away(latest)
    QTest.mouseClick(board, LEFT, pos=board.arrow()[0].toPoint())
    assert board.projection.visible.contains(cell_rect(latest).center())
    click(page.fit)
    assert board.arrow() is None


def test_the_track_shows_each_counter_with_its_robbers(qapp):
    scene = Scene("robbers messages", pieces="follower 0,0:0 p1", scores=[7, 52])
    scene.turn(
        "robbers/CFFF 0,-1 r2", "robber counter p1", "robber messenger p0", "pass", "advance messenger"
    )
    track = ScoreTrack()
    track.show_state(scene.state, PLAYERS)
    assert track.standings == [
        ("counter", "red", 7),
        ("messenger", "red", 0),
        ("robber", "blue", 0),
        ("counter", "blue", 52),
        ("robber", "red", 52),
        ("messenger", "blue", 4),
    ]


def test_pointing_at_the_wheel_explains_its_sector(board):
    board.show_scene(BoardScene(Scene("wheel").state, PLAYERS))
    assert (
        _hover(board, locate(crown_place("plague", 1)))
        == "Plague · Everyone takes a follower home from the board."
    )


def test_the_history_gives_every_score_its_arithmetic(qapp):
    slots = {WIZARDS["witch"]: piece("witch 0,0:0 p0").spot, FAIRY: (0, 0)}
    scene = Scene("mage dragon", "FCFC.1 0,-1 r1", "follower 0,0:0 p1", slots=slots).turn("CFFF 0,-2 r2")
    assert [line.text for line in event_lines(scene.events, PLAYERS)] == [
        "Ann placed a tile",
        "Bo +4 · City: 3 tiles × 2, 1 shield × 2, witch −4",
        "Bo +3 · Fairy",
    ]
