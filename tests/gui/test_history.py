"""Every event explains itself: its line in the history, and what that line lights."""

from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtTest import QTest

from carcanet.bots import choose
from carcanet.engine import parse_move
from carcanet.engine.aids import tiles_that_fit
from carcanet.engine.events import Scored
from carcanet.engine.flow import LAST_ROUND
from carcanet.engine.grid import Spot
from carcanet.engine.tiles import FIELD, KINDS
from carcanet.expansions import blank, dragon, robbers, sheep
from carcanet.expansions.flier import flight_path
from carcanet.table import Turn
from gui.art.places import spot_point
from gui.board.curves import CENTRE
from gui.board.light import light_feature
from gui.board.places import Pointer, corner_of
from gui.expansions import look_of
from gui.story.lines import COUNTED, HistoryLine
from gui.story.narrator import Narrator, TableNarrator, earlier_tiles
from gui.story.snapshot import snapshot
from gui.turn.prompts import about_tile
from gui.turn.scene import Scene as BoardScene
from gui.window.board.board_view import BoardView
from gui.window.board.camera import area_of
from gui.window.panels.history import History
from gui.window.panels.player_row import Detail
from gui.window.play.screen import PlayScreen
from tests.gui.hands import local_table, settle, showing, until
from tests.gui.told import GAMES, SIX, told_game
from tests.scene import Scene, design, piece, ring

pytestmark = pytest.mark.usefixtures("qapp")


def told(scene, *moves):
    narrator, lines = Narrator(), []
    for move in map(parse_move, moves):
        before, seat = scene.state.copy(), scene.who or 0
        turn = Turn(seat, move, tuple(scene.state.apply(move)))
        lines += narrator.tell(turn, before, scene.state.copy(), SIX)
    return lines


def texts(scene, *moves):
    return [line.text for line in told(scene, *moves)]


def spots(*texts):
    return {parse_move(f"at {text}").spot for text in texts}


@pytest.mark.parametrize("name", GAMES)
def test_every_score_lights_the_feature_that_its_arithmetic_counts(name):
    checked = 0
    for move in told_game(name).moves:
        awards = [event.award for event in move.turn.events if isinstance(event, Scored)]
        for award, line in zip(awards, [line for line in move.lines if line.is_score], strict=True):
            assert all(reason.times is None or reason.what in COUNTED for reason in award.reasons), award
            if award.source not in KINDS:
                continue
            board, light, first = move.after.board, line.light, award.reasons[0]
            assert light.spots == set(board.feature(award.spot).spots)
            assert award.player in [figure.owner for figure in light.pieces]
            if award.source == FIELD:
                assert len({board.feature(spot) for spot in light.beside}) + bool(light.cells) == first.times
            else:
                assert (len(light.extent), light.beside) == (first.times, set())
            checked += 1
    assert checked > 5


def test_a_field_is_lit_with_its_completed_cities_and_no_other_segment():
    scene = Scene("", "CFFF 0,-1 r2; CFFF 1,-1", "follower 0,-1:1 p1; follower 1,-1:0 p0", deck="FFRF")
    lines = told(scene.lay("FFRF -1,0 r3"), "pass")
    light = next(line.light for line in lines if "Field" in line.text)
    assert light.spots == spots("0,-1:1", "1,-1:1")
    assert light.beside == spots("0,-1:0", "0,0:0")
    assert (light.pieces, light.points) == ((piece("follower 0,-1:1 p1"),), ((1, 3),))

    board = BoardView()
    board.animated = False
    board.resize(600, 600)
    board.show_scene(BoardScene(scene.state, SIX))
    board.frame(area_of(light))
    plain = board.grab().toImage()
    board.light = light._replace(pieces=(), points=())
    lit = board.grab().toImage()
    state = scene.state
    bare = {spot for cell in state.board.tiles for spot in state.board.spots(cell)} - {
        p.spot for p in state.pieces
    }

    def dimmed(spot):
        at = board.projection.to_device(spot_point(state, spot)).toPoint()
        return lit.pixelColor(at).lightness() < 0.65 * plain.pixelColor(at).lightness()

    assert {spot for spot in bare if not dimmed(spot)} == (light.spots | light.beside) & bare


def test_a_score_stays_as_it_was_when_its_feature_has_grown():
    scene = Scene("messages", "", "follower 0,0:1 p0; follower 0,0:0 p0", scores=[1, 0])
    told(scene.lay("CFFF 0,-1 r2"), "pass", "advance counter", "read")
    *_, line = told(scene, "message smallest-road", "advance counter")
    scene.lay("FRFR 1,0")
    assert (line.text, line.light.spots) == ("Ann +1 · Road: 1 tile × 1", spots("0,0:1"))
    assert light_feature(scene.state, Spot((0, 0), 1)).spots > line.light.spots


def test_a_telling_may_begin_among_the_choices_of_counter_for_a_show_or_a_ringmaster():
    show = Scene("circus messages", "FFFF 0,3", "follower 0,0:1 p1", messages="published")
    show.turn("circus/FFRF.2 0,1 r1").turn("circus/CFFF 0,4 r2").do("animal 7")
    assert texts(show, "advance counter")[0].startswith("Bo +7")
    master = Scene("circus inns messages", "", "ringmaster 0,0:0 p0; big 0,0:0 p1", messages="published")
    assert texts(master.turn("circus/CFFF 0,-1 r2"), "advance counter")[0].startswith("Ann +2")


def test_clicking_a_score_lights_it_until_the_next_click(open_window):
    window = open_window(table=local_table())
    page, table = showing(window, PlayScreen), window.table
    while not any(table.game.scores):
        count = len(table.history)
        table.play([choose("easy", table.game.state, b"%d" % count)])
        until(lambda count=count: page.viewer.moves_told == count + 1)
    award = next(event.award for event in table.history[-1].events if isinstance(event, Scored))
    listed = page.history.list
    assert f"+{award.points}" in listed.item(0).text()
    QTest.mouseClick(
        listed.viewport(), Qt.MouseButton.LeftButton, pos=listed.visualItemRect(listed.item(0)).center()
    )
    assert page.board.light.spots == set(table.game.state.board.feature(award.spot).spots)
    assert page.board.projection.visible.contains(area_of(page.board.light))
    QTest.mouseClick(page.board, Qt.MouseButton.LeftButton)
    assert (page.board.light, page.viewer.composer.draft.moves) == (None, [])
    # A screen that opens now tells the same as the one that followed the game.
    assert [line for lines in TableNarrator().moves(snapshot(table)) for line in lines] == page.history.lines


LINES = {
    "Ann placed a follower on a road": lambda: texts(Scene().lay("FRFR 1,0"), "place follower 1,0:0"),
    "Ann placed a follower in a field": lambda: texts(Scene().lay("FRFR 1,0"), "place follower 1,0:1"),
    "Ann placed no figure": lambda: texts(Scene().lay("FRFR 1,0"), "pass"),
    "Ann filled a hole with the blank": lambda: texts(Scene("blank", ring(5, 5)), "blank 5,5"),
    "Ann placed the abbot in a monastery": lambda: texts(Scene("abbot").lay("FFFF 0,1"), "place abbot 0,1:0"),
    "Bo was outnumbered, 1 to 2 · City": lambda: texts(
        Scene("inns", "", "big 0,0:0 p0; follower 0,0:0 p1").lay("CFFF 0,-1 r2"), "pass"
    ),
    "Bo had no strength there, and scored nothing · City": lambda: texts(
        Scene("mayor", "", "mayor 0,0:0 p1").lay("CFFF 0,-1 r2"), "pass"
    ),
    "A hill broke the tie: Bo beat Ann · City": lambda: texts(
        Scene(
            "sheep", "sheep/CFRR 5,5; CFFF 5,4 r2", "follower 5,5:0 p1; follower 5,4:0 p0", deck="FRFR"
        ).lay("FRFR 1,0"),
        "pass",
    ),
    "Bo's flock of 3 was never stabled, and scored nothing": lambda: texts(
        Scene("sheep", "FFFF 5,5", "shepherd 5,5:1 p1", deck="FRFR", slots={sheep.FLOCKS: ((1, 3),)}).lay(
            "FRFR 1,0"
        ),
        "pass",
    ),
    "Bo's robber robbed Ann": lambda: texts(
        Scene(
            "robbers", "", "follower 0,0:0 p0", slots={robbers.ROBBERS: (robbers.Robber(1, 0, "counter"),)}
        ).lay("CFFF 0,-1 r2"),
        "pass",
    ),
    "Bo took the wagon home": lambda: texts(
        Scene("mayor", "", "wagon 0,0:0 p1").turn("CFFF 0,-1 r2"), "pass"
    ),
}


@pytest.mark.parametrize("line", LINES)
def test_the_history_says(line):
    assert line in LINES[line]()


@pytest.mark.parametrize("name", GAMES)
def test_no_pass_and_no_homecoming_goes_unexplained(name):
    vague = [
        line.text for line in told_game(name).lines if line.text.endswith(("passed", "follower went home"))
    ]
    assert vague == []


def test_the_later_expansions_say_who_and_where():
    said = " | ".join(line.text for name in GAMES for line in told_game(name).lines)
    for words in (
        "on top of a tower",
        "'s follower prisoner",
        "captured nobody",
        "through the portal · ",
        "The plague sent",
        "The crop circle sent",
        "turned a ferry",
        "left the ferries",
        "left the robber",
    ):
        assert words in said


def test_the_dragons_trail_is_its_whole_hunt():
    moves = told_game("house").moves
    steps = [n for n, move in enumerate(moves) if move.turn.move.verb == "dragon"]
    for number in steps:
        assert moves[number].trail[-2:] == (moves[number].before[dragon.DRAGON], moves[number].turn.move.cell)
    assert max(len(moves[number].trail) for number in steps) == dragon.HUNT_STEPS + 1
    assert not all(move.trail for move in moves[steps[0] :])


def test_both_tiles_of_a_builders_turn_are_marked():
    scene = Scene("traders", "", "follower 0,0:1 p0; builder 0,0:1 p0").turn("FRFR 1,0").turn("FRFR 2,0")
    assert earlier_tiles([SimpleNamespace(events=scene.turn("FRFR 3,0").events)]) == [(0, (1, 0))]
    assert earlier_tiles([SimpleNamespace(events=scene.turn("FFFF 0,1").events)]) == []


def test_a_flier_is_warned_of_where_it_cannot_land():
    look, fly = look_of("flier"), parse_move("fly follower")
    state = Scene("flier").lay("flier/FFFF.1 0,1 r2").state
    assert look.button(state, fly, SIX).text == "Fly: Follower · cannot land"
    near, far, _ = flight_path(state)
    state.board.lay(far, design("FFFF"), 0)
    assert look.button(state, fly, SIX).text == "Fly: Follower · lands 1 in 3"
    assert [look.caption(state, Pointer(corner_of(cell) + CENTRE)) for cell in (near, far)] == [
        "On a roll of 1 the flier cannot land, and comes home",
        "On a roll of 2 the flier lands here",
    ]


def test_the_wolfs_odds_allow_for_the_tokens_drawn():
    state = Scene("sheep", slots={sheep.FLOCKS: ((0, 4), (1, 2), (1, 2))}).state
    assert look_of("sheep").button(state, parse_move("grow"), SIX).text == "Grow: wolf 2 in 15"


def test_a_bazaar_promises_no_auction_in_the_last_round():
    state = Scene("bridges").draw("bridges/FFFF").state
    assert "auction" in about_tile(state, state.drawn)
    state[LAST_ROUND] = True
    assert "auction" not in about_tile(state, state.drawn)


def test_an_unplayed_blank_or_abbey_fits_a_hole():
    for name in ("blank", "mayor"):
        state = Scene(name, ring(5, 5), deck="CCCC").state
        assert (tiles_that_fit(state, (5, 5)), tiles_that_fit(state, (5, 3))) == (2, 0)
    assert (
        tiles_that_fit(Scene("blank", ring(5, 5), deck="CCCC", slots={blank.PLAYED: (0, 1)}).state, (5, 5))
        == 0
    )


@pytest.mark.parametrize("width", [200, 324])
def test_no_line_is_cut_off(width, qtbot):
    history = History()
    qtbot.addWidget(history)
    lines = [HistoryLine(0, "W" * 60), *(line for line in told_game("house").lines if line.is_score)][:60]
    history.add(lines, [player.colour for player in SIX])
    history.resize(width, 300)
    history.show()
    settle()
    for item in map(history.list.item, range(history.list.count())):
        box, metrics = history.list.visualItemRect(item), QFontMetrics(item.font())
        assert box.right() < history.list.viewport().width()
        assert (box.width() - 30) * (box.height() // metrics.height()) >= metrics.horizontalAdvance(
            item.text()
        )


def test_six_players_at_150_percent_leave_room_for_the_history_and_show_who_you_are(open_window):
    window = open_window(table=local_table(["all"], others=(), bots=("random",) * 5))
    page = showing(window, PlayScreen)
    assert [row.name for row in page.players.rows if row.card.is_you] == ["Ann"]
    window.resize(911, 480)
    until(lambda: any(row.detail is Detail.LINE for row in page.players.rows))
    settle()
    assert page.history.list.viewport().height() >= 6 * 23
    assert page.history.mapTo(page, page.history.rect().bottomLeft()).y() < page.height()
    assert [row.name for row in page.players.rows if row.detail > Detail.LINE] == ["Ann"]
    other = next(row for row in page.players.rows if row.detail is Detail.LINE)
    QTest.mouseClick(other, Qt.MouseButton.LeftButton)
    assert [row for row in page.players.rows if row.detail > Detail.LINE] == [other]
