#!/usr/bin/env python3
"""Measures the coach on fresh seeded games between bots.

How often positions with each chance of winning are won, how often a planted blunder is the first that the
coach names for its player, and the processor time of a review.
"""

import argparse
import statistics
import time
from collections import Counter, defaultdict
from functools import partial
from math import sqrt

from blunders import BLUNDERS, plant, position_of

from carcanet.bots.selfplay import play_out, series_seed
from carcanet.cli.jobs import in_order
from carcanet.coach import review
from carcanet.coach.looks import Examiner
from carcanet.engine import Setup
from carcanet.expansions import make_setup

# A band's tenth, with how many positions it held, the sum of their chances, and the wins that followed.
Bands = dict[int, tuple[int, float, float]]


def bands_of(setup: Setup, args: argparse.Namespace, number: int) -> Bands:
    seed = series_seed(args.seed, number)
    moves = play_out(setup, [args.bots] * args.players, seed)[1]
    examiner = Examiner(position_of(setup, args.players, seed, moves))
    *moments, end = map(examiner.moment, examiner.outline().moments)
    rated = defaultdict(list)
    for moment in moments:
        for chance, won in zip(moment.chances, end.chances, strict=True):
            rated[min(chance // 100, 9)].append((chance / 1000, won / 1000))
    return {band: (len(of), sum(c for c, _ in of), sum(w for _, w in of)) for band, of in rated.items()}


def show_bands(games: list[Bands]) -> None:
    print("Rated     Positions  Games  Mean rating  Won")
    for band in range(10):
        held = [game[band] for game in games if band in game]
        if positions := sum(count for count, _, _ in held):
            rating, won = (sum(each[part] for each in held) / positions for part in (1, 2))
            # A game's positions share one result, so the interval counts games.
            error = 1.96 * sqrt(sum((wins - won * count) ** 2 for count, _, wins in held)) / positions
            name = f"{10 * band}-{10 * band + 10}%"
            print(f"{name:9} {positions:9} {len(held):6} {rating:12.1%}  {won:.1%} ± {error:.1%}")


def find_blunder(setup: Setup, args: argparse.Namespace, number: int) -> tuple[str, int | None, float] | None:
    """Its kind, its rank among its player's mistakes, and the review's seconds."""
    blunder = BLUNDERS[number % len(BLUNDERS)]
    planted = plant(blunder, setup, args.bots, args.players, series_seed(args.seed + 1, number))
    if planted is None:
        return None
    began = time.process_time()
    named = [mistake.move for mistake in review(planted.position).mistakes[planted.player]]
    rank = named.index(planted.move) + 1 if planted.move in named else None
    return blunder.__name__.replace("_", " "), rank, time.process_time() - began


def show_blunders(found: list[tuple[str, int | None, float]]) -> None:
    print(f"{'Blunder':24} Planted  First  Second or third  Not named")
    for kind in [*sorted({kind for kind, _, _ in found}), "all"]:
        ranks = Counter(rank for each, rank, _ in found if kind in (each, "all"))
        print(f"{kind:24} {ranks.total():7} {ranks[1]:6} {ranks[2] + ranks[3]:16} {ranks[None]:10}")
    seconds = [each for _, _, each in found]
    print(f"A review takes {statistics.median(seconds):.1f} s of one core, and at most {max(seconds):.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="for the chances of winning (100)")
    parser.add_argument("--blunders", type=int, default=24, help="games in which to try to plant one (24)")
    parser.add_argument("--bots", default="hard", help="the level that plays every seat (hard)")
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--expansions", default="", metavar="NAME,...")
    parser.add_argument("--seed", type=int, default=7100)
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()
    setup = make_setup(list(filter(None, args.expansions.split(","))))
    if args.games > 0:
        show_bands(list(in_order(partial(bands_of, setup, args), range(args.games), args.jobs)))
    if args.blunders > 0:
        tried = in_order(partial(find_blunder, setup, args), range(args.blunders), args.jobs)
        if found := [each for each in tried if each]:
            show_blunders(found)


if __name__ == "__main__":
    main()
