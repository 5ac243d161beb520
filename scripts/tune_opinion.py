#!/usr/bin/env python3
"""Fits the networks of the bots' second opinion from self-play, going on from those that they have.

Run it after changing the judge's weights or the networks' facts. A game takes a second or more, and it
needs tens of thousands. Unlike tune_bots.py it uses NumPy, so its result can differ between computers.
"""

import argparse
import json
import sys
from functools import partial
from itertools import islice
from pathlib import Path

from drafts import write_whole
from learning import Learner, Lesson, lesson

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from carcanet.bots.judging.judge import Judge
from carcanet.bots.opinion.facts import SORTS, items
from carcanet.bots.opinion.network import NETWORKS, Network, Networks, file_of
from carcanet.bots.selfplay import series_seed
from carcanet.bots.tuning.practice import before_each_draw
from carcanet.bots.weights import BASE, EXPANSIONS, ONE
from carcanet.cli.jobs import in_order
from carcanet.engine import Generator
from carcanet.expansions import make_setup, new_state

_FIVE = "inns,traders,dragon,gold,mage"
SETS = {
    BASE: [""],
    EXPANSIONS: [_FIVE, "inns,traders", _FIVE, "inns,traders,gold,mage", _FIVE, "inns", "dragon"],
}
_GAMES_A_STEP, _RATE, _STEPS_A_REPORT = 32, 0.003, 50


def play(table: str, seed: int, number: int) -> Lesson:
    names = SETS[table][number % len(SETS[table])]
    state, leads, positions = new_state(make_setup(names.split(",") if names else []), 2), [], []
    for _ in before_each_draw(state, Generator.from_seed(series_seed(seed, number))):
        position = Judge(state).present
        leads.append(position.values[0] - position.values[1])
        positions.append(items(position))
    return lesson([*leads, ONE * (state.scores[0] - state.scores[1])], positions)


def read(path: Path) -> Networks:
    try:
        networks: Networks = json.loads(path.read_text("utf-8"))
        if networks.keys() <= {*SORTS} and all(map(Network, networks.values())):
            return networks
    except OSError as error:
        sys.exit(f"Cannot read {path}: {error.strerror}")
    except (ValueError, TypeError, AttributeError, LookupError, RecursionError):
        pass
    sys.exit(f"{path} is not a file of networks, so it was left as it is.")


def write(path: Path, networks: Networks) -> None:
    """A line for each input's weights."""
    write_whole(path, json.dumps(networks, separators=(",", ":")).replace("],", "],\n") + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("table", choices=NETWORKS)
    add("--games", type=int, default=50000, help="(default: 50000)")
    add("--seed", type=int, default=1, help="of the deals (default: 1)")
    add("--jobs", type=int, default=1, help="how many games to play at once (default: 1)")
    add("--afresh", action="store_true", help="start from networks that have no opinion")
    add("--out", type=Path, help="the file to start from and write (default: the bots' own)")
    args = parser.parse_args()
    if min(args.games, args.jobs) < 1:
        parser.error("--games and --jobs must be at least 1")
    out = args.out or file_of(args.table)
    known = read(out if out.exists() else file_of(args.table))
    learner = Learner({} if args.afresh else known, abs(args.seed))
    games = in_order(partial(play, args.table, args.seed), range(args.games), args.jobs)
    steps = -(-args.games // _GAMES_A_STEP)
    for step in range(steps):
        batch = list(islice(games, _GAMES_A_STEP))
        # It starts gently, until the gradients' sizes are known, and ends gently, to average out the luck.
        learner.learn(batch, _RATE * min(1, (step + 1) / 60) * (1 - step / steps))
        if step % _STEPS_A_REPORT == 0 or step == steps - 1:
            write(out, learner.networks)
            size = sum(abs(learner.opinions(game)).mean() for game in batch) / len(batch)
            print(f"Step {step + 1} of {steps}: an opinion is {size:.2f} points on average", flush=True)


if __name__ == "__main__":
    main()
