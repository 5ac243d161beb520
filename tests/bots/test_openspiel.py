"""OpenSpiel's own checks and search, on our engine."""

import pickle

import pytest

from carcanet.engine import SetupError

pyspiel = pytest.importorskip("pyspiel")
pytest.importorskip("carcanet.openspiel")


@pytest.mark.parametrize("name", ["carcanet", "carcanet(players=3,expansions=all)"])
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
