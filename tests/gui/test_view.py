"""The view: plain data for one person in one language, which needs no Qt."""

import json
import re
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import grimp
import pytest
import trio

from carcanet.engine import parse_move
from carcanet.expansions import make_setup
from carcanet.expansions.sheep import FLOCKS
from carcanet.languages import language
from carcanet.table import Table
from gui.board.curves import encloses
from gui.expansions.look import Look
from gui.i18n import tr
from gui.turn.choices import Choice
from gui.turn.composer import Composer
from gui.turn.consequences import Consequences
from gui.turn.scene import Scene as BoardScene
from gui.turn.viewer import Viewer
from tests.gui.hands import PLAYERS
from tests.scene import Scene, piece

ROOT = Path(__file__).parents[2]


def test_two_people_play_a_whole_grand_game_in_two_languages_with_qt_out_of_reach():
    command = [sys.executable, "-m", "tests.gui.without_qt"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    game = json.loads(done.stdout)
    german, chinese = game["people"]
    assert game["tiles"] > 250
    assert len({*german["asked"], *chinese["asked"]}) > 20
    assert {*german["figures"]} >= {"follower", "dragon"}
    assert len(german["lines"]) == len(chinese["lines"]) > 500
    assert [text for text in chinese["said"] + chinese["lines"] if re.search("[A-Za-z]", text)] == []
    assert [text for text in german["said"] + german["lines"] if re.search("(?![甲乙])[一-龥]", text)] == []
    assert language("de").say("{who}, place your tile", {"who": "甲"}) in german["said"]
    assert language("zh_TW").say("{who} is placing a tile", {"who": "甲"}) in chinese["said"]


def test_no_two_folders_import_each_other():
    def folder(module):
        return module if (ROOT / module.replace(".", "/")).is_dir() else module.rpartition(".")[0]

    graph, needs = grimp.build_graph("gui", cache_dir=None), {}
    for module in graph.modules:
        imported = {folder(other) for other in graph.find_modules_directly_imported_by(module)}
        needs.setdefault(folder(module), set()).update(imported - {folder(module)})
    order = list(TopologicalSorter(needs).static_order())
    assert order.index("gui.turn") < order.index("gui.window")


@pytest.fixture
async def table(nursery):
    table = Table.local("Ann", setup=make_setup(), seed=b"seed")
    table.lobby.add_seat("Bo")
    table.lobby.start()
    nursery.start_soon(table.run)
    await _until(lambda: table.my_turn)
    return table


async def _until(condition):
    while not condition():
        await trio.sleep(0.001)


async def test_a_viewers_language_is_its_own(table):
    viewers = [Viewer(table, language(code), [table.seats[0].id]) for code in ("de", "zh_TW", "en")]
    for viewer in viewers:
        viewer.update()
    assert len({viewer.view().prompt.heading for viewer in viewers}) == 3
    assert tr("Confirm") == "Confirm"


async def test_what_is_not_on_offer_is_refused_and_changes_nothing(table):
    mover, other = (Viewer(table, language("en"), [table.seats[player].id]) for player in (0, 1))
    mover.update()
    other.update()
    before = mover.view()
    assert [mover.choose(id_) for id_ in ("", "confirm", "remind", "target 0 tile 9,9 r0")] == [False] * 4
    assert not other.choose(before.scene.targets[0].id)
    assert (mover.view().scene.targets, other.view().scene.targets) == (before.scene.targets, ())


async def test_after_a_take_back_the_history_starts_afresh(table):
    viewer = Viewer(table, language("en"))
    opening = viewer.update()
    assert viewer.choose(viewer.view().scene.targets[0].id)
    assert viewer.choose("confirm")
    await _until(lambda: table.history)
    news = viewer.update()
    assert (opening.afresh, news.afresh, news.lines[0].text) == (True, False, "Ann placed a tile")
    table.evening.take_back()
    await _until(lambda: not table.history)
    news = viewer.update()
    assert news.afresh
    assert [line.text for line in news.lines] == ["Ann took back 1 turn"]
    assert viewer.view().prompt.heading == "Ann, place your tile"


def composer_for(scene):
    return Composer(scene.state, PLAYERS, lambda: None, print)


def target_for(composer, move):
    targets = composer.dress(BoardScene(composer.draft.state, PLAYERS)).targets
    return next(target for target in targets if target.move == parse_move(move))


@pytest.mark.parametrize(("aids", "said"), [("on", "you +4 · coming home: your follower"), ("off", "")])
def test_a_move_says_what_it_would_score_where_aids_are_allowed(aids, said):
    composer = composer_for(Scene(aids=aids).lay("CFFF 0,-1 r2"))
    outcome = composer.outcome(target_for(composer, "place follower 0,-1:0"))
    assert (outcome.text, outcome.points, len(outcome.leaving)) == (
        (said, ((0, 4),), 1) if said else ("", (), 0)
    )


def test_a_cell_says_what_the_tile_would_do_for_another_player_and_changes_nothing():
    scene = Scene(pieces="follower 0,0:0 p1")
    scene.draw("CFFF")
    composer = composer_for(scene)
    closing = target_for(composer, "tile 0,-1 r2")
    said = "Bo +4 · coming home: Bo's follower"
    assert composer.outcome(closing) == (((1, 4),), (piece("follower 0,0:0 p1"),), said, True)
    assert (composer.draft.moves, composer.draft.turns) == ([], composer_for(scene).draft.turns)
    composer.choose(closing)
    follower = target_for(composer, "place follower 0,-1:1")
    composer.handle("back")
    assert composer.outcome(follower) == composer.outcome(Choice("gone", "")) == Consequences()


async def test_an_outcome_is_in_its_viewers_language(table):
    german = Viewer(table, language("de"))
    german.update()
    german.composer = composer_for(Scene().lay("CFFF 0,-1 r2"))
    target = target_for(german.composer, "place follower 0,-1:0")
    assert german.outcome(target).text == "du +4 · zurück: Meeple von dir"


def test_a_look_with_a_hook_that_nothing_calls_is_refused():
    with pytest.raises(TypeError, match="a Look has no hook named paint_land or tokns\\."):

        class Stale(Look):
            def land(self, state): ...
            def paint_land(self, painter, state): ...
            def tokns(self, state, colours, standing): ...
            def _helper(self): ...


def test_a_button_says_what_it_would_score():
    scene = Scene("sheep", pieces="shepherd 0,0:3 p0", slots={FLOCKS: ((0, 3),)})
    composer = composer_for(scene.turn("FFFF 0,1"))
    said = {"move stable": "you +3 · coming home: your shepherd", "move grow": ""}
    assert {choice.id: choice.outcome for choice in composer.choices} == said
    assert {choice.id: composer.outcome(choice).text for choice in composer.choices} == said


def test_a_point_is_inside_an_outline_only_where_it_is_enclosed():
    notched = (0j, 10 + 0j, 10 + 10j, 5 + 4j, 10j)
    points = (5 + 2j, 1 + 8j, 5 + 8j, -1 + 2j, 11 + 2j)
    assert [encloses(notched, point) for point in points] == [True, True, False, False, False]
