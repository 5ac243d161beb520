"""Tests of Wishing Wells. `test_walkthrough.py` runs them in a copy of the project that has it."""

import json
import pickle

import pytest

from carcanet.bots import choose
from carcanet.cli import main
from carcanet.expansions.wells import COINS
from carcanet.records import read_record
from gui.story.lines import turn_lines
from gui.turn.composer import Composer
from gui.window.lobby.screen import LobbyScreen
from tests.gui.conftest import guest, open_window  # noqa: F401
from tests.gui.hands import PLAYERS, Mouse, click, local_table, play_to_the_end, showing, until
from tests.gui.tour import turn_to_the_rules
from tests.scene import Scene


def _at_a_well(**switches):
    return Scene("wells", **switches).turn("wells/CFFF 0,1 r2", "place pilgrim 0,1:0")


def _offered(scene):
    composer = Composer(scene.state, PLAYERS, lambda: None, lambda moves: None)
    return composer.words[0], [choice.label for choice in composer.choices], composer.confirming


@pytest.mark.parametrize(("deep", "points"), [("off", 4), ("on", 6)])
def test_a_pilgrim_earns_the_coins_on_its_feature(deep, points):
    scene = _at_a_well(deep_wells=deep)
    assert scene.moves == ["pass", "throw 1", "throw 2", "throw 3"]
    scene.do("throw 2").turn("CFFF 0,2")
    assert (scene.scores, scene.final) == ([4 + points, 0], [4 + points + 3, 5])
    assert pickle.loads(pickle.dumps(scene.state))[COINS] == (((0, 1), 0),) * 2


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_bot_throws_coins_for_its_own_pilgrim_and_none_for_a_rivals(level):
    assert str(choose(level, _at_a_well().state, b"")) == "throw 3"
    rivals = Scene("wells", pieces="pilgrim 0,0:1 p1").turn("wells/FRFR 1,0")
    assert str(choose(level, rivals.state, b"")) == "pass"


def test_bots_play_a_whole_game(capsys):
    flags = "--expansions wells --set deep_wells=on --bots hard,medium,easy,random --games 1 --jobs 1 --json"
    assert main(["selfplay", *flags.split(), "--seed", "1"]) == 0
    assert json.loads(capsys.readouterr().out.splitlines()[-1])["games"] == 1


def test_the_window_has_its_words(qapp):
    assert _offered(_at_a_well()) == (
        "Ann, you may throw coins into the well",
        ["Throw 1", "Throw 2", "Throw 3"],
        "Keep the coins",
    )


def test_the_window_has_plain_words(qapp):
    assert _offered(_at_a_well()) == ("Ann, choose: wish", ["Throw: 1", "Throw: 2", "Throw: 3"], "Pass")


def test_a_window_chooses_it_and_plays_a_whole_game_by_mouse(open_window):  # noqa: F811
    window = open_window()
    click(window.page.local)
    lobby = showing(window, LobbyScreen)
    assert not lobby.setup.switches["deep_wells"].isVisibleTo(lobby.setup.rules)
    click(lobby.setup.boxes["wells"])
    turn_to_the_rules(lobby.setup)
    until(
        lambda: window.table.setup.expansions == ("wells",) and lobby.setup.switches["deep_wells"].isVisible()
    )

    # The same with a fixed seed, so that the game repeats.
    table = local_table(["wells"], seed=b"wells", deep_wells="on")
    window.sit(table)
    mouse = Mouse(window, b"wells")
    play_to_the_end(mouse)
    assert {"wish", ("throw", ""), ("place", "pilgrim")} <= mouse.met
    assert [int(total.text()) for total in window.page.totals] == table.game.scores
    assert read_record(table.saving.path).game.digest() == table.game.digest()
    story = [line.text for turn in table.history for line in turn_lines(turn, table.seats)]
    assert any("placed a pilgrim" in line for line in story)
