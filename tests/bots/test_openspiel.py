"""OpenSpiel's own checks and search, on our engine."""

import pickle
import runpy
from pathlib import Path

import pytest

from carcanet.engine import Generator, SetupError, parse_move

pyspiel = pytest.importorskip("pyspiel")
pytest.importorskip("carcanet.openspiel")


@pytest.mark.parametrize(
    "name", ["carcanet", "carcanet(players=3,expansions=all)", "carcanet(players=3,tiles=6,returns=margin)"]
)
def test_its_random_sim_test_passes(name):
    pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=1, serialize=name == "carcanet", verbose=False)


def test_its_mcts_bot_finishes_a_game():
    import numpy
    from open_spiel.python.algorithms import evaluate_bots, mcts
    from open_spiel.python.bots.uniform_random import UniformRandomBot

    game, luck = pyspiel.load_game("carcanet"), numpy.random.RandomState(1)
    searcher = mcts.MCTSBot(game, 2, 3, mcts.RandomRolloutEvaluator(1, luck), random_state=luck)
    returns = evaluate_bots.evaluate_bots(
        state := game.new_initial_state(), [searcher, UniformRandomBot(1, luck)], luck
    )
    ours, theirs = state.state.scores
    assert (state.state.decision, returns[0], sum(returns)) == (None, (ours > theirs) - (ours < theirs), 0)


def test_a_clone_is_its_own_game_and_a_wrong_setup_is_refused():
    game = pyspiel.load_game("carcanet(expansions=dragon,switches=farmers:off)")
    state = pickle.loads(pickle.dumps(game)).new_initial_state()
    (twin := state.clone()).apply_action(0)
    assert (state.state.drawn, twin.state.drawn.id, twin.state.rules.farmers) == (None, "base/CCCC", False)
    with pytest.raises(SetupError, match="is no expansion"):
        pyspiel.load_game("carcanet(expansions=dragons)")


def states_of(name, seed):
    """One state, before each action of a game at random and at its end."""
    node, luck = pyspiel.load_game(name).new_initial_state(), Generator(seed)
    while not node.is_terminal():
        yield node
        node.apply_action(luck.choice(node.legal_actions()))
    yield node


def test_a_number_is_one_move_in_every_state_and_size_of_game():
    small, whole = pyspiel.load_game("carcanet(tiles=5)"), pyspiel.load_game("carcanet")
    texts = [whole.action_to_string(0, action) for action in range(small.num_distinct_actions())]
    assert texts[:2] + texts[5:6] + texts[13:14] == [
        "pass",
        "tile 0,-1 r0",
        "place follower 0,-1:0",
        "tile 1,0 r0",
    ]
    cells = {(x, y) for x in range(-5, 6) for y in range(-5, 6) if 0 < abs(x) + abs(y) <= 5}
    assert ({parse_move(text).cell for text in texts[1:]}, len({*texts})) == (cells, len(texts))
    for node in states_of("carcanet", 1):
        player, moves = node.current_player(), node.state.decision.moves if node.state.decision else ()
        assert sorted(map(node.action, moves)) == node.legal_actions()
        assert [whole.action_to_string(player, node.action(m)) for m in moves] == list(map(str, moves))


def test_an_action_that_is_not_legal_changes_nothing():
    node = pyspiel.load_game("carcanet").new_initial_state()
    node.apply_action(0)
    for action in (0, 13, -2, 10**6):
        with pytest.raises(ValueError, match="action"):
            node.apply_action(action)
    assert (node.history(), node.state.drawn.id) == ([0], "base/CCCC")


def test_listed_actions_are_places_in_the_decisions_moves():
    for node in states_of("carcanet(tiles=6,actions=listed)", 2):
        moves = node.state.decision.moves if node.state.decision else ()
        assert [node.action_to_string(action) for action in range(len(moves))] == list(map(str, moves))


def test_the_tensor_is_the_position_from_the_observers_seat():
    from open_spiel.python.observation import make_observation

    game = pyspiel.load_game("carcanet(tiles=4,players=3)")
    node, seen = game.new_initial_state(), make_observation(game)
    for text in (
        *("draw base/CFFF", "tile 0,-1 r2", "place follower 0,-1:0"),
        *("draw base/FFRR", "tile 1,0 r1", "place follower 1,0:2", "draw base/FFFF"),
    ):
        node.apply_action(node.action(parse_move(text)))
    seen.set_from(node, 1)
    parts = {name: part.tolist() for name, part in seen.dict.items()}
    ones = {name: seen.dict[name].nonzero() for name in ("design", "turns", "segment", "owner", "drawn")}
    assert {name: [each.tolist() for each in places] for name, places in ones.items()} == {
        "design": [[0, 1, 2], [11, 9, 20]],
        "turns": [[0, 1, 2], [0, 2, 1]],
        "segment": [[2], [2]],
        "owner": [[2], [0]],
        "drawn": [[18]],
    }
    assert parts["cell"] == [[0, 0], [0, -1], [1, 0], [0, 0], [0, 0]]
    assert (sum(parts["unseen"]), parts["unseen"][9], parts["tiles_left"]) == (68, 4, [1])
    assert [parts[name] for name in ("decision", "decider", "scores", "supply")] == [
        *([1, 0], [0, 1, 0], [0, 0, 4], [6, 7, 7])
    ]
    assert node.observation_tensor(1) == seen.tensor.tolist() != node.observation_tensor(0)


def test_the_margin_is_over_the_mean_of_the_others():
    *_, node = states_of("carcanet(tiles=12,players=3,returns=margin)", 3)
    first, second, third = node.state.scores
    assert node.returns()[0] == first - (second + third) / 2 != 0


def test_expansions_refuse_what_only_the_base_game_has():
    from open_spiel.python import rl_environment

    game = pyspiel.load_game("carcanet(expansions=inns)")
    for refused in (
        game.observation_tensor_shape,
        lambda: game.new_initial_state().observation_tensor(0),
        lambda: pyspiel.load_game("carcanet(expansions=inns,actions=fixed)"),
    ):
        with pytest.raises(SetupError, match="only the base game has"):
            refused()
    with pytest.raises(ValueError, match="observation_tensor not supported"):
        rl_environment.Environment(game)


@pytest.mark.parametrize("wrong", ["returns=points", "actions=any", "tiles=-1", "players=7"])
def test_a_wrong_parameter_is_refused(wrong):
    with pytest.raises(SetupError):
        pyspiel.load_game(f"carcanet({wrong})")


def test_its_q_learner_learns_to_beat_random_play(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["learn.py", "--train", "2000", "--test", "400"])
    runpy.run_path(str(Path(__file__).parents[2] / "docs/examples/learn.py"), run_name="__main__")
    *_, margin, _, spread = capsys.readouterr().out.split()
    assert float(margin) > 2 * float(spread)
