#!/usr/bin/env python3
"""Plays bots that make use of a variant against the same bots that do not, on each deal from both sides.

teams  Two partners against two who are partners too, but play as if each were alone.
hand   A bot that chooses among three tiles against one that always lays its oldest.
"""

import argparse
from functools import partial

from carcanet.bots import LEVELS, Bot, play_out
from carcanet.bots.levels import bot_for
from carcanet.bots.selfplay import series_seed
from carcanet.cli.jobs import in_order
from carcanet.cli.standings import Standings
from carcanet.cli.tournament import Outcome
from carcanet.engine import Generator, Move, State
from carcanet.engine.teams import team_scores
from carcanet.expansions import make_setup
from carcanet.expansions.hand import CHOOSE_TILE


def alone(bot: Bot, state: State, generator: Generator) -> Move:
    state.teams = tuple((player,) for player in range(state.players))
    return bot(state, generator)


def oldest_first(bot: Bot, state: State, generator: Generator) -> Move:
    assert state.decision is not None
    return state.decision.moves[0] if state.decision.kind == CHOOSE_TILE.name else bot(state, generator)


# The switch, the number of players, and the handicap.
VARIANTS = {"teams": ({"teams": "sum"}, 4, alone), "hand": ({"hand": "3"}, 2, oldest_first)}


def play(args: argparse.Namespace, number: int) -> Outcome:
    (switches, players, handicap), bot, side = VARIANTS[args.variant], bot_for(args.level), number % 2
    bots = [bot if seat % 2 == side else partial(handicap, bot) for seat in range(players)]
    game, _ = play_out(make_setup(switches=switches), bots, series_seed(args.seed, number // 2))
    scores = team_scores(game.setup, game.scores)
    return Outcome(number, [scores[side], scores[1 - side]], game.digest(), [], 0, 0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("variant", choices=VARIANTS)
    parser.add_argument("--level", choices=LEVELS, default="hard")
    parser.add_argument("--deals", type=int, default=20, help="each is played twice (default: 20)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()
    if min(args.deals, args.jobs) < 1:
        parser.error("--deals and --jobs must be at least 1")
    standings = Standings(2, games_a_deal=2)
    for outcome in in_order(partial(play, args), range(2 * args.deals), args.jobs):
        standings.add(outcome)
        print(f"Game {outcome.number + 1}: {outcome.scores[0]} to {outcome.scores[1]}", flush=True)
    print(*standings.lines([args.level, "handicapped"]), sep="\n")


if __name__ == "__main__":
    main()
