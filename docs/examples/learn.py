"""Trains OpenSpiel's Q-learner on a small game, and then counts its wins against random play."""

import argparse
from typing import Any

import numpy
from open_spiel.python import rl_environment, rl_tools
from open_spiel.python.algorithms.random_agent import RandomAgent
from open_spiel.python.algorithms.tabular_qlearner import QLearner

import carcanet.openspiel  # noqa: F401


def play(table: Any, learner: Any, seat: int, learning: bool) -> float:
    """One game against random play, and the learner's margin in it."""
    agents = {seat: learner, 1 - seat: RandomAgent(1 - seat, table.action_spec()["num_actions"])}
    step, has_moved = table.reset(), False
    while not step.last():
        agent = agents[step.observations["current_player"]]
        has_moved |= agent is learner
        step = table.step([agent.step(step, is_evaluation=not learning).action])
    # A tile that fits nowhere can cost it its only turn.
    if learning and has_moved:
        learner.step(step)
    return float(step.rewards[seat])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tiles", type=int, default=2)
    parser.add_argument("--train", type=int, default=5000, help="games to learn from")
    parser.add_argument("--test", type=int, default=1000, help="games to be judged by")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    # The agents take their luck from numpy, and the table its tiles from a seed of its own.
    numpy.random.seed(args.seed)
    table = rl_environment.Environment(f"carcanet(tiles={args.tiles},returns=margin)")
    table.seed(args.seed + 1)
    actions, exploring = table.action_spec()["num_actions"], rl_tools.ConstantSchedule(0.2)
    learners = [QLearner(seat, actions, 0.2, exploring) for seat in (0, 1)]
    for game in range(args.train):
        play(table, learners[game % 2], game % 2, learning=True)
    margins = numpy.array([play(table, learners[n % 2], n % 2, learning=False) for n in range(args.test)])
    spread = 1.96 * margins.std(ddof=1) / len(margins) ** 0.5
    print(f"Won {sum(margins > 0)}, tied {sum(margins == 0)}, lost {sum(margins < 0)}")
    print(f"Mean margin {margins.mean():+.2f} +- {spread:.2f}")


if __name__ == "__main__":
    main()
