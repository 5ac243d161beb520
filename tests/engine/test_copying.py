"""A game survives `copy` and `pickle` at any decision, and prints legibly."""

import copy
import pickle
import subprocess
import sys

import pytest

from carcanet.bots import play_out
from carcanet.engine.describe import describe
from carcanet.expansions import make_setup, new_game
from carcanet.expansions.dragon import DRAGON
from tests.scene import Scene

SETUPS = [
    make_setup(["all"]),
    make_setup(["grand-wheel"], "published"),
]
TWINS = {"copy": copy.copy, "deepcopy": copy.deepcopy, "pickle": lambda one: pickle.loads(pickle.dumps(one))}


@pytest.mark.parametrize("twin_of", TWINS.values(), ids=TWINS)
@pytest.mark.parametrize("setup", SETUPS, ids=["house", "published"])
def test_a_twin_made_at_every_move_plays_on_alike_and_leaves_the_original_alone(setup, twin_of):
    finished, moves = play_out(setup, ["random"] * 3, b"twins")
    game = new_game(setup, 3, b"twins")
    for number, move in enumerate(moves):
        if game.decision.kind not in ("tile", "action") or number % 20 == 0:
            original, digest, game = game, game.digest(), twin_of(game)
            game.apply(move)
            assert original.digest() == digest
        else:
            game.apply(move)
    assert game.digest() == finished.digest()
    assert game.state[DRAGON] == finished.state[DRAGON] is not None


@pytest.mark.parametrize("twin_of", TWINS.values(), ids=TWINS)
def test_a_state_keeps_its_chance_and_its_events(twin_of):
    state = Scene("flier").turn("flier/FRFR.2 1,0").turn("flier/FRFR.1 2,0", "fly follower", "roll 2").state
    twin = twin_of(state)
    assert (describe(twin), twin.events, twin.decision.weights) == (
        describe(state),
        state.events,
        state.decision.weights,
    )
    assert state.events


def test_a_pickled_game_plays_on_in_another_process():
    finished, moves = play_out(SETUPS[0], ["random"] * 2, b"far")
    game = new_game(SETUPS[0], 2, b"far")
    for move in moves[:200]:
        game.apply(move)
    program = (
        "import pickle, sys; game, moves = pickle.load(sys.stdin.buffer); "
        "[game.apply(move) for move in moves]; print(game.digest().hex())"
    )
    given = pickle.dumps((game, moves[200:]))
    done = subprocess.run([sys.executable, "-c", program], input=given, capture_output=True, check=True)
    assert done.stdout.decode().strip() == finished.digest().hex()


def test_a_state_prints_its_board_and_what_is_pending():
    scene = Scene(
        "dragon", "CFFF 0,-1 r2; FFRF 1,0 r1", "follower 0,0:1 p1", slots={DRAGON: (0, -1)}, scores=[4, 0]
    )
    assert repr(scene.state) == "<State dragon house: 4-0, 101 tiles left, chance to decide 'draw'>"
    assert str(scene.draw("FFFF").state).splitlines() == [
        "dragon house: 4-0, 100 tiles left, p0 to decide 'tile'",
        "     0   1",
        "    ...",
        " -1 ...",
        "    .#.",
        "    .#. ...",
        "  0 -1- -M.",
        "    ... ...",
        "drawn: base/FFFF",
        "figures: follower 0,0:1 p1",
        "dragon: 0,-1",
    ]


@pytest.mark.parametrize("setup", SETUPS, ids=["house", "published"])
def test_a_finished_game_prints_too(setup):
    game, _ = play_out(setup, ["random"] * 2, b"print")
    assert repr(game).endswith("0 tiles left, over>")
    assert str(game).startswith(repr(game)[len("<Game ") : -1])
