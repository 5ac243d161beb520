#!/usr/bin/env python3
"""Plays one of today's bots against one that runs from an earlier commit's own code, in another process.

Each deal is played from both seats, and the table is that of `carcanet selfplay --every-seat`. Both programs
keep the whole game, and must agree on its digest. Each one's processor time is divided by its tiles.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from releases import FIRST_RELEASE, ROOT, unpack


class Result(NamedTuple):
    """Ours first, and then the opponent's."""

    scores: list[int]
    seconds: list[float]
    tiles: list[int]
    digest: bytes


def answer(folder: str, level: str) -> None:
    """The other process: it plays the moves that it is told of, and one of its own when it is asked."""
    sys.path.insert(0, folder)
    from carcanet import bots
    from carcanet.engine import parse_move
    from carcanet.expansions import make_setup, new_game

    if level not in bots.LEVELS:
        sys.exit(f"{level!a} is no bot level there; choose from {', '.join(bots.LEVELS)}")
    if not Path(bots.__file__).is_relative_to(folder):
        sys.exit(f"The opponent came from {bots.__file__}, not from {folder}.")
    for line in sys.stdin:
        asked = json.loads(line)
        if "seed" in asked:
            game = new_game(make_setup(asked["expansions"]), 2, bytes.fromhex(asked["seed"]))
            seconds = 0.0
        for move in asked["moves"]:
            game.apply(parse_move(move))
        if game.decision is None:
            print(game.digest().hex(), seconds, flush=True)
        else:
            began = time.process_time()
            move = bots.choose(level, game.state, bytes.fromhex(asked["entropy"]))
            seconds += time.process_time() - began
            print(move, flush=True)


@cache
def opponent_from(folder: str, level: str) -> "subprocess.Popen[str]":
    """It ends with this process, when its input is closed."""
    command = [sys.executable, os.path.abspath(__file__), "--answer", folder, level]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def play(args: argparse.Namespace, folder: str, number: int) -> Result:
    from carcanet.bots import choose
    from carcanet.bots.selfplay import series_seed
    from carcanet.engine import parse_move
    from carcanet.expansions import make_setup, new_game

    def ask(**more: str) -> str:
        assert opponent.stdin
        assert opponent.stdout
        with suppress(OSError):
            print(json.dumps({**news, **more}), file=opponent.stdin, flush=True)
        return opponent.stdout.readline().strip() or sys.exit("The opponent has stopped.")

    opponent, seconds, tiles = opponent_from(folder, args.opponent), 0.0, [0, 0]
    seed, seat = series_seed(args.seed, number // 2), number % 2
    game, made = new_game(make_setup(args.expansions), 2, seed), 0
    news: dict[str, Any] = {"expansions": args.expansions, "seed": seed.hex(), "moves": []}
    while (decision := game.decision) is not None:
        # It has nothing of the deal in it.
        entropy = f"{number} {made}".encode()
        if decision.player == seat:
            began = time.process_time()
            move = choose(args.level, game.state, entropy)
            seconds += time.process_time() - began
        else:
            move, news = parse_move(ask(entropy=entropy.hex())), {"moves": []}
        game.apply(move)
        news["moves"].append(str(move))
        made += 1
        tiles[decision.player != seat] += move.verb == "tile"
    digest, its_seconds = ask().split()
    if digest != game.digest().hex():
        sys.exit(f"The two programs differ on game {number + 1}.")
    return Result(
        [game.scores[seat], game.scores[1 - seat]], [seconds, float(its_seconds)], tiles, game.digest()
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--level", default="expert", help="today's bot (default: expert)")
    add("--opponent", default="hard", help="the earlier bot (default: hard)")
    add("--commit", default=FIRST_RELEASE, help=f"where it comes from (default: {FIRST_RELEASE})")
    add("--expansions", type=lambda text: text.split(","), default=[], metavar="NAME,...")
    add("--games", type=int, default=120, help="two for each deal (default: 120)")
    add("--seed", type=int, default=1, help="of the deals (default: 1)")
    add("--jobs", type=int, default=1, help="how many games to play at once (default: 1)")
    args = parser.parse_args()
    sys.path.insert(0, str(ROOT))
    from carcanet.bots.levels import bot_for
    from carcanet.cli.jobs import in_order
    from carcanet.cli.standings import Standings
    from carcanet.cli.tournament import Outcome
    from carcanet.expansions import make_setup

    try:
        bot_for(args.level)
        make_setup(args.expansions)
    except ValueError as error:
        parser.error(str(error))
    if args.games < 2 or args.games % 2:
        parser.error("--games must be 2, 4, 6 or a higher even number")
    if args.jobs < 1:
        parser.error("--jobs must be at least 1")
    standings, results = Standings(2, games_a_deal=2), []
    with tempfile.TemporaryDirectory() as folder:
        unpack(args.commit, folder)
        for number, result in enumerate(in_order(partial(play, args, folder), range(args.games), args.jobs)):
            standings.add(Outcome(number, result.scores, result.digest, [], 0, 0))
            results.append(result)
            print(
                "Game {}: {} to {}, in {:.1f} s and {:.1f} s".format(
                    number + 1, *result.scores, *result.seconds
                ),
                flush=True,
            )
    print(*standings.lines([args.level, f"{args.opponent} of {args.commit}"]), sep="\n")
    ours, theirs = (sum(r.seconds[n] for r in results) / sum(r.tiles[n] for r in results) for n in (0, 1))
    print(f"Processor time a turn: {1000 * ours:.0f} ms against {1000 * theirs:.0f} ms")
    return 0


if __name__ == "__main__":
    if sys.argv[1:2] == ["--answer"]:
        answer(*sys.argv[2:])
    else:
        sys.exit(main())
