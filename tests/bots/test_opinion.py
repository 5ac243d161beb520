"""The second opinion: its networks, and the script that fits them."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from carcanet.bots.judging.judge import Judge
from carcanet.bots.opinion.facts import SORTS, Item, items
from carcanet.bots.opinion.network import NETWORKS, Network, file_of, second_opinion
from carcanet.bots.search.candidates import reconsidered
from carcanet.bots.search.options import play_through
from carcanet.bots.tuning.practice import before_each_draw
from carcanet.engine import Generator
from carcanet.expansions import make_setup, new_game, new_state
from tests.bots.test_judgement import LONG_CITY
from tests.scene import Scene

SCRIPTS = Path(__file__).parents[2] / "scripts"


@pytest.fixture
def learning(monkeypatch):
    monkeypatch.syspath_prepend(SCRIPTS)
    return __import__("learning")


@pytest.fixture(scope="module")
def positions():
    state = new_state(make_setup(tiles=40), 2)
    return [Judge(state).present for _ in before_each_draw(state, Generator(1))]


def _networks(table):
    return json.loads(file_of(table).read_text("utf-8"))


def test_a_network_passes_on_only_what_is_above_zero():
    network = Network([[[1000, -1000], [2000, 500]], [[-1000], [3000]]])
    assert [list(network.answer(facts)) for facts in ([100, 50], [-400, 100])] == [[-200_000], [1_350_000]]


@pytest.mark.parametrize("table", NETWORKS)
def test_each_network_takes_just_the_facts_of_its_sort(table, positions):
    found = {(item.sort, len(item.facts)) for position in positions for item in items(position)}
    assert found == {(sort, len(_networks(table)[sort][0])) for sort in SORTS}


def test_the_bots_integers_give_what_was_fitted(learning, positions):
    game = learning.lesson([0] * (len(positions) + 1), list(map(items, positions)))
    fitted = learning.Learner(_networks("base"), 0).opinions(game)[:-1]
    assert [second_opinion(position, 0) / 1000 for position in positions] == pytest.approx(fitted, abs=0.05)
    assert abs(fitted).max() > 1


def test_it_is_the_same_from_either_seat():
    def opinion(me):
        pieces = f"follower 0,0:0 p{me}; follower 1,-4:0 p{1 - me}; follower 0,0:3 p{me}"
        state = Scene(tiles=f"{LONG_CITY}; CFFF 1,-4 r3", pieces=pieces).state
        state.active = state.turn_of = me
        return [second_opinion(Judge(state).present, player) for player in (me, 1 - me)]

    assert opinion(0) == pytest.approx(opinion(1), abs=10)
    assert opinion(0)[0] == -opinion(0)[1] != 0


def test_the_order_in_which_features_were_rated_does_not_matter():
    # The two fields are worth the same, and could be joined.
    state = Scene(tiles="FRFR 5,5", pieces="follower 5,5:1 p0; follower 5,5:2 p1").state
    one, other = Judge(state).present, Judge(state).present
    other.board.ratings = dict(reversed(one.board.ratings.items()))
    assert sorted(items(one)) == sorted(items(other))
    assert "join" in [item.sort for item in items(one)]


@pytest.mark.parametrize(
    ("names", "players", "has"),
    [([], 2, True), (["river", "inns", "traders"], 2, True), ([], 3, False), (["inns", "tower"], 2, False)],
)
def test_it_is_asked_only_in_games_like_those_it_was_fitted_to(names, players, has):
    state = new_game(make_setup(names), players, b"").state
    judge = Judge(state)
    options = play_through(judge, state, state.decision.moves[:1])
    assert (reconsidered(judge, options, 0)[0].value != options[0].value) == has


def test_the_learner_finds_what_the_judge_left_out(learning):
    # The judge sees nothing coming. Where the first fact holds, the game ends 3 points better, and by luck.
    random, learner = np.random.default_rng(1), learning.Learner({}, 1)

    def game(fact):
        item = Item("table", [1000 * fact, 1000], (1000, 0, 0))
        return learning.lesson([0, 0, 3000 * fact + int(random.integers(-1000, 1001))], [[item]] * 2)

    for step in range(200):
        learner.learn([game(number % 2) for number in range(8)], 0.02 * (1 - step / 200))
    assert [learner.opinions(game(fact))[0] for fact in (0, 1)] == pytest.approx([0, 3], abs=0.2)


def test_the_command_writes_networks_that_the_bots_can_read(tmp_path):
    command = [sys.executable, SCRIPTS / "tune_opinion.py", "base", "--afresh", "--games", "1"]
    done = subprocess.run([*command, "--out", tmp_path / "new.json"], capture_output=True, text=True)
    assert done.stdout.startswith("Step 1 of 1")
    written = json.loads((tmp_path / "new.json").read_text("utf-8"))
    shapes = [{sort: list(map(np.shape, own[sort])) for sort in own} for own in (written, _networks("base"))]
    assert shapes[0] == shapes[1]
    (notes := tmp_path / "notes.txt").write_text("my notes", "utf-8")
    done = subprocess.run([*command, "--out", notes], capture_output=True, text=True)
    assert ("not a file of networks" in done.stderr, notes.read_text("utf-8")) == (True, "my notes")
